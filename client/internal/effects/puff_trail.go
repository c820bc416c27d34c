package effects

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
)

// A puffTrail stands in for a trail of particles. It is of smoke, or else of sparks.
type puffTrail struct {
	smoke   *plume
	sparks  *shower
	spacing float32
}

// puffTrails is by the bits of an entityEffect.
var puffTrails = map[sim.Effects][]puffTrail{
	sim.EffectRocket:                      {{smoke: &trailSmoke, spacing: 9}, {smoke: &exhaust, spacing: 4}, {sparks: &boltWake, spacing: 40}},
	sim.EffectGrenade:                     {{smoke: &fuseSmoke, spacing: 6}},
	sim.EffectGib:                         {{smoke: &gibMist, spacing: 5}},
	sim.EffectBlaster:                     {{sparks: &boltWake, spacing: 6}},
	sim.EffectBlaster | sim.EffectTracker: {{sparks: &greenWake, spacing: 6}},
}

// layTrails lays what an entity has left behind since the last frame.
func (s *System) layTrails(a *entityEffect, trailState *TrailState, direction mgl32.Vec3, length float32) {
	if s.Options.Hidden&trailParts[a.when] != 0 {
		return
	}
	if s.Options.Puffs && puffTrails[a.when] != nil {
		for _, t := range puffTrails[a.when] {
			s.layPuffs(t, trailState, direction, length)
		}
		return
	}
	for _, t := range a.trails {
		s.lay(t, trailState, direction, length)
	}
}

func (s *System) layPuffs(t puffTrail, trailState *TrailState, direction mgl32.Vec3, length float32) {
	for along := trailState.untilNext(t.spacing); along < length; along += t.spacing {
		at := trailState.last.Add(direction.Mul(along))
		if t.sparks != nil {
			s.addCinder(t.sparks, at, direction, deepestDrop)
			continue
		}
		b := s.newBillow(t.smoke, at, s.level.LightAt(at))
		b.velocity, b.course = s.inBox(cube(t.smoke.speed)), direction
		s.addBillow(b)
	}
}
