package ruleset_test

import (
	"testing"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
)

func TestAMatchGoesFromWarmUpToItsEnd(t *testing.T) {
	s := newField(t, "competition 2; matchstarttime 12; matchtime 0.1; capturelimit 1", "item_quad origin=-500,500,24")
	a, b := enlist(s, "red", -500, 500), enlist(s, "blue", -1500, 0)
	strike(s, a, b, 50)
	a.Do("ready")
	Equal(t, "phase", shown(t, s).Phase, teams.WarmUp)
	Equal(t, "unhurt, and nothing taken", b.Health == 100 && b.Has(item.RedFlag) == 0 && a.Player.Record.Pickups == 0, true)
	b.Do("ready")
	Equal(t, "phase", shown(t, s).Phase, teams.Countdown)
	b.Do("notready")
	Equal(t, "phase", shown(t, s).Phase, teams.WarmUp)
	b.Do("ready")
	s.Step()
	Equal(t, "a latecomer's team", enlist(s, "red", -500, 0).Player.Team, "")
	Near(t, "countdown", s.Until("the match", func() bool { return !s.Truce }), 12*time.Second, entity.Frame)
	Equal(t, "the last ten seconds are called", s.Heard("world/10_0.wav"), true)
	Near(t, "all start at their bases", b.State.Origin[0], 1800, 1)
	capture(s, a)
	Near(t, "a match outlasts the capture limit", s.Until("the end", func() bool { return s.Exit.Intermission }), 6*time.Second, 2*entity.Frame)
	Equal(t, "verdict", s.Told("The red team wins, 1 to 0."), true)
}

func TestAWarmUpLapsesUnlessItMayNot(t *testing.T) {
	for competition, want := range map[string]teams.Phase{"2": teams.Public, "3": teams.WarmUp} {
		s := newField(t, "matchsetuptime 0.05; competition "+competition)
		s.Run(4 * time.Second)
		Equal(t, "phase at competition "+competition, shown(t, s).Phase, want)
	}
}

func TestReadyIsTheVoteForAMatch(t *testing.T) {
	for competition, want := range map[string]teams.Phase{"0": teams.Public, "1": teams.Countdown} {
		s := newField(t, "competition "+competition)
		enlist(s, "red", -500, 0).Do("ready")
		Equal(t, "with one team", shown(t, s).Phase, teams.Public)
		b := enlist(s, "blue", -500, 100)
		s.Join("Watcher")
		Equal(t, "with one of two ready", shown(t, s).Phase, teams.Public)
		b.Do("ready")
		Equal(t, "with both ready, at competition "+competition, shown(t, s).Phase, want)
	}
}

func TestACountdownWaitsForAPlayerWhoIsLoading(t *testing.T) {
	s := newField(t, "competition 3")
	s.HasClients = true
	a, slow := enlist(s, "red", -500, 0), s.Rig.Join("Slow", protocol.Classic)
	slow.Do("team blue")
	s.Run(time.Second)
	slow.Silent = true
	s.Rig.Exec("gamemap test")
	a.Do("ready")
	Equal(t, "while it loads", shown(t, s).Phase, teams.WarmUp)
	slow.Silent = false
	s.Run(time.Second)
	slow.Do("ready")
	s.Run(time.Second)
	Equal(t, "once it is ready", shown(t, s).Phase, teams.Countdown)
}

func TestAMatchStartsAfreshAndIsFollowedByTheSameMap(t *testing.T) {
	s := newField(t, "competition 1; matchstarttime 1; matchtime 0.25; sv_maplist other", "item_quad origin=-500,500,24")
	a, b := enlist(s, "red", -500, 0), enlist(s, "blue", -500, 100)
	s.Run(2 * time.Second)
	capture(s, a)
	visit(s, a, -500, 500)
	visit(s, a, 1500, 0)
	strike(s, a, b, 100)
	a.Do("ready")
	b.Do("ready")
	s.Step()
	strike(s, b, a, 50)
	Equal(t, "health in the countdown", a.Health, 100)
	s.Until("the match", func() bool { return !s.Truce })
	s.Rig.Exec("timelimit 0.01; fraglimit 1")
	Equal(t, "the match's state", shown(t, s), teams.State{
		Rules: teams.CTF, Phase: teams.Match, SecondsLeft: 15, Sides: [2]teams.Side{{Flag: teams.Home}, {Flag: teams.Home}},
	})
	Equal(t, "records", [2]player.Record{a.Player.Record, b.Player.Record}, [2]player.Record{})
	Equal(t, "the quad is back", a.Has(item.Quad) == 0 && !s.Find("item_quad").Hidden, true)
	strike(s, a, b, 100)
	Near(t, "the match outlasts the limits", s.Until("the end", func() bool { return s.Exit.Intermission }), 15*time.Second, entity.Frame)
	Equal(t, "the next map", s.Exit.Target, "test")
}

func TestAnUnlockedMatchTakesNewcomersButNoChanges(t *testing.T) {
	s := newField(t, "competition 2; matchstarttime 0; matchlock 0")
	a, b := enlist(s, "red", -500, 0), enlist(s, "blue", -500, 100)
	a.Do("ready")
	b.Do("ready")
	s.Until("the match", func() bool { return !s.Truce })
	Equal(t, "a latecomer's team", enlist(s, "red", -500, 200).Player.Team, "red")
	a.Do("team blue")
	Equal(t, "a player's team", a.Player.Team, "red")
}

func TestTheOperatorCanCallOffAWarmUp(t *testing.T) {
	s := newField(t, "competition 3")
	s.Rig.Exec("competition 0")
	Equal(t, "phase", shown(t, s).Phase, teams.Public)
}

func TestTheTimeLimitBeginsWhenAWarmUpLapses(t *testing.T) {
	s := newField(t, "competition 2; matchsetuptime 0.25; timelimit 0.25; sv_tick 10")
	p := enlist(s, "red", -500, 0)
	p.SetInfo(hudinfo.WantsHUD, "1")
	s.Until("public play", func() bool { return !s.Truce })
	Equal(t, "seconds left", shown(t, s).SecondsLeft, 15)
	Equal(t, "the HUD's clock", p.Sees().Stats[hudinfo.StatClock], 15)
	Near(t, "public play", s.Until("the end", func() bool { return s.Exit.Intermission }), 15*time.Second, entity.Frame)
	Equal(t, "verdict", s.Told("It is a draw, 0 to 0."), true)
}
