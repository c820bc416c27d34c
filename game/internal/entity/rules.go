package entity

import "time"

// Ruleset is a way to play, such as co-op. Package ruleset has them all. Packages item and
// player each declare what more they ask of one.
type Ruleset interface {
	Properties() Properties
	// Excludes reports whether a map's entity with these flags is left out.
	Excludes(w *World, flags SpawnFlags) bool
}

// Properties are those rules of a [Ruleset] that are plain values.
type Properties struct {
	AllowedOptions                           Options
	AllowsBots, AllowsSpectators, AirControl bool
	ChosenTeams                              bool // players join a team, and stay on it from level to level
	FreeCheats                               bool // whatever the cheats variable says

	HasMonsters bool // and all else that is [CampaignOnly]
	SpawnPads   bool
	FastDoors   bool

	KeepsProgress       bool          // players and the unit go on to the next level, which waits for them
	DeathEndsGame       bool          // the only player goes back to the last save
	AnyKeyRespawns      bool          // and not only fire
	GuardedExits        bool          // they need [AllowExit], and tell who took them
	IntermissionAlways  bool          // and not only between units
	LongestIntermission time.Duration // zero waits for a key

	WeakerWeapons    bool // the numbers that are balanced for fights between players
	MuzzleClimb      bool // of the machinegun
	SafeAllies       bool // the BFG's lasers pass them over
	CostlyShield     bool // a power shield spends a cell for each point that it stops
	RocketDebris     bool
	MonstersScore    bool // a point for their killer
	MonstersRetarget bool // they look for another player when theirs is out of sight

	ItemsRespawn       bool // and dropped ones expire
	SharedItems        bool // each player gets one of each weapon and key, and a lock takes them all
	KeepsHeldWeapon    bool // a new weapon is drawn only in place of the blaster
	AutoPowerArmor     bool // it is switched on when first found
	AdrenalineMaxBonus int
	MostHealth         int // to which a mega health raises a player; zero for no limit
}

// Rules are the ruleset and the operator's choices, which entities act on.
type Rules struct {
	Ruleset Ruleset
	Properties
	Skill   Skill
	Options Options
	Cheats  bool

	FragLimit int
	TimeLimit float32 // in minutes
	TeamRules

	MaxVelocity   float32 // on each axis, of anything but a player
	AirAccelerate float32
	Gait          Gait

	Password, SpectatorPassword string
	MaxSpectators               int

	// A player who says more than FloodMessages things in FloodWindow is muted for FloodWait.
	FloodMessages          int
	FloodWindow, FloodWait time.Duration
}

// Gait is how far running moves a player's view, for each unit a second of speed.
type Gait struct {
	RunPitch, RunRoll float32 // steadily, in degrees
	BobPitch, BobRoll float32 // with each step, in degrees
	BobUp             float32
}

// TeamRules are the operator's choices for rulesets with teams.
type TeamRules struct {
	CaptureLimit   int
	ForcedTeam     string // the only one that people may join, if it names one
	WarnUnbalanced bool

	Competition                          Competition
	WarmUpTime, CountdownTime, MatchTime time.Duration
	MatchLock                            bool // nobody joins a match that is under way
}

// Competition is whether teams play timed matches, for which all must say that they are ready.
type Competition uint8

// The values of the competition variable.
const (
	PublicPlay     Competition = iota
	MatchWhenReady             // public play goes on until then
	WarmUpFirst                // a level begins with a warm-up, which lapses into public play
	WarmUpAlways               // and that never lapses
)

// GameOver reports whether the only player has died, and nothing is left but to load a save.
func (w *World) GameOver() bool { return w.DeathEndsGame && w.At(1).Is(Dead) }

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
	_
	AutoTeams
	AlliesSpareArmor
	NoTechs

	Teams = SkinTeams | ModelTeams
)

// Has reports whether any of the given options is on.
func (o Options) Has(options Options) bool { return o&options != 0 }
