package ruleset_test

import (
	"testing"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/game/internal/ruleset"
)

func TestTheModeChoosesTheRuleset(t *testing.T) {
	Equal(t, "deathmatch", New(t, Setup{Settings: "deathmatch 1"}).Deathmatch(), true)
	Equal(t, "co-op", New(t, Setup{Settings: "coop 1"}).Coop(), true)
	Equal[entity.Ruleset](t, "single play", New(t, Setup{}).Ruleset, ruleset.Single{})
}

// sides is a deathmatch of A against the rest, in which every blow kills and a frag by A wins.
type sides struct{ ruleset.Deathmatch }

func (sides) Damage(*entity.World, *entity.Entity, damage.Blow) int { return 100 }

func (sides) Team(_ *entity.World, p *player.Player) (player.Team, bool) {
	if p.Profile.Name == "A" {
		return "red", true
	}
	return "blue", true
}

func (sides) Over(w *entity.World) string {
	if player.Of(w.At(1)).Record.Frags > 0 {
		return "Red wins.\n"
	}
	return ""
}

func TestARulesetChangesOnlyWhatDiffers(t *testing.T) {
	s := New(t, Setup{Settings: "deathmatch 1"})
	a, b, c := s.JoinAt(0, 0), s.JoinAt(200, 0), s.JoinAt(400, 0)
	s.Ruleset = sides{}
	damage.Deal(s.World, c.Entity, damage.Blow{Amount: 1, Cause: damage.Rocket, Inflictor: b.Entity})
	s.Step()
	Equal(t, "frags for a teammate", b.Player.Record.Frags, -1)
	Equal(t, "over too soon", s.Exit.Intermission, false)
	damage.Deal(s.World, b.Entity, damage.Blow{Amount: 1, Cause: damage.Rocket, Inflictor: a.Entity})
	s.Step()
	Equal(t, "over", s.Told("Red wins") && s.Exit.Intermission, true)
}

func TestALaterLevelIsPopulatedForTheCampaignsSkill(t *testing.T) {
	s := New(t, Setup{Map: "a", Settings: "skill 2", Files: Maps(map[string]Setup{
		"a": {}, "b": {Entities: "item_quad origin=0,0,30 spawnflags=256"},
	})})
	s.Rig.Exec("skill 0; gamemap b")
	Equal(t, "items that the easy skill lacks", s.Count("item_quad"), 1)
}
