package main

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

// wallAt is the wall across x at a distance, as seen from the site.
func (s site) wallAt(x float64) site { return s.at(x, 0, 0).turned().reversed() }

// around returns the four sides of a rectangle centred on the site, each facing outward, and half their lengths.
func (s site) around(halfX, halfY float64) (sides [4]site, halves [4]float64) {
	for i, side := range s.bothSides() {
		sides[i], halves[i] = side.at(0, halfY, 0), halfX
	}
	for i, end := range s.bothEnds() {
		sides[2+i], halves[2+i] = end.at(halfX, 0, 0).turned(), halfY
	}
	return sides, halves
}

// corners is the site and its mirror images in x, y and both.
func (s site) corners() []site { return append(s.bothSides(), s.mirrored().bothSides()...) }

// strut is a square bar between two points.
func (s site) strut(look skin, radius float64, from, to vec) {
	way := to.Sub(from)
	aside, above := vec{radius, 0, 0}, vec{0, radius, 0} // of an upright one
	if run := math.Hypot(way[0], way[1]); run > math.Abs(way[2])/2 {
		aside, above = vec{math.Round(-way[1] / run * radius), math.Round(way[0] / run * radius), 0}, vec{0, 0, radius}
	}
	var points []vec
	for _, end := range []vec{from, to} {
		points = append(points, end.Add(aside).Add(above), end.Add(aside).Sub(above), end.Sub(aside).Add(above), end.Sub(aside).Sub(above))
	}
	s.hull(look, points...)
}

// turnery is one eight-sided piece through rings, each a half-width and a height. It must be convex.
func (s site) turnery(look skin, rings ...profile) {
	var points []vec
	for _, ring := range rings {
		long, short := ring.x, math.Round(ring.x*(math.Sqrt2-1))
		points = append(points, span(vec{-long, -short, ring.z}, vec{long, short, ring.z}).corners()[:4]...)
		points = append(points, span(vec{-short, -long, ring.z}, vec{short, long, ring.z}).corners()[:4]...)
	}
	s.hull(look, points...)
}

// boulder is an uneven, rounded mass centred on the site. Each seed gives another.
func (s site) boulder(look skin, radius, halfHeight float64, seed int) {
	const sides = 6
	var points []vec
	for i, ring := range []profile{{0.6, -0.8}, {1, -0.1}, {0.62, 0.9}} {
		for side := range sides {
			sin, cos := math.Sincos((float64(side) + float64(i)/2 + 3*paint.Hash(seed, 0)) * 2 * math.Pi / sides)
			reach := radius * ring.x * (0.85 + 0.3*paint.Hash(seed, 1+side+sides*i))
			points = append(points, vec{math.Round(reach * cos), math.Round(reach * sin), math.Round(halfHeight * ring.z)})
		}
	}
	s.hull(look, points...)
}

// sun lights the level from a direction. The compiler takes that from a light and its target, which must be in the open.
func (s site) sun(direction vec) {
	from := direction.Mul(48)
	s.point("light", from[0], from[1], from[2], keys{"target": "sun"})
	s.point("info_null", 0, 0, 0, keys{"targetname": "sun"})
}

// place stands entities on points of the floor.
func (s site) place(classname string, floors ...vec) {
	for _, floor := range floors {
		s.point(classname, floor[0], floor[1], floor[2]+standing, nil)
	}
}

// start is a spawn point on the floor that faces another point.
func (s site) start(classname string, floor, facing vec) {
	s.point(classname, floor[0], floor[1], floor[2]+standing, keys{"angle": numbers(math.Round(yaw(s.world(facing).Sub(s.world(floor)))))})
}

// ornament returns a site whose brushes are a func_wall, which those nearby share. Small,
// slanted pieces would cut the world's faces to shreds. They cast no shadow in the lightmaps.
func (s site) ornament() site { return s.shared("low", 640) }

// roofOrnament is for pieces overhead. They are kept apart, so that few traces meet their bounds.
func (s site) roofOrnament() site { return s.shared("high", 1536) }

// fixed returns a site that builds the world again, where alone faces can glow.
func (s site) fixed() site {
	s.owner = s.level.entities[0]
	return s
}

func (s site) shared(kind string, cell float64) site {
	region := kind + " " + numbers(math.Round(s.origin[0]/cell), math.Round(s.origin[1]/cell))
	for _, e := range s.level.entities {
		if e.keys["_region"] == region {
			s.owner = e
			return s
		}
	}
	return s.mover("func_wall", keys{"_region": region})
}
