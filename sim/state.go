// Package sim moves players. The server runs it to decide a move and the client
// runs it to predict the same move, with the same result on every CPU. It also
// defines the command, player and entity states that both ends share.
package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
)

// Command is what a player did during a few milliseconds.
type Command struct {
	Msec              uint8
	Buttons           Buttons
	Angles            [3]int16 // pitch, yaw and roll, 65,536 to a turn
	Forward, Side, Up int16    // wished speeds in units a second
	Impulse           uint8
	LightLevel        uint8 // at the player, for monsters to see by
}

// Buttons holds the buttons that are down.
type Buttons uint8

// The buttons of a command.
const (
	ButtonAttack Buttons = 1
	ButtonUse    Buttons = 2
	ButtonAny    Buttons = 128
)

// Motion is all that one move passes to the next.
type Motion struct {
	Type        MoveType
	Origin      [3]int32 // eighths of a unit
	Velocity    [3]int32 // eighths of a unit a second
	Flags       MoveFlags
	Timer       uint8 // what is left of the timed flag, in steps of 8 ms
	Gravity     int16
	DeltaAngles [3]int16 // added to a command's angles
}

// MoveType selects the rules that a player moves by.
type MoveType uint8

// The ways to move.
const (
	MoveNormal MoveType = iota
	MoveSpectator
	MoveDead
	MoveGib
	MoveFrozen
)

// MoveFlags is what a move remembers besides place and speed.
type MoveFlags uint8

// The flags of a [Motion].
const (
	Ducked MoveFlags = 1 << iota
	JumpHeld
	OnGround
	TimedWaterJump
	TimedLanding
	TimedTeleport
	NoPrediction
)

// PlayerState is what a client needs to show its own player's view.
type PlayerState struct {
	Motion     Motion
	ViewAngles mgl32.Vec3
	ViewOffset mgl32.Vec3 // of the eye from the origin
	KickAngles mgl32.Vec3
	GunAngles  mgl32.Vec3
	GunOffset  mgl32.Vec3
	GunModel   ModelIndex
	GunFrame   uint16
	Tint       mgl32.Vec4 // laid over the whole view
	FOV        float32
	ViewFlags  ViewFlags
	Stats      [32]int16 // the numbers that HUD layouts refer to
	MoreStats  [32]int16 // those from 32 on, which only Q2PRO's newest games have
}

// ViewFlags changes how a view is drawn.
type ViewFlags uint8

// The flags of a view.
const (
	ViewUnderwater ViewFlags = 1
	ViewInfrared   ViewFlags = 4
)

// A Collider answers a moving player's questions about its surroundings.
type Collider interface {
	Trace(world.Sweep) Hit
	Contents(point mgl32.Vec3) world.Contents
}

// Hit is a trace and the entity that stopped it.
type Hit struct {
	world.Trace
	Entity EntityID // World when the level stopped it, or nothing did
}
