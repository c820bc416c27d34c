package surface

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

var (
	hullWhite    = paint.Hex(0xdde2e6)
	graphite     = paint.Hex(0x48505c)
	safetyOrange = paint.Hex(0xf2761e)
	plasmaBlue   = paint.Hex(0x4cd8ff)
)

var reactorTextures = map[string]texture{
	"reactor/panel":    {128, 160, hullPanel},
	"reactor/white":    {64, 64, plating(hullWhite)},
	"reactor/graphite": {64, 64, plating(graphite)},
	"reactor/orange":   {64, 64, plating(safetyOrange)},
	"reactor/deck":     {96, 112, hexDeck},
	"reactor/grate":    {32, 32, grating},
	"reactor/conduits": {64, 64, conduits},
	"reactor/fascia":   {64, 16, fascia},
	"reactor/hazard":   {32, 16, hazard},
	"reactor/screen":   {96, 56, readout},
	"reactor/pad":      {64, 64, jumpPad},
	"reactor/core":     {64, 128, plasma(paint.Hex(0x1458d8), plasmaBlue)},
	"reactor/fuel":     {64, 128, plasma(paint.Hex(0xc83c0c), paint.Amber)},
	"reactor/cyan":     {16, 16, plain(plasmaBlue.Mix(paint.White, 0.35).Times(1.3))},
	"reactor/amber":    {16, 16, plain(paint.Amber.Times(1.3))},
	"reactor/lamp":     {16, 16, lamp(paint.Hex(0xe4f0ff))},
	"reactor/coolant":  {64, 64, ripples(paint.Hex(0x1670b4), plasmaBlue)},
	"reactor/sky":      {16, 16, plain(paint.Hex(0x7c9ce8))}, // never drawn: it colours the sky's light
}

// scuffed gives paint a little wear.
func scuffed(x, y float64, c paint.RGB) paint.RGB {
	return c.Times(1 + 0.05*paint.Noise(x*2, y*4) + 0.025*paint.Noise(x*10, y*4))
}

// seamed sinks a joint where a distance is zero.
func seamed(c paint.RGB, distance float64) (paint.RGB, float64) {
	raised := paint.Step(0.2, 1.1, math.Abs(distance))
	return c.Times(0.42 + 0.5*raised + 0.08*paint.Step(0, 6, math.Abs(distance))), 1.2 * raised
}

// hullPanel is a storey of wall: white plates over a dark, vented skirt, with a stripe between.
func hullPanel(x, y float64) (paint.RGB, float64) {
	up, across := 160-y, fromMiddle(x, 128)
	skirt := up - 30 - min(max(across-30, 0), 12)
	if skirt < 0 {
		slot := inside(max(across-24, math.Abs(up-16)-8, fromMiddle(up, 4)-1))
		c, height := seamed(scuffed(x, y, graphite), min(-skirt, fromEdge(x, 128)))
		return c.Times(1 - 0.7*slot), height - slot
	}
	hatch := paint.Plate(14, 22, 114, 92, 10)(x, y)
	c := scuffed(x, y, hullWhite).Times(1-0.07*inside(hatch)).Mix(safetyOrange, inside(math.Abs(skirt-8)-3.5))
	c = c.Mix(graphite, inside(max(math.Abs(x-96)-9, math.Abs(y-82)-1.5, fromMiddle(x, 4)-1.2)))
	bolt := rivet(across-58, fromMiddle(y, 32))
	c, height := seamed(c.Times(1-0.4*bolt), min(skirt, math.Abs(hatch), fromEdge(x, 128), y))
	return c, height - bolt
}

func plating(colour paint.RGB) pattern {
	return func(x, y float64) (paint.RGB, float64) {
		bolt := rivet(fromEdge(x, 64)-5, fromEdge(y, 64)-5)
		c, height := seamed(scuffed(x, y, colour).Times(1-0.3*bolt), min(fromEdge(x, 64), fromEdge(y, 64))+0.3)
		return c, height - bolt
	}
}

