package bake

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// point is a place in a picture. It is wide because texture coordinates can be large.
type point [2]float64

func (p point) sub(q point) point     { return point{p[0] - q[0], p[1] - q[1]} }
func (p point) cross(q point) float64 { return p[0]*q[1] - p[1]*q[0] }
func (p point) length() float64       { return math.Hypot(p[0], p[1]) }

func (p point) within(size image.Point) mgl32.Vec2 {
	return mgl32.Vec2{float32(p[0] / float64(size.X)), float32(p[1] / float64(size.Y))}
}

// ramp is a value that changes evenly across a plane.
type ramp struct {
	origin point
	value  float64 // at origin
	slope  point
}

func (r *ramp) at(p point) float64 {
	return r.value + r.slope[0]*(p[0]-r.origin[0]) + r.slope[1]*(p[1]-r.origin[1])
}

// triangle is three places in a picture.
type triangle [3]point

// area is never negative.
func (t *triangle) area() float64 { return math.Abs(t[1].sub(t[0]).cross(t[2].sub(t[0]))) / 2 }

// leastArea is what a triangle must cover for a slope across it to mean anything.
const leastArea = 1e-6

// ramp returns the one with the given values at the corners. It is level for a
// triangle with no area.
func (t *triangle) ramp(a, b, c float64) ramp {
	r := ramp{origin: t[0], value: a}
	ab, ac := t[1].sub(t[0]), t[2].sub(t[0])
	if det := ab.cross(ac); math.Abs(det) > 2*leastArea {
		r.slope = point{((b-a)*ac[1] - (c-a)*ab[1]) / det, ((c-a)*ab[0] - (b-a)*ac[0]) / det}
	}
	return r
}

// across returns the least and greatest X of the part between two heights. The least
// is the greater when no part is.
func (t *triangle) across(top, bottom float64) (left, right float64) {
	left, right = math.Inf(1), math.Inf(-1)
	for i, from := range t {
		to := t[(i+1)%3]
		if from[1] > to[1] {
			from, to = to, from
		}
		if to[1] < top || from[1] > bottom {
			continue
		}
		upper, lower := from[0], to[0]
		if from[1] < top {
			upper += (to[0] - from[0]) * (top - from[1]) / (to[1] - from[1])
		}
		if to[1] > bottom {
			lower -= (to[0] - from[0]) * (to[1] - bottom) / (to[1] - from[1])
		}
		left, right = min(left, upper, lower), max(right, upper, lower)
	}
	return left, right
}
