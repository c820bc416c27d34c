package surface

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

var (
	blueIron = paint.Hex(0x66727e)
	rust     = paint.Hex(0x8a5a3a)
)

// weathered streaks a metal with grime and a little rust.
func weathered(x, y float64, c paint.RGB) paint.RGB {
	c = c.Mix(rust, 0.5*paint.Step(0.25, 0.9, paint.Noise(x*2+13, y*2)))
	return c.Times(1 + 0.14*paint.Noise(x*8, y*2) + 0.06*paint.Noise(x*8, y*8))
}

func rivet(dx, dy float64) float64 { return math.Sqrt(paint.Clamp(1 - (dx*dx+dy*dy)/2.2)) }

func iron(x, y float64) (paint.RGB, float64) {
	dx, dy := fromEdge(x, 64), fromEdge(y, 64)
	edge := min(dx, dy)
	stud := max(rivet(dx-4, fromMiddle(y, 8)), rivet(fromMiddle(x, 8), dy-4))
	sunk := paint.Step(7.5, 9, edge)
	c := weathered(x, y, blueIron).Times((0.55 + 0.45*paint.Step(0, 0.9, edge)) * (1 - 0.15*sunk))
	return c.Mix(paint.Brass, 0.4*stud), paint.Step(0, 1, edge) + stud - sunk
}

func girder(x, y float64) (paint.RGB, float64) {
	web := paint.Step(2.5, 3.5, fromEdge(y, 16))
	stud := rivet(fromMiddle(x, 16), y-8)
	return weathered(x, y*4, blueIron).Times(0.95-0.3*web).Mix(paint.Brass, 0.7*stud), stud - 1.5*web
}

// tread is floor plate with a herringbone of raised ribs.
func tread(x, y float64) (paint.RGB, float64) {
	u, v := wrap(x, 8)-4, wrap(y, 8)-4
	if (int(x/8)+int(y/8))%2 == 0 {
		u = -u
	}
	edge := min(fromEdge(x, 64), fromEdge(y, 64))
	rib := paint.Step(1, 0.6, paint.Length((u+v)/4.6, (u-v)/1.3))
	seam := paint.Step(0, 1, edge)
	return weathered(x, y, paint.Hex(0x7d848a)).Times((0.5 + 0.5*seam) * (1 + 0.15*rib)), 0.5*rib + seam
}

func brass(x, y float64) (paint.RGB, float64) {
	patina := paint.Step(0.3, 0.9, paint.Noise(x*4, y*4+20))
	return paint.Brass.Mix(paint.Teal, 0.35*patina).Times(1 + 0.18*paint.Noise(x*4, y*12)), 0
}

// door covers both leaves, which part down the middle.
func door(x, y float64) (paint.RGB, float64) {
	edge := min(fromEdge(x, 48), fromEdge(y, 128))
	disc := paint.Length(x-48, y-56) - 33
	frame := inside(min(edge-5, math.Abs(y-104)-2.5)) * inside(-disc)
	gilt := inside(min(paint.Emblem(x-48, y-56, 22), math.Abs(disc)-1))
	stud := rivet(fromEdge(x, 48)-2.5, fromMiddle(y, 8)) * frame
	slat := paint.Step(0, 0.8, fromEdge(x, 8)) * inside(-disc)
	c := deepTeal.Times(1.1+0.35*slat).Mix(blueIron, frame).Mix(paint.Brass, max(gilt, stud))
	return weathered(x, y, c).Times(0.4 + 0.6*paint.Step(0, 0.7, edge)), 1.5*frame + gilt + stud + 0.4*slat*(1-frame)
}

// furnace is a grille with fire behind it.
func furnace(x, y float64) (paint.RGB, float64) {
	slot := max(fromMiddle(x, 8)-2.6, fromMiddle(y, 32)-13.5)
	fire := paint.Ramp(0.5+0.6*paint.Noise(x*4, y*4)-0.12*(slot+1), paint.Crimson, paint.Ember, paint.Amber, paint.Hex(0xffe9a8))
	return paint.Hex(0x2a2220).Mix(fire.Times(1.2), inside(slot)), 0
}
