// Package damage hurts entities, and scatters what is left of them.
package damage

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world/exact"
)

// Blow is one dose of damage.
type Blow struct {
	Amount    int
	Knockback int
	Cause     Cause
	Traits    Traits
	// Inflictor is the thing that hit, such as a rocket, and Attacker is who is to
	// blame. Nil means the terrain, and for Attacker the inflictor.
	Inflictor, Attacker *entity.Entity
	Direction           mgl32.Vec3 // of any length
	Point, Normal       mgl32.Vec3 // where blood or sparks fly; Point defaults to the victim
}

// Traits change how a blow is taken.
type Traits uint8

// The traits of a blow.
const (
	Indirect Traits = 1 << iota // from a blast
	PiercesArmor
	Energy       // armour helps less
	NoShove      // the knockback only shakes the view
	Bullet       // it strikes other sparks
	Unstoppable  // not even god mode helps
	FriendlyFire // set by a victim on the attacker's team
)

// Has reports whether any of the given traits is set.
func (t Traits) Has(traits Traits) bool { return t&traits != 0 }

// Cause is the means of a death, for its obituary.
type Cause uint8

// The causes.
const (
	Unknown Cause = iota
	Blaster
	Shotgun
	SuperShotgun
	Machinegun
	Chaingun
	Grenade
	GrenadeSplash
	Rocket
	RocketSplash
	Hyperblaster
	Railgun
	BFGLaser
	BFGBlast
	BFGFlash
	HandGrenade
	HandGrenadeSplash
	HeldGrenade
	Drowning
	Slime
	Lava
	Crush
	Telefrag
	Falling
	Suicide
	Explosion
	Barrel
	Bomb
	Splash
	Laser
	Hazard
	Melee
	Trap
	Grapple
)

// Adjuster is the behaviour of an entity that changes a blow before it lands, as a
// monster that is caught unawares doubles it.
type Adjuster interface {
	Adjust(w *entity.World, e *entity.Entity, blow Blow) Blow
}

// Armored is the behaviour of an entity with protection.
type Armored interface {
	// Absorb returns how much of a blow the protection stops.
	Absorb(w *entity.World, e *entity.Entity, blow Blow) int
}

// Sufferer is the behaviour of an entity that reacts to being hit.
type Sufferer interface {
	// Pain follows every blow that leaves e alive. Its Amount is the health lost, if any.
	Pain(w *entity.World, e *entity.Entity, blow Blow)
}

// Mortal is the behaviour of an entity that can be destroyed.
type Mortal interface {
	// Die follows every blow that leaves e with no health, so a corpse gets it again.
	Die(w *entity.World, e *entity.Entity, blow Blow)
}

// Scorer is the behaviour of a player.
type Scorer interface {
	Score(points int)
}

// lowestHealth is what the status bar can show.
const lowestHealth = -999

// Deal strikes an entity, if it is vulnerable.
func Deal(w *entity.World, victim *entity.Entity, blow Blow) {
	if !victim.Is(entity.Vulnerable) {
		return
	}
	blow = blow.withDefaults(w, victim)
	if adjuster, ok := victim.Behaviour.(Adjuster); ok {
		blow = adjuster.Adjust(w, victim, blow)
	}
	if victim.Is(entity.NoKnockback) {
		blow.Knockback = 0
	}
	shove(victim, blow)

	if w.Truce && blow.Cause != Telefrag {
		return
	}
	if victim.Is(entity.God) && !blow.Traits.Has(Unstoppable) {
		blow.Spark(w)
		blow.Amount = 0
	}
	if armored, ok := victim.Behaviour.(Armored); ok && blow.Amount > 0 {
		blow.Amount -= armored.Absorb(w, victim, blow)
	}
	if blow.Amount != 0 {
		wound(w, victim, blow)
		if victim.Health <= 0 {
			Kill(w, victim, blow)
			return
		}
	}
	if sufferer, ok := victim.Behaviour.(Sufferer); ok {
		sufferer.Pain(w, victim, blow)
	}
}

func (b Blow) withDefaults(w *entity.World, victim *entity.Entity) Blow {
	if b.Inflictor == nil {
		b.Inflictor = w.Terrain()
	}
	if b.Attacker == nil {
		b.Attacker = b.Inflictor
	}
	if b.Point == (mgl32.Vec3{}) {
		b.Point = victim.State.Origin
	}
	return b
}

func shove(victim *entity.Entity, blow Blow) {
	const lightest, force, rocketJumpForce = 50, 500, 1600
	switch victim.Movement {
	case entity.Fixed, entity.Bounce, entity.Pusher, entity.Stopper:
		return
	}
	if blow.Knockback == 0 || blow.Traits.Has(NoShove) {
		return
	}
	impulse := force * float32(blow.Knockback)
	if victim.Is(entity.Player) && blow.Attacker == victim {
		impulse = rocketJumpForce * float32(blow.Knockback)
	}
	direction, _ := exact.Normalize(blow.Direction)
	victim.Velocity = exact.MulAdd(victim.Velocity, impulse/max(victim.Mass, lightest), direction)
}

func wound(w *entity.World, victim *entity.Entity, blow Blow) {
	if victim.Is(entity.Creature) {
		blow.Show(w, protocol.TempBlood)
	} else {
		blow.Spark(w)
	}
	victim.Health = max(victim.Health-blow.Amount, -Overkill)
	if victim.Is(entity.Player) {
		victim.Health = max(victim.Health, lowestHealth)
	}
}

// Kill has an entity die of a blow, whatever protects it.
func Kill(w *entity.World, victim *entity.Entity, blow Blow) {
	victim.Health = min(victim.Health, 0)
	if victim.Is(entity.Creature) {
		victim.Flags |= entity.NoKnockback
	}
	if mortal, ok := victim.Behaviour.(Mortal); ok {
		mortal.Die(w, victim, blow.withDefaults(w, victim))
	}
}

// CountKill adds a monster's death to the level's tally and, if monsters score, to its killer's score.
func CountKill(w *entity.World, killer *entity.Entity) {
	w.Monsters.Done++
	if scorer, ok := killer.Behaviour.(Scorer); ok && w.MonstersScore {
		scorer.Score(1)
	}
}

// Show plays an effect where the blow landed.
func (b Blow) Show(w *entity.World, kind protocol.TempKind) {
	w.Effect(protocol.TempEntity{Kind: kind, Origin: b.Point, Direction: b.Normal})
}

// Spark shows the blow glancing off something hard.
func (b Blow) Spark(w *entity.World) {
	if b.Traits.Has(Bullet) {
		b.Show(w, protocol.TempBulletSparks)
	} else {
		b.Show(w, protocol.TempSparks)
	}
}
