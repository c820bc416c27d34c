// Package bsp holds what the families of map formats share: the plain form that
// each is decoded into, the checks on that form, and readers for common lumps.
package bsp

import (
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// Map is a decoded file. Contents and surface flags use Quake 2's bits whatever the
// family. No index may be trusted before [Map.Check] has passed.
type Map struct {
	Format   string
	Entities string // the whole lump, with its closing NUL
	Warnings []string

	Planes      []Plane
	Nodes       []Node
	Leaves      []Leaf
	LeafFaces   []int32
	LeafBrushes []int32
	Models      []Model
	Surfaces    []Surface
	Brushes     []Brush
	BrushSides  []BrushSide

	Geometry
	Visibility Visibility
	Grid       *Grid // nil without one

	Areas   int
	Portals []Portal

	Props    []Prop
	Embedded map[string][]byte // textures or an archive that the file carries
}

// Prop is a model that a Source map places without an entity.
type Prop struct {
	Model          string
	Origin, Angles mgl32.Vec3
	Scale          float32
	Skin           int32
	Solid          bool
	LightOrigin    mgl32.Vec3
	Tint           color.NRGBA
}

// OneArea puts the whole of a map in one area, for a family whose areas are not used.
func (m *Map) OneArea() {
	m.Areas = 2
	for i := range m.Leaves {
		m.Leaves[i].Area = 1
	}
}

// Warnf records a fault that the map can be used in spite of.
func (m *Map) Warnf(format string, args ...any) {
	m.Warnings = append(m.Warnings, fmt.Sprintf(format, args...))
}

// Span is a run of consecutive elements of a slice.
type Span struct{ First, Count int32 }

// Within reports whether the span lies in a slice of n elements.
func (s Span) Within(n int) bool {
	return s.First >= 0 && s.Count >= 0 && int64(s.First)+int64(s.Count) <= int64(n)
}

// Slice returns the elements that a span covers.
func Slice[T any](all []T, s Span) []T { return all[s.First : s.First+s.Count] }

// Box is an axis-aligned box.
type Box struct{ Mins, Maxs mgl32.Vec3 }

// Plane holds the points p with Normal·p = Dist.
type Plane struct {
	Normal mgl32.Vec3
	Dist   float32
}

// Flipped returns the same plane facing the other way.
func (p Plane) Flipped() Plane {
	// Subtracting from zero avoids negative zeros.
	return Plane{mgl32.Vec3{}.Sub(p.Normal), 0 - p.Dist}
}

// Node splits space in two. A negative child is the complement of a leaf's index.
type Node struct {
	Plane    int32
	Children [2]int32
	Bounds   Box
	Faces    Span
}

// Leaf is a convex piece of space.
type Leaf struct {
	Contents       uint32
	Cluster, Area  int32
	Bounds         Box
	Faces, Brushes Span
}

// Model is the world or a brush model.
type Model struct {
	Bounds Box
	Root   int32
	Faces  Span
}

// Surface is a texture as some faces or brush sides use it.
type Surface struct {
	Texture     string
	Flags       uint32
	Value, Next int32
}

// Brush is a convex solid.
type Brush struct {
	Contents uint32
	Sides    Span
}

// BrushSide is one bounding plane of a brush.
type BrushSide struct{ Plane, Surface int32 }

// Portal is a way from one area into another that a door can shut.
type Portal struct{ Number, From, To int32 }

// The contents that other families' are translated to.
const (
	Solid       = 0x1
	Window      = 0x2
	Lava        = 0x8
	Slime       = 0x10
	Water       = 0x20
	Mist        = 0x40
	PlayerClip  = 0x10000
	MonsterClip = 0x20000
	Ladder      = 0x20000000
)

// The surface flags that other families' are translated to.
const (
	SurfaceLight     = 0x1
	SurfaceSlick     = 0x2
	SurfaceSky       = 0x4
	SurfaceWarp      = 0x8
	SurfaceTrans33   = 0x10
	SurfaceTrans66   = 0x20
	SurfaceFlowing   = 0x40
	SurfaceNoDraw    = 0x80
	SurfaceHint      = 0x100
	SurfaceSkip      = 0x200
	SurfaceAlphaTest = 0x2000000
)
