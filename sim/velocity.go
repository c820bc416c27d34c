package sim

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Speeds, in units a second.
const (
	runSpeed      = 300
	duckSpeed     = 100
	jumpSpeed     = 270
	climbSpeed    = 200
	sinkSpeed     = 60
	airSteerSpeed = 30  // with Rules.AirAccelerate
	brakingSpeed  = 100 // friction is never less than at this speed
	skidLoss      = 20  // a corpse's, for each command
)

// Rates, as multiples of a speed for each second.
const (
	acceleration      = 10
	groundFriction    = 6
	spectatorFriction = 9
	glidingFriction   = 4
)

// fall returns the speed that gravity adds during the command.
func (p *player) fall() float32 { return exact.Mul(float32(p.state.Gravity), p.seconds) }

func (p *player) jump() {
	const pressed, fastestSinking = 10, -300
	switch {
	case p.state.has(TimedLanding):
	case p.command.Up < pressed:
		p.state.Flags &^= JumpHeld
	case p.state.has(JumpHeld):
	case p.swimming():
		p.Ground = NoEntity
		if p.velocity[2] > fastestSinking && p.tweaks&NoWaterStroke == 0 {
			p.velocity[2] = strokeSpeed(p.WaterType)
		}
	case p.grounded():
		p.Ground = NoEntity
		p.velocity[2] = max(p.velocity[2]+jumpSpeed, jumpSpeed)
		p.state.Flags |= JumpHeld
	}
}

func strokeSpeed(liquid world.Contents) float32 {
	switch liquid {
	case world.Water:
		return 100
	case world.Slime:
		return 80
	}
	return 50
}

func (p *player) applyFriction() {
	speed := exact.Len(p.velocity)
	if speed < 1 {
		p.velocity[0], p.velocity[1] = 0, 0
		return
	}
	var loss float32
	handling := p.tweaks.handling()
	if p.OnLadder || p.grounded() && !p.slick {
		loss = p.braking(speed, handling.groundFriction)
	}
	if !p.OnLadder {
		loss += exact.Mul(speed*handling.waterFriction*float32(p.WaterLevel), p.seconds)
	}
	p.slow(speed, loss)
}

func (p *player) braking(speed, friction float32) float32 {
	return exact.Mul(max(speed, brakingSpeed)*friction, p.seconds)
}

func (b *body) slow(speed, loss float32) {
	b.velocity = exact.Scale(b.velocity, max(speed-loss, 0)/speed)
}

// accelerate adds up to gain along a direction, and reports whether the speed that way
// was under the limit. Speed across it is not limited, which allows strafe jumping.
func (b *body) accelerate(direction mgl32.Vec3, limit, gain float32) bool {
	shortfall := limit - exact.Dot(b.velocity, direction)
	if shortfall > 0 {
		b.velocity = exact.MulAdd(b.velocity, min(gain, shortfall), direction)
	}
	return shortfall > 0
}

// steer accelerates as the keys ask, applies gravity, and travels.
func (p *player) steer(forward, right mgl32.Vec3, rules Rules) {
	wish := p.wish(forward, right)
	direction, speed := exact.Normalize(wish)
	handling := p.tweaks.handling()
	speed = min(speed, handling.topSpeed)
	if p.swimming() {
		speed = exact.Mul(speed, handling.swimShare)
	} else if p.state.has(Ducked) {
		speed = min(speed, duckSpeed)
	}
	gain, rise := acceleration*p.seconds*speed, &p.velocity[2]

	switch {
	case p.swimming():
		p.accelerate(direction, speed, gain)
	case p.OnLadder:
		p.accelerate(direction, speed, gain)
		if wish[2] == 0 && *rise > 0 {
			*rise = max(*rise-p.fall(), 0)
		} else if wish[2] == 0 {
			*rise = min(*rise+p.fall(), 0)
		}
	case p.grounded():
		*rise = 0
		p.accelerate(direction, speed, gain)
		if p.state.Gravity > 0 {
			*rise = 0
		} else {
			*rise -= p.fall()
		}
		if p.velocity[0] == 0 && p.velocity[1] == 0 {
			return
		}
	case rules.AirAccelerate != 0 || p.tweaks&QuakeWorld != 0:
		p.accelerate(direction, min(speed, airSteerSpeed), acceleration*speed*p.seconds)
		*rise -= p.fall()
	default:
		p.accelerate(direction, speed, p.seconds*speed)
		*rise -= p.fall()
	}
	p.travel()
}

