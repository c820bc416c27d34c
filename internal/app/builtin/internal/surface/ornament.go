package surface

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

var deepTeal = paint.Hex(0x1d5560)

func mosaic(x, y float64) (paint.RGB, float64) {
	const tile = 4
	column, row := math.Floor(x/tile), math.Floor(y/tile)
	glaze := deepTeal.Mix(paint.Teal, 0.35+0.65*paint.Hash(int(column), int(row)))
	if ring := fromMiddle((column+0.5)*tile, 64) + fromMiddle((row+0.5)*tile, 64); ring == 28 || ring == 4 {
		glaze = paint.Ivory.Mix(glaze, 0.35)
	}
	raised := paint.Step(0.1, 0.6, min(fromEdge(x, tile), fromEdge(y, tile)))
	return glaze.Times(0.75 + 0.45*raised), 0.3 * raised
}

// frieze is a chain of brass lozenges on glazed tile.
func frieze(x, y float64) (paint.RGB, float64) {
	across := math.Abs(y - 16)
	if across > 12.5 {
		c, height := dressed(x, y*2)
		return c, 2 + 0.3*height
	}
	lozenge := (fromMiddle(x, 32)*0.6 + across - 9) / 1.17
	gilt := inside(min(math.Abs(lozenge)-0.8, lozenge+5, math.Abs(across-11)-0.5, paint.Length(fromEdge(x, 32), across-6)-1.4))
	wear := paint.Noise(x*2, y*4)
	ground := deepTeal.Mix(paint.Teal, 0.6*inside(lozenge))
	return ground.Mix(paint.Brass, gilt).Times(1 + 0.25*wear), 0.7 * gilt
}

// archFace is a ring of striped stones round an opening of radius 64, with a tiled
// spandrel and a gilt star in each upper corner.
func archFace(tile, pale, dark paint.RGB) pattern {
	const stone = math.Pi / 21
	return func(x, y float64) (paint.RGB, float64) {
		across, up := math.Abs(x-80), 88-y
		radius, angle := paint.Length(across, up), math.Atan2(up, x-80)
		if radius < 80 {
			index := int(angle / stone)
			b := block{min(radius*fromEdge(angle, stone), 80-radius), paint.Hash(index, 5)}
			c, height := b.carve(x, y, [2]paint.RGB{pale, dark}[index%2])
			return c, height + 2
		}
		if frame := min(y, radius-79); frame < 4 {
			c, height := block{min(frame, 4-frame) + 0.8, 0.5}.carve(x, y, pale)
			return c, height + 1
		}
		star := inside(paint.Emblem(across-80, y-24, 9))
		joint := paint.Step(0.1, 0.6, min(fromEdge(across+y, 6), fromEdge(across-y, 6)))
		glaze := tile.Times((0.85 + 0.5*joint + 0.3*paint.Noise(x*4, y*4)) * (0.6 + 0.4*paint.Step(4, 8, min(y, radius-79))))
		return glaze.Mix(paint.Brass, star), star
	}
}

// coffer is a sunken ceiling panel with a gilt star.
func coffer(x, y float64) (paint.RGB, float64) {
	edge := min(fromEdge(x, 64), fromEdge(y, 64))
	c, height := dressed(x, y)
	depth := paint.Step(6, 8, edge) + paint.Step(11, 13, edge)
	star := inside(paint.Emblem(x-32, y-32, 9))
	c = c.Times(0.85-0.14*depth).Mix(deepTeal.Times(1+0.3*height), paint.Step(12.5, 13.2, edge))
	return c.Mix(paint.Brass, star), 0.3*height - 2*depth + star
}

func banner(x, y float64) (paint.RGB, float64) {
	side := 32 - math.Abs(x-32)
	hem := (152 - y - 0.75*(32-side)) / 1.25
	border := math.Abs(min(side, hem, y-4)-5) - 1
	chevrons := math.Abs(math.Abs(hem-24)-4) - 1.2
	gilt := inside(min(border, max(chevrons, 9-side), paint.Emblem(x-32, y-56, 16)))
	fold := math.Sin(x*0.33+2*paint.Noise(x, y/3)) * (0.3 + y/200)
	weave := 0.08 * paint.Noise(x*8, y*8)
	return paint.Crimson.Mix(paint.Brass, gilt).Times(0.92 + 0.16*fold + weave), 2 * fold
}

// window is leaded glass in diamond panes.
func window(x, y float64) (paint.RGB, float64) {
	u, v := x+y/2, x-y/2+64
	lead := inside(min(fromEdge(u, 16), fromEdge(v, 16)) - 0.8)
	luck := paint.Hash((int(u/16)+int(v/16))%8, (int(u/16)-int(v/16)+8)%4)
	glass := paint.Ramp(luck, paint.Azure, paint.Teal, paint.Aqua, paint.Ivory)
	return glass.Times(1.1+0.3*paint.Noise(x*2, y*2)).Mix(paint.Night, lead), 0
}

// rose is a round window of twelve petals.
func rose(x, y float64) (paint.RGB, float64) {
	const sector = 2 * math.Pi / 12
	x, y = x-64, y-64
	radius, angle := paint.Length(x, y), math.Atan2(y, x)
	along, across := radius*math.Cos(fromMiddle(angle, sector)), radius*math.Sin(fromMiddle(angle, sector))
	petal := max(paint.Length(max(along-46, 0), across)-10, 1.3-radius*math.Sin(fromEdge(angle, sector)), 22-radius)
	bead := paint.Length(radius-57, radius*fromEdge(angle, sector)) - 4
	glass := paint.Ramp((radius-16)/44, paint.Ivory, paint.Amber, paint.Ember)
	if radius < 20 || bead < 1 {
		glass = paint.Teal.Mix(paint.White, inside(paint.Emblem(x, y, 13))).Plus(paint.Aqua.Times(0.3))
	}
	open := inside(min(petal, bead, radius-19))
	leads := 0.5 * inside(max(min(fromEdge(radius, 11), across)-0.4, 21-radius))
	return paint.Night.Mix(glass.Times(1.1+0.3*paint.Noise(x*3, y*3)), open*(1-leads)), 0
}

func lamp(glow paint.RGB) pattern {
	return func(x, y float64) (paint.RGB, float64) {
		heat := paint.Step(10, 1, paint.Length(x-8, y-8))
		return glow.Mix(paint.White, 0.15+0.5*heat).Times(1.15), 0
	}
}

func water(x, y float64) (paint.RGB, float64) {
	const turn = 2 * math.Pi / 64
	u, v := x+5*math.Sin(y*turn*2), y+5*math.Sin(x*turn*2+1)
	caustic := paint.Step(0.22, 0, math.Abs(paint.Noise(u*2, v*2)))
	return paint.Hex(0x14657c).Mix(paint.Aqua, 0.05+0.42*caustic*caustic).Times(1.25), 0
}
