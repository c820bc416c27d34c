package monster

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	// curiosity is how long after a noise a monster waits where it came from.
	curiosity = 5 * time.Second
	// patience is how long a monster keeps making for a place that it cannot reach.
	patience = 25 * time.Second
	// earshot is how near it goes to a noise.
	earshot = 64
)

// Chase is how a monster follows an enemy that it cannot see.
type Chase struct {
	Lead    mgl32.Vec3    // where it is making for: a sighting, a noise or a footprint
	LeadAt  time.Duration // when the enemy was there
	Lost    bool          // the enemy is out of sight
	Cold    bool          // the trail has run out
	Detour  mgl32.Vec3    // a place to pass on the way to Lead, if Veering
	Veering bool
	GiveUp  time.Duration // on the place that it is making for
}

func (m beast) sightAt(place mgl32.Vec3) {
	m.Chase = Chase{Lead: place, LeadAt: m.w.Now, GiveUp: m.w.Now + patience}
}

// watch reports whether the enemy is in sight, and remembers where.
func (m beast) watch(enemy *entity.Entity) bool {
	hit := m.w.Ray(m.e.Eye(), eyeOf(enemy), world.BlocksSight, m.e)
	visible := hit.Fraction == 1 || hit.Entity == enemy
	if visible {
		m.sightAt(placeOf(enemy))
	}
	return visible
}

// pursue is a frame of running.
func (m beast) pursue(distance float32) {
	switch {
	case m.Rallying:
		m.runToPoint(distance)
	case m.Heard:
		m.investigate(distance)
	default:
		if enemy := m.keepEnemy(); enemy != nil {
			m.chase(enemy, distance)
		}
	}
}

func (m beast) chase(enemy *entity.Entity, distance float32) {
	visible := m.watch(enemy)
	switch {
	case m.engage(enemy, visible):
	case m.Intent == Circle && visible:
		m.circle(enemy, distance)
	case visible:
		if !touches(m.e.Bounds, enemy.Bounds, distance) || m.cannotStrike(enemy) {
			m.approach(placeOf(enemy), distance)
		}
	case m.w.MonstersRetarget && m.look():
	default:
		m.track(enemy, distance)
	}
}

func (m beast) investigate(distance float32) {
	switch {
	case m.look() && !m.Heard:
	case m.isAt(m.Lead, earshot):
		m.do(m.kind.stand)
	case m.w.Now > m.LeadAt+patience:
		m.calmDown()
	default:
		m.approach(m.Lead, distance)
	}
}

// isAt reports whether the monster is within a distance of a place, or a little above or below that.
func (m beast) isAt(place mgl32.Vec3, distance float32) bool {
	const storey = 64
	gap := place.Sub(m.e.State.Origin)
	return exact.Len(gap.Vec2().Vec3(0)) <= distance && mgl32.Abs(gap[2]) < storey
}

// track goes to where the enemy was last seen, and from there along its footprints.
func (m beast) track(enemy *entity.Entity, distance float32) {
	// A wide monster cannot stand where a player who hugged a wall did.
	reach := max(distance, m.e.Box.Maxs[0])
	switch {
	case !m.Lost:
		m.Lost = true
		m.plotCourse()
	case m.Veering && m.isAt(m.Detour, reach):
		m.Veering, m.Heading = false, m.yawTo(m.Lead)
	case m.Cold || m.isAt(m.Lead, reach) || m.w.Now > m.GiveUp:
		m.takeNextLead(enemy)
	}
	if m.Veering {
		m.approach(m.Detour, distance)
	} else {
		m.approach(m.Lead, distance)
	}
}

func (m beast) takeNextLead(enemy *entity.Entity) {
	for _, footprint := range &m.w.Clues.Trail {
		if footprint.At > m.LeadAt && enemy.Is(entity.Player) {
			m.Chase = Chase{Lead: footprint.Origin, LeadAt: footprint.At, Lost: true, GiveUp: m.w.Now + patience}
			m.plotCourse()
			return
		}
	}
	m.Lead, m.Cold, m.Veering = placeOf(enemy), true, false
}

// plotCourse heads for the lead and, if the way is blocked, looks for a detour a little to either side.
func (m beast) plotCourse() {
	const sidestep = 16
	origin := m.e.State.Origin
	m.Heading = m.yawTo(m.Lead)
	open := m.w.Sweep(m.e, origin, m.Lead).Fraction
	if open == 1 {
		return
	}
	length := exact.Distance(origin, m.Lead)
	best, ahead := length*open, length*((open+1)/2)
	forward, right, _ := exact.AngleVectors(mgl32.Vec3{0, m.Heading, 0})
	for _, side := range [...]float32{-sidestep, sidestep} {
		way := m.w.Sweep(m.e, origin, attack.Offset(origin, forward, right, mgl32.Vec3{ahead, side, 0}))
		if progress := ahead * way.Fraction; progress > best {
			best, m.Detour, m.Veering = progress, way.End, true
		}
	}
	if m.Veering {
		m.Heading = m.yawTo(m.Detour)
	}
}

// cannotStrike reports whether a player is beyond a blow. Off the corner of a wide monster,
// that is so even when the two nearly touch.
func (m beast) cannotStrike(enemy *entity.Entity) bool {
	return m.kind.melee != nil && enemy.Is(entity.Player) && m.distanceTo(enemy) >= meleeRange
}

// touches reports whether two boxes are within a gap of each other on every axis.
func touches(a, b world.Box, gap float32) bool {
	slack := mgl32.Vec3{gap, gap, gap}
	a.Maxs, b.Maxs = a.Maxs.Add(slack), b.Maxs.Add(slack)
	return collide.Touch(&a, &b)
}
