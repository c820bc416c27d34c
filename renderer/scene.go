package renderer

import (
	"image"
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// Scene is one frame as plain data. It refers to textures, models and the level by
// address; a renderer uploads each when it first meets it, and keeps no other part
// of a Scene after Draw returns.
type Scene struct {
	Assets *Assets
	Time   time.Duration // drives liquids, animated textures and the sky
	View   View
	// Still says that the view shows just what it did in the last frame. The enhanced and traced
	// looks then average all such frames, and the picture converges.
	Still bool

	World  *mesh.Mesh // nil draws models on black
	Sky    Sky
	Areas  world.Bits   // those that can be seen into; nil is all
	Styles [256]float32 // the brightness of each light style, normally 1

	Brushes   []Brush
	Entities  []Entity
	Beams     []Beam
	Lines     []Line
	Lights    []Light
	Particles []Particle
	// Only the enhanced and traced looks draw these.
	Puffs []Puff
	Marks []Mark // later ones lie on top
	Swarm Swarm  // nil for none

	Tint    mgl32.Vec4 // laid over the view, under the overlay
	Movie   Movie
	Overlay []Quad // drawn last, in order
}

// Assets lists what a level will need. When a Scene names another Assets than the
// one before, the renderer frees what it holds and uploads these, so that nothing
// stalls on first use. Anything not listed is uploaded when it is first drawn.
type Assets struct {
	Models   []*asset.Model
	Skins    []*asset.Texture
	Pictures []*asset.Texture // for the overlay
}

// Swarm is entities and particles whose motion follows from the time alone. A renderer may
// move the benchmark's on its device; it asks any other for them in every frame.
type Swarm interface {
	// AddTo appends them to a scene's Entities and Particles, as they are at its Time.
	AddTo(*Scene)
}

// View is the camera. It fills the whole picture.
type View struct {
	Origin     mgl32.Vec3
	Angles     mgl32.Vec3 // pitch (positive looks down), yaw and roll in degrees
	FOV        float32    // horizontal, in degrees; zero draws only the movie and overlay
	WeaponFOV  float32    // for ViewWeapon entities; zero is FOV
	Underwater bool
}

// Sky is the box seen through sky faces.
type Sky struct {
	Sides    [6]*asset.Texture // rt, bk, lf, ft, up, dn; nil is dark
	Axis     mgl32.Vec3
	Rotation float32 // degrees a second
}

// Brush places one of the level's brush models.
type Brush struct {
	Model  int32 // index into the level's models
	Origin mgl32.Vec3
	Angles mgl32.Vec3
	Frame  int32   // of its animated textures
	Alpha  float32 // 1 is opaque
}

// Entity places a model or a sprite.
type Entity struct {
	Model     *asset.Model
	Skin      *asset.Texture // nil takes SkinIndex from the model's own
	SkinIndex int32
	Origin    mgl32.Vec3
	Angles    mgl32.Vec3 // as a view's
	Scale     float32    // zero is 1
	// The pose is Frame blended toward OldFrame by Back, from 0 to 1. A frame that
	// the model lacks is drawn as frame 0.
	Frame, OldFrame int32
	Back            float32
	// Light is the level's light at the entity, 1 being a full lightmap, or a shell's
	// colour. The renderer adds dynamic lights and shades by the normal.
	Light   mgl32.Vec3
	Alpha   float32 // 1 is opaque
	GroundZ float32 // where a Shadow falls
	Flags   EntityFlags
}

// EntityFlags change how an [Entity] is drawn.
type EntityFlags uint8

// The flags of an entity.
const (
	Fullbright EntityFlags = 1 << iota // Light is used as it is
	Shell                              // inflated and untextured
	ViewWeapon                         // in front of every wall
	Mirrored                           // left for right
	Shadow                             // casts one, if the settings ask for shadows
)

// Beam is a glowing rod.
type Beam struct {
	Start, End mgl32.Vec3
	Width      float32
	Color      color.NRGBA
}

// Line is a hairline that walls do not hide, for debugging.
type Line struct {
	Start, End mgl32.Vec3
	Color      color.NRGBA
}

// Light is a dynamic point light. A negative colour darkens.
type Light struct {
	Origin mgl32.Vec3
	Radius float32
	Color  mgl32.Vec3
}

// Particle is a round dot that faces the viewer.
type Particle struct {
	Origin mgl32.Vec3
	Color  color.NRGBA
	Size   float32 // 1 is Quake 2's
}

// Puff is a soft ball of smoke or fire or, if it has a Streak, a spark or a drop.
type Puff struct {
	Origin mgl32.Vec3
	Radius float32
	Streak mgl32.Vec3  // from a spark's head to its tail
	Color  color.NRGBA // of the smoke or the spark, with its opacity
	Light  mgl32.Vec3  // on what does not glow, as on an [Entity]
	Heat   float32     // from 0, which does not glow, to 1
	Age    float32     // from 0 to 1, as it rolls outward and frays
	Seed   uint32      // picks its shape
}

// Mark stains the level's faces and brush models within its radius.
type Mark struct {
	Origin, Normal mgl32.Vec3
	Radius         float32
	Kind           MarkKind
	Color          color.NRGBA // of a splat, or else of the embers; alpha fades the stain
	Heat           float32     // of the embers in its middle, from 0 to 1
	Seed           uint32      // picks its shape
}

// MarkKind is the shape of a [Mark].
type MarkKind uint8

// The kinds of mark.
const (
	HoleMark MarkKind = iota
	ScorchMark
	SplatMark
)

// Movie is a picture that changes, fitted to the screen under the overlay.
type Movie struct {
	Image  *image.NRGBA // nil for none
	Serial uint64       // changes whenever the pixels do
}

// Quad is a rectangle of the overlay.
type Quad struct {
	Texture      *asset.Texture // nil is plain Color
	Min, Max     mgl32.Vec2     // pixels from the top left
	UVMin, UVMax mgl32.Vec2     // from 0 to 1
	Color        color.NRGBA    // multiplies the texture
	Smooth       bool           // filter the texture, where pixel art would stay sharp
}

// Reset empties the frame's lists but keeps their memory, and sets every light
// style to 1.
func (s *Scene) Reset() {
	*s = Scene{
		Brushes: s.Brushes[:0], Entities: s.Entities[:0], Beams: s.Beams[:0], Lines: s.Lines[:0],
		Lights: s.Lights[:0], Particles: s.Particles[:0], Overlay: s.Overlay[:0],
		Puffs: s.Puffs[:0], Marks: s.Marks[:0],
	}
	for i := range s.Styles {
		s.Styles[i] = 1
	}
}
