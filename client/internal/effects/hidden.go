package effects

import (
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// Parts are those of effects that a player can hide. The particles are as cl_disable_particles numbers them.
type Parts uint8

// The parts.
const (
	GrenadeSparks Parts = 1 << iota
	GrenadeTrail
	RocketSparks
	RocketTrail
	Blood
	BlasterTrail
	GrenadeFireball
	RocketFireball

	AllParticles = GrenadeFireball - 1
)

var impactParts = map[protocol.TempKind]Parts{
	protocol.TempGrenadeExplosion:      GrenadeSparks | GrenadeFireball,
	protocol.TempGrenadeExplosionWater: GrenadeSparks | GrenadeFireball,
	protocol.TempExplosion2:            GrenadeSparks | GrenadeFireball,
	protocol.TempRocketExplosion:       RocketSparks | RocketFireball,
	protocol.TempRocketExplosionWater:  RocketSparks | RocketFireball,
	protocol.TempBlood:                 Blood,
	protocol.TempMoreBlood:             Blood,
}

var trailParts = map[sim.Effects]Parts{sim.EffectGrenade: GrenadeTrail, sim.EffectRocket: RocketTrail, sim.EffectBlaster: BlasterTrail}

// blastGlow is what is left of a hidden fireball.
var blastGlow = blastStyle{animationTicks: 14, fading: toSmoke, radius: 350, light: pinkLight}

// without returns what is left of an impact, and of its outburst if it has one.
func without(hidden Parts, hit impact, o *outburst) (*impact, *outburst) {
	var rest outburst
	if o != nil {
		rest = *o
		o = &rest
	}
	if hidden&AllParticles != 0 {
		hit.count, rest.sparks, rest.smoke = 0, nil, nil
	}
	if hidden&^AllParticles != 0 {
		hit.blast, rest.blast, rest.fire, rest.smoke = &blastGlow, &blastGlow, nil, nil
	}
	return &hit, o
}
