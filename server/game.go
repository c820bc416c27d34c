package server

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Game is a set of rules that a server runs. A player is named by its entity.
type Game interface {
	// Start begins a level. Players stay connected, and Begin follows for each.
	Start(Engine, Start) error
	// Connect admits a player, or returns the reason to show to it.
	Connect(player sim.EntityID, info protocol.Userinfo) error
	// Begin puts a player who has loaded the level into it.
	Begin(player sim.EntityID)
	UserinfoChanged(player sim.EntityID, info protocol.Userinfo)
	Disconnect(player sim.EntityID)
	// Command runs a console command from a player, or, for sim.World, the operator.
	Command(player sim.EntityID, args []string)
	// Think runs one of a player's movement commands.
	Think(player sim.EntityID, command sim.Command)
	// Tick advances the level by one tick.
	Tick()
	// Player is a player's view and score. The server fills in the ping.
	Player(player sim.EntityID) *Player
}

// Start describes the level that a game is to run.
type Start struct {
	Level      *world.Level
	SpawnPoint string // the name of the start that players arrive at, if any
	NewUnit    bool   // levels visited so far will not be seen again
	NewGame    bool   // nothing at all carries over from them
	Mode       Mode
	Tick       time.Duration
	MaxPlayers int
	Seed       uint64
}

// Mode is the kind of game.
type Mode uint8

// The kinds of game.
const (
	Deathmatch Mode = iota
	Coop
	Single
)

// Player is the part of a player that game and server share.
type Player struct {
	State sim.PlayerState
	Ping  time.Duration
	// Eyes is the other player through whose eyes this one looks, if any. That one is not drawn.
	Eyes sim.EntityID
	// Score is for the operator and for server browsers.
	Frags, Deaths, Suicides, Pickups int
	LongestStuck                     time.Duration // of a bot
}

// Body is the part of an entity that game and server share. The game owns it, at an
// address that does not change, and links it after changing its place or shape.
type Body struct {
	State    sim.EntityState
	Shape    Shape
	Box      world.Box      // around the origin
	Brush    int32          // the level's model, for a ShapeBrush
	Contents world.Contents // of a ShapeBox
	Owner    sim.EntityID   // a body and its owner never collide; sim.World is no owner
	Hidden   bool           // clients are not told about it
	Bounds   world.Box      // in the level; set by Link
}

// Shape is how a body collides.
type Shape uint8

// The shapes.
const (
	ShapeNone    Shape = iota
	ShapeTrigger       // stops nothing, but Touching finds it
	ShapeBox
	ShapeBrush
)

// Engine is what a game may ask of its server.
type Engine interface {
	Space
	Messenger
	// Console holds the variables that the game's rules depend on.
	Console() *console.Console
	// Warn reports a fault in the level to the operator.
	Warn(message string)
	// ChangeLevel goes to another level, named as the gamemap command names it,
	// once the tick is over.
	ChangeLevel(target string)
	// Retry goes back to the latest save, once the tick is over.
	Retry()
	// AddBot takes a player's slot for a bot, and Drop frees any player's.
	// Neither Connect nor Begin is called for a bot; Disconnect is.
	AddBot(name string) (player sim.EntityID, ok bool)
	Drop(player sim.EntityID, reason string)
}

// Space is the level and the bodies in it.
type Space interface {
	// Link places a body, and sets its Bounds and State.Solid. Only linked bodies
	// collide or reach clients. State.Event is cleared once it has been sent.
	Link(*Body)
	Unlink(*Body)
	// Trace sweeps through the level and every body but one, which may be sim.NoEntity.
	Trace(sweep world.Sweep, ignore sim.EntityID) sim.Hit
	Contents(point mgl32.Vec3) world.Contents
	// Solids and Triggers append the bodies whose bounds touch a box, in slot order.
	Solids(list []sim.EntityID, box world.Box) []sim.EntityID
	Triggers(list []sim.EntityID, box world.Box) []sim.EntityID
	// MaySee and MayHear consult the level's visibility sets and area portals.
	MaySee(a, b mgl32.Vec3) bool
	MayHear(a, b mgl32.Vec3) bool
	SetPortal(portal int, open bool)
}

// Messenger tells clients about the game.
type Messenger interface {
	// Model, Sound and Image announce a file and return its index. The brush model
	// "*n" is a model like any other.
	Model(name string) sim.ModelIndex
	Sound(name string) sim.SoundIndex
	Image(name string) sim.ImageIndex
	SetConfig(index protocol.ConfigIndex, value string)
	// Play starts a sound. One with no position comes from its entity.
	Play(sound protocol.Sound, delivery Delivery)
	// Send and Multicast encode a message before they return, and do not keep it.
	Send(player sim.EntityID, message protocol.Message, delivery Delivery)
	Multicast(origin mgl32.Vec3, reach Reach, message protocol.Message, delivery Delivery)
}

// Delivery says whether a message may be lost.
type Delivery uint8

// The deliveries.
const (
	Unreliable Delivery = iota
	Reliable
)

// Reach is who gets a multicast.
type Reach uint8

// The reaches.
const (
	ReachAll Reach = iota
	ReachHearing
	ReachSight
)
