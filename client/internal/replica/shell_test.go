package replica

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
)

func TestShellsOfSeveralPowersMix(t *testing.T) {
	for _, c := range []struct {
		mod     string
		effects sim.Effects
		want    mgl32.Vec3
	}{
		{"", sim.EffectDouble, mgl32.Vec3{0.9, 0.7, 0}},
		{"", sim.EffectDouble | sim.EffectQuad, mgl32.Vec3{0.9, 0.7, 1}},
		{"rogue", sim.EffectHalfDamage, mgl32.Vec3{0.56, 0.59, 0.45}},
		{"rogue", sim.EffectDouble | sim.EffectQuad, mgl32.Vec3{0, 1, 1}},
		{"rogue", sim.EffectDouble | sim.EffectInvulnerable, mgl32.Vec3{1, 0, 1}},
		{"rogue", sim.EffectHalfDamage | sim.EffectQuad, mgl32.Vec3{0, 0, 1}},
	} {
		if got, around := shellOf(&sim.EntityState{Effects: c.effects}, c.mod); got != c.want || !around {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
