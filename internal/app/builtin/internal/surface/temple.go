package surface

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

var (
	vermilion = paint.Hex(0xd2402a)
	indigo    = paint.Hex(0x3a6cc0)
	goldLeaf  = paint.Hex(0xf0bd52)
	ricePaper = paint.Hex(0xffe6b4)
	cedar     = paint.Hex(0x5e4030)
)

var templeTextures = map[string]texture{
	"temple/wall":       {128, 256, framedPlaster},
	"temple/timber":     {64, 64, timber},
	"temple/boards":     {128, 128, floorboards},
	"temple/rafters":    {64, 64, rafters},
	"temple/tiles":      {64, 64, roofTiles},
	"temple/eave":       {64, 16, eaveTiles},
	"temple/granite":    {128, 128, fittedStones(4, paint.Hex(0x8d9094), paint.Hex(0xb4ab9a))},
	"temple/pebbles":    {128, 128, fittedStones(10, paint.Hex(0x5f7f80), paint.Hex(0xb9b9a0))},
	"temple/path":       {128, 128, pathSlabs},
	"temple/stone":      {64, 64, lichenedStone},
	"temple/gravel":     {128, 128, rakedGravel},
	"temple/moss":       {128, 128, lawn},
	"temple/blossom":    {64, 64, foliage(paint.Hex(0xd9688e), paint.Hex(0xffb3c8), paint.Hex(0xfff0f2))},
	"temple/pine":       {64, 64, foliage(paint.Hex(0x24523c), paint.Hex(0x4a8a4c), paint.Hex(0x9cc060))},
	"temple/gold":       {32, 32, gilding},
	"temple/shoji":      {64, 96, shoji},
	"temple/mural":      {256, 128, mural},
	"temple/paper":      {16, 32, paperLantern(ricePaper)},
	"temple/red":        {32, 64, lacquer(vermilion)},
	"temple/blue":       {32, 64, lacquer(indigo)},
	"temple/redpaper":   {16, 32, paperLantern(paint.Hex(0xff5030))},
	"temple/bluepaper":  {16, 32, paperLantern(paint.Hex(0x4c9cff))},
	"temple/redbeam":    {64, 32, brackets(vermilion)},
	"temple/bluebeam":   {64, 32, brackets(indigo)},
	"temple/redbanner":  {48, 128, crestBanner(vermilion)},
	"temple/bluebanner": {48, 128, crestBanner(indigo)},
	"temple/water":      {64, 64, ripples(paint.Hex(0x2c7f86), paint.Hex(0xc8f4ea))},
	"temple/sky":        {16, 16, plain(paint.Hex(0xb4ccf0))}, // never drawn: it colours the sky's light
}

// grainOf is the figure of wood that runs along x, from about -1 to 1.
func grainOf(x, y float64) float64 { return paint.Noise(x*2, y*16) + 0.4*paint.Noise(x*2+40, y*4) }

func timber(x, y float64) (paint.RGB, float64) {
	grain := grainOf(x, y)
	return cedar.Times(1 + 0.22*grain), 0.25 * grain
}

// framedPlaster is one bay of a wall: white panels between timbers, over a boarded dado.
func framedPlaster(x, y float64) (paint.RGB, float64) {
	up := 256 - y
	post, rail := fromEdge(x, 128)-6, min(math.Abs(up-56)-4, math.Abs(up-160)-5, fromEdge(up, 256)-8)
	switch {
	case post < 0:
		c, height := timber(y, x)
		return c, height + 2*paint.Step(0, -1, post)
	case rail < 0:
		c, height := timber(x, y)
		stud := rivet(fromMiddle(x, 64), up-160)
		return c.Mix(goldLeaf, 2*stud), height + 1.6*paint.Step(0, -1, rail) + stud
	case up < 56:
		c, height := timber(y+31*math.Floor(x/16), x)
		seam := paint.Step(0, 0.9, fromEdge(x, 16))
		return c.Times(0.8 + 0.6*seam), height + 0.6*seam
	}
	stain := 0.05*paint.Noise(x*3, y) + 0.03*paint.Noise(x*8, y*8)
	return paint.Hex(0xf2ebdc).Times(0.8 + 0.2*paint.Step(-2, 7, min(post, rail)) + stain), 0.15 * paint.Noise(x*4, y*4)
}

func floorboards(x, y float64) (paint.RGB, float64) {
	row := int(y / 16)
	x = wrap(x+128*paint.Hash(row, 2), 128)
	grain, seam := grainOf(x, y), paint.Step(0, 0.7, min(fromEdge(y, 16), fromEdge(x, 128)))
	c := paint.Hex(0xa06a3e).Mix(paint.Hex(0xc89458), paint.Hash(row, 9))
	return c.Times((0.5 + 0.5*seam) * (1 + 0.16*grain)), 0.5*seam + 0.08*grain
}

func rafters(x, y float64) (paint.RGB, float64) {
	beam := inside(fromMiddle(x, 16) - 3.5)
	c, height := timber(y, x)
	return paint.Hex(0xe2cfa8).Times(0.6+0.4*paint.Step(3, 7, fromMiddle(x, 16))).Mix(c.Times(1.5), beam), 2*beam + height
}

