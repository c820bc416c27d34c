package main

import (
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/world"
)

var (
	hullPanel = material{texture: "reactor/panel"}
	ceramic   = material{texture: "reactor/white"}
	graphite  = material{texture: "reactor/graphite"}
	orange    = material{texture: "reactor/orange"}
	hexDeck   = material{texture: "reactor/deck", scale: 0.75}
	grating   = material{texture: "reactor/grate"}
	conduits  = material{texture: "reactor/conduits"}
	edging    = material{texture: "reactor/fascia", fit: [2]float64{0, 16}}
	hazard    = material{texture: "reactor/hazard"}

	readout   = material{texture: "reactor/screen", fit: [2]float64{96, 56}, flags: world.SurfaceLight, light: 400}
	padFace   = material{texture: "reactor/pad", fit: [2]float64{64, 64}, flags: world.SurfaceLight, light: 600}
	plasma    = material{texture: "reactor/core", flags: world.SurfaceLight, light: 700}
	fuel      = material{texture: "reactor/fuel", flags: world.SurfaceLight, light: 600}
	coolant   = material{texture: "reactor/coolant", contents: world.Water, flags: world.SurfaceWarp | world.SurfaceTrans66}
	starfield = material{texture: "reactor/sky", scale: 4, flags: world.SurfaceSky | world.SurfaceLight, light: 300}
	field     = material{texture: "physical", flags: world.SurfaceNoDraw}

	cyan      = glow{color: paint.Hex(0x6cd0ff), glass: "reactor/cyan"}
	sodium    = glow{color: paint.Hex(0xffa050), glass: "reactor/amber"}
	worklight = glow{color: paint.Hex(0xf0f4ff), glass: "reactor/lamp"}

	catwalk = skin{edging, grating, graphite}
)

// bulkhead is an opening with cut corners through the wall behind the site, framed in light.
func (s site) bulkhead(g glow, half, height, depth float64) {
	s.room(skin{graphite, grating, graphite}, -half, half, -depth, 0, 0, height)
	s.frame(orange, g, half, height, -depth-6, 6)
	s.light(g, 0, -depth/2, height-40, 90, 200)
}

// frame lines an opening from y0 to y1, and has a strip of light round its inside.
func (s site) frame(m material, g glow, half, height, y0, y1 float64) {
	const cut, width = 28, 12
	middle := (y0 + y1) / 2
	s.box(all(m), -half-width, half+width, y0, y1, height-6, height+width)
	s.box(g.lamp(), -half+cut, half-cut, middle-3, middle+3, height-8, height-6)
	for _, end := range s.bothEnds() {
		end.box(all(m), half-4, half+width, y0, y1, 0, height-6)
		end.slab(all(m), y0, y1, profile{half - 4, height - 6}, profile{half - cut, height - 6}, profile{half - 4, height - cut - 2})
		end.box(g.lamp(), half-5, half-4, middle-3, middle+3, 16, height-cut-2)
	}
}

// rib stands against a wall, and leans out to carry the ceiling.
func (s site) rib(g glow, height float64) {
	across := s.turned()
	across.box(all(graphite), 0, 16, -12, 12, 0, height)
	across.slab(all(graphite), -12, 12, profile{16, height - 104}, profile{96, height - 24}, profile{96, height}, profile{16, height})
	across.slab(g.lamp(), -3, 3, profile{16, height - 106}, profile{96, height - 26}, profile{96, height - 24}, profile{16, height - 104})
	across.box(g.lamp(), 16, 17, -3, 3, 40, height-106)
}

// pylon is a free-standing column with a collar of light below each height.
func (s site) pylon(g glow, height float64, collars ...float64) {
	s.drum(all(graphite), 26, 0, 18, 28)
	s.drum(all(ceramic), 18, 28, 18, height-28)
	s.drum(all(graphite), 18, height-28, 30, height)
	for _, z := range collars {
		s.drum(g.lamp(), 19, z-8, 19, z)
	}
}

// downlight is a lit panel in the ceiling at the site.
func (s site) downlight(peak, reach float64) {
	s.box(skin{graphite, graphite, worklight.lamp().bottom}, -28, 28, -12, 12, -4, 0)
	s.light(worklight, 0, 0, -44, peak, reach)
}

// display is a screen on a wall.
func (s site) display() {
	s.box(all(graphite), -52, 52, 0, 4, -4, 60)
	s.box(skin{readout, graphite, graphite}, -48, 48, 4, 5, 0, 56)
	s.light(cyan, 0, 40, 28, 60, 160)
}

// handrail runs along x. An unseen brush fills it, so that no one catches on a post.
func (s site) handrail(x0, x1 float64) {
	s.box(all(orange), x0, x1, 0, 4, 28, 32)
	for _, x := range []float64{x0, x1 - 4} {
		s.box(all(graphite), x, x+4, 0, 4, 0, 28)
	}
	s.box(all(clip), x0, x1, 0, 4, 0, 32)
}

// jumpPad throws a player up one floor, and some 250 units along y.
func (s site) jumpPad() {
	s.drum(skin{hazard, padFace, graphite}, 36, 0, 32, 6)
	s.mover("trigger_push", keys{"angles": numbers(-69, yaw(s.out), 0), "speed": "63"}).box(all(field), -14, 14, -14, 14, 6, 14)
	s.light(sodium, 0, 0, 40, 120, 180)
}

// tank is a column of glowing fuel.
func (s site) tank(height float64) {
	s.drum(skin{hazard, graphite, graphite}, 44, 0, 44, 32)
	s.drum(all(graphite), 44, 32, 32, 56)
	s.drum(all(fuel), 28, 56, 28, height-120)
	s.drum(skin{edging, graphite, graphite}, 36, 136, 36, 152)
	s.drum(all(graphite), 32, height-120, 44, height-96)
	s.drum(all(ceramic), 44, height-96, 44, height)
	for _, side := range s.bothSides() {
		side.light(sodium, -56, 56, 110, 130, 260)
	}
}
