package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	bounciness = 0.5
	// restSpeed is the least upward speed that keeps a body bouncing.
	restSpeed = 60
	// spent is the Reach of a body that has hit something and waits for its leg to end.
	spent = -1
)

func fly(w *entity.World, e *entity.Entity) {
	limitVelocity(w, e)
	turn(w, e)
	if hit := travel(w, e, exact.Scale(e.Velocity, entity.Seconds(w.Tick))); hit.Fraction < 1 {
		e.Velocity = deflect(e.Velocity, hit.Plane.Normal, 0)
	}
}

// toss moves a falling body. In Quake 2 an impact uses up the whole frame, so a leg
// that will end at a wall is taken slowly enough to get there in its last tick.
func toss(w *entity.World, e *entity.Entity) {
	if rests(w, e) {
		return
	}
	if beginLeg(w, e) {
		limitVelocity(w, e)
		fall(w, e)
		if e.Reach = 1; e.Leg > 0 {
			e.Reach = w.Sweep(e, e.State.Origin, exact.MulAdd(e.State.Origin, frameSeconds, e.Velocity)).Fraction
		}
	}
	turn(w, e)
	if e.Reach == spent {
		return
	}
	seconds := exact.Mul(e.Reach, entity.Seconds(w.Tick))
	if e.Leg <= 0 {
		seconds = frameSeconds - exact.Mul(e.Reach, entity.Seconds(entity.Frame-w.Tick))
	}
	if hit := travel(w, e, exact.Scale(e.Velocity, seconds)); hit.Fraction < 1 && e.Present() {
		e.Reach = spent
		rebound(e, hit)
	}
}

// rests reports whether a body lies on something that is still there. It keeps
// falling on a creature, to go on crushing it.
func rests(w *entity.World, e *entity.Entity) bool {
	switch {
	case !e.OnGround():
		return false
	case e.Velocity[2] > 0:
	case e.Ground == w.Terrain().Handle():
		return true
	case !w.Every(entity.Frame):
		return true
	default:
		if hit := w.Sweep(e, e.State.Origin, below(e.State.Origin, 1)); hit.StartSolid || hit.Fraction < 1 && !hit.Entity.Is(entity.Creature) {
			e.Ground = hit.Entity.Handle()
			return true
		}
	}
	e.Ground, e.Leg = entity.Handle{}, 0
	return false
}

func rebound(e *entity.Entity, hit entity.Hit) {
	var elasticity float32
	if e.Movement == entity.Bounce {
		elasticity = bounciness
	}
	e.Velocity = deflect(e.Velocity, hit.Plane.Normal, elasticity)
	if hit.Plane.Normal[2] > floorSlope && (e.Movement != entity.Bounce || e.Velocity[2] < restSpeed) {
		e.Ground, e.Velocity, e.Spin = hit.Entity.Handle(), mgl32.Vec3{}, mgl32.Vec3{}
	}
}

// travel moves e in a straight line until something stops it. If the impact
// destroys the obstacle, e goes on.
func travel(w *entity.World, e *entity.Entity, move mgl32.Vec3) entity.Hit {
	start := e.State.Origin
	for {
		hit := w.Sweep(e, start, start.Add(move))
		if hit.StartSolid && e.Movement == entity.Missile {
			// Somebody has run into it, or its last move ended exactly on a surface.
			hit.Fraction, hit.End = 0, start
		}
		e.State.Origin = hit.End
		w.Link(e)
		if hit.Fraction < 1 {
			collide(w, e, hit)
		}
		if !e.Present() {
			return hit
		}
		if hit.Entity.Present() {
			w.TouchTriggers(e)
			splash(w, e, start)
			return hit
		}
	}
}

func splash(w *entity.World, e *entity.Entity, from mgl32.Vec3) {
	wasWet := e.WaterLevel > 0
	e.WaterType, e.WaterLevel = w.Contents(e.State.Origin)&world.Liquid, 0
	if e.WaterType != 0 {
		e.WaterLevel = 1
	}
	// A body that was made or left in liquid has crossed no surface.
	if wet := e.WaterLevel > 0; wet != wasWet && wet != (w.Contents(from)&world.Liquid != 0) {
		if !wet {
			from = e.State.Origin
		}
		w.PlayAt(from, "misc/h2ohit1.wav", protocol.AttenuationNormal)
	}
}