var glazedTile = paint.Hex(0x5d7f86)

// roofTiles are round ridges that run down the slope, over lapped pans.
func roofTiles(x, y float64) (paint.RGB, float64) {
	roll := math.Sqrt(paint.Clamp(1 - math.Pow(fromMiddle(x, 16)/4.5, 2)))
	lap := paint.Step(0, 1.4, fromEdge(y+2*roll, 16))
	c := glazedTile.Mix(paint.Hex(0x74907c), paint.Hash(int(x/8), int(y/16))*0.6)
	hollow := 0.55 + 0.3*paint.Step(4, 7, fromMiddle(x, 16))
	return c.Times(max(hollow, 0.6+0.65*roll) * (0.72 + 0.28*lap) * (1 + 0.1*paint.Noise(x*2, y*2))), 3*roll + 0.5*lap
}

// eaveTiles are the gilt ends of the ridges.
func eaveTiles(x, y float64) (paint.RGB, float64) {
	disc := paint.Length(fromMiddle(x, 16), (y-7)*0.65) - 4
	return glazedTile.Times(0.6).Mix(paint.Ivory, inside(13-y)).Mix(goldLeaf, inside(disc)), 1.5 * inside(disc)
}

// voronoi finds the stone that a point is in, among count by count that repeat every 128 units.
func voronoi(x, y float64, count int) block {
	size, nearest, second := 128/float64(count), math.Inf(1), math.Inf(1)
	var luck float64
	for i := range 9 {
		column, row := int(x/size)+i%3-1, int(y/size)+i/3-1
		u, v := (column+count)%count, (row+count)%count
		distance := paint.Length(x-(float64(column)+0.15+0.7*paint.Hash(u, v))*size, y-(float64(row)+0.15+0.7*paint.Hash(v+40, u))*size)
		second = min(second, max(distance, nearest))
		if distance < nearest {
			nearest, luck = distance, paint.Hash(u+9, v+70)
		}
	}
	return block{(second - nearest) / 2, luck}
}

func fittedStones(count int, dark, pale paint.RGB) pattern {
	return func(x, y float64) (paint.RGB, float64) {
		b := voronoi(x, y, count)
		c, height := b.carve(x, y, dark.Mix(pale, wrap(b.luck*7, 1)))
		return c.Mix(moss, 0.5*paint.Step(2.5, 0, b.edge)*paint.Step(0, 0.5, paint.Noise(x, y))), height + 1.5*paint.Step(0, 7, b.edge)
	}
}

func pathSlabs(x, y float64) (paint.RGB, float64) {
	b := course(y, x, 64, 32)
	return b.carve(x, y, paint.Hex(0xa5a6a4).Mix(paint.Hex(0xbdb4a0), wrap(b.luck*5, 1)))
}

func lichenedStone(x, y float64) (paint.RGB, float64) {
	cloud, speck := paint.Noise(x*2, y*2), paint.Noise(x*12, y*12)
	return paint.Hex(0xaaa9a2).Mix(paint.Hex(0x86986a), 0.6*paint.Step(0.2, 0.7, cloud)).Times(1 + 0.13*speck), 0.6*cloud + 0.2*speck
}

func rakedGravel(x, y float64) (paint.RGB, float64) {
	const turn = 2 * math.Pi
	furrow := math.Sin((y + 4*math.Sin(x*turn/128)) * turn / 8)
	speck := paint.Hash(int(x*2), int(y*2)) - 0.5
	return paint.Hex(0xcdc6b6).Times(0.92 + 0.06*furrow + 0.16*speck + 0.05*paint.Noise(x, y)), 0.6*furrow + 0.12*speck
}

// lawn is moss, with fallen petals.
func lawn(x, y float64) (paint.RGB, float64) {
	tuft := paint.Noise(x*6, y*6)
	c := paint.Ramp(0.5+0.45*paint.Noise(x, y)+0.3*tuft, paint.Hex(0x35602f), paint.Hex(0x5f8c3c), paint.Hex(0x93ad50))
	column, row := int(x/8), int(y/8)
	petal := paint.Length(wrap(x, 8)-2-4*paint.Hash(column, row), wrap(y, 8)-2-4*paint.Hash(row, column+30)) - 0.8
	if paint.Hash(column+5, row+11) > 0.86 {
		c = c.Mix(paint.Hex(0xffc4d4), inside(petal))
	}
	return c, 0.5 * tuft
}

// foliage is a mass of small round clusters.
func foliage(shades ...paint.RGB) pattern {
	return func(x, y float64) (paint.RGB, float64) {
		b := voronoi(x*2, y*2, 14)
		plump := paint.Step(0, 3, b.edge)
		return paint.Ramp(0.1+0.4*b.luck+0.35*plump+0.35*paint.Noise(x*2, y*2), shades...), 0.6 * plump
	}
}

func gilding(x, y float64) (paint.RGB, float64) {
	return goldLeaf.Times(1 + 0.14*paint.Noise(x*4, y*4)), 0
}

