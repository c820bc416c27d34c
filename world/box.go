package world

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

// Box is an axis-aligned box.
type Box struct{ Mins, Maxs mgl32.Vec3 }

// Center returns the middle of the box.
func (b Box) Center() (center mgl32.Vec3) {
	for axis := range center {
		center[axis] = exact.Mul(b.Mins[axis]+b.Maxs[axis], 0.5)
	}
	return center
}

// Shift returns the box moved by an offset.
func (b Box) Shift(offset mgl32.Vec3) Box { return Box{b.Mins.Add(offset), b.Maxs.Add(offset)} }

// Grow returns the box with each side moved outward by a margin, which may be negative.
func (b Box) Grow(margin float32) Box {
	reach := mgl32.Vec3{margin, margin, margin}
	return Box{b.Mins.Sub(reach), b.Maxs.Add(reach)}
}

// Union returns the smallest box around both.
func (b Box) Union(other Box) Box {
	for axis := range 3 {
		b.Mins[axis], b.Maxs[axis] = min(b.Mins[axis], other.Mins[axis]), max(b.Maxs[axis], other.Maxs[axis])
	}
	return b
}
