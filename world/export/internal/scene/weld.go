package scene

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
)

// Vertex is a corner of a triangle on its way into a [Geometry].
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV, LightUV      mgl32.Vec2
	Color            [4]uint16
}

// Attributes says what a geometry has besides positions and normals.
type Attributes struct{ UV, LightUV, Color bool }

// Welder gathers triangles, sharing the vertices that are equal.
type Welder struct {
	Geometry
	has   Attributes
	known map[Vertex]uint32
}

// NewWelder returns an empty welder.
func NewWelder(has Attributes) *Welder { return &Welder{has: has, known: map[Vertex]uint32{}} }

// leastAgreement is the cosine between a vertex's normal and its triangle's below
// which the two are taken to disagree.
const leastAgreement = 0.01

// Add adds a counter-clockwise triangle, unless it has no area. A normal that
// disagrees with the winding gives way to the triangle's own.
func (w *Welder) Add(corners [3]Vertex) {
	facing, thin := facingOf(corners[0].Position, corners[1].Position, corners[2].Position)
	if facing == (mgl32.Vec3{}) {
		return
	}
	for i := range corners {
		c := &corners[i]
		c.Normal = Unit(c.Normal)
		if c.Normal.Dot(facing) < leastAgreement {
			if thin {
				return // rounding turned a sliver over
			}
			c.Normal = facing
		}
	}
	for _, c := range corners {
		w.Indices = append(w.Indices, w.index(c))
	}
}

// AddOutline records the polygon that some triangles, already added, are a part of.
func (w *Welder) AddOutline(corners []Vertex) {
	outline := make([]uint32, len(corners))
	for i, c := range corners {
		c.Normal = cmp.Or(Unit(c.Normal), mgl32.Vec3{0, 1, 0})
		outline[i] = w.index(c)
	}
	w.Polygons = append(w.Polygons, outline)
}

// Result returns the geometry, or nil if it has no triangles.
func (w *Welder) Result() *Geometry {
	if len(w.Indices) == 0 {
		return nil
	}
	geometry := w.Geometry // a copy, so that the table of vertices can be freed
	return &geometry
}

func (w *Welder) index(v Vertex) uint32 {
	if index, ok := w.known[v]; ok {
		return index
	}
	index := uint32(len(w.Positions))
	w.known[v] = index
	w.Positions, w.Normals = append(w.Positions, v.Position), append(w.Normals, v.Normal)
	if w.has.UV {
		w.UVs = append(w.UVs, v.UV)
	}
	if w.has.LightUV {
		w.LightUVs = append(w.LightUVs, v.LightUV)
	}
	if w.has.Color {
		w.Colors = append(w.Colors, v.Color)
	}
	return index
}

// facingOf returns a triangle's unit normal, or zero, and whether it is a sliver.
func facingOf(a, b, c mgl32.Vec3) (facing mgl32.Vec3, thin bool) {
	const sliver = 1e-3 // height over length
	ab, ac := b.Sub(a), c.Sub(a)
	cross := ab.Cross(ac)
	return Unit(cross), cross.Len() < sliver*max(ab.Dot(ab), ac.Dot(ac))
}

// Unit returns v at length 1, or zero if it has no direction.
func Unit(v mgl32.Vec3) mgl32.Vec3 {
	length := v.Len()
	switch {
	case length > 0.99999 && length < 1.00001:
		return v
	case length > 1e-18 && length < 1e18:
		return mgl32.Vec3{v[0] / length, v[1] / length, v[2] / length}
	}
	return mgl32.Vec3{}
}
