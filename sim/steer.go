package sim

import (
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
	currentSpeed  = 400
	conveyorSpeed = 100
	stopSpeed     = 100 // friction takes at least as much as it does at this speed
	airSteerSpeed = 30  // with Rules.AirAccelerate
)

// Rates: how many times the speed in question is gained or lost in a second.
const (
	acceleration    = 10
	airAcceleration = 1
	groundFriction  = 6
	flightFriction  = 9
)

func (m *mover) jump() {
	switch {
	case m.has(TimedLanding):
	case m.command.Up < 10:
		m.motion.Flags &^= JumpHeld
	case m.has(JumpHeld):
	case m.WaterLevel >= WaterAtWaist:
		m.Ground = NoEntity
		if m.velocity[2] > -300 {
			m.velocity[2] = strokeSpeed(m.WaterType)
		}
	case m.Ground != NoEntity:
		m.Ground = NoEntity
		m.motion.Flags |= JumpHeld
		m.velocity[2] = max(m.velocity[2]+jumpSpeed, jumpSpeed)
	}
}

// strokeSpeed is how fast a swimmer rises. Water with any other bit set, such as a
// current, is as thick as lava.
func strokeSpeed(liquid world.Contents) float32 {
	switch liquid {
	case world.Water:
		return 100
	case world.Slime:
		return 80
	}
	return 50
}

func (m *mover) applyFriction() {
	speed := exact.Len(m.velocity)
	if speed < 1 {
		m.velocity[0], m.velocity[1] = 0, 0
		return
	}
	var loss float32
	if m.OnLadder || m.Ground != NoEntity && m.groundFlags&world.SurfaceSlick == 0 {
		loss = m.frictionLoss(speed, groundFriction)
	}
	if !m.OnLadder {
		loss += exact.Mul(speed*float32(m.WaterLevel), m.seconds)
	}
	m.slowBy(loss, speed)
}

func (m *mover) frictionLoss(speed, rate float32) float32 {
	return exact.Mul(max(speed, stopSpeed)*rate, m.seconds)
}

func (m *mover) slowBy(loss, speed float32) {
	m.velocity = exact.Scale(m.velocity, max(speed-loss, 0)/speed)
}

func (m *mover) dragCorpse() {
	direction, speed := exact.Normalize(m.velocity)
	m.velocity = exact.Scale(direction, max(speed-20, 0))
}

func (m *mover) gravityPull() float32 { return exact.Mul(float32(m.motion.Gravity), m.seconds) }

func (m *mover) fall() { m.velocity[2] -= m.gravityPull() }

// wish is the velocity that a command asks for along two axes of the view.
func (m *mover) wish(forward, right mgl32.Vec3) mgl32.Vec3 {
	return exact.MulAdd(exact.Scale(forward, float32(m.command.Forward)), float32(m.command.Side), right)
}

// accelerate speeds the player up along a direction, by gain at most, until it moves
// that way at the limit. It reports whether there was anything to gain.
func (m *mover) accelerate(direction mgl32.Vec3, limit, gain float32) bool {
	lacking := limit - exact.Dot(m.velocity, direction)
	if lacking <= 0 {
		return false
	}
	m.velocity = exact.MulAdd(m.velocity, min(gain, lacking), direction)
	return true
}

// walk moves a player who is on a ladder, on the ground or in the air.
func (m *mover) walk(rules Rules) {
	// Looking up or down slows a walker only a third as much as it would a swimmer.
	forward, right, _ := exact.AngleVectors(mgl32.Vec3{m.ViewAngles[0] / 3, m.ViewAngles[1], m.ViewAngles[2]})
	wish := m.wish(forward, right)
	wish[2] = 0
	wish = m.addCurrents(wish)
	direction, speed := exact.Normalize(wish)
	speed = min(speed, runSpeed)
	if m.has(Ducked) {
		speed = min(speed, duckSpeed)
	}

	switch {
	case m.OnLadder:
		m.accelerate(direction, speed, acceleration*m.seconds*speed)
		if wish[2] == 0 {
			m.holdLadder()
		}
	case m.Ground != NoEntity:
		m.velocity[2] = 0
		m.accelerate(direction, speed, acceleration*m.seconds*speed)
		if m.motion.Gravity > 0 {
			m.velocity[2] = 0
		} else {
			m.fall()
		}
		if m.velocity[0] == 0 && m.velocity[1] == 0 {
			return
		}
	case rules.AirAccelerate != 0:
		m.accelerate(direction, min(speed, airSteerSpeed), acceleration*speed*m.seconds)
		m.fall()
	default:
		m.accelerate(direction, speed, airAcceleration*m.seconds*speed)
		m.fall()
	}
	m.slideOrStep()
}

