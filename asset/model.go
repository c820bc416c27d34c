package asset

import "github.com/go-gl/mathgl/mgl32"

// Model is a keyframed mesh or a sprite. It is not changed once loaded, so its
// address identifies it.
type Model struct {
	Name   string
	Meshes []Mesh        // empty for a sprite
	Frames []Frame       // at least one, unless this is a sprite
	Sprite []SpriteFrame // empty for a mesh
	Tags   []Tag

	packed []byte // an MD2 file, in place of the poses
}

// Tag is a place on an MD3 model where another attaches.
type Tag struct {
	Name  string
	Poses []mgl32.Mat4 // one for each frame
}

// Mesh is the part of a model that wears one skin at a time.
type Mesh struct {
	Name    string
	Skins   []*Texture // at least one
	Indices []uint32   // triangles, counter-clockwise seen from outside
	UVs     []mgl32.Vec2
	// Positions and Normals hold len(UVs) vertices for each frame in turn. See [Model.Unpacked].
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3
	// Materials names the VMT file of each skin of a Source model, without "materials/" or ".vmt".
	Materials []string
}

// Frame names one pose of a model and bounds it.
type Frame struct {
	Name       string
	Mins, Maxs mgl32.Vec3
}

// SpriteFrame is one picture of a sprite, in world units.
type SpriteFrame struct {
	Texture *Texture
	Size    mgl32.Vec2
	Origin  mgl32.Vec2 // of the entity, from the bottom left corner
}
