// Package scene is what an export holds before a file format is chosen: nodes,
// meshes and materials in metres, with Y up and linear colours.
package scene

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
)

// Scene is all that a file holds.
type Scene struct {
	Name        string
	Roots       []*Node
	Extras      map[string]string
	Environment *Image // the sky, by longitude and latitude
}

// Node places things relative to its parent.
type Node struct {
	Name        string
	Translation mgl32.Vec3
	Rotation    mgl32.Quat // zero is none
	Scale       float32    // zero is 1
	Mesh        *Mesh
	Camera      *Camera
	Light       *Light
	Extras      map[string]string
	Children    []*Node
	Motions     []Motion
	// ClipPrefix starts the names of its mesh's clips, so that copies of a model can move apart.
	ClipPrefix string
}

// Motion is a node's part in the animation of some name.
type Motion struct {
	Name         string
	Times        []float32
	Translations []mgl32.Vec3
	Rotations    []mgl32.Quat
}

// Add appends a key, unless it is no later than the last.
func (m *Motion) Add(time float32, translation mgl32.Vec3, rotation mgl32.Quat) {
	if n := len(m.Times); n > 0 && time <= m.Times[n-1] {
		return
	} else if n > 0 && m.Rotations[n-1].Dot(rotation) < 0 {
		rotation = rotation.Scale(-1) // the same turn, by the short way
	}
	m.Times, m.Translations, m.Rotations = append(m.Times, time), append(m.Translations, translation), append(m.Rotations, rotation)
}

// Matrix returns the node's transform.
func (n *Node) Matrix() mgl32.Mat4 {
	m := mgl32.Translate3D(n.Translation.Elem())
	if n.Rotation != (mgl32.Quat{}) {
		m = m.Mul4(n.Rotation.Mat4())
	}
	if n.Scale != 0 {
		m = m.Mul4(mgl32.Scale3D(n.Scale, n.Scale, n.Scale))
	}
	return m
}

// Walk yields every node, parents first, with its transform to the world.
func Walk(roots []*Node) iter.Seq2[*Node, mgl32.Mat4] {
	return func(yield func(*Node, mgl32.Mat4) bool) { walk(roots, mgl32.Ident4(), yield) }
}

func walk(nodes []*Node, parent mgl32.Mat4, yield func(*Node, mgl32.Mat4) bool) bool {
	for _, n := range nodes {
		transform := parent.Mul4(n.Matrix())
		if !yield(n, transform) || !walk(n.Children, transform, yield) {
			return false
		}
	}
	return true
}

// Mesh has at least one primitive.
type Mesh struct {
	Name       string
	Primitives []Primitive
	Poses      []string // the names of the morph targets that each primitive has
	Clips      []Clip
}

// Clip is an animation that steps through consecutive poses.
type Clip struct {
	Name         string
	First, Count int
	Rate         float32 // poses a second
}

// Primitive is the part of a mesh that has one material.
type Primitive struct {
	*Geometry
	Material *Material
}

// Geometry is counter-clockwise triangles. An attribute that it lacks is nil.
type Geometry struct {
	Indices   []uint32
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3
	UVs       []mgl32.Vec2 // V runs downward
	LightUVs  []mgl32.Vec2
	Colors    [][4]uint16
	Targets   []Target
	Polygons  [][]uint32 // outlines that cover the same surface as the triangles, or nil
	Base      *Geometry  // one that differs only in having no colours, or nil
}

// Target is a pose, as differences from the geometry at rest.
type Target struct{ Positions, Normals []mgl32.Vec3 }

// Material is the look of a primitive.
type Material struct {
	Name     string
	Color    mgl32.Vec4 // multiplies Texture
	Texture  *Image
	Second   *Image // what vertex alpha blends toward
	Lightmap *Image // on LightUVs
	Cover    Cover
	Unlit    bool
	TwoSided bool
	Extras   map[string]string

	Normal       *Image
	Glow         float32 // the strength of its emission
	GlowTexture  *Image  // nil for Texture
	Matte        bool    // it has no highlight at all
	Roughness    float32 // zero is 1
	Transmission float32
	Refraction   float32 // the index, if it has Transmission
}

// Cover is how a material uses alpha.
type Cover uint8

// The ways to use alpha.
const (
	Opaque Cover = iota
	Masked
	Blended
)

// MaskCutoff is the alpha below which a Masked material has a hole.
const MaskCutoff = 0.5

// Image is an encoded picture.
type Image struct {
	Name  string
	PNG   []byte
	Clamp bool // it does not tile
}

// Camera looks along -Z.
type Camera struct {
	VerticalFOV float32 // radians
	Near        float32
}

// Light shines along -Z, if it has a direction.
type Light struct {
	Kind      LightKind
	Color     mgl32.Vec3
	Intensity float32 // candela, or lux for the sun
	Range     float32 // zero is unlimited
	Cone      float32 // radians from a spot's axis to its edge
	InnerCone float32 // to where it starts to fade
}

// LightKind is the shape of a light, as glTF spells it.
type LightKind string

// The kinds of light.
const (
	Point LightKind = "point"
	Spot  LightKind = "spot"
	Sun   LightKind = "directional"
)
