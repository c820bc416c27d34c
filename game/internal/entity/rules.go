package entity

import (
	"time"

	"github.com/q2vk/q2vk/server"
)

// Rules are the operator's choices that entities act on.
type Rules struct {
	Mode    server.Mode
	Skill   Skill
	Options Options
	Cheats  bool

	MaxVelocity   float32 // on each axis, of anything but a player
	AirAccelerate float32

	Password, SpectatorPassword string
	MaxSpectators               int

	// A player who says more than FloodMessages things in FloodWindow is muted for FloodWait.
	FloodMessages          int
	FloodWindow, FloodWait time.Duration
}

// Deathmatch reports whether players fight each other.
func (r *Rules) Deathmatch() bool { return r.Mode == server.Deathmatch }

// Coop reports whether several players go through the campaign together.
func (r *Rules) Coop() bool { return r.Mode == server.Coop }

// Skill is how hard the campaign is.
type Skill uint8

// The skills.
const (
	Easy Skill = iota
	Medium
	Hard
	Nightmare
)

// Valid reports whether s is one of the skills.
func (s Skill) Valid() bool { return s <= Nightmare }

// Options are the bits of the dmflags variable.
type Options uint32

// The options.
const (
	NoHealth Options = 1 << iota
	NoPowerups
	WeaponsStay
	NoFalling
	InstantPowerups
	SameLevel
	SkinTeams
	ModelTeams
	NoFriendlyFire
	SpawnFarthest
	ForceRespawn
	NoArmor
	AllowExit
	InfiniteAmmo
	QuadDrop
	FixedFOV

	Teams = SkinTeams | ModelTeams
)

// Has reports whether any of the given options is on.
func (o Options) Has(options Options) bool { return o&options != 0 }
