package player

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// gibHealth is the health below which a body comes apart.
const gibHealth = -40

// Adjust spares teammates if the rules say so, and lets the ruleset weigh the blow.
func (p *Player) Adjust(w *entity.World, e *entity.Entity, blow damage.Blow) damage.Blow {
	if attacker := Of(blow.Attacker); attacker != nil && attacker != p && RulesetOf(w).Allied(w, p, attacker) {
		blow.Traits |= damage.FriendlyFire
		if w.Options.Has(entity.NoFriendlyFire) && blow.Cause != damage.Telefrag {
			blow.Amount = 0
		}
	}
	blow.Amount = RulesetOf(w).Damage(w, e, blow)
	return blow
}

// Absorb puts invulnerability, power armour, armour and the ruleset in a blow's way, in that order.
func (p *Player) Absorb(w *entity.World, e *entity.Entity, blow damage.Blow) int {
	p.noteBlow(e, blow)
	wounds, gear := &p.Senses.Wounds, &p.Gear
	if gear.Invulnerable > w.Now && !blow.Traits.Has(damage.Unstoppable) {
		if p.Senses.Crying.Allow(w, 2*time.Second) {
			w.Play(e, protocol.ChannelItem, "items/protect4.wav")
		}
		wounds.Armor += blow.Amount
		return blow.Amount
	}
	field, cells := gear.PowerArmor().Absorb(w, e, blow, gear.Counts[item.Cells])
	gear.Counts[item.Cells] -= cells
	if field > 0 {
		p.Senses.GlowUntil = w.Now + damage.GlowTime
	}
	blow.Amount -= field
	armor := gear.WearDown(blow)
	if armor > 0 {
		blow.Spark(w)
	}
	wounds.Field += field
	wounds.Armor += armor
	blow.Amount -= armor
	return field + armor + RulesetOf(w).Shelter(w, e, blow)
}

// Pain notes a blow, for the view to show at the end of the tick.
func (p *Player) Pain(_ *entity.World, _ *entity.Entity, blow damage.Blow) {
	wounds := &p.Senses.Wounds
	wounds.Blood += max(blow.Amount, 0)
	wounds.Knockback += blow.Knockback
	wounds.From = blow.Point
}

// Die kills the player, or tears its body apart.
func (p *Player) Die(w *entity.World, e *entity.Entity, blow damage.Blow) {
	if !e.Is(entity.Dead) {
		p.fall(w, e, blow)
	}
	if e.Health < gibHealth && !p.Gibbed {
		p.Gibbed = true
		burst(w, e, blow.Amount)
	}
	w.Link(e)
}

func (p *Player) fall(w *entity.World, e *entity.Entity, blow damage.Blow) {
	e.Flags |= entity.Dead
	e.Contents, e.Clip, e.Box.Maxs[2] = world.Corpse, world.BlocksCorpse, -8
	e.State.Models[1], e.State.Models[2], e.State.Angles = 0, 0, mgl32.Vec3{0, e.State.Angles[1], 0}
	p.Died, p.Killer = w.Now, blow.Attacker.Handle()
	p.blame(w, e, blow)
	if e.Health >= gibHealth {
		p.Body.die(w, p.ducked())
		w.Play(e, protocol.ChannelVoice, w.Random.Pick("*death1.wav", "*death2.wav", "*death3.wav", "*death4.wav"))
	}
	p.Hand.Release(p.wielder(w, e))
	p.Hand.Unhook(p.wielder(w, e))
	p.Gear, p.Hand.Sound = item.Kit{}, ""

	yaw := p.View[1]
	for _, culprit := range [...]*entity.Entity{blow.Inflictor, blow.Attacker} {
		if culprit != e && culprit != w.Terrain() {
			yaw = exact.VectorAngles(culprit.Center().Sub(e.State.Origin))[1]
		}
	}
	p.View = mgl32.Vec3{-15, yaw, 40}
}

// burst turns a player or a corpse into flying flesh and a head.
func burst(w *entity.World, e *entity.Entity, force int) {
	damage.Burst(w, e, force)
	e.State.Models, e.State.Frame, e.State.Skin = [4]sim.ModelIndex{w.Model(damage.SkullModel)}, 0, 0
	if w.Random.Chance(0.5) {
		const playerFace = 1
		e.State.Models[0], e.State.Skin = w.Model(damage.HeadModel), playerFace
	}
	e.State.Effects, e.State.Sound = sim.EffectGib, 0
	e.Box, e.Shape = entity.Column(16, 0, 16), server.ShapeNone
	e.Velocity, e.Ground = e.Velocity.Add(damage.Fling(w, force)), entity.Handle{}
	e.Set(entity.Vulnerable, false)
}

// corpse is what a player leaves behind on respawning.
type corpse struct{}

func (*corpse) Kind() string { return "corpse" }

// leaveCorpse copies a dead player's body, in place of the oldest such copy.
func leaveCorpse(w *entity.World, player *entity.Entity) {
	w.Remove(w.Get(w.Corpses[0]))
	e := w.Create("corpse")
	copy(w.Corpses[:], w.Corpses[1:])
	w.Corpses[len(w.Corpses)-1] = e.Handle()

	id := e.ID()
	e.Body, e.Flags = player.Body, entity.Dead|entity.NoKnockback|player.Flags&entity.Vulnerable
	e.State.Number, e.State.Event, e.State.Sound = id, sim.EventNone, 0
	e.Movement, e.Velocity, e.Clip = entity.Toss, player.Velocity, player.Clip
	entity.Attach[corpse](w, e)
	w.Link(e)
}

func (*corpse) Die(w *entity.World, e *entity.Entity, blow damage.Blow) {
	if e.Health < gibHealth {
		burst(w, e, blow.Amount)
		e.Movement = entity.Bounce
		w.Link(e)
	}
}
