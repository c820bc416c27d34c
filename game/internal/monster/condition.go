package monster

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/entity"
)

// A condition is a question that a table asks. One about the enemy is false if there is none.
type condition func(m beast) bool

func and(tests ...condition) condition {
	return func(m beast) bool {
		return !slices.ContainsFunc(tests, func(test condition) bool { return !test(m) })
	}
}

func or(tests ...condition) condition {
	return func(m beast) bool {
		return slices.ContainsFunc(tests, func(test condition) bool { return test(m) })
	}
}

func not(test condition) condition { return func(m beast) bool { return !test(m) } }

func chance(probability float32) condition {
	return func(m beast) bool { return m.w.Random.Chance(probability) }
}

func skillFrom(least entity.Skill) condition { return func(m beast) bool { return m.w.Skill >= least } }

func nightmare(m beast) bool { return m.w.Skill == entity.Nightmare }

func flagged(flags entity.SpawnFlags) condition {
	return func(m beast) bool { return m.Flags&flags == flags }
}

// showing is true during some of the model's frames.
func showing(first, last uint16) condition {
	return func(m beast) bool { return first <= m.e.State.Frame && m.e.State.Frame <= last }
}

func afoot(m beast) bool { return m.move().gait == walking || m.move().gait == running }

func holdingGround(m beast) bool { return m.Holding }

func thrown(m beast) bool { return m.e.Velocity[2] > 100 }

func damageUpTo(most int) condition { return func(m beast) bool { return m.hit.amount <= most } }

func shotInTheHead(m beast) bool { return mgl32.Abs(m.hit.height-m.e.Eye()[2]) <= 4 }

// landed is true if the monster's last blow hit.
func landed(m beast) bool { return m.Landed }

func enemyAlive(m beast) bool { return m.enemy() != nil && m.enemy().Health > 0 }

func enemyInSight(m beast) bool { return m.enemy() != nil && m.w.Sees(m.e, eyeOf(m.enemy())) }

func enemyAhead(m beast) bool { return m.enemy() != nil && attack.Faces(m.e, placeOf(m.enemy())) }

func enemyWithin(distance float32) condition {
	return func(m beast) bool { return m.enemy() != nil && m.distanceTo(m.enemy()) < distance }
}

var enemyInReach = enemyWithin(meleeRange)
