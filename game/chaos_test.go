package game_test

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/asset"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/internal/test/testenv"
)

// nonsense writes a map's worth of entities with keys and values at random.
func nonsense(random *rand.Rand, classes []string) string {
	pick := func(words string) string { list := strings.Fields(words); return list[random.IntN(len(list))] }
	var text strings.Builder
	for range 60 {
		fmt.Fprintf(&text, "%s model=*%d origin=%d,%d,%d spawnflags=%d", classes[random.IntN(len(classes))],
			random.IntN(4), random.IntN(400)-200, random.IntN(400)-200, random.IntN(100), random.IntN(256)&random.IntN(256))
		for range random.IntN(6) {
			fmt.Fprintf(&text, " %s=%s", pick("targetname targetname target target killtarget pathtarget team deathtarget combattarget"), pick("a b c d e f"))
		}
		for range random.IntN(5) {
			fmt.Fprintf(&text, " %s=%s",
				pick("speed accel decel wait delay random lip height distance health dmg count style sounds mass angle gravity noise item message"),
				pick("0 1 -1 -2 3 0.001 1e-30 0.5 40 300 1000000000 -1000000000 nan x az key_pass"))
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestNoMapMakesTheGamePanicHangOrUnsaveable(t *testing.T) {
	classes := New(t, Setup{}).Catalog.Classes()
	for seed := range uint64(chaosMaps) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := New(t, Setup{
			Entities: "worldspawn\n" + nonsense(random, classes), Seed: seed, Settings: []string{"", "coop 1", "deathmatch 1"}[seed%3] + "; sv_tick 10",
			Models: Brushes(Box(-50, -50, 0, 50, 50, 50), Box(0, 0, 0, 8, 200, 100), Box(-300, -300, 0, 300, 300, 4)),
		})
		p := s.JoinAt(0, 0)
		p.Do("god")
		for range 30 {
			s.Fire(string(rune('a' + random.IntN(6))))
			p.Command.Forward, p.Command.Buttons = 300, p.Command.Buttons^1
			p.Command.Angles[1] += 3000
			s.Step()
		}
		if s.Deathmatch() || s.Rig.Console.Execute("save") != nil {
			continue
		}
		if err := s.Rig.Console.Execute("load"); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

const chaosMaps = 120

func dataFiles(t testing.TB, set string) fs.FS {
	files, err := asset.Open(asset.SearchPath{Dirs: []string{testenv.Data(t, set, "baseq2")}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	return files
}

func TestRealMapsRunInEveryMode(t *testing.T) {
	for _, set := range []string{"demo", "librequake", "gym"} {
		files := dataFiles(t, set)
		maps, _ := fs.Glob(files, "maps/*.bsp")
		for _, file := range maps {
			for _, mode := range []string{"skill 2", "deathmatch 1"} {
				s := New(t, Setup{Files: files, Map: file, Settings: mode})
				p := s.Join("Ranger")
				s.Run(3 * time.Second)
				if s.Sweep(p.Entity, p.State.Origin, p.State.Origin).StartSolid || p.Has(item.Blaster) != 1 {
					t.Errorf("%s, %s: the player is stuck or dead at %v", file, mode, p.State.Origin)
				}
			}
		}
	}
}