// hexDeck is a floor of hexagons, 32 units across their flats.
func hexDeck(x, y float64) (paint.RGB, float64) {
	edge, luck := math.Inf(-1), 0.0
	for odd := range 2 {
		u, v := wrap(x+16*float64(odd), 96), wrap(y+28*float64(odd), 112)
		dx, dy := fromMiddle(u, 32), fromMiddle(v, 56)
		if within := 16 - max(dx, dx/2+dy*6/7); within > edge {
			edge, luck = within, paint.Hash(int(u/32)+5*odd, int(v/56))
		}
	}
	tone := 1 + 0.2*luck + 0.08*inside(math.Abs(edge-3.5)-0.3)
	return seamed(paint.Hex(0x6c7684).Times(tone*(1+0.04*paint.Noise(x*4/3, y*8/7))), edge)
}

func grating(x, y float64) (paint.RGB, float64) {
	hole := inside(max(fromMiddle(x, 8)-2.6, fromMiddle(y, 4)-1))
	return paint.Steel.Times(1 - 0.68*hole), -hole
}

func conduits(x, y float64) (paint.RGB, float64) {
	round := math.Sqrt(paint.Clamp(1 - math.Pow(fromMiddle(y, 16)/6.5, 2)))
	clamp := inside(fromEdge(x, 64) - 3)
	pipe := [...]paint.RGB{paint.Steel, graphite, safetyOrange, graphite}[int(y/16)%4]
	return scuffed(x, y, pipe).Times(0.3+0.8*round).Mix(graphite, clamp), max(3*round, 3.5*clamp)
}

func fascia(x, y float64) (paint.RGB, float64) {
	inset := paint.Plate(6, 4, 58, 12, 3)(x, y)
	c := hullWhite.Mix(graphite, inside(inset)).Mix(plasmaBlue.Times(1.6), inside(paint.Plate(20, 7, 44, 9, 0.5)(x, y)))
	return seamed(c, min(math.Abs(inset), fromEdge(x, 64))+0.3)
}

func hazard(x, y float64) (paint.RGB, float64) {
	return scuffed(x*2, y*2, graphite.Times(0.6).Mix(safetyOrange, inside(fromMiddle(x+y, 16)-4))), 0
}

// readout is a display with a dial, a trace and a bar chart.
func readout(x, y float64) (paint.RGB, float64) {
	radius, angle := paint.Length(x-24, y-28), math.Atan2(y-28, x-24)
	dial := min(math.Abs(radius-17)-0.4, max(math.Abs(radius-12)-2, radius*(fromMiddle(angle, math.Pi/8)-0.14), 9*(angle-2)), radius-3)
	trace := max(math.Abs(y-17-6*math.Sin(x*0.4)*math.Sin(x*0.11))-0.6, math.Abs(x-68)-20)
	bars := max(fromMiddle(x, 4)-1.3, math.Abs(x-68)-20, y-48, 45-15*paint.Hash(int(x/4), 3)-y)
	grid := inside(min(fromEdge(x, 8), fromEdge(y, 8)) - 0.1)
	c := paint.Hex(0x0a2a48).Times(1+0.6*grid).Mix(plasmaBlue.Times(1.3), inside(min(dial, trace))).Mix(paint.Amber.Times(1.2), inside(bars))
	return c.Mix(paint.Night, inside(-paint.Plate(2, 2, 94, 54, 4)(x, y))), 0
}

func jumpPad(x, y float64) (paint.RGB, float64) {
	radius := paint.Length(x-32, y-32)
	return paint.Night.Mix(paint.Amber.Times(1.4), inside(max(fromMiddle(radius+3, 9)-2.4, radius-28))), 0
}

// plasma is bright filaments in a glowing liquid.
func plasma(deep, bright paint.RGB) pattern {
	return func(x, y float64) (paint.RGB, float64) {
		filament := paint.Step(0.3, 0, math.Abs(paint.Noise(x*2, y)))
		return paint.Ramp(0.3+0.3*paint.Noise(x*2+30, y*2)+0.55*filament*filament, deep, bright, paint.White).Times(1.3), 0
	}
}
