package ruleset_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// The flags stand at x = ±1500. Walls at x = ±1000 hide each base from the middle, and one at x = 0 splits that.
const field = `
	item_flag_team1 origin=-1500,0,24
	item_flag_team2 origin=1500,0,24
	info_player_team1 origin=-1800,1000,24
	info_player_team2 origin=1800,1000,24
	info_player_deathmatch origin=-500,1900,24
	info_player_deathmatch origin=500,1900,24
`

func newField(t *testing.T, settings string, entities ...string) *Stage {
	t.Helper()
	return New(t, Setup{
		Entities: field + strings.Join(entities, "\n"), Settings: "deathmatch 1; maxclients 64; dmflags 524304; " + settings,
		Brushes: Brushes(Box(-1008, -2048, 0, -992, 2048, 1024), Box(992, -2048, 0, 1008, 2048, 1024), Box(-8, -2048, 0, 8, 2048, 1024)),
	})
}

// enlist adds a player to a team, and stands it somewhere.
func enlist(s *Stage, team string, x, y float32) *Puppet {
	p := s.JoinAt(x, y)
	p.Do("team " + team)
	p.Place(x, y, 24.125)
	return p
}

func visit(s *Stage, p *Puppet, x, y float32) {
	p.Place(x, y, 24.125)
	s.Step()
}

func strike(s *Stage, attacker, victim *Puppet, amount int) {
	damage.Deal(s.World, victim.Entity, damage.Blow{Amount: amount, Cause: damage.Railgun, Inflictor: attacker.Entity})
}

func score(p *Puppet) int { return p.Player.Record.Frags }

// shown is the state as a client would read it.
func shown(t *testing.T, s *Stage) teams.State {
	t.Helper()
	s.Step()
	state, ok := teams.Read(s.Config)
	if !ok {
		t.Fatalf("no state in %q", s.Config(teams.MatchConfig))
	}
	return state
}

func TestTheGametypeChoosesTheRuleset(t *testing.T) {
	for settings, want := range map[string]entity.Ruleset{
		"": ruleset.CTF{}, "sv_gametype Team": ruleset.TeamPlay{}, "sv_gametype deathmatch": ruleset.Deathmatch{},
		"sv_gametype tag": ruleset.Deathmatch{}, "deathmatch 0; coop 1; sv_gametype ctf": ruleset.Coop{},
	} {
		s := newField(t, settings)
		Equal(t, settings, s.Ruleset, want)
		Equal(t, settings+": has a flag", s.Count("item_flag_team1") == 1, want == ruleset.CTF{})
		Equal(t, settings+": warned", s.Warned("sv_gametype", "tag"), settings == "sv_gametype tag")
	}
}

func TestANewcomerWatchesUntilItJoins(t *testing.T) {
	s := newField(t, "")
	enlist(s, "red", -500, 0)
	p := s.Join("New")
	p.SetInfo("skin", "female/ctf_b")
	s.Step()
	Equal(t, "watching, with the menu", p.Player.Watching && s.Told("Join blue"), true)
	Equal(t, "a watcher's skin", s.Config(protocol.PlayerConfig(1)), `New\female/grunt`)
	p.Tap()
	Equal(t, "fire joins the smaller team", p.Player.Team, "blue")
	Equal(t, "a player's skin", s.Config(protocol.PlayerConfig(1)), `New\female/ctf_b`)
	Near(t, "the first start is the team's", p.State.Origin[0], 1800, 1)
	Equal(t, "grapple", p.Has(item.Grapple), 1)

	damage.Kill(s.World, p.Entity, damage.Blow{Cause: damage.Lava})
	s.Run(1100 * time.Millisecond)
	p.Tap()
	Near(t, "later starts are anybody's", p.State.Origin[1], 1900, 1)
	p.Do("team red")
	Equal(t, "a change clears the score", score(p), 0)
	Near(t, "and starts at the new base", p.State.Origin[0], -1800, 1)
	p.Do("observer")
	p.Do("invnext")
	p.Do("invuse")
	Equal(t, "the row after blue follows a player", p.Player.Chasing, s.At(1).Handle())
	p.Do("observer free")
	Equal(t, "it flies, with no menu", p.Player.Chasing.Slot == 0 && p.Player.Page.Showing == player.NoSheet, true)
	p.Do("observer follow")
	Equal(t, "it follows again", p.Player.Chasing, s.At(1).Handle())
}

func TestAutomaticAndForcedTeams(t *testing.T) {
	s := newField(t, "dmflags 131072")
	Equal(t, "teams", fmt.Sprint(s.Join("A").Player.Team, "/", s.Join("B").Player.Team), "red/blue")
	s = newField(t, "ctf_forcejoin blue")
	Equal(t, "refused", enlist(s, "red", 0, 500).Player.Team, "")
	Equal(t, "allowed", enlist(s, "blue", 0, 600).Player.Team, "blue")
}

func TestTeamsOutlastALevelAndPointsDoNot(t *testing.T) {
	s := newField(t, "")
	p := enlist(s, "blue", 500, 0)
	p.Player.Score(5)
	s.Rig.Exec("gamemap test")
	s.Step()
	Equal(t, "team", player.Of(s.At(1)).Team, "blue")
	Equal(t, "points", player.Of(s.At(1)).Record.Frags, 0)
}

