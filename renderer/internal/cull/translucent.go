package cull

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Placed is a translucent face of a brush model, and its middle in the level.
type Placed[T any] struct {
	Item   T
	Center mgl32.Vec3
	before int // the number of the world's translucent faces that are nearer
}

// MergeTranslucent puts brush models' translucent faces among the world's, which the BSP tree
// has ordered from near to far. Each goes just behind the last one that could cover it.
func MergeTranslucent[T any](ordered []T, faceOf func(T) *Face, placed []Placed[T], eye mgl32.Vec3) []T {
	for i := range placed {
		p := &placed[i]
		distance := p.Center.Sub(eye).Len()
		for p.before = len(ordered); p.before > 0; p.before-- {
			face := faceOf(ordered[p.before-1])
			if Height(&face.Plane, &p.Center) <= 0 && face.Box.Touches(&eye, distance) {
				break
			}
		}
	}
	slices.SortStableFunc(placed, func(a, b Placed[T]) int {
		return cmp.Or(cmp.Compare(a.before, b.before), cmp.Compare(a.Center.Sub(eye).LenSqr(), b.Center.Sub(eye).LenSqr()))
	})
	// Merging from the far end moves each face once.
	unmoved := len(ordered)
	ordered = slices.Grow(ordered, len(placed))[:unmoved+len(placed)]
	for i, p := range slices.Backward(placed) {
		copy(ordered[p.before+i+1:], ordered[p.before:unmoved])
		ordered[p.before+i], unmoved = p.Item, p.before
	}
	return ordered
}
