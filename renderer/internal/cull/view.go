// Package cull finds the faces of a level that a camera may see, nearest first.
package cull

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
)

// BackSlack keeps a face whose plane passes through the eye, whatever the rounding.
const BackSlack = 0.01

// View is what decides which faces show.
type View struct {
	Eye     mgl32.Vec3
	Frustum Frustum
	// Clusters holds the eye's cluster, and the one across a liquid's surface close by.
	Clusters  [2]int32
	Areas     world.Bits // nil is all
	Occlusion *Occlusion // begun for this view, or nil
	Queries   []Query    // answered only with occlusion
}

// ClustersAt finds a view's clusters. Visibility may stop at a liquid's surface, but
// the near plane reaches through it.
func ClustersAt(level *world.Level, eye mgl32.Vec3) [2]int32 {
	leaf := &level.Leaves[level.LeafAt(eye)]
	across := mgl32.Vec3{0, 0, -16}
	if leaf.Contents&world.Liquid != 0 {
		across[2] = 16
	}
	other := &level.Leaves[level.LeafAt(eye.Add(across))]
	if other.Cluster >= 0 && (other.Contents^leaf.Contents)&world.Liquid != 0 {
		return [2]int32{leaf.Cluster, other.Cluster}
	}
	return [2]int32{leaf.Cluster, leaf.Cluster}
}

// Frustum is the four sides of a camera's pyramid, facing inward.
type Frustum [4]world.Plane

// NewFrustum takes the tangents of half the horizontal and vertical fields of view.
func NewFrustum(eye, forward, right, up mgl32.Vec3, tanX, tanY float32) Frustum {
	var f Frustum
	for i, normal := range [4]mgl32.Vec3{
		forward.Mul(tanX).Add(right), forward.Mul(tanX).Sub(right), forward.Mul(tanY).Add(up), forward.Mul(tanY).Sub(up),
	} {
		normal = normal.Normalize()
		f[i] = world.Plane{Normal: normal, Dist: normal.Dot(eye)}
	}
	return f
}

// HoldsSphere reports whether any of a sphere may be inside.
func (f *Frustum) HoldsSphere(center mgl32.Vec3, radius float32) bool {
	for i := range f {
		if Height(&f[i], &center) < -radius {
			return false
		}
	}
	return true
}

// HoldsBox reports whether any of a box may be inside.
func (f *Frustum) HoldsBox(box *Box) bool {
	for i := range f {
		if Height(&f[i], &box.Center) < -box.radiusAlong(&f[i].Normal) {
			return false
		}
	}
	return true
}

// side is one of a frustum's, in the form that tests many boxes quickest.
type side struct {
	plane world.Plane
	size  mgl32.Vec3 // of the normal on each axis
}

func sidesOf(f *Frustum) (sides [4]side) {
	for i, plane := range f {
		sides[i] = side{plane, mgl32.Vec3{abs(plane.Normal[0]), abs(plane.Normal[1]), abs(plane.Normal[2])}}
	}
	return sides
}

// sideSet has a bit for each side of a frustum.
type sideSet uint32

const (
	allSides sideSet = 0b1111
	outside  sideSet = 0b10000
)

// clip tests a box against some sides, and returns those of them that it crosses, or outside.
func clip(sides *[4]side, box *Box, tested sideSet) (crossed sideSet) {
	for ; tested != 0; tested &= tested - 1 {
		s := &sides[bits.TrailingZeros32(uint32(tested))&3]
		height := Height(&s.plane, &box.Center)
		radius := s.size[0]*box.Extent[0] + s.size[1]*box.Extent[1] + s.size[2]*box.Extent[2]
		if height < -radius {
			return outside
		}
		if height < radius {
			crossed |= tested & -tested
		}
	}
	return crossed
}

// Box is a box in the form that is quickest to test.
type Box struct{ Center, Extent mgl32.Vec3 }

// BoxOf converts a box.
func BoxOf(b world.Box) Box { return Box{b.Center(), b.Maxs.Sub(b.Mins).Mul(0.5)} }

func (b *Box) radiusAlong(d *mgl32.Vec3) float32 {
	return abs(d[0])*b.Extent[0] + abs(d[1])*b.Extent[1] + abs(d[2])*b.Extent[2]
}

// Touches reports whether a sphere reaches into the box.
func (b *Box) Touches(center *mgl32.Vec3, radius float32) bool {
	var squared float32
	for i := range 3 {
		if gap := abs(center[i]-b.Center[i]) - b.Extent[i]; gap > 0 {
			squared += gap * gap
		}
	}
	return squared < radius*radius
}

// Height is how far a point is in front of a plane.
func Height(plane *world.Plane, p *mgl32.Vec3) float32 {
	return plane.Normal[0]*p[0] + plane.Normal[1]*p[1] + plane.Normal[2]*p[2] - plane.Dist
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
