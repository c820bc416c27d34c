package monster

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/waypoint"
	"github.com/q2vk/q2vk/sim"
)

// setOut starts a patrol.
func (m beast) setOut(first *entity.Entity) {
	m.Waypoint, m.Heading = first.Handle(), m.yawTo(first.State.Origin)
	m.e.State.Angles[1] = m.Heading
	m.do(m.kind.walk)
}

// patrol is a frame of walking.
func (m beast) patrol(distance float32) {
	switch enemy, point := m.enemy(), m.w.Get(m.Waypoint); {
	case point != nil && (enemy == nil || m.Rallying):
		m.approach(point.State.Origin, distance)
	case enemy != nil:
		m.approach(placeOf(enemy), distance)
	case m.Friendly:
		m.turn()
		m.advance(distance)
	default:
		m.do(m.kind.stand)
	}
	if !m.look() {
		m.nowAndThen(m.kind.search)
	}
}

// rally sends the monster to its point_combat, if it has one that nobody has taken, and
// reports whether it is on its way there.
func (m beast) rally() bool {
	if point := m.w.Pick(m.RallyPoint); point != nil && waypoint.Of(point).Combat {
		m.w.SetName(point, "")
		m.Waypoint, m.Rallying, m.Heading = point.Handle(), true, m.yawTo(point.State.Origin)
		m.RestUntil = m.w.Now + patience
		m.resume()
	}
	m.RallyPoint = ""
	return m.Rallying
}

func (m beast) runToPoint(distance float32) {
	if point := m.w.Get(m.Waypoint); point != nil && m.w.Now < m.RestUntil {
		m.approach(point.State.Origin, distance)
	} else {
		m.Waypoint, m.Rallying = entity.Handle{}, false
	}
}

// Reach implements [waypoint.Follower].
func (s *Monster) Reach(w *entity.World, e, at *entity.Entity, point *waypoint.Point) {
	switch m := s.in(w, e); {
	case at.Handle() != s.Waypoint:
	case point.Combat:
		m.reachCombatPoint(at, point)
	case m.enemy() == nil || s.Rallying:
		m.reachCorner(at, point)
	}
}

func (m beast) reachCorner(at *entity.Entity, corner *waypoint.Point) {
	next := m.w.Pick(corner.Next)
	if next != nil && waypoint.Of(next).Teleport {
		// Its feet go just above the corner's, which may be flush with the floor.
		m.e.State.Origin = next.State.Origin.Add(mgl32.Vec3{0, 0, next.Box.Mins[2] - m.e.Box.Mins[2] + 1})
		m.e.State.OldOrigin, m.e.State.Event = m.e.State.Origin, sim.EventOtherTeleport
		m.e.Ground, m.Stride = entity.Handle{}, Stride{}
		m.w.Link(m.e)
		next = m.w.Pick(waypoint.Of(next).Next)
	}
	m.headFor(next)
	switch {
	case m.Rallying:
		m.RestUntil = m.w.Now + patience
	case next == nil || corner.Wait > 0:
		m.RestUntil = m.w.Now + corner.Wait
		m.do(m.kind.stand)
	}
	corner.Arrive(m.w, at, m.e)
}

func (m beast) headFor(point *entity.Entity) {
	m.Waypoint = point.Handle()
	if point != nil {
		m.Heading = m.yawTo(point.State.Origin)
	}
}

func (m beast) reachCombatPoint(at *entity.Entity, point *waypoint.Point) {
	next := m.w.Pick(point.Next)
	m.headFor(next)
	point.Next = "" // so that a ring of points is run once
	m.Rallying, m.RestUntil = m.Rallying && next != nil, m.w.Now+patience
	if next == nil && point.Hold && m.kind.habitat == land {
		m.Holding = true
		m.do(m.kind.stand)
	}
	activator := m.e
	if enemy := m.enemy(); enemy.Is(entity.Player) {
		activator = enemy
	} else if grudge := m.w.Get(m.Grudge); grudge.Is(entity.Player) {
		activator = grudge
	}
	point.Arrive(m.w, at, activator)
}
