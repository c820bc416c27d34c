package player

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// shortestIntermission is how long the scores show before a key can end them.
const shortestIntermission = 5 * time.Second

// steerCamera lets a spectator follow players: fire starts and stops, and jump goes on to the next.
func (p *Player) steerCamera(w *entity.World, e *entity.Entity, command sim.Command) {
	chasing, jumping := p.Chasing != entity.Handle{}, command.Up >= jumpSpeed
	switch fired := p.Tapped&sim.ButtonAttack != 0; {
	case fired && chasing:
		p.StopChasing(e)
	case fired:
		p.StartChasing(w, e)
	case chasing && jumping && !p.Jumping:
		p.chaseNext(w, e, 1)
	}
	p.Tapped, p.Jumping = 0, jumping
}

// StartChasing has a spectator follow a player, or tells it that there is none.
func (p *Player) StartChasing(w *entity.World, e *entity.Entity) {
	if !p.chaseNext(w, e, 1) {
		w.Notify(e, "There is nobody to follow.", "")
	}
}

// StopChasing leaves a spectator flying where its camera is.
func (p *Player) StopChasing(e *entity.Entity) {
	p.Chasing, e.Velocity = entity.Handle{}, mgl32.Vec3{}
	p.face(mgl32.Vec3{p.View[0], p.View[1], 0})
}

// chaseNext follows the next player, in steps of 1 or -1, and reports whether there is one.
func (p *Player) chaseNext(w *entity.World, e *entity.Entity, step int) bool {
	from := int(p.Chasing.Slot) - 1
	for i := 1; i <= w.MaxPlayers; i++ {
		other := w.At(sim.EntityID((from+i*step+2*w.MaxPlayers)%w.MaxPlayers + 1))
		if q := Of(other); q != nil && q.Stage == Playing && !q.Watching {
			p.Chasing = other.Handle()
			return true
		}
	}
	p.StopChasing(e)
	return false
}

// follow puts a spectator's camera just behind and above the player that it chases.
func (p *Player) follow(w *entity.World, e *entity.Entity) {
	if p.Chasing == (entity.Handle{}) {
		return
	}
	if q := Of(w.Get(p.Chasing)); (q == nil || q.Watching) && !p.chaseNext(w, e, 1) {
		return
	}
	const distance, steepest, lowest, clearance = 30, 56, 20, 4
	chased := w.Get(p.Chasing)
	view := Of(chased).View
	forward, _, _ := exact.AngleVectors(mgl32.Vec3{min(exact.WrapAngle(view[0]), steepest), view[1], 0})
	behind := exact.MulAdd(chased.Eye(), -distance, forward)
	behind[2] = max(behind[2], chased.State.Origin[2]+lowest)
	e.State.Origin = w.Trace(world.Sweep{Start: chased.Eye(), End: behind, Box: entity.Cube(clearance), Mask: world.BlocksAll}, chased).End
	e.EyeHeight, e.Velocity = 0, mgl32.Vec3{}
	p.face(view)
	w.Link(e)
}

// BeginIntermission stops play, and has everybody look on from one place.
func (r *Roster) BeginIntermission() {
	w := r.w
	w.Exit.Intermission, w.Exit.Since = true, w.Now
	spot := w.Choose(w.OfClass(classIntermission))
	if spot == nil {
		spot = FirstSpot(w, ClassStart, ClassDeathmatch)
	}
	w.Exit.Origin, w.Exit.Angles = w.Map.Start()
	if spot != nil {
		w.Exit.Origin, w.Exit.Angles = spot.State.Origin, spot.State.Angles
	}
	for e, p := range playing(w) {
		p.lookOn(w, e)
	}
}

func (p *Player) lookOn(w *entity.World, e *entity.Entity) {
	p.Hand.Unhook(p.wielder(w, e))
	e.State = sim.EntityState{Number: e.ID(), Origin: w.Exit.Origin, OldOrigin: w.Exit.Origin}
	e.Movement, e.Velocity, e.EyeHeight = entity.Noclip, mgl32.Vec3{}, 0
	e.Set(entity.Vulnerable, false)
	w.Hide(e)
	p.face(w.Exit.Angles)
	p.Chasing, p.Gear.Powers, p.Page = entity.Handle{}, item.Powers{}, Page{Showing: RulesetOf(w).HUD().Intermission, Stale: true}
}

// Audience reports whether any person, as opposed to a bot, is in the level.
func (r *Roster) Audience() bool {
	for e := range r.w.Players() {
		if !r.seats[e.ID()].bot {
			return true
		}
	}
	return false
}
