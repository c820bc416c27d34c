package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// stance is a shape that a player can have, in heights from the origin.
type stance struct{ feet, eyes, head float32 }

var (
	standing = stance{-24, 22, 32}
	ducking  = stance{-24, -2, 4}
	gibbed   = stance{0, 8, 16}
)

func (m *mover) take(s stance) {
	const radius = 16
	m.Box = world.Box{Mins: mgl32.Vec3{-radius, -radius, s.feet}, Maxs: mgl32.Vec3{radius, radius, s.head}}
	m.ViewHeight = s.eyes
}

func (m *mover) chooseStance() {
	if m.motion.Type == MoveGib {
		m.take(gibbed)
		return
	}
	m.take(standing)
	wantsToDuck := m.motion.Type == MoveDead || m.command.Up < 0 && m.has(OnGround)
	if wantsToDuck || m.has(Ducked) && !m.fitsAt(m.origin) {
		m.motion.Flags |= Ducked
		m.take(ducking)
	} else {
		m.motion.Flags &^= Ducked
	}
}

// isFloor reports whether a plane is level enough to stand on.
func isFloor(plane *world.Plane) bool { return float64(plane.Normal[2]) >= 0.7 }

func (m *mover) findGround() {
	const liftOffSpeed = 180
	if m.velocity[2] > liftOffSpeed {
		m.leaveGround()
		return
	}
	below := m.sweepTo(raised(m.origin, -0.25))
	m.touch(below.Entity)
	if !isFloor(&below.Plane) && !below.StartSolid {
		m.leaveGround()
		return
	}
	m.Ground, m.groundFlags, m.groundContents = below.Entity, below.Flags, below.Contents
	if m.has(TimedWaterJump) {
		m.stopTimer()
	}
	if !m.has(OnGround) {
		m.land()
	}
}

func (m *mover) leaveGround() {
	m.Ground = NoEntity
	m.motion.Flags &^= OnGround
}

// land makes the next jump wait after a hard fall.
func (m *mover) land() {
	m.motion.Flags |= OnGround
	switch fall := -m.velocity[2]; {
	case fall > 400:
		m.motion.Timer = 25
	case fall > 200:
		m.motion.Timer = 18
	default:
		return
	}
	m.motion.Flags |= TimedLanding
}

func (m *mover) findWater() {
	m.WaterLevel, m.WaterType = Dry, 0
	feet := raised(m.origin, m.Box.Mins[2])
	eyes := int(m.ViewHeight - m.Box.Mins[2])
	for _, height := range [...]int{1, eyes / 2, eyes} {
		contents := m.collider.Contents(raised(feet, float32(height)))
		if contents&world.Liquid == 0 {
			return
		}
		if m.WaterLevel == Dry {
			m.WaterType = contents
		}
		m.WaterLevel++
	}
}

// feelAhead finds a ladder to hold, or a bank to leap out of the water onto.
func (m *mover) feelAhead() {
	ahead, _ := exact.Normalize(mgl32.Vec3{m.forward[0], m.forward[1]})
	wall := m.sweepTo(m.origin.Add(ahead))
	m.OnLadder = wall.Fraction < 1 && wall.Contents&world.Ladder != 0

	if m.WaterLevel != WaterAtWaist {
		return
	}
	bank := raised(exact.MulAdd(m.origin, 30, ahead), 4)
	if m.collider.Contents(bank)&world.Solid != 0 && m.collider.Contents(raised(bank, 16)) == 0 {
		m.velocity = raised(exact.Scale(ahead, 50), 350)
		m.motion.Flags |= TimedWaterJump
		m.motion.Timer = 255
	}
}
