package ruleset_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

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

func TestTheGametypeChangesWithTheLevel(t *testing.T) {
	s := newField(t, "")
	s.Rig.Exec("sv_gametype team")
	Equal(t, "rules on this level", shown(t, s).Rules, teams.CTF)
	s.Rig.Exec("gamemap test")
	Equal(t, "rules on the next", shown(t, s).Rules, teams.TeamPlay)
}

func TestTheMenuMovesWithForwardAndBack(t *testing.T) {
	s := newField(t, "")
	p := s.Join("A")
	push := func(speed int16) {
		p.Command.Forward = speed
		s.Run(entity.Frame)
		p.Command.Forward = 0
		s.Step()
	}
	push(-200)
	push(-200)
	push(200)
	p.Tap()
	Equal(t, "two down and one up from red", p.Player.Team, "blue")
	p.Do("observer")
	for _, command := range []string{"invprev", "invprev", "invprev", "invuse"} {
		p.Do(command)
	}
	Equal(t, "three up from red, round the end", p.Player.Team, "blue")
}

func TestTeamAutoJoinsTheSmallerTeamOrElseTheLosers(t *testing.T) {
	s := newField(t, "")
	a := enlist(s, "red", -500, 0)
	Equal(t, "the smaller", enlist(s, "auto", 500, 0).Player.Team, "blue")
	capture(s, a)
	Equal(t, "the losers", enlist(s, "auto", 500, 100).Player.Team, "blue")
	Equal(t, "the smaller, though it leads", enlist(s, "auto", 500, 200).Player.Team, "red")
}

func TestPeopleAreNotMovedAndTheWarningCanBeTurnedOff(t *testing.T) {
	s := newField(t, "warn_unbalanced 0")
	for i, team := range strings.Fields("red red red red blue blue") {
		enlist(s, team, 500, float32(100*i))
	}
	s.Run(5 * time.Second)
	Equal(t, "sizes", ruleset.Sizes(s.World), [2]int{4, 2})
	Equal(t, "warning", s.Config(protocol.GeneralConfig(508)), "")
}

func TestTeammatesStepAsideAtTheirStart(t *testing.T) {
	s := newField(t, "")
	a, b := s.Join("A"), s.Join("B")
	a.Do("team red")
	b.Do("team red")
	Equal(t, "the first one's health", a.Health, 100)
	Near(t, "apart", a.State.Origin.Sub(b.State.Origin).Len(), 40, 1)
}

func TestASpectatorsPasswordOpensNoTeam(t *testing.T) {
	for _, dmflags := range []string{"0", "131072"} {
		s := newField(t, "sv_gametype deathmatch; password secret; dmflags "+dmflags)
		p, err := s.Connect(`\name\Guest\spectator\1`)
		if err != nil {
			t.Fatal(err)
		}
		s.Rig.Exec("sv_gametype ctf; gamemap test")
		p.Do("team red")
		Equal(t, "its team without the password, with dmflags "+dmflags, p.Player.Team, "")
		p.SetInfo("password", "secret")
		p.Do("team red")
		Equal(t, "its team with the password", p.Player.Team, "red")
	}
}

func TestTheStatusBarIsThatOfIdsCTF(t *testing.T) {
	s := newField(t, "")
	a, b := enlist(s, "red", -500, 0), enlist(s, "blue", -300, 0)
	capture(s, a)
	visit(s, a, 1500, 0)
	visit(s, a, -500, 0)
	a.Look(0, 0)
	s.Run(5 * time.Second)
	s.Until("blinking icons are lit", func() bool { return player.Blinking(s.World) })
	stats := &a.Sees().Stats
	for stat, picture := range map[int]string{17: "i_ctf1", 19: "i_ctf2t", 21: "i_ctf2", 22: "i_ctfj", 23: "", 24: "ctfsb1", 25: "ctfsb2", 29: "sbfctf2"} {
		Equal(t, fmt.Sprint("stat ", stat), stats[stat], int16(s.Image(picture)))
	}
	Equal(t, "captures", [2]int16{stats[18], stats[20]}, [2]int16{1, 0})
	Equal(t, "the name in sight", s.Config(protocol.ConfigIndex(stats[27])), b.Player.Profile.Name)
	Equal(t, "the lines", [2]int16{stats[28], stats[30]}, [2]int16{int16(protocol.GeneralConfig(507)), int16(protocol.GeneralConfig(508))})
	a.Do("id")
	s.Run(time.Second)
	Equal(t, "a name after id", a.Sees().Stats[27], 0)
}

func TestStandingsAreReportedAsJSON(t *testing.T) {
	s := newField(t, "sv_gametype team")
	a, b := enlist(s, "red", -500, 0), enlist(s, "blue", -500, 100)
	strike(s, a, b, 100)
	b.Leave()
	report, err := json.Marshal(ruleset.Standings(s.World))
	Equal(t, "error", err, nil)
	Equal(t, "report", string(report), `[{"name":"red","score":1,"captures":0,"players":["A"]},{"name":"blue","score":0,"captures":0,"players":[]}]`)
}

func TestAnyTeamChatIsOneShortLineForTheTeam(t *testing.T) {
	random, s := rand.New(rand.NewPCG(3, 4)), newField(t, "flood_msgs 0")
	a := enlist(s, "red", -500, 0)
	enlist(s, "blue", -500, 100).SetInfo("name", "%n%s\n")
	pieces := strings.Split("%,%%,%n,%l,%a,%d,%é,é,\n,\xff,\", ,"+strings.Repeat("x", 140), ",")
	for range 500 {
		words := "x"
		for range random.IntN(20) {
			words += pieces[random.IntN(len(pieces))]
		}
		s.Said = nil
		s.Game.Command(a.ID(), []string{"say_team", words})
		if len(s.Said) != 1 || s.Said[0].To != a.ID() {
			t.Fatalf("%q: %+v", words, s.Said)
		}
		line := strings.TrimPrefix(s.Said[0].Text, "(A): ")
		if strings.Index(line, "\n") != len(line)-1 || len(line) > player.LongestChat+1 || utf8.ValidString(words) && !utf8.ValidString(line) {
			t.Fatalf("%q became %q", words, line)
		}
	}
}
