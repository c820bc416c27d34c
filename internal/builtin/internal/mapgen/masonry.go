package main

import "math"

// arch is half an ellipse standing on the line z = spring, centred on its site.
type arch struct {
	half, rise, spring float64
	stones             int
}

func round(half, spring float64) arch { return arch{half, half, spring, 7} }

// joint is where stone i begins, grown outward by some distance.
func (a arch) joint(i int, grown float64) profile {
	sin, cos := math.Sincos(math.Pi * float64(i) / float64(a.stones))
	return profile{math.Round((a.half + grown) * cos), a.spring + math.Round((a.rise+grown)*sin)}
}

func (a arch) outline() []profile {
	var joints []profile
	for i := range a.stones + 1 {
		joints = append(joints, a.joint(i, 0))
	}
	return joints
}

// vault fills the space between an arch and the height top.
func (s site) vault(a arch, look skin, y0, y1, top float64) {
	for i := range a.stones {
		p, q := a.joint(i, 0), a.joint(i+1, 0)
		s.slab(look, y0, y1, p, q, profile{q.x, top}, profile{p.x, top})
	}
}

// ring lays the stones of an arch, taking the looks in turn.
func (s site) ring(a arch, width, y0, y1 float64, looks ...skin) {
	for i := range a.stones {
		s.slab(looks[i%len(looks)], y0, y1, a.joint(i, 0), a.joint(i+1, 0), a.joint(i+1, width), a.joint(i, width))
	}
}

// striped is the citadel's way with an arch: pale stone and red brick by turns.
var striped = []skin{all(dressed), all(brick)}

// archway spans an opening in a wall that runs from y0 to y1.
func (s site) archway(a arch, wall material, y0, y1, top float64) {
	s.vault(a, all(wall), y0, y1, top)
	s.ring(a, 16, y0-4, y1+4, striped...)
}

// doorway cuts an arched passage through the wall behind the site.
func (s site) doorway(half, height, depth float64) {
	a := round(half, height-half)
	s.room(skin{dressed, flags, dressed}, -half, half, -depth, 0, 0, height)
	s.archway(a, ashlar, -depth, 0, height)
	for _, end := range s.bothEnds() {
		end.box(all(dressed), half, half+16, -depth-4, 4, 0, a.spring)
	}
}

// column has a plinth, a fluted shaft and a flared capital.
func (s site) column(radius, height float64) {
	s.taper(all(dressed), radius+4, 0, radius+4, 20)
	s.drum(all(fluted), radius, 20, radius, height-16)
	s.taper(all(dressed), radius, height-16, radius+8, height)
}

// pilaster is a flat column on a wall.
func (s site) pilaster(height float64) {
	s.box(faced(fluted), -16, 16, 0, 12, 0, height-16)
	s.box(faced(cornice), -20, 20, 0, 20, height-16, height)
}

// band is a moulding that runs along a wall.
func (s site) band(m material, x0, x1, depth, z0, z1 float64) {
	s.box(faced(m), x0, x1, 0, depth, z0, z1)
}

// The size of a step.
const riser, going = 16, 24

// stairs climbs along y from the site.
func (s site) stairs(look skin, half float64, steps int) {
	for i := range steps {
		step := float64(i)
		s.box(look, -half, half, step*going, (step+1)*going, 0, (step+1)*riser)
	}
}

func (s site) window(half, height float64) {
	a := round(half, height-half)
	s.slab(all(stainedGlass), 0, 2, append(a.outline(), profile{-half, 0}, profile{half, 0})...)
	s.ring(a, 10, 0, 8, all(dressed))
	for _, end := range s.bothEnds() {
		end.box(all(dressed), half, half+10, 0, 8, 0, a.spring)
	}
	s.band(dressed, -half-14, half+14, 12, -8, 0)
	s.light(aqua, 0, 56, height/2, 90, 200+height)
}

// rose is a round window centred on the site.
func (s site) rose(radius float64) {
	upper, lower := arch{radius, radius, 0, 8}, arch{radius, -radius, 0, 8}
	s.slab(all(roseWindow), 0, 2, append(upper.outline(), lower.outline()[1:lower.stones]...)...)
	s.hoop(radius, 14, 0, 10, 16, striped...)
}

// hoop is a whole ring, upright and centred on the site.
func (s site) hoop(radius, width, y0, y1 float64, pieces int, looks ...skin) {
	circle := arch{radius, radius, 0, pieces / 2}
	for i := range pieces {
		s.slab(looks[i%len(looks)], y0, y1, circle.joint(i, 0), circle.joint(i+1, 0), circle.joint(i+1, width), circle.joint(i, width))
	}
}
