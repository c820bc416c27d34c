package sim

import "cmp"

// snap ends a move by rounding it to the eighths that the network carries. Of the
// eight grid points around the origin it takes the first where the player fits. If
// there is none, the player stays where it began.
func (m *mover) snap() {
	m.motion.SetSpeed(m.velocity)
	inner := toEighths(m.origin)
	var outward [3]int32
	for axis, rounded := range fromEighths(inner) {
		outward[axis] = int32(cmp.Compare(m.origin[axis], rounded))
	}
	for _, axes := range [...]int32{0b000, 0b100, 0b001, 0b010, 0b011, 0b101, 0b110, 0b111} {
		if m.settle([3]int32{
			inner[0] + outward[0]*(axes&1),
			inner[1] + outward[1]*(axes>>1&1),
			inner[2] + outward[2]*(axes>>2),
		}) {
			return
		}
	}
}

// nudgeFree begins a displaced player's move at the first of the 27 nearest grid
// points where it fits.
func (m *mover) nudgeFree() {
	nudges := [...]int32{0, -1, 1}
	at := m.motion.Origin
	for i := range 27 {
		if m.settle([3]int32{at[0] + nudges[i%3], at[1] + nudges[i/3%3], at[2] + nudges[i/9]}) {
			m.origin = m.motion.Position()
			return
		}
	}
}

func (m *mover) settle(origin [3]int32) bool {
	if !m.fitsAt(fromEighths(origin)) {
		return false
	}
	m.motion.Origin = origin
	return true
}
