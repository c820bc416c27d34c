package grid

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/world"
)

// Region is the space that a search covers.
type Region struct {
	bounds world.Box
	// A long sweep is also tested as a line, since its bounds cover far more than it does.
	length  float32   // along its main axis; zero if it is not long
	start   world.Box // where the box begins
	way     mgl32.Vec3
	inverse mgl32.Vec3 // of way; zero along an axis that it hardly moves on
}

// Around returns the region that a box covers.
func Around(box world.Box) Region { return Region{bounds: Bounded(box)} }

// Along returns the region that a box passes through between two points.
func Along(start, end mgl32.Vec3, box world.Box) (r Region) {
	const longSweep = 128
	var length float32
	for i := range 3 {
		r.bounds.Mins[i], r.bounds.Maxs[i] = lesser(start[i], end[i])+box.Mins[i], greater(start[i], end[i])+box.Maxs[i]
		length = greater(length, mgl32.Abs(end[i]-start[i]))
	}
	if bounded := Bounded(r.bounds); length < longSweep || bounded != r.bounds {
		return Region{bounds: bounded}
	}
	r.length, r.start, r.way = length, world.Box{Mins: start.Add(box.Mins), Maxs: start.Add(box.Maxs)}, end.Sub(start)
	for i, way := range r.way {
		if mgl32.Abs(way) > 1 {
			r.inverse[i] = 1 / way
		}
	}
	return r
}

// Bounded makes any box fit for a grid, even one of NaNs or turned inside out.
func Bounded(box world.Box) world.Box {
	const far = 1 << 28
	for i := range 3 {
		box.Mins[i] = greater(lesser(box.Mins[i], far), -far)
		box.Maxs[i] = greater(lesser(box.Maxs[i], far), box.Mins[i])
	}
	return box
}

// Bounds returns the box round the region, and whether the region is all of that box.
func (r *Region) Bounds() (box *world.Box, whole bool) { return &r.bounds, r.length == 0 }

// piece returns the bounds of one of a number of equal parts of the way.
func (r *Region) piece(i, of int) (box world.Box) {
	if of == 1 {
		return r.bounds
	}
	const rounding = 1
	from, to := r.way.Mul(float32(i)/float32(of)), r.way.Mul(float32(i+1)/float32(of))
	for axis := range 3 {
		box.Mins[axis] = r.start.Mins[axis] + lesser(from[axis], to[axis]) - rounding
		box.Maxs[axis] = r.start.Maxs[axis] + greater(from[axis], to[axis]) + rounding
	}
	return box
}

// Touches reports whether a box meets the region.
func (r *Region) Touches(b *world.Box) bool {
	return collide.Touch(b, &r.bounds) && (r.length == 0 || r.crosses(b))
}

func (r *Region) crosses(b *world.Box) bool {
	enter, leave := float32(0), float32(1)
	for i, inverse := range r.inverse {
		if inverse != 0 {
			near, far := (b.Mins[i]-r.start.Maxs[i])*inverse, (b.Maxs[i]-r.start.Mins[i])*inverse
			enter, leave = greater(enter, lesser(near, far)), lesser(leave, greater(near, far))
		}
	}
	return enter <= leave
}

// lesser and greater are faster than min and max, and return b if either is NaN.

func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}
