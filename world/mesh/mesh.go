// Package mesh turns a level's faces into one indexed triangle mesh with lightmap
// atlases. The renderer draws this mesh and the exporter writes it.
package mesh

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
)

// Mesh is a level ready to draw. It is not changed once built.
type Mesh struct {
	// Level is the one that the mesh was built from, or a copy of it with more faces.
	Level    *world.Level
	Vertices []Vertex
	// Indices holds triangles, counter-clockwise seen from the front, ordered by
	// model and then by material.
	Indices   []uint32
	Faces     []Face // one for each of Level.Faces
	Materials []Material
	Pages     []Page // all of one size
	Props     []Prop // they have no faces: see [Mesh.WithProps]
	LeftOut   []Omission
}

// Omission is something of the level that the mesh lacks.
type Omission struct {
	Kind   string // such as "decal"
	Reason string // such as "whose material is missing"
	Name   string // of its file, if that is missing or damaged
}

// Role is what a face is a part of.
type Role uint8

// The roles. Only Source's levels have any but the first.
const (
	OfMap    Role = iota
	OfDecal       // an overlay or a decal, just above another face
	OfSkybox      // the 3D sky box, at full size around the level
	OfProp
)

// Vertex is a corner of a face. Those of a brush model are relative to its entity.
type Vertex struct {
	Position mgl32.Vec3
	UV       mgl32.Vec2 // 1 is one repeat of the texture; V runs downward
	LightUV  mgl32.Vec2 // within the face's page
	Normal   mgl32.Vec3
	Color    [4]uint8 // light for a VertexLit material; alpha blends toward Material.Second
}

// Face says where one of the level's faces lies in the mesh.
type Face struct {
	Indices  world.Span // empty for a face that is never drawn
	Vertices world.Span // no other face uses them
	Model    int32
	Material int32
	Bounds   world.Box
	Page     int32           // or NoPage
	Light    image.Rectangle // its luxels in the page, with the border that filtering needs
	Styles   [4]uint8        // the light style of each layer, up to the first NoStyle
	Role     Role
}

// NoPage marks a face without a lightmap, and NoStyle a layer that it does not use.
const (
	NoPage  = -1
	NoStyle = 255
)

var noStyles = [4]uint8{NoStyle, NoStyle, NoStyle, NoStyle}

// Page is a lightmap atlas. A face's light is the sum of its layers, each scaled by
// its style. A layer that no face uses is nil.
type Page struct {
	Layers [4]*image.RGBA
}

// Material is the look that some faces share.
type Material struct {
	Name    string
	Texture *asset.Texture
	Second  *asset.Texture // what vertex alpha blends toward, or nil
	Blend   Blend
	Flags   Flags
	Alpha   float32 // 1 unless Translucent
	Next    int32   // the material after this one in an animation, or -1
}

// Blend is how a material covers what is behind it.
type Blend uint8

// The ways to cover.
const (
	Opaque      Blend = iota
	Masked            // texels that are mostly transparent are holes
	Translucent       // by Alpha times the texture's own
	Additive
	Sky // a window onto the sky box
)

// Flags holds a material's other properties.
type Flags uint8

// The properties of a material.
const (
	Warp      Flags = 1 << iota // ripples like a liquid
	Flowing                     // scrolls along U
	Glowing                     // gives off light
	TwoSided                    // is seen from behind too
	VertexLit                   // is lit by Vertex.Color
	// Brightened textures are doubled and clamped before light is applied, as
	// Quake 2 does. Without a lightmap, a warping or translucent one is halved again.
	Brightened
)
