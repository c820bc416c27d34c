package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// legSpent is the Reach of a body whose leg has ended early, in an impact.
const legSpent = -1

func moveMissile(w *entity.World, e *entity.Entity) {
	limitVelocity(w, e)
	turn(w, e)
	if hit := fly(w, e, entity.Seconds(w.Tick)); hit.Fraction < 1 && e.Present() {
		e.Velocity = rebound(e.Velocity, hit.Plane.Normal, 1)
	}
}

func moveTossed(w *entity.World, e *entity.Entity) {
	if e.OnGround() {
		if keepResting(w, e) {
			return
		}
		e.Ground, e.Leg = entity.Handle{}, 0
	}
	if beginLeg(w, e) {
		limitVelocity(w, e)
		fall(w, e)
		e.Reach = 1
		if w.Tick < entity.Frame {
			e.Reach = sweepAhead(w, e, frameSeconds).Fraction
		}
	}
	turn(w, e)
	if e.Reach < 0 {
		return
	}
	// An impact uses up the frame, so the ticks are paced to put it on the last.
	seconds := exact.Mul(e.Reach, entity.Seconds(w.Tick))
	if e.Leg <= 0 {
		seconds = frameSeconds - exact.Mul(e.Reach, entity.Seconds(entity.Frame-w.Tick))
	}
	if hit := fly(w, e, seconds); hit.Fraction < 1 && e.Present() {
		e.Reach = legSpent
		bounceOrRest(e, hit)
	}
}

// keepResting reports whether a body at rest is still held up, and notes by what.
func keepResting(w *entity.World, e *entity.Entity) bool {
	if e.Velocity[2] > 0 {
		return false
	}
	if !groundInDoubt(w, e) {
		return true
	}
	under := w.Sweep(e, e.State.Origin, below(e.State.Origin, 1))
	e.Ground = under.Entity.Handle()
	// A creature is no support, so that the body keeps landing on it.
	return under.StartSolid || under.Fraction < 1 && !under.Entity.Is(entity.Creature)
}

func bounceOrRest(e *entity.Entity, hit entity.Hit) {
	const springiness, leastBounce = 1.5, 60
	bounces, factor := e.Movement == entity.Bounce, float32(1)
	if bounces {
		factor = springiness
	}
	e.Velocity = rebound(e.Velocity, hit.Plane.Normal, factor)
	if hit.Plane.Normal[2] > floorSlope && (!bounces || e.Velocity[2] < leastBounce) {
		e.Ground, e.Velocity, e.Spin = hit.Entity.Handle(), mgl32.Vec3{}, mgl32.Vec3{}
	}
}

// fly moves e along its velocity, through whatever it destroys, and returns what stopped it.
func fly(w *entity.World, e *entity.Entity, seconds float32) entity.Hit {
	start := e.State.Origin
	end := exact.MulAdd(start, seconds, e.Velocity)
	for {
		hit := w.Sweep(e, start, end)
		if hit.StartSolid && e.Movement == entity.Missile {
			hit.Fraction, hit.End = 0, start
		}
		e.State.Origin = hit.End
		w.Link(e)
		if hit.Fraction < 1 {
			impact(w, e, hit)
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

// splash notes the liquid that e has flown into, and sounds if it crossed the surface.
func splash(w *entity.World, e *entity.Entity, start mgl32.Vec3) {
	wasWet := e.WaterLevel > sim.Dry
	e.WaterLevel, e.WaterType = sim.Dry, liquidAt(w, e.State.Origin)
	wet, place := e.WaterType != 0, e.State.Origin
	if wet {
		e.WaterLevel, place = sim.WaterAtFeet, start
	}
	// A body that was made under water starts out as dry, yet has crossed nothing.
	if wet != wasWet && wet != (liquidAt(w, start) != 0) {
		w.PlayAt(place, "misc/h2ohit1.wav", protocol.AttenuationNormal)
	}
}
