package monster

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world/exact"
)

// The distances at which monsters change their ways.
const (
	meleeRange = 80
	nearRange  = 500
	farRange   = 1000 // beyond it they notice nothing, and hold their fire
)

// darkness is the light level up to which a player cannot be seen.
const darkness = 5

// placeOf is where an entity is. A brush's origin says nothing of that.
func placeOf(e *entity.Entity) mgl32.Vec3 {
	if e.Brush > 0 {
		return e.Center()
	}
	return e.State.Origin
}

// eyeOf is where to aim. It is inside the box, though a parasite sees from above its own.
func eyeOf(e *entity.Entity) mgl32.Vec3 {
	const inset = 4
	return placeOf(e).Add(mgl32.Vec3{0, 0, min(e.EyeHeight, max(e.Box.Maxs[2]-inset, 0))})
}

func (m beast) distanceTo(e *entity.Entity) float32 {
	return exact.Distance(m.e.State.Origin, placeOf(e))
}

func isFriendly(e *entity.Entity) bool { return monsterOf(e) != nil && monsterOf(e).Friendly }

func isPrey(e *entity.Entity) bool {
	return e.Is(entity.Player) && !e.Is(entity.NoTarget) && e.Health > 0 && e.Shape != server.ShapeNone
}

// look has the monster use its eyes and ears, and reports whether it has found a new
// enemy or a new noise to go to.
func (m beast) look() bool {
	if m.Friendly || m.Rallying || m.gone() || m.e.Is(entity.Dead) {
		return false
	}
	if prey := m.spot(); prey != nil {
		m.hunt(prey)
		m.do(m.kind.sight)
		return true
	}
	if m.enemy() != nil && !m.Heard {
		return false
	}
	clues := &m.w.Clues
	return m.listen(clues.Noise) || !m.Heard && !m.Flags.Has(ambush) && m.listen(clues.Impact)
}

// spot returns a new enemy that the monster sees, or that it sees a comrade go for.
func (m beast) spot() *entity.Entity {
	known := m.enemy()
	if m.Heard {
		known = nil
	}
	for player := range m.w.Players() {
		if player != known && isPrey(player) && isLit(player) && m.notices(player, meleeRange) {
			return player
		}
	}
	alarm := m.w.Clues.Alarm
	if comrade := m.w.Get(alarm.Maker); monsterOf(comrade) != nil && m.isFresh(alarm) && !m.Flags.Has(ambush) {
		witness := monsterOf(comrade)
		if prey := m.w.Get(witness.Enemy); prey != known && isPrey(prey) && !witness.Heard && m.notices(comrade, nearRange) {
			return prey
		}
	}
	return nil
}

func isLit(player *entity.Entity) bool {
	lit, ok := player.Behaviour.(entity.Lit)
	return !ok || lit.LightLevel() > darkness
}

// notices reports whether e is in plain sight: in front, or else within a distance.
func (m beast) notices(e *entity.Entity, behind float32) bool {
	distance := m.distanceTo(e)
	return distance < farRange && (distance < behind || attack.Faces(m.e, e.State.Origin)) && m.w.Sees(m.e, e.Eye())
}

// isFresh is true for long enough that every monster has a frame to notice a clue in.
func (m beast) isFresh(clue entity.Noise) bool { return m.w.Now-clue.At <= entity.Frame }

// listen sends the monster towards a noise, if it hears it.
func (m beast) listen(noise entity.Noise) bool {
	maker := m.w.Get(noise.Maker)
	if !m.isFresh(noise) || !isPrey(maker) || exact.Distance(m.e.State.Origin, noise.Origin) > farRange ||
		!m.w.Space().MayHear(m.e.State.Origin, noise.Origin) || m.Flags.Has(ambush) && !m.w.Sees(m.e, noise.Origin) {
		return false
	}
	if !m.Heard {
		m.Heading = m.yawTo(noise.Origin)
	}
	m.Enemy, m.Heard, m.Lead, m.LeadAt = noise.Maker, true, noise.Origin, noise.At
	switch gait := m.move().gait; {
	case m.rally() || gait == running:
	case gait != standing || !m.Holding && !m.isAt(noise.Origin, earshot):
		m.resume()
	}
	return true
}
