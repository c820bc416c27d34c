package monster_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/monster"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/world"
)

func demoStage(t testing.TB, name, settings string) *Stage {
	files, err := asset.Open(asset.SearchPath{Dirs: []string{filepath.Join(testenv.Data(t, "demo"), "baseq2")}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	return New(t, Setup{Files: files, Map: name, Settings: settings, Seed: 1})
}

func living(s *Stage) (found []*entity.Entity) {
	for e := range s.All() {
		if m := mind(e); m != nil && m.Life == monster.Active && e.Health > 0 {
			found = append(found, e)
		}
	}
	return found
}

// A player visits each monster in turn. None may end up in a wall or fall out of the level.
func TestTheDemosMonstersKeepTheirFeet(t *testing.T) {
	for _, name := range []string{"demo1", "demo2", "demo3"} {
		s := demoStage(t, name, "skill 2")
		if unknown := game.UnknownClassnames(s.Map); len(unknown) > 0 {
			t.Errorf("%s has the unknown classnames %q", name, unknown)
		}
		p := s.Join("Ranger")
		p.Do("god")
		p.Do("noclip")
		p.Command.LightLevel = 128
		monsters, woken := living(s), 0
		embedded := func(e *entity.Entity) bool {
			// A sweep, as a test on the spot also finds the sharp corners of brushes that have no bevels.
			return s.Map.Trace(world.Sweep{Start: e.State.Origin, End: e.State.Origin.Sub(mgl32.Vec3{0, 0, 18}), Box: e.Box, Mask: world.Solid}).StartSolid
		}
		monsters = slices.DeleteFunc(monsters, embedded)
		for _, host := range monsters {
			at := host.Eye().Add(mgl32.Vec3{0, 0, -22})
			p.Place(at[0], at[1], at[2])
			s.Run(200 * time.Millisecond)
			if m := mind(host); m == nil || host.Health <= 0 || m.Enemy != (entity.Handle{}) {
				woken++
			}
			s.Run(time.Second)
			for _, e := range living(s) {
				if slices.Contains(monsters, e) && (embedded(e) || e.State.Origin[2] < s.Map.Models[0].Bounds.Mins[2]) {
					t.Fatalf("%s: %s is lost at %v", name, e.Class, e.State.Origin)
				}
			}
		}
		if woken < 10 || woken < len(monsters) {
			t.Errorf("%s: %d of %d monsters woke", name, woken, len(monsters))
		}
	}
}
