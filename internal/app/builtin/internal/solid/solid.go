// Package solid is a small modelling kit: faceted shapes that can be joined, posed,
// drawn as icons and written as MD2. Axes are Quake's: x forward, y left, z up.
package solid

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec is a point or a direction.
type Vec = mgl64.Vec3

// Solid is a mesh. Its methods return changed copies.
type Solid struct {
	points []Vec
	faces  []face
}

// face is a quadrilateral, counter-clockwise from outside. A triangle repeats its
// last corner.
type face struct {
	corners [4]int
	finish  Finish
	plain   bool // part of a larger flat surface, so it has no painted edges
}

func (f face) count() int {
	if f.corners[3] == f.corners[2] {
		return 3
	}
	return 4
}

// area is the face's normal times twice its area.
func (s Solid) area(f face) Vec {
	p, c := s.points, f.corners
	return p[c[2]].Sub(p[c[0]]).Cross(p[c[3]].Sub(p[c[1]]))
}

// Join makes one solid of several.
func Join(parts ...Solid) Solid {
	var points, faces int
	for _, part := range parts {
		points, faces = points+len(part.points), faces+len(part.faces)
	}
	whole := Solid{make([]Vec, 0, points), make([]face, 0, faces)}
	for _, part := range parts {
		for _, f := range part.faces {
			for i := range f.corners {
				f.corners[i] += len(whole.points)
			}
			whole.faces = append(whole.faces, f)
		}
		whole.points = append(whole.points, part.points...)
	}
	return whole
}

// Warp moves every point.
func (s Solid) Warp(move func(Vec) Vec) Solid {
	moved := make([]Vec, len(s.points))
	for i, p := range s.points {
		moved[i] = move(p)
	}
	return Solid{moved, s.faces}
}

// Place applies a transform that does not mirror.
func (s Solid) Place(m mgl64.Mat4) Solid {
	return s.Warp(func(p Vec) Vec { return Apply(&m, p) })
}

// Apply transforms a point.
func Apply(m *mgl64.Mat4, p Vec) Vec {
	return Vec{
		m[0]*p[0] + m[4]*p[1] + m[8]*p[2] + m[12],
		m[1]*p[0] + m[5]*p[1] + m[9]*p[2] + m[13],
		m[2]*p[0] + m[6]*p[1] + m[10]*p[2] + m[14],
	}
}

// Transform turns by pitch (positive tips the nose down), yaw and roll in degrees,
// then moves to origin.
func Transform(origin, angles Vec) mgl64.Mat4 {
	m := mgl64.Rotate3DZ(mgl64.DegToRad(angles[1])).
		Mul3(mgl64.Rotate3DY(mgl64.DegToRad(angles[0]))).
		Mul3(mgl64.Rotate3DX(mgl64.DegToRad(angles[2]))).Mat4()
	copy(m[12:], origin[:])
	return m
}

// Move shifts the solid.
func (s Solid) Move(x, y, z float64) Solid {
	return s.Warp(func(p Vec) Vec { return p.Add(Vec{x, y, z}) })
}

// Turn rotates the solid about the origin, as [Transform] does.
func (s Solid) Turn(pitch, yaw, roll float64) Solid {
	return s.Place(Transform(Vec{}, Vec{pitch, yaw, roll}))
}

// Upright stands a solid that was built along x on its end.
func (s Solid) Upright() Solid { return s.Turn(-90, 0, 0) }

// Scale enlarges the solid about the origin.
func (s Solid) Scale(k float64) Solid { return s.Stretch(k, k, k) }

// Stretch enlarges each axis by its own positive factor.
func (s Solid) Stretch(x, y, z float64) Solid {
	return s.Warp(func(p Vec) Vec { return Vec{p[0] * x, p[1] * y, p[2] * z} })
}

// Pair is the solid with its mirror image on the other side.
func (s Solid) Pair() Solid {
	mirror := s.Warp(func(p Vec) Vec { return Vec{p[0], -p[1], p[2]} })
	mirror.faces = slices.Clone(s.faces)
	for i, f := range mirror.faces {
		slices.Reverse(f.corners[:f.count()])
		f.corners[3] = f.corners[s.faces[i].count()-1]
		mirror.faces[i] = f
	}
	return Join(s, mirror)
}

// Around repeats the solid evenly round the x axis.
func (s Solid) Around(count int) Solid {
	copies := make([]Solid, count)
	for i := range copies {
		copies[i] = s.Turn(0, 0, 360*float64(i)/float64(count))
	}
	return Join(copies...)
}

// Row repeats the solid, each copy a step further.
func (s Solid) Row(count int, x, y, z float64) Solid {
	copies := make([]Solid, count)
	for i := range copies {
		copies[i] = s.Move(x*float64(i), y*float64(i), z*float64(i))
	}
	return Join(copies...)
}

// Centered moves the middle of the solid's bounds to the origin.
func (s Solid) Centered() Solid {
	low, high := s.Bounds()
	middle := low.Add(high).Mul(-0.5)
	return s.Move(middle.Elem())
}

// Bounds returns the corners of the box round the solid.
func (s Solid) Bounds() (low, high Vec) {
	far := math.Inf(1)
	low, high = Vec{far, far, far}, Vec{-far, -far, -far}
	for _, p := range s.points {
		for axis, v := range p {
			if v < low[axis] {
				low[axis] = v
			}
			if v > high[axis] {
				high[axis] = v
			}
		}
	}
	return low, high
}
