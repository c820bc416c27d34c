// Package bot plays deathmatch and capture the flag. A bot is shown an [Arena] and its own state, and
// answers as a person would: with movement commands, and now and then a console
// command. It sees only what is before it, and acts on that a moment late.
package bot

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Arena is the match as bots may look at it. The [Manager] fills it in on every tick.
type Arena struct {
	Space     Space
	Graph     *nav.Graph
	Now       time.Duration
	Players   []Player // those who are alive
	Pickups   []Pickup
	Missiles  []Missile
	Objective *Objective // nil where there are no flags
	Harmless  bool       // allies cannot hurt each other
}

// Space answers questions about lines of sight and fire.
type Space interface {
	Trace(sweep world.Sweep, ignore sim.EntityID) sim.Hit
	InSight(eye, point mgl32.Vec3) bool
	MayHear(a, b mgl32.Vec3) bool
}

// Player is what anyone who looks can tell about a player.
type Player struct {
	ID               sim.EntityID
	Team             player.Team // empty when all fight all
	Origin, Velocity mgl32.Vec3
	Ducked, Grounded bool
	Firing           bool
}

// Pickup is a place where something can be picked up.
type Pickup struct {
	ID      sim.EntityID
	Kind    item.ID
	Origin  mgl32.Vec3
	Node    nav.Node
	Present bool
	Dropped bool // so only those who are near know of it
}

// Missile is a shot in flight.
type Missile struct {
	Owner            sim.EntityID
	Origin, Velocity mgl32.Vec3
}

// Self is what a player knows of its own state.
type Self struct {
	nav.Body
	Team     player.Team
	Health   int
	Air      time.Duration // how long it could still stay under water
	Mishap   bool          // it is dead, and no player did it
	Bag      item.Bag
	Ready    bool // its gun would fire at once
	Boosted  bool // a quad or a tech adds to its damage
	Defender bool // its team leaves the base to it
}

// Action is what a bot does for one [nav.Step].
type Action struct {
	Command sim.Command
	Use     item.ID // a weapon or a power-up
	Say     string  // to its team
	GiveUp  bool    // there is no way out of here but the kill command
}

func (s *Self) position() mgl32.Vec3 { return s.Motion.Position() }

func (s *Self) eye() mgl32.Vec3 {
	if s.Motion.Flags&sim.Ducked != 0 {
		return raised(s.position(), -2)
	}
	return raised(s.position(), 22)
}

func (a *Arena) player(id sim.EntityID) *Player {
	for i := range a.Players {
		if a.Players[i].ID == id {
			return &a.Players[i]
		}
	}
	return nil
}

func (a *Arena) pickup(id sim.EntityID) *Pickup {
	for i := range a.Pickups {
		if a.Pickups[i].ID == id {
			return &a.Pickups[i]
		}
	}
	return nil
}

func level(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], v[1]} }

func raised(p mgl32.Vec3, height float32) mgl32.Vec3 { return mgl32.Vec3{p[0], p[1], p[2] + height} }