// wish returns the velocity that the keys, a ladder and currents ask for, given the
// view's axes.
func (p *player) wish(forward, right mgl32.Vec3) (wish mgl32.Vec3) {
	switch keys := &p.command; {
	case !p.swimming():
		forward, right, _ = exact.AngleVectors(mgl32.Vec3{p.ViewAngles[0] / 3, p.ViewAngles[1], p.ViewAngles[2]})
		wish = keys.along(forward, right)
		wish[2] = 0
	case keys.Forward == 0 && keys.Side == 0 && keys.Up == 0:
		wish[2] = -sinkSpeed
	default:
		wish = keys.along(forward, right)
	}
	if p.OnLadder && mgl32.Abs(p.velocity[2]) <= climbSpeed {
		wish = mgl32.Vec3{mgl32.Clamp(wish[0], -25, 25), mgl32.Clamp(wish[1], -25, 25), p.climb()}
	}
	if p.WaterLevel == WaterAtFeet && p.grounded() {
		addCurrents(&wish, p.WaterType, 200)
	} else {
		addCurrents(&wish, p.WaterType, 400)
	}
	if p.grounded() {
		addCurrents(&wish, p.conveyor, 100)
	}
	return wish
}

// along returns the velocity that the keys ask for on the given axes. Up is always up.
func (c *Command) along(forward, right mgl32.Vec3) mgl32.Vec3 {
	return above(exact.MulAdd(exact.Scale(forward, float32(c.Forward)), float32(c.Side), right), float32(c.Up))
}

func (p *player) climb() float32 {
	const tilt = 15 // degrees of pitch from which the forward key climbs
	switch pitch := p.ViewAngles[0]; {
	case p.command.Forward > 0 && pitch <= -tilt:
		return climbSpeed
	case p.command.Forward > 0 && pitch >= tilt:
		return -climbSpeed
	}
	return climbSpeed * float32(cmp.Compare(p.command.Up, 0))
}

// currents has the positive and the negative current of each axis.
var currents = [3][2]world.Contents{
	{world.CurrentEast, world.CurrentWest},
	{world.CurrentNorth, world.CurrentSouth},
	{world.CurrentUp, world.CurrentDown},
}

func addCurrents(wish *mgl32.Vec3, contents world.Contents, speed float32) {
	for axis, pair := range &currents {
		switch contents & (pair[0] | pair[1]) {
		case pair[0]:
			wish[axis] += speed
		case pair[1]:
			wish[axis] -= speed
		}
	}
}

// fly moves a spectator, whom nothing stops.
func (p *player) fly() {
	p.ViewHeight = standing.eye
	friction, glides := float32(spectatorFriction), p.tweaks&GlidingFlight != 0
	if glides {
		friction = glidingFriction
	}
	if p.tweaks&FastFlight != 0 {
		p.seconds *= 2
	}
	if speed := exact.Len(p.velocity); speed < 1 {
		p.velocity = mgl32.Vec3{}
	} else {
		p.slow(speed, p.braking(speed, friction))
	}
	forward, right, _ := exact.AngleVectors(p.ViewAngles)
	forward, _ = exact.Normalize(forward)
	right, _ = exact.Normalize(right)
	direction, speed := exact.Normalize(p.command.along(forward, right))
	speed = min(speed, p.tweaks.handling().topSpeed)
	// As in Quake 2, a spectator who is not gaining speed does not move at all.
	if p.accelerate(direction, speed, acceleration*p.seconds*speed) || glides {
		p.origin = exact.MulAdd(p.origin, p.seconds, p.velocity)
	}
	p.state.SetPosition(p.origin)
	p.state.SetSpeed(p.velocity)
}
