package monster_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/world/exact"
)

// brawl is one of every monster in a ring, with a step and a pillar to get round.
func brawl() Setup {
	setup := Setup{Brushes: Brushes(Box(-200, -200, 0, 200, 200, 12), Box(250, -40, 0, 330, 40, 300))}
	for i, row := range roster {
		sin, cos := exact.Sincos(exact.Radians(float32(i*360) / float32(len(roster))))
		setup.Entities += fmt.Sprintf("%s targetname=all origin=%.0f,%.0f,40\n", row.class, 800*cos, 800*sin)
	}
	setup.Entities += "misc_insane origin=400,400,24\ninfo_player_start origin=0,0,40"
	return setup
}

// melee sets the brawl on a player, and returns where it saves.
func melee(t *testing.T, seed uint64, settings string) (s *Stage, home string) {
	setup := brawl()
	setup.Seed, setup.Settings, setup.Home = seed, settings, t.TempDir()
	s = New(t, setup)
	p := s.Join("Ranger")
	p.Do("god")
	p.Command.LightLevel = 128
	s.Fire("all")
	return s, setup.Home
}

func TestALoadedFightGoesOnAsIfItHadNeverStopped(t *testing.T) {
	for seed := range uint64(8) {
		first, home := melee(t, seed, fmt.Sprintf("sv_tick %d; skill %d", 10<<(seed%3), seed%4))
		first.Run(time.Second + time.Duration(rand.New(rand.NewPCG(seed, 0)).IntN(int(15*time.Second/first.Tick)))*first.Tick)
		if fighting := slices.DeleteFunc(living(first), func(e *entity.Entity) bool { return !awake(e) }); len(fighting) < 5 {
			t.Fatalf("seed %d: only %d are fighting", seed, len(fighting))
		}
		first.Rig.Exec("save here")
		atSave := first.Hash()
		first.Run(5 * time.Second)

		second := New(t, Setup{Files: Maps(map[string]Setup{"test": brawl()}), Map: "test", Home: home, Seed: seed + 99})
		second.Rig.Exec("load here")
		second.Join("Ranger").Command.LightLevel = 128
		if second.Hash() != atSave {
			t.Fatalf("seed %d: the loaded game differs at once", seed)
		}
		second.Run(5 * time.Second)
		if first.Hash() == atSave || second.Hash() != first.Hash() {
			t.Errorf("seed %d: saved at %s, the game went on to %s and the loaded one to %s", seed, atSave, first.Hash(), second.Hash())
		}
	}
}

func TestASaveCannotNameWhatTheTablesLack(t *testing.T) {
	s := hall(t, "monster_gunner origin=0,0,24")
	good := *mind(s.Find("monster_gunner"))
	species, move := good, good
	species.Species, move.Move = "monster_shambler", "gloat"
	if !good.Valid() || species.Valid() || move.Valid() {
		t.Errorf("valid: as it was %v, of another species %v, with a tank's move %v", good.Valid(), species.Valid(), move.Valid())
	}
}
