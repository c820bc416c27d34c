package monster

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/world/exact"
)

func TestEveryWayIsTriedOnceWithTheGoalFirstAndTheWayBackLast(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		goal, eighths := rapid.IntRange(0, 7).Draw(t, "goal"), rapid.IntRange(-8, 8).Draw(t, "heading")
		random := entity.Random(rapid.Uint64().Draw(t, "seed"))
		forward, _, _ := exact.AngleVectors(mgl32.Vec3{0, float32(goal * 45), 0})
		ranking := rankCompass(forward.Mul(100), float32(eighths*45+20), &random)
		back := compassPoint((eighths + 12) % 8)
		if ranking[7] != back || ranking[0] != compassPoint(goal) && back != compassPoint(goal) {
			t.Fatalf("the order is %v", ranking)
		}
		if sorted := slices.Sorted(slices.Values(ranking[:])); !slices.Equal(sorted, []compassPoint{0, 1, 2, 3, 4, 5, 6, 7}) {
			t.Fatalf("%v misses a point", ranking)
		}
	})
}
