package game_test

import (
	"testing"
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

func rotation(t *testing.T, settings string) *Stage {
	return New(t, Setup{Map: "a", Settings: "deathmatch 1; sv_tick 10;" + settings, Files: Maps(map[string]Setup{
		"a": {Entities: "worldspawn nextmap=c \n target_changelevel targetname=exit map=b"},
		"b": {Entities: "target_changelevel map=a"},
		"c": {},
	})})
}

func TestTheFragLimitEndsALevel(t *testing.T) {
	s := rotation(t, "fraglimit 1")
	winner, loser := s.JoinAt(0, 0), s.JoinAt(200, 0)
	damage.Deal(s.World, loser.Entity, damage.Blow{Amount: 100, Cause: damage.Rocket, Inflictor: winner.Entity})
	s.Step()
	Equal(t, "announced", s.Told("A has reached the frag limit"), true)
	for _, p := range []*Puppet{winner, loser} {
		Equal(t, "frozen at the scores", p.Sees().Motion.Type == sim.MoveFrozen && p.Sees().Stats[protocol.StatLayouts] == protocol.ShowLayout, true)
	}
	Equal(t, "with no key pressed", s.Until("the level changes", func() bool { return s.Map.Name == "c" }), 30*time.Second)
	Equal(t, "a fresh start", winner.Player.Record.Frags == 0 && loser.Health == 100 && !loser.Is(entity.Dead), true)
}

func TestWhereAMatchGoesOn(t *testing.T) {
	for settings, want := range map[string]string{
		"": "ccc", "dmflags 32": "aaa", `sv_maplist "b, c a"`: "bca", "sv_maplist b": "bbb", "gamemap b": "acc",
		"sv_maplist a.bsp maps/b maps/c.bsp": "bca", "sv_maplist a absent b": "bab", "sv_maplist a b a c": "bac", "sv_maplist absent": "aaa",
	} {
		s, got := rotation(t, "timelimit 0.1"), ""
		s.Rig.Exec(settings)
		for range 3 {
			level := s.World
			Equal(t, "six seconds of play and five of scores", s.Until("the level changes", func() bool { return s.World != level }), 11*time.Second)
			got += s.Map.Name
		}
		Equal(t, settings, got, want)
	}
}

func TestExitsAreShutUnlessAllowed(t *testing.T) {
	for flags, want := range map[string]string{"0": "", "4096": "b"} {
		s := rotation(t, "dmflags "+flags)
		s.Join("A")
		s.Fire("exit")
		Equal(t, "the exit with dmflags "+flags, s.Exit.Target, want)
	}
}
