package monster

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/physics"
	"github.com/q2vk/q2vk/world/exact"
)

func (m beast) yawTo(place mgl32.Vec3) float32 {
	return exact.VectorAngles(place.Sub(m.e.State.Origin))[1]
}

// offHeading is how far the monster has still to turn, in degrees to the left.
func (m beast) offHeading() float32 { return exact.WrapAngle(m.Heading - m.e.State.Angles[1]) }

// turn turns the monster to its heading, as far as it can in a frame.
func (m beast) turn() {
	var rate float32 = 10
	if m.kind.habitat == land {
		rate = 20
	}
	m.e.State.Angles[1] = exact.WrapAngle(m.e.State.Angles[1] + mgl32.Clamp(m.offHeading(), -rate, rate))
}

func (m beast) turnTo(place mgl32.Vec3) {
	m.Heading = m.yawTo(place)
	m.turn()
}

// supported reports whether e has something to push against.
func supported(e *entity.Entity) bool { return e.OnGround() || e.Is(entity.Flies|entity.Swims) }

// step moves the monster along a yaw if it can, without telling the level. One that
// flies or swims also makes for the height of a goal.
func (m beast) step(yaw, distance float32, goal mgl32.Vec3) bool {
	sin, cos := exact.Sincos(exact.Radians(yaw))
	move := exact.Scale(mgl32.Vec3{cos, sin, 0}, distance)
	if climb := m.climbTo(goal); climb != 0 && physics.Step(m.w, m.e, mgl32.Vec3{move[0], move[1], climb}) {
		return true
	}
	return physics.Step(m.w, m.e, move)
}

// climbTo is how far a step should rise. Monsters keep a little above a player.
func (m beast) climbTo(goal mgl32.Vec3) float32 {
	const rate, lowest, highest = 8, 30, 40
	enemy, above := m.enemy(), m.e.State.Origin[2]-goal[2]
	switch {
	case enemy == nil || !m.e.Is(entity.Flies|entity.Swims):
		return 0
	case !enemy.Is(entity.Player) || goal != enemy.State.Origin:
		return mgl32.Clamp(-above, -rate, rate)
	case above > highest:
		return -rate
	case above < lowest && (m.e.Is(entity.Flies) || m.e.WaterLevel >= 2):
		return rate
	}
	return 0
}

// arrive tells the level of a step.
func (m beast) arrive() {
	m.w.Link(m.e)
	m.w.TouchTriggers(m.e)
}

// advance steps the way that the monster faces.
func (m beast) advance(distance float32) {
	goal := m.e.State.Origin
	if enemy := m.enemy(); enemy != nil {
		goal = placeOf(enemy)
	}
	if distance != 0 && supported(m.e) && m.step(m.e.State.Angles[1], distance, goal) {
		m.arrive()
	}
}

// circle steps sideways round an enemy, and goes back the other way when it is blocked.
func (m beast) circle(enemy *entity.Entity, distance float32) {
	m.turnTo(placeOf(enemy))
	for range 2 {
		side := float32(-90)
		if m.Leftward {
			side = 90
		}
		if m.step(m.Heading+side, distance, placeOf(enemy)) {
			m.arrive()
			return
		}
		m.Leftward = !m.Leftward
	}
}

// approach takes a step towards a goal. A monster keeps its heading until that is
// blocked or it has a mind to, and then takes the best point of the compass that is
// open. That is what makes it zigzag, and slide along walls until it finds a door.
func (m beast) approach(goal mgl32.Vec3, distance float32) {
	const restlessness, sharpTurn = 0.25, 60
	if !supported(m.e) {
		return
	}
	from, ground := m.e.State.Origin, m.e.Ground
	moved := distance == 0 ||
		!m.w.Random.Chance(restlessness) && m.step(m.Heading, distance, goal) ||
		m.findWay(goal, distance)
	if !moved && !physics.HasFooting(m.w, m.e) {
		m.e.Set(entity.Teetering, true) // any step is better than none
	}
	if m.turn(); mgl32.Abs(m.offHeading()) > sharpTurn {
		m.e.State.Origin, m.e.Ground = from, ground
	}
	m.arrive()
}

// bearing is one of the eight points of the compass, in steps of 45 degrees of yaw.
type bearing uint8

const (
	east, north, west, south bearing = 0, 2, 4, 6
	bearings                 bearing = 8
	// nowhere is the bearing of a goal that is too near to have one.
	nowhere = bearings
)

func (b bearing) yaw() float32 { return exact.Mul(float32(b), 45) }

// findWay steps along the first open bearing, and makes that the heading.
func (m beast) findWay(goal mgl32.Vec3, distance float32) bool {
	current := bearing(int(math.Round(float64(m.Heading)/45)) & 7)
	back := (current + bearings/2) % bearings
	diagonal, first, second := bearingsOf(goal.Sub(m.e.State.Origin))
	if m.w.Random.Chance(0.5) {
		first, second = second, first
	}
	order := [4 + bearings]bearing{diagonal, first, second, current}
	for i, backwards := bearing(0), m.w.Random.Chance(0.5); i < bearings; i++ {
		if order[4+i] = i; backwards {
			order[4+i] = bearings - 1 - i
		}
	}
	var tried [bearings + 1]bool
	tried[nowhere], tried[back] = true, true
	for _, way := range order {
		if !tried[way] && m.take(way, distance, goal) {
			return true
		}
		tried[way] = true
	}
	return m.take(back, distance, goal)
}

func (m beast) take(way bearing, distance float32, goal mgl32.Vec3) bool {
	open := m.step(way.yaw(), distance, goal)
	if open {
		m.Heading = way.yaw()
	}
	return open
}

// bearingsOf returns the bearings that shorten a gap: on both axes, and on each alone.
func bearingsOf(gap mgl32.Vec3) (diagonal, alongX, alongY bearing) {
	alongX, alongY = axisBearing(gap[0], east, west), axisBearing(gap[1], north, south)
	switch {
	case alongX == nowhere || alongY == nowhere:
		return nowhere, alongX, alongY
	case alongX == east && alongY == south:
		return south + 1, alongX, alongY
	}
	return (alongX + alongY) / 2, alongX, alongY
}

func axisBearing(gap float32, up, down bearing) bearing {
	const nearEnough = 10
	switch {
	case gap > nearEnough:
		return up
	case gap < -nearEnough:
		return down
	}
	return nowhere
}
