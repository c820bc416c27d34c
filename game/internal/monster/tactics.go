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
	if m.turnTo(placeOf(enemy)); mgl32.Abs(m.offHeading()) <= facing {
		opening := m.kind.missile
		if m.Intent == Strike {
			opening = m.kind.melee
		}
		m.Intent = Close
		m.do(opening)
	}
	return true
}

// weighAttack is the tactics of most monsters.
func (m beast) weighAttack(enemy *entity.Entity) Intent {
	k, random, distance := m.kind, &m.w.Random, m.distanceTo(enemy)
	inReach := distance < meleeRange
	switch {
	case inReach && m.w.Skill == entity.Easy && k.nerve == (nerve{}) && !random.Chance(0.25),
		!inReach && (k.missile == nil || m.w.Now < m.AttackAt || distance >= farRange),
		enemy.Health > 0 && !m.hasClearShot(enemy):
		return m.Intent
	case inReach && k.melee != nil:
		return Strike
	case inReach:
		return Shoot
	case random.Chance(m.eagerness(distance)):
		m.AttackAt = m.w.Now + random.Duration(0, 2*time.Second)
		return Shoot
	case k.habitat == air && random.Chance(0.3):
		return Circle
	}
	return Close
}

// hasClearShot reports whether nothing is in the line of fire. Bosses shoot at glass.
func (m beast) hasClearShot(enemy *entity.Entity) bool {
	mask := world.Solid | world.Monster | world.Slime | world.Lava
	if m.kind.nerve == (nerve{}) {
		mask |= world.Window
	}
	return m.w.Ray(m.e.Eye(), eyeOf(enemy), mask, m.e).Entity == enemy
}

// eagerness is the chance of opening fire on one frame.
func (m beast) eagerness(distance float32) float32 {
	odds, factor := m.kind.nerve, float32(1)
	if odds == (nerve{}) {
		odds, factor = nerve{near: 0.1, far: 0.02}, [...]float32{0.5, 1, 2, 2}[m.w.Skill]
	}
	switch {
	case m.Holding:
		return 0.4 * factor
	case distance < nearRange:
		return odds.near * factor
	}
	return odds.far * factor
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
