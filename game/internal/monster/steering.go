package monster

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/physics"
	"github.com/q2vk/q2vk/sim"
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

// advance steps the way that the monster faces.
func (m beast) advance(distance float32) {
	goal := m.e.State.Origin
	if enemy := m.enemy(); enemy != nil {
		goal = placeOf(enemy)
	}
	if distance != 0 && physics.CanStep(m.e) && m.step(m.e.State.Angles[1], distance, goal) {
		physics.Arrive(m.w, m.e)
	}
}

// step tries to move along a yaw, without relinking. Flyers and swimmers also make for the goal's height.
func (m beast) step(yaw, distance float32, goal mgl32.Vec3) bool {
	level := physics.Along(yaw, distance)
	climb := m.climbRate(goal)
	return climb != 0 && physics.Step(m.w, m.e, level.Vec2().Vec3(climb)) || physics.Step(m.w, m.e, level)
}

// climbRate is how far a step should rise. Over a player, the monster keeps to a band of heights.
func (m beast) climbRate(goal mgl32.Vec3) float32 {
	const fastest, lowest, highest = 8, 30, 40
	enemy, height := m.enemy(), m.e.State.Origin[2]-goal[2]
	switch {
	case enemy == nil || !m.e.Is(entity.Flies|entity.Swims):
		return 0
	case !enemy.Is(entity.Player) || goal != enemy.State.Origin:
		return mgl32.Clamp(-height, -fastest, fastest)
	case height > highest:
		return -fastest
	case height < lowest && (m.e.Is(entity.Flies) || m.e.WaterLevel >= sim.WaterAtWaist):
		return fastest
	}
	return 0
}

// circle steps sideways round an enemy, and changes sides when it is stopped.
func (m beast) circle(enemy *entity.Entity, distance float32) {
	m.turnTo(placeOf(enemy))
	for range 2 {
		var side float32 = -90
		if m.Leftward {
			side = 90
		}
		if m.step(m.Heading+side, distance, placeOf(enemy)) {
			physics.Arrive(m.w, m.e)
			return
		}
		m.Leftward = !m.Leftward
	}
}

// approach is a frame of making for a goal.
func (m beast) approach(goal mgl32.Vec3, distance float32) {
	const restlessness, sharpTurn = 0.25, 60
	if !physics.CanStep(m.e) {
		return
	}
	origin, ground := m.e.State.Origin, m.e.Ground
	if distance != 0 && (m.w.Random.Chance(restlessness) || !m.step(m.Heading, distance, goal)) {
		m.changeHeading(goal, distance)
	}
	m.turn()
	if mgl32.Abs(m.offHeading()) > sharpTurn { // it turns on the spot
		m.e.State.Origin, m.e.Ground = origin, ground
	}
	physics.Arrive(m.w, m.e)
}

// changeHeading steps towards the best point of the compass that is open.
func (m beast) changeHeading(goal mgl32.Vec3, distance float32) {
	for _, point := range rankCompass(goal.Sub(m.e.State.Origin), m.Heading, &m.w.Random) {
		if yaw := exact.Mul(float32(point), 45); m.step(yaw, distance, goal) {
			m.Heading = yaw
			return
		}
	}
	if !physics.HasFooting(m.w, m.e) {
		m.e.Set(entity.Teetering, true)
	}
}

// compassPoint is a yaw in eighths of a turn, from 0 to 7.
type compassPoint int8

// rankCompass orders the points of the compass, the best first, for a goal that lies at an offset.
func rankCompass(offset mgl32.Vec3, heading float32, random *entity.Random) [8]compassPoint {
	const none, aligned = -1, 10
	side := func(gap float32) int {
		switch {
		case gap < -aligned:
			return 0
		case gap > aligned:
			return 2
		}
		return 1
	}
	// By the side that the goal is on: south to north, and within that west to east.
	towards := [3][3]compassPoint{{5, 6, 7}, {4, none, 0}, {3, 2, 1}}
	x, y := side(offset[0]), side(offset[1])
	present := compassPoint(int(math.Round(float64(heading)/45)) & 7)
	wishes := [...]compassPoint{towards[y][x], towards[1][x], towards[y][1], present, 0, 1, 2, 3, 4, 5, 6, 7}
	if random.Chance(0.5) {
		slices.Reverse(wishes[1:3])
	}
	if random.Chance(0.5) {
		slices.Reverse(wishes[4:])
	}
	ranking, ranked := [8]compassPoint{7: (present + 4) & 7}, 0 // going back comes last
	for _, point := range wishes {
		if point != none && point != ranking[7] && !slices.Contains(ranking[:ranked], point) {
			ranking[ranked] = point
			ranked++
		}
	}
	return ranking
}
