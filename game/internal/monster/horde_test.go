package monster_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
)

// horde sets a square of the demo's monsters on a player in its middle. Nobody can be
// hurt, so that all stay awake.
func horde(t testing.TB, count int) *Stage {
	const spacing = 120
	classes := []string{"monster_soldier", "monster_infantry", "monster_gunner", "monster_berserk", "monster_flyer", "monster_parasite", "monster_tank"}
	side := int(math.Ceil(math.Sqrt(float64(count))))
	var entities strings.Builder
	for i := range count {
		fmt.Fprintf(&entities, "%s targetname=all origin=%d,%d,30\n", classes[i%len(classes)],
			(i%side-side/2)*spacing+spacing/2, (i/side-side/2)*spacing+spacing/2)
	}
	s := New(t, Setup{Entities: entities.String(), Settings: "skill 2"})
	s.Muted = true
	join(s, 0, 0).Set(entity.God|entity.NoKnockback, true)
	for _, e := range living(s) {
		e.Set(entity.God, true)
	}
	s.Fire("all")
	s.Run(5 * time.Second)
	return s
}

func TestAFightAllocatesNothing(t *testing.T) {
	s := horde(t, 36)
	// Missiles and debris come from pools, which grow only when more are about than ever before.
	muzzle := attack.Muzzle{Shooter: s.Terrain(), Direction: mgl32.Vec3{0, 0, 1}}
	for i := range 100 {
		muzzle.Origin = mgl32.Vec3{float32(10 * i), 1500, 100}
		attack.Bolt{Speed: 1000}.Fire(s.World, muzzle)
		attack.Rocket{Speed: 1000}.Fire(s.World, muzzle)
		attack.Grenade{Speed: 100, Fuse: time.Second}.Fire(s.World, muzzle)
		damage.ThrowDebris(s.World, damage.SmallDebris, muzzle.Origin, mgl32.Vec3{}, 1)
	}
	s.Run(15 * time.Second)
	if allocations := allocs.Count(20, func() { s.Run(time.Second) }); allocations != 0 {
		t.Errorf("20 seconds allocate %v times", allocations)
	}
}

// BenchmarkThousandAwake times a whole server tick. Real time at 40 Hz allows 25 ms.
func BenchmarkThousandAwake(b *testing.B) {
	const count = 1000
	s := horde(b, count)
	b.ReportAllocs()
	for b.Loop() {
		s.Step()
	}
	if left := slices.DeleteFunc(living(s), func(e *entity.Entity) bool { return !awake(e) }); len(left) != count {
		b.Fatalf("only %d are awake", len(left))
	}
	b.ReportMetric(float64(b.N)*s.Tick.Seconds()/b.Elapsed().Seconds(), "x-real-time")
}
