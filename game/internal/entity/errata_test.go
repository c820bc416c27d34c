package entity_test

import (
	"testing"
	"time"

	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/monster"
)

func TestErrataApplyToTheirOwnMapOnly(t *testing.T) {
	appearsFor := func(name string) func(*Stage) bool {
		return func(s *Stage) bool {
			e := s.At(9)
			s.Fire(name)
			s.Run(time.Second)
			return !e.Hidden
		}
	}
	for _, c := range []struct {
		level, entities string
		corrected       func(*Stage) bool
	}{
		{"city2", "monster_floater targetname=t54 spawnflags=2 origin=0,0,90", appearsFor("t295")},
		{"city3", "monster_chick targetname=t125 spawnflags=3 origin=0,0,1", appearsFor("t257")},
		{"biggun", "monster_boss2 origin=0,0,90", func(s *Stage) bool { return s.At(9).Behaviour.(*monster.Monster).Flags == 1 }},
		{"biggun", "target_earthquake targetname=q duration=15", func(s *Stage) bool {
			s.Fire("q")
			s.Run(14 * time.Second)
			return s.Find("q").ThinkAt != 0
		}},
		{"fact1", "target_changelevel targetname=x map=fact3", func(s *Stage) bool {
			s.Fire("x")
			return s.Exit.Target == "fact3$secret1"
		}},
		{"command", "trigger_once model=*27 spawnflags=1024", func(s *Stage) bool { return s.Count("trigger_once") == 1 }},
	} {
		setup := Setup{Entities: c.entities}
		for range 27 {
			setup.Models = append(setup.Models, Box(500, 500, 0, 510, 510, 10))
		}
		for _, name := range []string{c.level, "other"} {
			s := New(t, Setup{Files: Maps(map[string]Setup{name: setup}), Map: name, Settings: "skill 2; coop 1"})
			Equal(t, name+": "+c.entities, c.corrected(s), name == c.level)
		}
	}
}
