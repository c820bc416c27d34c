package main

// lantern hangs below the site.
func (s site) lantern(g glow, size float64) {
	s.taper(all(iron), size+2, -size, 0, 2)
	s.taper(g.lamp(), size-1, -3.5*size, size-1, -size)
}

// sconce is a lantern on a wall, above the height of heads.
func (s site) sconce(g glow) {
	s.at(0, 6, 0).lantern(g, 7)
	s.light(g, 0, 40, -14, 190, 300)
}

// pendant is a large lantern on a rod from the ceiling.
func (s site) pendant(g glow, drop, reach float64) {
	s.taper(all(iron), 1, -drop, 1, 0)
	s.at(0, 0, -drop).lantern(g, 10)
	s.light(g, 0, 0, -drop-52, 170, reach)
	s.light(g, 20, 20, -drop+24, 90, 220)
}

// banner hangs from a rod at the site.
func (s site) banner() {
	s.box(all(brass), -38, 38, 0, 8, 0, 4)
	s.slab(all(cloth), 2, 4, profile{-32, 0}, profile{32, 0}, profile{32, -134}, profile{0, -160}, profile{-32, -134})
}

// ladder climbs the wall from the site. An unseen brush in front of the rungs is
// what players hold.
func (s site) ladder(height float64) {
	for _, end := range s.bothEnds() {
		end.box(all(brass), 18, 22, 0, 6, 0, height)
	}
	for z := 22.0; z < height; z += 24 {
		s.box(all(brass), -18, 18, 2, 4, z, z+2)
	}
	s.box(all(rungs), -24, 24, 0, 8, 0, height)
}

// slidingDoor is two leaves that part sideways, filling an opening 96 by 128.
func (s site) slidingDoor(team string) {
	leaf := material{texture: "door", shift: 48} // centred on the world's axis, as the doorway is
	for _, end := range s.bothEnds() {
		end.mover("func_door", keys{
			"angle": numbers(yaw(end.along)), "team": team, "speed": "200", "wait": "2", "lip": "2",
		}).box(skin{leaf, iron, iron}, 0, 48, -6, 6, 0, 128)
	}
}

// armillary is a glowing core in brass rings, two of which turn.
func (s site) armillary() {
	s.drum(aqua.lamp(), 18, 0, 0, 34)
	s.drum(aqua.lamp(), 18, 0, 0, -34)
	for i, spin := range []string{"1", "3"} { // on, and on in reverse
		turning := s.mover("func_rotating", keys{"spawnflags": spin, "speed": numbers(float64(14 + 10*i))})
		if i == 1 {
			turning = turning.turned()
		}
		turning.box(all(pivot), -8, 8, -8, 8, -8, 8)
		turning.hoop(brass, float64(72-20*i), 8, -4, 4, 16)
	}
	for _, end := range s.bothEnds() {
		for _, corner := range end.bothSides() {
			corner.light(amber, 26, 26, 0, 190, 150)
		}
	}
	for _, side := range append(s.bothSides(), s.turned().bothSides()...) {
		side.light(amber, 0, 124, 0, 150, 170)
	}
	s.light(aqua, 0, 0, -50, 130, 300)
}