// holdLadder brings a climber to a stop.
func (m *mover) holdLadder() {
	if rise := m.velocity[2]; rise > 0 {
		m.velocity[2] = max(rise-m.gravityPull(), 0)
	} else {
		m.velocity[2] = min(rise+m.gravityPull(), 0)
	}
}

func (m *mover) swim() {
	wish := m.wish(m.forward, m.right)
	if c := &m.command; c.Forward == 0 && c.Side == 0 && c.Up == 0 {
		wish[2] = -sinkSpeed
	} else {
		wish[2] += float32(c.Up)
	}
	direction, speed := exact.Normalize(m.addCurrents(wish))
	speed = exact.Mul(min(speed, runSpeed), 0.5)
	m.accelerate(direction, speed, acceleration*m.seconds*speed)
	m.slideOrStep()
}

// fly moves a spectator, whom nothing stops.
func (m *mover) fly() {
	m.ViewHeight = standing.eyes
	if speed := exact.Len(m.velocity); speed < 1 {
		m.velocity = mgl32.Vec3{}
	} else {
		m.slowBy(m.frictionLoss(speed, flightFriction), speed)
	}
	forward, _ := exact.Normalize(m.forward)
	right, _ := exact.Normalize(m.right)
	direction, speed := exact.Normalize(raised(m.wish(forward, right), float32(m.command.Up)))
	speed = min(speed, runSpeed)
	// Quake 2 does not let a spectator coast: with nothing to gain, it stays put.
	if m.accelerate(direction, speed, acceleration*m.seconds*speed) {
		m.origin = exact.MulAdd(m.origin, m.seconds, m.velocity)
	}
}

// addCurrents adds to a wish what ladders, flowing water and conveyors make of it.
func (m *mover) addCurrents(wish mgl32.Vec3) mgl32.Vec3 {
	if m.OnLadder && mgl32.Abs(m.velocity[2]) <= climbSpeed {
		const sideways = 25
		wish = mgl32.Vec3{mgl32.Clamp(wish[0], -sideways, sideways), mgl32.Clamp(wish[1], -sideways, sideways), m.climbWish()}
	}
	if m.WaterType&world.AnyCurrent != 0 {
		speed := float32(currentSpeed)
		if m.WaterLevel == WaterAtFeet && m.Ground != NoEntity {
			speed = currentSpeed / 2
		}
		wish = exact.MulAdd(wish, speed, flow(m.WaterType))
	}
	if m.Ground != NoEntity && m.groundContents&world.AnyCurrent != 0 {
		wish = exact.MulAdd(wish, conveyorSpeed, flow(m.groundContents))
	}
	return wish
}

func (m *mover) climbWish() float32 {
	const steepLook = 15
	switch pitch, advancing := m.ViewAngles[0], m.command.Forward > 0; {
	case advancing && pitch <= -steepLook:
		return climbSpeed
	case advancing && pitch >= steepLook:
		return -climbSpeed
	case m.command.Up > 0:
		return climbSpeed
	case m.command.Up < 0:
		return -climbSpeed
	}
	return 0
}

// flow is the way that the currents among contents run, with -1, 0 or 1 on each axis.
func flow(contents world.Contents) mgl32.Vec3 {
	along := func(positive, negative world.Contents) float32 {
		return float32(min(contents&positive, 1)) - float32(min(contents&negative, 1))
	}
	return mgl32.Vec3{
		along(world.CurrentEast, world.CurrentWest),
		along(world.CurrentNorth, world.CurrentSouth),
		along(world.CurrentUp, world.CurrentDown),
	}
}
