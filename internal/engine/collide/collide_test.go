package collide_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

func TestContactTouchesButDoesNotOverlap(t *testing.T) {
	a := world.Box{}.Grow(1)
	for axis := range 3 {
		for distance := float32(-3); distance <= 3; distance++ {
			var offset mgl32.Vec3
			offset[axis] = distance
			b, apart := a.Shift(offset), mgl32.Abs(distance)
			if touch, overlap := collide.Touch(&a, &b), collide.Overlap(a, b); touch != (apart <= 2) || overlap != (apart < 2) {
				t.Errorf("at %v: touch %v, overlap %v", offset, touch, overlap)
			}
		}
	}
}

func TestMergeKeepsTheAnswerThatStopsTheSweep(t *testing.T) {
	for name, c := range map[string]struct {
		level, entity world.Trace
		want          sim.EntityID
	}{
		"nearer":                {world.Trace{Fraction: 0.5, StartSolid: true}, world.Trace{Fraction: 0.25}, 7},
		"as near":               {world.Trace{Fraction: 0.5}, world.Trace{Fraction: 0.5}, sim.World},
		"as near, starts solid": {world.Trace{Fraction: 1}, world.Trace{Fraction: 1, StartSolid: true}, 7},
		"farther, starts solid": {world.Trace{Fraction: 0.5}, world.Trace{Fraction: 1, StartSolid: true}, sim.World},
		"all solid":             {world.Trace{Fraction: 0.5}, world.Trace{Fraction: 1, StartSolid: true, AllSolid: true}, 7},
	} {
		hit := sim.Hit{Trace: c.level}
		collide.Merge(&hit, &c.entity, 7)
		if hit.Entity != c.want || hit.StartSolid != (c.level.StartSolid || c.entity.StartSolid) {
			t.Errorf("%s: got %+v", name, hit)
		}
	}
}
