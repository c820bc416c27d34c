package damage

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Overkill is more than anything survives.
const Overkill = 100000

// Blast is an explosion at its inflictor's origin. It weakens by a point for every
// two units, and does half as much to its attacker.
type Blast struct {
	Amount              int
	Radius              float32 // zero for the usual 40 more than Amount
	Cause               Cause
	Inflictor, Attacker *entity.Entity
	Spared              *entity.Entity // the one that took the direct hit
}

// Deal hurts all that the blast reaches.
func (b Blast) Deal(w *entity.World) {
	if b.Amount <= 0 {
		return
	}
	for victim := range w.Near(b.Inflictor.State.Origin, cmp.Or(b.Radius, float32(b.Amount+40))) {
		if blow := b.On(victim); blow.Amount > 0 && victim != b.Spared && victim.Is(entity.Vulnerable) && Exposed(w, victim, b.Inflictor) {
			Deal(w, victim, blow)
		}
	}
}

// On returns what the blast does to a victim that has no cover.
func (b Blast) On(victim *entity.Entity) Blow {
	origin := b.Inflictor.State.Origin
	amount := max(int(float32(b.Amount)-exact.Mul(0.5, exact.Distance(origin, victim.Center()))), 0)
	if victim == b.Attacker {
		amount /= 2
	}
	return Blow{
		Amount: amount, Knockback: amount, Cause: b.Cause, Traits: Indirect,
		Inflictor: b.Inflictor, Attacker: b.Attacker, Direction: victim.State.Origin.Sub(origin), Point: origin,
	}
}

// Exposed reports whether a victim is not wholly behind cover, as seen from a source.
func Exposed(w *entity.World, victim, source *entity.Entity) bool {
	if victim.Movement == entity.Pusher || victim.Movement == entity.Stopper {
		hit := w.Ray(source.State.Origin, victim.Center(), world.BlocksAll, source)
		return hit.Fraction == 1 || hit.Entity == victim
	}
	return slices.ContainsFunc([]mgl32.Vec3{{}, {-15, -15}, {-15, 15}, {15, -15}, {15, 15}}, func(offset mgl32.Vec3) bool {
		return w.Ray(source.State.Origin, victim.State.Origin.Add(offset), world.BlocksAll, source).Fraction == 1
	})
}

// MakeRoom telefrags whatever lives where e has appeared.
func MakeRoom(w *entity.World, e *entity.Entity) {
	room := e.Box.Shift(e.State.Origin)
	for victim := range w.Solids(room) {
		if victim != e && victim.Shape == server.ShapeBox && victim.Contents&world.Monster != 0 &&
			collide.Overlap(room, victim.Box.Shift(victim.State.Origin)) {
			Deal(w, victim, Blow{Amount: Overkill, Cause: Telefrag, Traits: Unstoppable, Inflictor: e})
		}
	}
}

// Explode removes an entity with a bang that hurts nothing.
func Explode(w *entity.World, e *entity.Entity, kind protocol.TempKind) {
	if e.Present() {
		w.Effect(protocol.TempEntity{Kind: kind, Origin: e.State.Origin})
		w.Remove(e)
	}
}
