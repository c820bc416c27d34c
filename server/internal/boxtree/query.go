package boxtree

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Region is the space that a query covers.
type Region struct {
	bounds world.Box
	// A long sweep is also tested as a line, since its bounds cover far more than it does.
	long      bool
	low, high mgl32.Vec3 // the corners of the box at the start
	inverse   mgl32.Vec3 // of the way travelled; zero along an axis that it hardly moves on
}

// Around returns the region that a box covers.
func Around(box world.Box) Region { return Region{bounds: box} }

// Along returns the region that a box passes through between two points.
func Along(start, end mgl32.Vec3, box world.Box) (r Region) {
	const longSweep = 128
	r.low, r.high = start.Add(box.Mins), start.Add(box.Maxs)
	for i := range 3 {
		r.bounds.Mins[i], r.bounds.Maxs[i] = lesser(start[i], end[i])+box.Mins[i], greater(start[i], end[i])+box.Maxs[i]
		if way := end[i] - start[i]; mgl32.Abs(way) > 1 {
			r.inverse[i], r.long = 1/way, r.long || mgl32.Abs(way) > longSweep
		}
	}
	return r
}

// Touches reports whether a box meets the region.
func (r *Region) Touches(b *world.Box) bool {
	return b.Mins[0] <= r.bounds.Maxs[0] && b.Maxs[0] >= r.bounds.Mins[0] &&
		b.Mins[1] <= r.bounds.Maxs[1] && b.Maxs[1] >= r.bounds.Mins[1] &&
		b.Mins[2] <= r.bounds.Maxs[2] && b.Maxs[2] >= r.bounds.Mins[2] &&
		(!r.long || r.crosses(b))
}

func (r *Region) crosses(b *world.Box) bool {
	enter, leave := float32(0), float32(1)
	for i, inverse := range r.inverse {
		if inverse != 0 {
			near, far := (b.Mins[i]-r.high[i])*inverse, (b.Maxs[i]-r.low[i])*inverse
			enter, leave = greater(enter, lesser(near, far)), lesser(leave, greater(near, far))
		}
	}
	return enter <= leave
}

// Find appends, in no particular order, every box that touches a region, and some
// that come close.
func (t *Tree) Find(list []sim.EntityID, region *Region) []sim.EntityID {
	if t.root == 0 {
		return list
	}
	return t.find(list, region, t.root)
}

func (t *Tree) find(list []sim.EntityID, region *Region, at Handle) []sim.EntityID {
	for n := &t.nodes[at]; region.Touches(&n.box); n = &t.nodes[n.children[1]] {
		if n.height == 0 {
			return append(list, n.id)
		}
		list = t.find(list, region, n.children[0])
	}
	return list
}
