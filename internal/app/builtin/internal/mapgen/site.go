package main

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/world"
)

// site is a place to build from, with its own axes. Pieces that belong on a wall
// expect x to run along it and y to point out of it, into the room.
type site struct {
	level      *level
	owner      *entity
	origin     vec
	along, out vec
}

func (s site) world(p vec) vec {
	return s.origin.Add(s.along.Mul(p[0])).Add(s.out.Mul(p[1])).Add(vec{0, 0, p[2]})
}

func (s site) at(x, y, z float64) site {
	s.origin = s.world(vec{x, y, z})
	return s
}

// The site turned so that y points another way: back, or along the present x axis.
func (s site) reversed() site { s.out = s.out.Mul(-1); return s }
func (s site) turned() site   { s.along, s.out = s.out, s.along; return s }
func (s site) mirrored() site { s.along = s.along.Mul(-1); return s }

// bothEnds is the site and its mirror image in x, and bothSides the same in y.
func (s site) bothEnds() []site  { return []site{s, s.mirrored()} }
func (s site) bothSides() []site { return []site{s, s.reversed()} }

// mover starts a brush entity, and returns a site that builds it.
func (s site) mover(classname string, k keys) site {
	s.owner = s.level.add(classname, k)
	return s
}

func (s site) room(lining skin, x0, x1, y0, y1, z0, z1 float64) {
	s.level.rooms = append(s.level.rooms, room{span(s.world(vec{x0, y0, z0}), s.world(vec{x1, y1, z1})), lining})
}

func (s site) hull(look skin, points ...vec) *brush {
	b := &brush{skin: look, structural: s.owner != s.level.entities[0]}
	for _, p := range points {
		b.points = append(b.points, s.world(p))
	}
	s.owner.brushes = append(s.owner.brushes, b)
	return b
}

func (s site) box(look skin, x0, x1, y0, y1, z0, z1 float64) {
	s.hull(look, span(vec{x0, y0, z0}, vec{x1, y1, z1}).corners()...)
}

// profile is a point in a site's upright plane.
type profile struct{ x, z float64 }

// slab stretches a convex outline from y0 to y1.
func (s site) slab(look skin, y0, y1 float64, outline ...profile) *brush {
	var points []vec
	for _, p := range outline {
		points = append(points, vec{p.x, y0, p.z}, vec{p.x, y1, p.z})
	}
	return s.hull(look, points...)
}

// taper is an upright square block whose half-width goes from r0 at z0 to r1 at z1.
func (s site) taper(look skin, r0, z0, r1, z1 float64) {
	s.hull(look, append(span(vec{-r0, -r0, z0}, vec{r0, r0, z0}).corners()[:4], span(vec{-r1, -r1, z1}, vec{r1, r1, z1}).corners()[:4]...)...)
}

// drum is taper with eight sides.
func (s site) drum(look skin, r0, z0, r1, z1 float64) {
	var points []vec
	for _, ring := range []profile{{r0, z0}, {r1, z1}} {
		long, short := ring.x, math.Round(ring.x*(math.Sqrt2-1))
		points = append(points, span(vec{-long, -short, ring.z}, vec{long, short, ring.z}).corners()[:4]...)
		points = append(points, span(vec{-short, -long, ring.z}, vec{short, long, ring.z}).corners()[:4]...)
	}
	s.hull(look, points...)
}

func (s site) point(classname string, x, y, z float64, k keys) {
	origin := s.world(vec{x, y, z})
	s.level.add(classname, k).keys["origin"] = numbers(origin[:]...)
}

// glow is a kind of light.
type glow struct {
	color paint.RGB
	glass string // the texture of its lamps
	style int
}

var (
	amber    = glow{color: paint.Hex(0xffc488), glass: "amber"}
	candle   = glow{color: paint.Hex(0xffb070), glass: "amber", style: 3}
	fire     = glow{color: paint.Hex(0xff7a38), glass: "amber", style: 1}
	aqua     = glow{color: paint.Hex(0x86ecf0), glass: "aqua"}
	violet   = glow{color: paint.Hex(0xb894ff), glass: "violet"}
	throb    = glow{color: paint.Hex(0xa070ff), glass: "violet", style: 5}
	twilight = glow{color: paint.Hex(0xb4c4ff)}
)

func (g glow) lamp() skin {
	return all(material{texture: g.glass, fit: [2]float64{16, 16}, flags: world.SurfaceLight, light: 900})
}

// light fades from peak, out of 255, to nothing at reach.
func (s site) light(g glow, x, y, z, peak, reach float64) {
	const compilerScale = 4
	k := keys{
		"light":  numbers(peak * compilerScale),
		"_wait":  numbers(peak * compilerScale / reach),
		"_color": numbers(g.color.R, g.color.G, g.color.B),
	}
	if g.style != 0 {
		k["style"] = numbers(float64(g.style))
	}
	s.point("light", x, y, z, k)
}
