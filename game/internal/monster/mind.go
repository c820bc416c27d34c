package monster

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
)

// Mind is what a monster is after.
type Mind struct {
	Enemy  entity.Handle
	Grudge entity.Handle // who is next
	Heard  bool          // it has only heard its enemy, at Lead
	Chase

	Waypoint  entity.Handle
	Rallying  bool          // Waypoint is a point_combat, and nothing else matters
	Holding   bool          // it fights from where it stands
	Brutal    bool          // it goes on until its enemy is in pieces
	Healing   bool          // Enemy is a corpse that it means to raise
	RestUntil time.Duration // its patrol goes on then
	IdleAt    time.Duration

	Heading  float32 // the yaw that it is turning to
	Leftward bool    // the way that it circles
	Intent   Intent
	AttackAt time.Duration // it holds its fire until then
	Mark     mgl32.Vec3    // where it has taken aim
	Landed   bool          // its last blow hit
	Turret   entity.Handle
}

// enemy returns nil for a player who has left play to look on at an intermission.
func (m beast) enemy() *entity.Entity {
	e := m.w.Get(m.Enemy)
	if e.Is(entity.Player) && e.Hidden {
		return nil
	}
	return e
}

// hunt sets the monster on an enemy, whose place it knows.
func (m beast) hunt(enemy *entity.Entity) {
	m.Enemy, m.Heard, m.Healing, m.Intent = enemy.Handle(), false, false, Close
	m.sightAt(placeOf(enemy))
	if enemy.Is(entity.Player) {
		m.w.Clues.Alarm = entity.Noise{Maker: m.e.Handle(), Origin: m.e.State.Origin, At: m.w.Now}
	}
	if m.committed() || m.rally() {
		return
	}
	m.Heading = m.yawTo(placeOf(enemy))
	if !m.Holding {
		m.AttackAt = m.w.Now + time.Second
	}
	m.resume()
}

// keepWatch is a frame of standing.
func (m beast) keepWatch() {
	switch {
	case m.gone():
	case m.Heard:
		m.turnTo(m.Lead)
		if !m.look() && m.w.Now > m.LeadAt+curiosity {
			m.calmDown()
		}
	case m.Holding && m.Enemy != (entity.Handle{}):
		if enemy := m.keepEnemy(); enemy != nil {
			m.turnTo(placeOf(enemy))
			if visible := m.watch(enemy); !m.engage(enemy, visible) && !visible && m.w.MonstersRetarget {
				m.look()
			}
		}
	case m.look() || m.Holding:
	case m.w.Now > m.RestUntil && m.w.Get(m.Waypoint) != nil:
		m.do(m.kind.walk)
	case !m.Flags.Has(ambush):
		m.nowAndThen(m.kind.idle)
	}
}

// nowAndThen does something every 15 to 30 seconds.
func (m beast) nowAndThen(a action) {
	const pause = 15 * time.Second
	if a == nil || m.w.Now <= m.IdleAt {
		return
	}
	first := m.IdleAt == 0
	m.IdleAt = m.w.Now + m.w.Random.Duration(0, pause)
	if !first {
		m.IdleAt += pause
		m.do(a)
	}
}

// keepEnemy returns the enemy if there is still a point in it. If not, the monster
// turns to its grudge or calms down, and has had its frame.
func (m beast) keepEnemy() *entity.Entity {
	const pulp = -80
	switch enemy := m.enemy(); {
	case enemy == nil:
	case m.Healing:
		if m.tending(enemy) {
			return enemy
		}
	case enemy.Health > 0,
		m.Brutal && enemy.Health > pulp && enemy.Is(entity.Vulnerable),
		m.kind.has(gloats) && enemy.Is(entity.Player) && enemy.Health > pulp:
		return enemy
	}
	m.moveOn()
	return nil
}

// moveOn has the monster be done with its enemy.
func (m beast) moveOn() {
	next := m.w.Get(m.Grudge)
	m.Grudge = (entity.Handle{})
	if next != nil && next.Health > 0 {
		m.hunt(next)
	} else {
		m.calmDown()
	}
}

func (m beast) calmDown() {
	m.Enemy, m.Heard, m.Healing, m.Intent, m.RestUntil = entity.Handle{}, false, false, Close, 0
	if m.w.Get(m.Waypoint) != nil && !m.Holding {
		m.do(m.kind.walk)
	} else {
		m.do(m.kind.stand)
	}
}

// resent decides whom to fight after being hit.
func (m beast) resent(attacker *entity.Entity) {
	enemy := m.enemy()
	if m.Heard {
		enemy = nil
	}
	if attacker == m.e || attacker == enemy || !attacker.Is(entity.Creature) ||
		m.Friendly && (attacker.Is(entity.Player) || isFriendly(attacker)) {
		return
	}
	if attacker.Is(entity.Player) && enemy.Is(entity.Player) && enemyInSight(m) {
		m.Grudge = attacker.Handle()
		return
	}
	if other := monsterOf(attacker); other != nil && !m.quarrelsWith(attacker, other) {
		// The shot was meant for someone else, so it joins in.
		attacker = m.w.Get(other.Enemy)
		if attacker == nil || attacker == enemy || other.Healing {
			return
		}
	}
	if enemy.Is(entity.Player) {
		m.Grudge = enemy.Handle()
	}
	m.hunt(attacker)
}

// quarrelsWith reports whether a hit from another monster starts a fight between them.
func (m beast) quarrelsWith(attacker *entity.Entity, other *Monster) bool {
	kind := bestiary[other.Species]
	return other.Enemy == m.e.Handle() || kind != m.kind && kind.habitat == m.kind.habitat && !kind.has(careless)
}