func lacquer(colour paint.RGB) pattern {
	return func(x, y float64) (paint.RGB, float64) {
		grain := paint.Noise(x*12, y*2)
		return colour.Times(1 + 0.1*grain + 0.06*paint.Noise(x*4, y*2)), 0.1 * grain
	}
}

// shoji is a paper screen that is lit from behind.
func shoji(x, y float64) (paint.RGB, float64) {
	frame := min(fromEdge(x, 64), fromEdge(y, 96)) - 3
	lattice := inside(min(frame, fromEdge(x, 64.0/4)-0.6, fromEdge(y, 96.0/6)-0.6))
	heat := paint.Step(70, 0, paint.Length(x-32, y-58)) + 0.1*paint.Noise(x*6, y*6)
	return paint.Ramp(heat, paint.Hex(0xe89a4c), paint.Hex(0xffd592), paint.Hex(0xfff2d0)).Times(1.1).Mix(cedar.Times(0.7), lattice), 0
}

func paperLantern(colour paint.RGB) pattern {
	return func(_, y float64) (paint.RGB, float64) {
		rib := paint.Step(0.7, 0.2, fromEdge(y, 4))
		return colour.Mix(paint.Hex(0xfff4dc), 0.3*paint.Step(12, 0, math.Abs(y-16))).Times(1.2 - 0.25*rib), 0
	}
}

// brackets is a painted beam under a row of bracket arms.
func brackets(colour paint.RGB) pattern {
	return func(x, y float64) (paint.RGB, float64) {
		paintwork, _ := lacquer(colour)(y, x)
		if y > 18 {
			wave := math.Abs(y-25-2.2*math.Sin(x*2*math.Pi/16)) - 0.6
			gilt := inside(min(wave, math.Abs(math.Abs(y-25)-5.6)-0.5))
			return paintwork.Mix(goldLeaf, gilt), 2 + 0.4*gilt
		}
		arm := max(fromMiddle(x, 32)-(13-4.5*math.Floor(y/6)), fromMiddle(y, 6)-2.6)
		shaded := paint.Ivory.Times(0.55 + 0.4*paint.Step(0, 4, arm))
		return shaded.Mix(goldLeaf, inside(arm)).Mix(paintwork, inside(arm+0.7)), 2 * inside(arm)
	}
}

// crest is a flower of five petals in a ring, as a distance from a point measured from its middle.
func crest(x, y, radius float64) float64 {
	const sector = 2 * math.Pi / 5
	reach, angle := paint.Length(x, y), fromEdge(math.Atan2(x, -y), sector)
	petal := paint.Length(reach*math.Cos(angle)-0.5*radius, reach*math.Sin(angle)) - 0.26*radius
	return min(petal, reach-0.13*radius, math.Abs(reach-0.94*radius)-0.06*radius)
}

func crestBanner(colour paint.RGB) pattern {
	return func(x, y float64) (paint.RGB, float64) {
		fold := math.Sin(x*0.4+2*paint.Noise(x, y/3)) * (0.3 + y/160)
		bars := max(fromMiddle(y, 8)-1.6, math.Abs(y-108)-12)
		return colour.Mix(paint.Ivory, inside(min(crest(x-24, y-44, 18), bars))).Times(0.95 + 0.12*fold), 1.5 * fold
	}
}

// mural is a screen of gold leaf, painted with a sun over peaks and waves.
func mural(x, y float64) (paint.RGB, float64) {
	c := goldLeaf.Times(0.9 + 0.14*paint.Hash(int(x/16), int(y/16)) + 0.06*paint.Noise(x*2, y*2))
	c = c.Mix(vermilion, inside(paint.Length(x-128, y-46)-28))
	for i, ink := range [...]uint32{0x7f9a8c, 0x2f5a5c} {
		layer := float64(i)
		ridge := 92 + 8*layer - (0.55-0.2*layer)*math.Abs(x-128) + 22*paint.Noise(x*0.6+50*layer, 20*layer)
		c = c.Mix(paint.Hex(ink).Mix(goldLeaf, paint.Step(4, 46, y-ridge)), inside(ridge-y))
	}
	for row := range 4 {
		top := 96 + 8*float64(row)
		if reach := paint.Length(fromMiddle(x+16*float64(row), 32), y-top-17); reach < 17 {
			c = paint.Hex(0x23508c).Mix(paint.Ivory, inside(fromMiddle(reach+1, 4)-0.6))
		}
	}
	frame := inside(min(fromEdge(x, 256)-3, fromEdge(y, 128)-3, fromEdge(x, 64)-0.4))
	return c.Mix(cedar.Times(0.5), frame), frame
}

// ripples is water with a net of light on it.
func ripples(deep, bright paint.RGB) pattern {
	return func(x, y float64) (paint.RGB, float64) {
		const turn = 2 * math.Pi / 64
		b := voronoi(wrap(2*x+7*math.Sin(y*turn*2), 128), wrap(2*y+7*math.Sin(x*turn*2), 128), 4)
		return deep.Mix(bright, 0.06+0.3*paint.Step(3, 0, b.edge)).Times(1.25), 0
	}
}
