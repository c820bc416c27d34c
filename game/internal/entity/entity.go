// Package entity is the ground floor of the rules: a running level, the entities in
// it, and how a map's text makes them and wires them together.
//
// All state is plain data. Entities name each other by [Handle], and what an entity
// does is a [Behaviour], so a level can be saved or hashed by reflection alone.
package entity

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Frame is the step of Quake 2's animations, weapons and falling bodies. A tick is
// a frame or an even part of one.
const Frame = 100 * time.Millisecond

// Seconds converts a time for arithmetic with speeds.
func Seconds(d time.Duration) float32 { return float32(float64(d) / float64(time.Second)) }

// Duration converts seconds to a time, to the nearest millisecond.
func Duration(seconds float32) time.Duration {
	return time.Duration(float64(seconds)*1e6).Round(1000) * 1000
}

// Handle names an entity for as long as it exists. The zero Handle names none.
type Handle struct {
	Slot       sim.EntityID
	Generation uint32
}

// Entity is what all things in a level have in common. A pointer to one is good
// until the tick ends; keep a [Handle] for longer.
type Entity struct {
	server.Body
	Generation uint32
	Class      string // the classname
	Name       string // the targetname, in lower case
	Flags      Flags
	Linked     bool
	Behaviour  Behaviour
	ThinkAt    time.Duration // zero for never

	// A team moves as one. Every member knows the first, and the one after itself.
	Leader, Teammate Handle

	Health, MaxHealth int
	EyeHeight         float32
	Motion

	present bool
}

// Motion is an entity's physical state.
type Motion struct {
	Movement   Movement
	Velocity   mgl32.Vec3
	Spin       mgl32.Vec3     // degrees a second
	Clip       world.Contents // what stops it
	Mass       float32
	Gravity    float32 // as a share of the level's
	Ground     Handle
	WaterLevel sim.WaterLevel
	WaterType  world.Contents

	// Package physics keeps these from one tick to the next.
	Leg   time.Duration // what is left of the frame whose forces have been applied
	Reach float32       // the share of that frame's move that is free
	Carry mgl32.Vec3    // motion that a pusher's rounding has held back
}

// Valid reports whether the water level is one of the four.
func (m *Motion) Valid() bool { return m.WaterLevel <= sim.WaterAtEyes }

// Movement selects the physics of an entity.
type Movement uint8

// The ways to move.
const (
	Fixed   Movement = iota
	Noclip           // drifts through everything
	Pusher           // shoves what is in its way
	Stopper          // carries riders, but waits for anything else
	Steered          // by a player's commands
	Stepper          // walks, and slides when shoved
	Toss             // falls, and stays where it lands
	Bounce
	Missile
)

// Flags are the traits of an entity that other entities react to.
type Flags uint32

// The traits.
const (
	Player Flags = 1 << iota
	Monster
	Dead
	Vulnerable // damage has an effect
	God
	NoTarget
	NoKnockback
	LaserProof
	Flies
	Swims
	NoStairs  // a stepper that cannot climb
	Teetering // a stepper that may overhang, as it has no better footing
	Explosive // the BFG's lasers seek it, though it is no creature
	Blown     // trigger_push moves it, though it has no health

	Creature = Player | Monster
)

// ID is the entity's slot.
func (e *Entity) ID() sim.EntityID { return e.State.Number }

// Present reports whether e is an entity that has not been removed. It may be nil.
func (e *Entity) Present() bool { return e != nil && e.present }

// Handle returns the name to keep for e, which may be nil or removed.
func (e *Entity) Handle() Handle {
	if !e.Present() {
		return Handle{}
	}
	return Handle{e.ID(), e.Generation}
}

// Is reports whether e, which may be nil, has any of the flags.
func (e *Entity) Is(flags Flags) bool { return e != nil && e.Flags&flags != 0 }

// Set turns flags on or off.
func (e *Entity) Set(flags Flags, on bool) {
	e.Flags &^= flags
	if on {
		e.Flags |= flags
	}
}

// OnGround reports whether e stands on something.
func (e *Entity) OnGround() bool { return e.Ground != Handle{} }

// Follows reports whether e is in a team that another entity leads.
func (e *Entity) Follows() bool { return e.Leader != Handle{} && e.Leader.Slot != e.ID() }

// Size is the extent of e's box.
func (e *Entity) Size() mgl32.Vec3 { return e.Box.Maxs.Sub(e.Box.Mins) }

// Center is the middle of e's box. A brush model's origin is often far from it.
func (e *Entity) Center() mgl32.Vec3 {
	return exact.MulAdd(e.State.Origin, 0.5, e.Box.Mins.Add(e.Box.Maxs))
}

// Eye is the point that e sees from.
func (e *Entity) Eye() mgl32.Vec3 { return e.State.Origin.Add(mgl32.Vec3{0, 0, e.EyeHeight}) }

// Cube returns the box that reaches equally far on all sides of the origin.
func Cube(reach float32) world.Box { return Column(reach, -reach, reach) }

// Column returns a box with a square base.
func Column(reach, bottom, top float32) world.Box {
	return world.Box{Mins: mgl32.Vec3{-reach, -reach, bottom}, Maxs: mgl32.Vec3{reach, reach, top}}
}

// Throttle keeps something from happening too often.
type Throttle time.Duration

// Allow reports whether it may happen now, and if so bars it for a while.
func (t *Throttle) Allow(w *World, pause time.Duration) bool {
	if w.Now < time.Duration(*t) {
		return false
	}
	*t = Throttle(w.Now + pause)
	return true
}
