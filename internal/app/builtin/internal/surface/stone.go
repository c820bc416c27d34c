package surface

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

var (
	paleStone = paint.Hex(0xe2cda9)
	rustStone = paint.Hex(0xb98a62)
	redStone  = paint.Hex(0xa5563f)
	moss      = paint.Hex(0x4d6b45)
)

// block is a point's place in masonry.
type block struct {
	edge float64 // distance to the nearest joint
	luck float64 // from 0 to 1, the same all over one stone
}

// course lays stones in running bond, repeating every 128 units.
func course(x, y, width, height float64) block {
	row := math.Floor(y / height)
	x = wrap(x+row*width/2, 128)
	return block{min(fromEdge(x, width), fromEdge(y, height)), paint.Hash(int(x/width), int(row)+int(width))}
}

// carve gives a stone its grain, chipped edges and sunken joints.
func (b block) carve(x, y float64, c paint.RGB) (paint.RGB, float64) {
	cloud := paint.Noise(x+b.luck*512, y+b.luck*977)
	grain := paint.Noise(x*4+31, y*4)
	edge := b.edge + 0.9*paint.Noise(x*3, y*3+50)
	c = c.Times(0.9 + 0.16*b.luck + 0.15*cloud + 0.07*grain)
	c = c.Times(0.5 + 0.38*paint.Step(0.1, 1, edge) + 0.12*paint.Step(0, 6, edge))
	return c, 1.1*paint.Step(0, 1.8, edge) + 1.1*cloud + 0.22*grain
}

func ashlar(x, y float64) (paint.RGB, float64) {
	b := course(x, y, 64, 32)
	if wrap(y, 64) >= 32 { // every other course is split in two thin ones
		b = course(x+16, y, 32, 16)
	}
	strata := paint.Noise(x+b.luck*300, y*5)
	return b.carve(x, y, paint.Sand.Mix(rustStone, wrap(b.luck*7, 1)*0.55+0.3*strata))
}

func brick(x, y float64) (paint.RGB, float64) {
	b := course(x, y, 32, 128.0/12)
	return b.carve(x, y, paint.Ramp(wrap(b.luck*5, 1), paint.Hex(0x7c4a3c), paint.Hex(0xa5634a), paint.Hex(0xb07a58)))
}

func basalt(x, y float64) (paint.RGB, float64) {
	b := course(x, y, 128.0/3, 128.0/6)
	damp := paint.Noise(x*2+70, y) + 0.35*paint.Step(4, 0, b.edge)
	return b.carve(x, y, paint.Hex(0x84909b).Mix(moss, 0.7*paint.Step(0.15, 0.8, damp)))
}

func dressed(x, y float64) (paint.RGB, float64) {
	cloud, grain := paint.Noise(x*2, y*2), paint.Noise(x*6, y*6+9)
	return paleStone.Times(0.95 + 0.12*cloud + 0.06*grain), 0.5*cloud + 0.15*grain
}

// stripes is pale and red stones by turns, for the ribs and rings of arches.
func stripes(x, y float64) (paint.RGB, float64) {
	index := int(x / 16)
	return block{fromEdge(x, 16), paint.Hash(index, 8)}.carve(x, y, [2]paint.RGB{paleStone, redStone}[index%2])
}

func paving(x, y float64) (paint.RGB, float64) {
	dx, dy := fromEdge(x, 64), fromEdge(y, 64)
	diamond := (dx + dy - 13) / math.Sqrt2
	if diamond < 0 {
		return block{-diamond, 0.4}.carve(x, y, paint.Hex(0x4f7f82))
	}
	b := block{min(dx, dy, diamond), paint.Hash(int(x/64), int(y/64)+3)}
	return b.carve(x, y, paint.Hex(0xb9aa94))
}

func chequer(x, y float64) (paint.RGB, float64) {
	u, v := x+y, x-y+128
	stone := paint.Hex(0xcdc2ac)
	if (int(u/64)+int(v/64))%2 == 0 {
		stone = paint.Hex(0x56666f)
	}
	vein := paint.Step(0.05, 0, math.Abs(paint.Noise(x+y+40, y)))
	return block{min(fromEdge(u, 64), fromEdge(v, 64)) * 1.4, 0.5}.carve(x, y, stone.Mix(paint.Steel, 0.3*vein))
}

func flagstones(x, y float64) (paint.RGB, float64) {
	b := course(x, y, 64, 128.0/4)
	return b.carve(x, y, paint.Hex(0x8a8a88).Mix(paint.Hex(0x9c8c78), wrap(b.luck*9, 1)))
}

// cornice is a roll moulding over a row of dentils.
func cornice(x, y float64) (paint.RGB, float64) {
	c, height := dressed(x, y*4)
	height *= 0.3
	switch {
	case y < 3:
		return c, height + 3
	case y < 8:
		return c.Times(0.75 + 0.25*math.Sin((y-3)/5*math.Pi)), height + 1 + 2*math.Sin((y-3)/5*math.Pi)
	case y < 13:
		tooth := inside(fromMiddle(x, 8) - 2.5)
		return c.Times(0.45 + 0.5*tooth), height + 1.5*tooth
	}
	return c.Times(0.85), height + 1
}

func fluted(x, y float64) (paint.RGB, float64) {
	c, height := dressed(x*2, y/2)
	groove := math.Sqrt(paint.Clamp(1 - math.Pow(fromMiddle(x, 8)/3.2, 2)))
	joint := paint.Step(0, 0.8, fromEdge(y, 64))
	return c.Times((1 - 0.22*groove) * (0.7 + 0.3*joint)), 0.4*height - 2*groove
}
