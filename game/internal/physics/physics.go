// Package physics moves every entity but the players.
//
// Quake 2 applies gravity and friction once a frame and then moves in a straight
// line, so its arcs depend on the frame's length. Here forces also act once a frame,
// and shorter ticks share out the straight leg that follows. A grenade therefore
// lands in the same place at every tick rate. The rules are in docs/physics.md.
package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	frameSeconds = 0.1
	// floorSlope is the least upward part of a normal that can be stood on.
	floorSlope = 0.7
)

// Simulator runs a level's entities. The zero value is ready; it only keeps buffers.
type Simulator struct {
	team, nearby []*entity.Entity
	moved        []undo
}

// Run gives every entity its turn in the current tick: it moves, and then it thinks.
func (s *Simulator) Run(w *entity.World) {
	for e := range w.All() {
		if e.State.Render&sim.RenderBeam == 0 && !pushes(e) {
			e.State.OldOrigin = e.State.Origin
		}
		if e.Is(entity.Player) {
			continue
		}
		if ticker, ok := e.Behaviour.(entity.Ticker); ok {
			ticker.Tick(w, e)
			if !e.Present() {
				continue
			}
		}
		switch e.Movement {
		case entity.Pusher, entity.Stopper:
			s.moveTeam(w, e)
			continue
		case entity.Noclip:
			drift(w, e)
		case entity.Stepper:
			moveThrown(w, e)
		case entity.Toss, entity.Bounce:
			moveTossed(w, e)
		case entity.Missile:
			moveMissile(w, e)
		}
		w.Think(e)
	}
}

func drift(w *entity.World, e *entity.Entity) {
	turn(w, e)
	e.State.Origin = exact.MulAdd(e.State.Origin, entity.Seconds(w.Tick), e.Velocity)
	w.Link(e)
}

func turn(w *entity.World, e *entity.Entity) {
	e.State.Angles = exact.MulAdd(e.State.Angles, entity.Seconds(w.Tick), e.Spin)
}

// beginLeg spends a tick of e's leg, and reports whether that began a new one.
func beginLeg(w *entity.World, e *entity.Entity) bool {
	begins := e.Leg <= 0
	if begins {
		e.Leg += entity.Frame
	}
	e.Leg -= w.Tick
	return begins
}

func limitVelocity(w *entity.World, e *entity.Entity) {
	for axis, speed := range e.Velocity {
		e.Velocity[axis] = mgl32.Clamp(speed, -w.MaxVelocity, w.MaxVelocity)
	}
}

func fall(w *entity.World, e *entity.Entity) {
	e.Velocity[2] -= exact.Mul(e.Gravity*w.Gravity, frameSeconds)
}

func below(point mgl32.Vec3, depth float32) mgl32.Vec3 {
	point[2] -= depth
	return point
}

func moving(e *entity.Entity) bool { return e.Velocity != mgl32.Vec3{} || e.Spin != mgl32.Vec3{} }

func sweepAhead(w *entity.World, e *entity.Entity, seconds float32) entity.Hit {
	return w.Sweep(e, e.State.Origin, exact.MulAdd(e.State.Origin, seconds, e.Velocity))
}

// Arrive tells the level, and the triggers there, of e's new place.
func Arrive(w *entity.World, e *entity.Entity) {
	w.Link(e)
	w.TouchTriggers(e)
}

// rebound takes a factor times the speed into a surface out of a velocity: 1 leaves it sliding along.
func rebound(velocity, normal mgl32.Vec3, factor float32) mgl32.Vec3 {
	const negligible = 0.1
	velocity = exact.MulAdd(velocity, -exact.Dot(velocity, normal)*factor, normal)
	for axis, speed := range velocity {
		if mgl32.Abs(speed) < negligible {
			velocity[axis] = 0
		}
	}
	return velocity
}

// impact tells e and what it hit of each other.
func impact(w *entity.World, e *entity.Entity, hit entity.Hit) {
	if e.Shape != server.ShapeNone {
		w.Touch(e, entity.Contact{Other: hit.Entity, Normal: hit.Plane.Normal, Surface: hit.Flags})
	}
	if hit.Entity.Shape != server.ShapeNone {
		w.Touch(hit.Entity, entity.Contact{Other: e})
	}
}
