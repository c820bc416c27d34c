// Package world holds a loaded level: its faces, visibility, areas, collision
// brushes, light and entities. A [Level] is checked once when it loads and never
// changes, so it is safe for concurrent use.
//
// Units are Quake's: Z is up and a player is 56 units tall.
package world

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// Level is one map. Every index in it is in range and every tree is a tree.
type Level struct {
	Name     string // without folder or extension
	Family   Family
	Format   string   // such as "Quake 2 (IBSP 38)"
	Checksum uint32   // what protocol 34 peers compare; zero in other families
	Warnings []string // faults of the file that loading worked around
	Entities []Entity
	Props    []Prop

	Planes    []Plane
	Nodes     []Node
	Leaves    []Leaf
	LeafFaces []int32 // indices into Faces
	Models    []Model // the world itself, then the brush models "*1", "*2" and so on
	Faces     []Face
	Surfaces  []Surface

	Brushes    []Brush
	BrushSides []BrushSide

	Clusters int // 0 when the map has no visibility data
	Areas    int

	leafBrushes []int32
	hull        hull
	geometry    bsp.Geometry
	visibility  *visibility
	portals     []bsp.Portal
	grid        *bsp.Grid
	embedded    map[string][]byte
	meanLight   mgl32.Vec3
}

// Span is a run of consecutive elements of a slice.
type Span struct{ First, Count int32 }

// Plane holds the points p with Normal·p = Dist.
type Plane struct {
	Normal mgl32.Vec3
	Dist   float32
}

// Child is a node's index, or, when negative, the complement of a leaf's.
type Child int32

// Node splits space in two.
type Node struct {
	Plane    int32
	Children [2]Child // in front of the plane, then behind
	Bounds   Box
	Faces    Span // those that lie on the plane; Quake 3 and Source name faces only from leaves
}

// Leaf is a convex piece of space.
type Leaf struct {
	Contents Contents
	Cluster  int32 // -1 inside walls
	Area     int32
	Bounds   Box
	Faces    Span // of LeafFaces
	brushes  Span
}

// Model is the world, or a part of it that an entity moves.
type Model struct {
	Bounds Box
	Root   Child
	Faces  Span
}

// Surface is a texture as some faces or brush sides use it.
type Surface struct {
	Texture string
	Flags   SurfaceFlags
	Value   int32 // the light it gives off
	Next    int32 // the surface after this one in an animation, or -1
}

// Face is one polygon, patch or displacement of the level.
type Face struct {
	Surface int32
	Plane   Plane // facing the visible side; zero for a curved face
	// Contents is that of a patch or a displacement that stops players. It has no brush,
	// and so no part in [Level.Trace].
	Contents Contents
}

// Brush is a convex solid.
type Brush struct {
	Contents Contents
	Sides    Span // of BrushSides
}

// BrushSide is one bounding plane of a brush.
type BrushSide struct {
	Plane   int32
	Surface int32 // or -1
}

// Entity is one entry of a map's entity text, with its keys in lower case and in
// file order.
type Entity []Pair

// Pair is a key of an entity and its value.
type Pair struct{ Key, Value string }

// Prop is a model that a Source map places without an entity: a static prop.
type Prop struct {
	Model  string // such as "models/props_c17/oildrum001.mdl"
	Origin mgl32.Vec3
	Angles mgl32.Vec3 // pitch, yaw and roll in degrees
	Scale  float32
	Skin   int32
	Solid  bool
	// LightOrigin is where its light is measured, or zero for its middle.
	LightOrigin mgl32.Vec3
	// Tint multiplies its colours. The zero value is none.
	Tint color.NRGBA
}

// Embedded returns a file that the map carries, or nil. A Quake or Half-Life map has
// its textures under their names, and a Source map has the archive "pakfile.zip"
// and some lumps under names that end in their versions, such as "worldlights.0".
// The caller must not change it.
func (l *Level) Embedded(name string) []byte { return l.embedded[name] }

// Bits is a set of clusters or areas, lowest bit first.
type Bits []byte

// Has reports whether i is in the set.
func (b Bits) Has(i int32) bool {
	return i >= 0 && int(i>>3) < len(b) && b[i>>3]&(1<<(i&7)) != 0
}