func TestUnevenTeamsAreWarnedOfAndBotsEvenThem(t *testing.T) {
	s := newField(t, "")
	for i, team := range strings.Fields("red red red red blue blue") {
		enlist(s, team, 500, float32(100*i))
	}
	s.Run(time.Second)
	Equal(t, "warning", s.Config(protocol.GeneralConfig(508)), "The red team has too many players")

	s = newField(t, "bots 4")
	enlist(s, "red", 500, 0)
	enlist(s, "red", 500, 100)
	s.Run(time.Second)
	Equal(t, "sizes", ruleset.Sizes(s.World), [2]int{3, 3})
}

func TestTeamDeathmatchCountsFragsForTeams(t *testing.T) {
	s := newField(t, "sv_gametype team; fraglimit 2")
	a, b, c, d := enlist(s, "red", -500, 0), enlist(s, "red", -500, 100), enlist(s, "blue", -500, 200), enlist(s, "blue", -500, 300)
	Equal(t, "grapple", a.Has(item.Grapple), 0)
	strike(s, a, c, 100)
	strike(s, d, d, 100)
	Equal(t, "scores", shown(t, s).Sides, [2]teams.Side{{Score: 1, Flag: teams.NoFlag}, {Score: -1, Flag: teams.NoFlag}})
	strike(s, a, b, 30)
	Equal(t, "friendly fire", b.Health, 70)
	Equal(t, "over too soon", s.Exit.Intermission, false)
	strike(s, b, enlist(s, "blue", -500, 400), 100)
	s.Step()
	Equal(t, "over", s.Told("The red team wins, 2 to -1.") && s.Exit.Intermission, true)
}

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

func TestTeamChatAndItsMacros(t *testing.T) {
	s := newField(t, "flood_msgs 0", "weapon_railgun origin=-600,900,24", "weapon_railgun origin=600,900,24", "item_pack origin=-500,100,24")
	a, _, enemy := enlist(s, "red", -500, 0), enlist(s, "red", -500, -100), enlist(s, "blue", -600, -100)
	enlist(s, "blue", 500, 0)
	gear := &a.Player.Gear
	gear.Counts[item.CombatArmor], gear.Counts[item.PowerShield], gear.Counts[item.Cells], gear.Counts[item.AutoDoc], gear.Shielded = 50, 1, 40, 1, true
	for macro, want := range map[string]string{
		"%h": "100 health", "%A": "Power Shield with 40 cells and 50 units of Combat Armor", "%w": "Blaster", "%t": "the AutoDoc",
		"%n": "B and C", "%l": "near the red Railgun", "100%%, %x%": "100%, x%",
	} {
		s.Said = nil
		a.Do("say_team " + macro)
		Equal(t, macro, fmt.Sprint(s.Said), fmt.Sprint([]Speech{{To: 1, Text: "(A): " + want + "\n"}, {To: 2, Text: "(A): " + want + "\n"}}))
	}
	enemy.Place(-1500, 0, 400)
	enemy.Do("say_team %l, %a, %t, %n")
	Equal(t, "another's", s.Told("above the Red Flag, no armor, no powerup, no one"), true)
}

func TestTheFullestScoreboardFitsAPacket(t *testing.T) {
	s := newField(t, "")
	var p *Puppet
	for i := range 64 {
		p = s.Join(fmt.Sprintf("%015d", i))
		p.Do("team " + []string{"red", "blue", "red", "blue", "none"}[i%5])
		p.Player.Score(1000)
	}
	layout := ruleset.TeamPlay{}.Layout(s.World, p.Entity, func(*entity.Entity) time.Duration { return time.Second })
	if len(layout) > 1024 || !strings.Contains(layout, " 63 1000 999") {
		t.Errorf("%d bytes, which should show the viewer: %s", len(layout), layout)
	}
}

// Whatever players do, each flag and tech is in exactly one place.
func TestNoFlagOrTechIsLostOrDoubled(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 2)), newField(t, "dmflags 1040; sv_tick 10; competition 1; matchstarttime 1; matchlock 0")
	var players []*Puppet
	for i := range 5 {
		players = append(players, enlist(s, teams.Team(i%2).String(), 500, float32(100*i)))
	}
	s.Run(3 * time.Second)
	commands := strings.Split("team red,team blue,observer,drop tech,kill,ready,ready,use grapple,invuse", ",")
	prizes := item.OfKinds(item.Flag | item.Tech)
	for range 3000 {
		i := random.IntN(len(players))
		switch p := players[i]; random.IntN(8) {
		case 0:
			p.Do(commands[random.IntN(len(commands))])
		case 1:
			strike(s, players[random.IntN(len(players))], p, 150)
		case 2:
			p.Leave()
			players[i] = enlist(s, "auto", 500, 0)
		case 3:
			p.Command.Buttons ^= sim.ButtonAttack
		default:
			for e := range s.OfClass(prizes[random.IntN(len(prizes))].Item().Class) {
				p.Place(e.State.Origin[0], e.State.Origin[1], e.State.Origin[2]+10)
			}
		}
		s.Step()
		for _, id := range prizes {
			count := s.Count(id.Item().Class)
			for _, p := range players {
				count += p.Has(id)
			}
			if count != 1 {
				t.Fatalf("at %v there are %d of the %s", s.Now, count, id)
			}
		}
	}
	Equal(t, "there were captures", s.Told("has captured"), true)
}
