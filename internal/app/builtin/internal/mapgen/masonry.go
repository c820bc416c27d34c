package main

import "math"

// arch is half an ellipse standing on the line z = spring, centred on its site.
type arch struct {
	half, rise, spring float64
	stones             int
}

// joint is where stone i begins, grown outward by some distance.
func (a arch) joint(i int, grown float64) profile {
	sin, cos := math.Sincos(math.Pi * float64(i) / float64(a.stones))
	return profile{math.Round((a.half + grown) * cos), a.spring + math.Round((a.rise+math.Copysign(grown, a.rise))*sin)}
}

func (a arch) inverted() arch { a.rise = -a.rise; return a }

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

// ring lays the stones of an arch.
func (s site) ring(a arch, m material, width, y0, y1 float64) {
	for i := range a.stones {
		p, q := a.joint(i, 0), a.joint(i+1, 0)
		if m.fit[0] != 0 {
			m.grain = s.world(vec{q.x, 0, q.z}).Sub(s.world(vec{p.x, 0, p.z})).Normalize()
		}
		s.slab(all(m), y0, y1, p, q, a.joint(i+1, width), a.joint(i, width))
	}
}

// archway is an arch in a square frame, a quarter wider than the opening and three
// eighths taller. Its stones are painted: built one by one, they would double the
// size of the map.
func (s site) archway(a arch, texture string, y0, y1 float64) {
	half, top := math.Round(1.25*a.half), a.spring+math.Round(1.375*a.rise)
	face := material{texture: texture, fit: [2]float64{160, 88}}
	face.over = []vec{s.world(vec{-half, 0, a.spring}), s.world(vec{half, 0, top})}
	for i := range a.stones {
		p, q := a.joint(i, 0), a.joint(i+1, 0)
		outline := []profile{p, q, {q.x, top}, {p.x, top}}
		if i == 0 || i == a.stones-1 {
			edge := math.Copysign(half, p.x)
			outline = append(outline, profile{edge, a.spring}, profile{edge, top})
		}
		s.slab(all(dressed), y0, y1, outline...).front(face, s.out)
	}
}

// doorway cuts an arched passage through the wall behind the site.
func (s site) doorway(half, height, depth float64) {
	a := arch{half, half, height - half, 5}
	s.room(skin{dressed, flags, dressed}, -half, half, -depth, 0, 0, height)
	s.archway(a, "arch", -depth-4, 4)
	for _, end := range s.bothEnds() {
		end.box(all(dressed), half, 1.25*half, -depth-4, 4, 0, a.spring)
	}
}

// column has a plinth, a fluted shaft and a moulded capital.
func (s site) column(radius, height float64) {
	s.taper(all(dressed), radius+4, 0, radius+4, 24)
	s.drum(all(fluted), radius, 24, radius, height-16)
	s.taper(faced(cornice), radius+6, height-16, radius+6, height)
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
		s.box(look, -half, half, step*going, float64(steps)*going, step*riser, (step+1)*riser)
	}
}

func (s site) window(half, height float64) {
	a := arch{half, half * 1.2, height - half*1.2, 4}
	s.slab(all(stainedGlass), 0, 2, append(a.outline(), profile{-half, 0}, profile{half, 0})...)
	s.ring(a, dressed, 10, 0, 8)
	for _, end := range s.bothEnds() {
		end.box(all(dressed), half, half+10, 0, 8, 0, a.spring)
	}
	s.band(dressed, -half-14, half+14, 12, -8, 0)
	s.light(aqua, 0, 56, height/2, 90, 200+height)
}

// rose is a round window centred on the site.
func (s site) rose(radius float64) {
	upper := arch{radius, radius, 0, 6}
	s.slab(all(roseWindow), 0, 2, append(upper.outline(), upper.inverted().outline()[1:upper.stones]...)...)
	s.hoop(striped, radius, 14, 0, 10, 12)
}

// hoop is a whole ring, upright and centred on the site.
func (s site) hoop(m material, radius, width, y0, y1 float64, pieces int) {
	upper := arch{radius, radius, 0, pieces / 2}
	s.ring(upper, m, width, y0, y1)
	s.ring(upper.inverted(), m, width, y0, y1)
}
