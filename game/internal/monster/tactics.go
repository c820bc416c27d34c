package monster

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/world"
)

// Intent is what a monster has decided to do about its enemy.
type Intent uint8

// The intents.
const (
	Close  Intent = iota // come nearer
	Circle               // go round it
	Strike               // turn to it, and start the melee attack
	Shoot                // turn to it, and start the missile attack
)

// nerve is a boss's chance of opening fire on each frame, at any skill.
type nerve struct{ near, far float32 }

// engage has the monster attack if it is time to, and reports whether that took its frame.
func (m beast) engage(enemy *entity.Entity, visible bool) bool {
	const facing = 45
	if m.Intent < Strike {
		switch {
		case !visible:
		case m.kind.tactics != nil:
			m.Intent = m.kind.tactics(m, enemy)
		default:
			m.Intent = m.weighAttack(enemy)
		}
		return m.Intent >= Strike
	}
	m.turnTo(placeOf(enemy))
	if mgl32.Abs(m.offHeading()) <= facing {
		opening := m.kind.missile
		if m.Intent == Strike {
			opening = m.kind.melee
		}
		m.Intent = Close
		m.do(opening)
	}
	return true
}

// weighAttack is how most species choose what to do about an enemy in sight.
func (m beast) weighAttack(enemy *entity.Entity) Intent {
	const longestPause = 2 * time.Second
	distance := m.distanceTo(enemy)
	if distance < meleeRange {
		hesitates := m.w.Skill == entity.Easy && !m.isBoss() && !m.w.Random.Chance(0.25)
		switch {
		case hesitates || !m.canHit(enemy):
			return m.Intent
		case m.kind.melee != nil:
			return Strike
		}
		return Shoot
	}
	switch {
	case m.kind.missile == nil || m.w.Now < m.AttackAt || distance >= farRange || !m.canHit(enemy):
		return m.Intent
	case m.w.Random.Chance(m.chanceToShoot(distance)):
		m.AttackAt = m.w.Now + m.w.Random.Duration(0, longestPause)
		return Shoot
	case m.kind.habitat == air && m.w.Random.Chance(0.3):
		return Circle
	}
	return Close
}

func (m beast) isBoss() bool { return m.kind.nerve != nerve{} }

// canHit reports whether the line of fire is clear. A boss fires at windows too.
func (m beast) canHit(enemy *entity.Entity) bool {
	mask := world.BlocksSight | world.Monster
	if !m.isBoss() {
		mask |= world.Window
	}
	return enemy.Health <= 0 || m.w.Ray(m.e.Eye(), eyeOf(enemy), mask, m.e).Entity == enemy
}

func (m beast) chanceToShoot(distance float32) float32 {
	chances, scale := m.kind.nerve, float32(1)
	if !m.isBoss() {
		chances = nerve{near: 0.1, far: 0.02}
		scale = [...]float32{entity.Easy: 0.5, entity.Medium: 1, entity.Hard: 2}[min(m.w.Skill, entity.Hard)]
	}
	switch {
	case m.Holding:
		return 0.4 * scale
	case distance < nearRange:
		return chances.near * scale
	}
	return chances.far * scale
}

// Dodge implements [attack.Dodger].
func (s *Monster) Dodge(w *entity.World, e, shooter *entity.Entity, impact time.Duration) {
	const margin = 500 * time.Millisecond
	m := s.in(w, e)
	if m.kind.dodge == nil || m.committed() || !w.Random.Chance(0.25) {
		return
	}
	if m.enemy() == nil || s.Heard {
		m.hunt(shooter)
	}
	m.do(m.kind.dodge)
	s.HoldUntil = w.Now + impact + margin
}

// The cues of a dodge.
var (
	// crouch gets the monster down until the shot has passed.
	crouch = deed(beast.crouch)
	// duck gets it down for a second.
	duck = deed(func(m beast) {
		if !m.Ducked {
			m.HoldUntil = m.w.Now + time.Second
		}
		m.crouch()
	})
	stayDown = deed(func(m beast) { m.Held = m.w.Now < m.HoldUntil })
	rise     = deed(beast.rise)
)

func (m beast) crouch() {
	const depth = 32
	m.Ducked, m.e.Box.Maxs[2] = true, m.kind.box.Maxs[2]-depth
	m.w.Link(m.e)
}

func (m beast) rise() {
	if m.Ducked {
		m.Ducked, m.e.Box = false, m.kind.box
		m.w.Link(m.e)
	}
}
