package nav

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// Speeds that steering counts on, in units a second.
const (
	runSpeed   = 300
	swimSpeed  = 150
	duckSpeed  = 100
	creepSpeed = 80  // friction cancels any wish for 60 or less
	fullStick  = 400 // the most that a command asks for
)

// leastStroke is the least upward wish worth acting on. Any at all is a kick that would
// throw a swimmer out of the surface.
const leastStroke = 60

// Body is a player as steering sees it.
type Body struct {
	Motion             sim.Motion
	Grounded, Swimming bool
	Primed             bool // a rocket launcher is ready, and points where the last intent looked
}

// Intent is how a player means to move, whichever way it faces.
type Intent struct {
	Wish       mgl32.Vec3 // a velocity; its height counts only in water
	Jump, Duck bool

	Look     mgl32.Vec3 // a natural direction to face, or zero
	MustLook bool       // the move works only when facing that way
	Shoot    bool       // along Look
	Blast    bool       // fire the rocket of a rocket jump
}

// Command returns what carries out the intent for a body that faces along the view
// angles. Its time and buttons are left for the caller.
func (i Intent) Command(body *Body, view mgl32.Vec3) sim.Command {
	var command sim.Command
	for axis, angle := range view {
		command.Angles[axis] = sim.AngleToShort(angle) - body.Motion.DeltaAngles[axis]
	}
	pitch := view[0] / 3 // as walking has it
	if body.Swimming {
		pitch = view[0]
	}
	sinYaw, cosYaw := exact.Sincos(exact.Radians(view[1]))
	sinPitch, cosPitch := exact.Sincos(exact.Radians(pitch))
	forward := stick(exact.Dot(i.Wish, mgl32.Vec3{cosYaw, sinYaw}) / max(cosPitch, 0.1))
	command.Forward = int16(forward)
	command.Side = int16(stick(exact.Dot(i.Wish, mgl32.Vec3{sinYaw, -cosYaw})))
	switch {
	case body.Swimming && !i.Jump:
		command.Up = int16(stick(i.Wish[2] + exact.Mul(forward, sinPitch)))
		if command.Up < leastStroke {
			command.Up = min(command.Up, 0)
		}
	case i.Jump && body.Motion.Flags&sim.JumpHeld == 0:
		command.Up = fullStick
	case i.Duck:
		command.Up = -fullStick
	}
	return command
}

func stick(speed float32) float32 { return mgl32.Clamp(speed, -fullStick, fullStick) }

// Run returns the intent to move along a direction at full speed.
func Run(body *Body, direction mgl32.Vec3) Intent {
	return Intent{Wish: pace(body, direction, runSpeed), Look: direction}
}

// pace is the wish that brings a body's velocity round to a direction and speed. It
// leans against sideways drift, which friction alone is slow to stop and ice never does.
func pace(body *Body, direction mgl32.Vec3, speed float32) mgl32.Vec3 {
	velocity := body.Motion.Speed()
	if !body.Swimming {
		direction, velocity = level(direction), level(velocity)
	}
	direction, _ = exact.Normalize(direction)
	drift := exact.MulAdd(velocity, -exact.Dot(velocity, direction), direction)
	direction, _ = exact.Normalize(exact.MulAdd(exact.Scale(drift, -1), runSpeed, direction))
	return exact.Scale(direction, speed)
}

// settleAt is the wish that brings a body to rest at a place.
func settleAt(body *Body, place mgl32.Vec3) mgl32.Vec3 {
	way, velocity := place.Sub(body.Motion.Position()), body.Motion.Speed()
	if !body.Swimming {
		way, velocity = level(way), level(velocity)
	}
	return capped(exact.MulAdd(exact.Scale(way, 30), -2, velocity), runSpeed)
}

// glideTo is the wish that bends a flight towards a landing place.
func glideTo(body *Body, place mgl32.Vec3) mgl32.Vec3 {
	way, velocity := place.Sub(body.Motion.Position()), body.Motion.Speed()
	gravity := max(float32(body.Motion.Gravity), 1)
	// Solves the parabola for the time left. It has no root when the place is above the arc.
	root := exact.Mul(velocity[2], velocity[2]) - exact.Mul(2*gravity, way[2])
	seconds := max((velocity[2]+exact.Sqrt(max(root, 0)))/gravity, 0.05)
	lacking := exact.Scale(level(way), 1/seconds).Sub(level(velocity))
	return capped(exact.Scale(lacking, 20), runSpeed)
}

func capped(v mgl32.Vec3, most float32) mgl32.Vec3 {
	if length := exact.Len(v); length > most {
		return exact.Scale(v, most/length)
	}
	return v
}
