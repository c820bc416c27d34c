package main

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/surface"
	"github.com/q2vk/q2vk/world"
)

// Contents that only a map compiler needs.
const (
	detail       world.Contents = 0x8000000
	rotationAxis world.Contents = 0x1000000
)

// material is a texture, how it is laid, and what it makes of a brush.
type material struct {
	texture  string
	scale    float64    // world units a texel; zero is the texture's own
	shift    float64    // texels, sideways
	fit      [2]float64 // along each axis, this many texels span the brush; zero follows the world's grid
	over     []vec      // what to fit instead of the brush
	grain    vec        // which way the texture runs, if not level
	contents world.Contents
	flags    world.SurfaceFlags
	light    int
}

var (
	ashlar  = material{texture: "ashlar"}
	brick   = material{texture: "brick"}
	basalt  = material{texture: "basalt"}
	dressed = material{texture: "dressed"}
	paving  = material{texture: "paving"}
	chequer = material{texture: "chequer"}
	flags   = material{texture: "flags"}
	fluted  = material{texture: "fluted"}
	mosaic  = material{texture: "mosaic"}
	coffer  = material{texture: "coffer"}
	iron    = material{texture: "iron"}
	tread   = material{texture: "tread"}
	brass   = material{texture: "brass"}
	cornice = material{texture: "cornice", fit: [2]float64{0, 16}}
	frieze  = material{texture: "frieze", fit: [2]float64{0, 32}}
	girder  = material{texture: "girder", fit: [2]float64{0, 16}}
	cloth   = material{texture: "banner", fit: [2]float64{64, 160}}
	striped = material{texture: "stripes", fit: [2]float64{64, 0}}
	roofing = material{texture: "flags", scale: 8} // seen by no one, so lit coarsely

	stainedGlass = material{texture: "window", flags: world.SurfaceLight, light: 500}
	roseWindow   = material{texture: "rose", fit: [2]float64{128, 128}, flags: world.SurfaceLight, light: 500}
	fireGrille   = material{texture: "furnace", fit: [2]float64{0, 32}, flags: world.SurfaceLight, light: 700}

	openSky = material{texture: "sky", scale: 4, flags: world.SurfaceSky | world.SurfaceLight, light: 420}
	water   = material{texture: "water", contents: world.Water, flags: world.SurfaceWarp | world.SurfaceTrans66}
	clip    = material{texture: "physical", contents: world.PlayerClip | world.MonsterClip, flags: world.SurfaceNoDraw}
	rungs   = material{texture: "physical", contents: world.PlayerClip | world.Ladder, flags: world.SurfaceNoDraw}
	pivot   = material{texture: "physical", contents: rotationAxis, flags: world.SurfaceNoDraw}
)

// skin gives a brush its materials.
type skin struct{ side, top, bottom material }

func all(m material) skin { return skin{m, m, m} }

// faced has m on its sides and plain stone above and below.
func faced(m material) skin { return skin{m, dressed, dressed} }

func (s skin) facing(normal vec) material {
	switch {
	case normal[2] > 0.7:
		return s.top
	case normal[2] < -0.7:
		return s.bottom
	}
	return s.side
}

// textureAxis maps a point to a texel along one side of a texture.
type textureAxis struct {
	direction    vec
	shift, scale float64
}

func (a textureAxis) String() string { return numbers(append(a.direction[:], a.shift)...) }

// project lays the material on one side of a brush, upright on walls.
func (m material) project(points []vec, normal vec) (u, v textureAxis) {
	if m.over != nil {
		points = m.over
	}
	across, down := vec{1, 0, 0}, vec{0, -1, 0}
	if math.Abs(normal[2]) <= 0.7 {
		across, down = vec{-normal[1], normal[0], 0}.Normalize(), vec{0, 0, -1}
	}
	if side := normal.Cross(m.grain); side.Len() > 0.9 {
		across, down = m.grain, side.Normalize()
	}
	u, v = m.axis(points, across, m.fit[0]), m.axis(points, down, m.fit[1])
	u.shift += m.shift
	return u, v
}

func (m material) axis(points []vec, direction vec, fit float64) textureAxis {
	switch {
	case fit != 0:
		low, high := extent(points, direction)
		scale := (high - low) / fit
		return textureAxis{direction, -low / scale, scale}
	case m.scale != 0:
		return textureAxis{direction, 0, m.scale}
	}
	return textureAxis{direction, 0, surface.TexelSize(m.texture)}
}
