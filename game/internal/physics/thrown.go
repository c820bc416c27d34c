package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// moveThrown follows the velocity that jumps, falls and blows give a monster or barrel.
func moveThrown(w *entity.World, e *entity.Entity) {
	const hardLanding = 0.2 // seconds of free fall
	if !e.OnGround() || groundInDoubt(w, e) {
		FindGround(w, e)
	}
	supported := e.OnGround() || e.Is(entity.Flies) || e.Is(entity.Swims) && e.WaterLevel == sim.WaterAtEyes
	if supported && !moving(e) {
		e.Leg = 0
		return
	}
	if beginLeg(w, e) {
		limitVelocity(w, e)
		if !supported && e.WaterLevel == sim.Dry {
			fall(w, e)
		}
		applyFriction(w, e)
	}
	turn(w, e)
	if e.Velocity == (mgl32.Vec3{}) {
		return
	}
	plunging := !supported && -e.Velocity[2] > w.Gravity*hardLanding
	slide(w, e)
	Arrive(w, e)
	if plunging && e.Present() && e.OnGround() {
		w.Play(e, protocol.ChannelAuto, "world/land.wav")
	}
}

// applyFriction takes a frame's worth from the spin and the velocity.
func applyFriction(w *entity.World, e *entity.Entity) {
	const spinLoss, airFriction, levelFriction = 60, 2, 6
	for axis, spin := range e.Spin {
		e.Spin[axis] -= mgl32.Clamp(spin, -spinLoss, spinLoss)
	}
	v := &e.Velocity
	if e.Is(entity.Flies) {
		v[2] = exact.Mul(v[2], speedKept(mgl32.Abs(v[2]), airFriction))
	}
	if e.Is(entity.Swims) {
		v[2] = exact.Mul(v[2], speedKept(mgl32.Abs(v[2]), float32(e.WaterLevel)))
	}
	// A corpse that overhangs a ledge slides off it.
	if CanStep(e) && (e.Health > 0 || HasFooting(w, e)) {
		kept := speedKept(exact.Len(v.Vec2().Vec3(0)), levelFriction)
		v[0], v[1] = exact.Mul(v[0], kept), exact.Mul(v[1], kept)
	}
}

// speedKept is the share of a speed that is left after a frame of friction.
func speedKept(speed, friction float32) float32 {
	const slow = 100 // slower bodies lose as much as at this speed, and so come to a stop
	if speed == 0 {
		return 0
	}
	return max(speed-exact.Mul(max(speed, slow), friction*frameSeconds), 0) / speed
}

// slide moves e for a tick, along whatever it meets.
func slide(w *entity.World, e *entity.Entity) {
	const sweeps = 4
	launch, seconds := e.Velocity, entity.Seconds(w.Tick)
	var previous mgl32.Vec3 // the normal that it met last
	e.Ground = entity.Handle{}
	for range sweeps {
		hit := sweepAhead(w, e, seconds)
		if hit.AllSolid {
			e.Velocity = mgl32.Vec3{}
			return
		}
		e.State.Origin = hit.End
		if hit.Fraction == 1 {
			return
		}
		if hit.Plane.Normal[2] > floorSlope && hit.Entity.Shape == server.ShapeBrush {
			e.Ground = hit.Entity.Handle()
		}
		impact(w, e, hit)
		if !e.Present() {
			return
		}
		e.Velocity = redirect(e.Velocity, hit, previous)
		if exact.Dot(e.Velocity, launch) <= 0 {
			e.Velocity = mgl32.Vec3{}
			return
		}
		seconds -= exact.Mul(seconds, hit.Fraction)
		previous = hit.Plane.Normal
	}
}

// redirect turns a velocity along the surface that was hit or, if that wedges the
// body against the previous surface, along the crease between the two.
func redirect(velocity mgl32.Vec3, hit entity.Hit, previous mgl32.Vec3) mgl32.Vec3 {
	normal := hit.Plane.Normal
	along := rebound(velocity, normal, 1)
	if hit.Fraction > 0 || normal == previous || exact.Dot(along, previous) >= 0 {
		return along
	}
	crease, _ := exact.Normalize(exact.Cross(previous, normal))
	return exact.Scale(crease, exact.Dot(crease, velocity))
}
