package physics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	groundFriction = 6
	airFriction    = 2 // on a flyer's rise and fall
	// stopSpeed is the speed below which friction no longer weakens.
	stopSpeed = 100
	// maxSlides is how many surfaces one move may glance off.
	maxSlides = 4
)

// runStepper moves a walker, flyer or swimmer by the velocity that a jump, a fall or
// a blow gave it. Its own walking is not velocity, but calls of [Step].
func runStepper(w *entity.World, e *entity.Entity) {
	if !e.OnGround() || e.Ground != w.Terrain().Handle() && w.Every(entity.Frame) {
		FindGround(w, e)
	}
	supported := e.OnGround() || e.Is(entity.Flies) || e.Is(entity.Swims) && e.WaterLevel > 2
	if supported && e.Velocity == (mgl32.Vec3{}) && e.Spin == (mgl32.Vec3{}) {
		e.Leg = 0
		return
	}
	if beginLeg(w, e) {
		applyForces(w, e, supported)
	}
	turn(w, e)
	if e.Velocity == (mgl32.Vec3{}) {
		return
	}
	hardFall := !supported && e.Velocity[2] < -exact.Mul(w.Gravity, 2*frameSeconds)
	slide(w, e)
	w.Link(e)
	w.TouchTriggers(e)
	if hardFall && e.OnGround() {
		w.Play(e, protocol.ChannelAuto, "world/land.wav")
	}
}

// applyForces changes a stepper's velocity by a frame's gravity and friction.
func applyForces(w *entity.World, e *entity.Entity, supported bool) {
	limitVelocity(w, e)
	for axis, spin := range e.Spin {
		e.Spin[axis] = spin - mgl32.Clamp(spin, -stopSpeed*groundFriction*frameSeconds, stopSpeed*groundFriction*frameSeconds)
	}
	if !supported && e.WaterLevel == 0 {
		fall(w, e)
	}
	if e.Is(entity.Flies) {
		e.Velocity[2] *= kept(mgl32.Abs(e.Velocity[2]), airFriction)
	}
	if e.Is(entity.Swims) {
		e.Velocity[2] *= kept(mgl32.Abs(e.Velocity[2]), float32(e.WaterLevel))
	}
	// A corpse that overhangs a ledge keeps sliding until it drops.
	if (e.OnGround() || e.Is(entity.Flies|entity.Swims)) && (e.Health > 0 || HasFooting(w, e)) {
		share := kept(exact.Len(mgl32.Vec3{e.Velocity[0], e.Velocity[1]}), groundFriction)
		e.Velocity[0] *= share
		e.Velocity[1] *= share
	}
}

// kept is the share of a speed that a frame of friction leaves.
func kept(speed, friction float32) float32 {
	if speed == 0 {
		return 0
	}
	return max(speed-exact.Mul(max(speed, stopSpeed), friction*frameSeconds), 0) / speed
}

// slide moves e for a tick, glancing off what it meets.
func slide(w *entity.World, e *entity.Entity) {
	e.Ground = entity.Handle{}
	seconds, heading := entity.Seconds(w.Tick), e.Velocity
	var previous mgl32.Vec3 // the surface that stopped the last try on the spot
	for range maxSlides {
		hit := w.Sweep(e, e.State.Origin, exact.MulAdd(e.State.Origin, seconds, e.Velocity))
		if hit.AllSolid {
			e.Velocity = mgl32.Vec3{}
			return
		}
		if e.State.Origin = hit.End; hit.Fraction == 1 {
			return
		}
		normal := hit.Plane.Normal
		if normal[2] > floorSlope && hit.Entity.Shape == server.ShapeBrush {
			e.Ground = hit.Entity.Handle()
		}
		if collide(w, e, hit); !e.Present() {
			return
		}
		seconds -= exact.Mul(seconds, hit.Fraction)
		velocity := deflect(e.Velocity, normal, 0)
		if hit.Fraction == 0 && previous != normal && exact.Dot(velocity, previous) < 0 {
			crease, _ := exact.Normalize(exact.Cross(previous, normal))
			velocity = exact.Scale(crease, exact.Dot(crease, e.Velocity))
		}
		if e.Velocity, previous = velocity, normal; exact.Dot(velocity, heading) <= 0 {
			e.Velocity = mgl32.Vec3{} // rather than jitter in a corner
			return
		}
	}
}
