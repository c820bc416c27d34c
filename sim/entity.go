package sim

import "github.com/go-gl/mathgl/mgl32"

// EntityID is an entity's slot. Players follow the world, from 1.
type EntityID uint16

const (
	// World is the level itself.
	World EntityID = 0
	// NoEntity stands where there is no entity.
	NoEntity EntityID = 0xffff
	// MaxEntities is the number of slots.
	MaxEntities = 32768
)

// Indices into the lists of names that a server announces. Zero is none.
type (
	// ModelIndex names a model.
	ModelIndex uint16
	// SoundIndex names a sound.
	SoundIndex uint16
	// ImageIndex names a HUD picture.
	ImageIndex uint16
)

// PlayerModel stands for the model, or the held weapon, that a player chose. The
// entity's Skin then holds the player's number, and the weapon's in its second byte.
const PlayerModel ModelIndex = 255

// EntityState is what clients are told about an entity.
type EntityState struct {
	Number    EntityID
	Origin    mgl32.Vec3
	Angles    mgl32.Vec3
	OldOrigin mgl32.Vec3 // where it was a tick ago, or a beam's far end
	Models    [4]ModelIndex
	Frame     uint16
	Skin      uint32
	Effects   Effects
	Render    RenderFlags
	Solid     Solid
	Sound     SoundIndex // looped
	Event     EntityEvent

	// Only some of other engines' protocols carry the rest. Zero is the default of each.
	Alpha  uint8  // 255 is opaque
	Scale  uint8  // in sixteenths
	Extent Extent // the box of Solid, more exactly
}

// Solid is an entity's shape for prediction: zero for none, [SolidBrush], or a box
// packed as protocol 34 packs it.
type Solid uint16

// SolidBrush says that the entity's brush model is its shape.
const SolidBrush Solid = 31

// EntityEvent is something that happened to an entity during one tick.
type EntityEvent uint8

// The events of an entity.
const (
	EventNone EntityEvent = iota
	EventItemRespawn
	EventFootstep
	EventFallShort
	EventFall
	EventFallFar
	EventPlayerTeleport
	EventOtherTeleport
)

// Effects are the trails, lights and animations that a client adds to an entity.
type Effects uint32

// The effects, as protocol 34 numbers them.
const (
	EffectRotate Effects = 1 << iota
	EffectGib
	_
	EffectBlaster
	EffectRocket
	EffectGrenade
	EffectHyperblaster
	EffectBFG
	EffectColorShell
	EffectPowerScreen
	EffectAnim01
	EffectAnim23
	EffectAnimAll
	EffectAnimAllFast
	EffectFlies
	EffectQuad
	EffectInvulnerable
	EffectTeleporter
	EffectRedFlag
	EffectBlueFlag
	EffectIonRipper
	EffectGreenGib
	EffectBlueHyperblaster
	EffectSpinningLights
	EffectPlasma
	EffectTrap
	EffectTracker
	EffectDouble
	EffectSphereTranslucent
	EffectTagTrail
	EffectHalfDamage
	EffectTrackerTrail
)

// RenderFlags change how an entity is drawn.
type RenderFlags uint32

// The render flags, as protocol 34 numbers them.
const (
	RenderMinLight RenderFlags = 1 << iota
	RenderViewerModel
	RenderWeaponModel
	RenderFullbright
	RenderDepthHack
	RenderTranslucent
	RenderFrameLerp
	RenderBeam
	RenderCustomSkin
	RenderGlow
	RenderShellRed
	RenderShellGreen
	RenderShellBlue
	_
	_
	RenderInfraredVisible
	RenderShellDouble
	RenderShellHalfDamage
	RenderDisguise
)
