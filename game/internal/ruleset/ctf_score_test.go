package ruleset_test

import (
	"testing"
	"time"

	. "github.com/q2vk/q2vk/game/internal/gametest"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/ruleset"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/sim"
)

func TestACaptureScoresForTheWholeTeam(t *testing.T) {
	s := newField(t, "capturelimit 2")
	a, mate, enemy := enlist(s, "red", -1500, 0), enlist(s, "red", -500, 0), enlist(s, "blue", 500, 0)
	Equal(t, "one's own flag stays", shown(t, s).Sides[teams.Red].Flag, teams.Home)
	visit(s, a, 1500, 0)
	Equal(t, "taken", shown(t, s).Sides[teams.Blue], teams.Side{Flag: teams.Taken, Carrier: 1})
	Equal(t, "worn", a.State.Effects == sim.EffectBlueFlag && a.State.Models[2] == s.Model("players/male/flag2.md2"), true)
	Equal(t, "its icon", enemy.Sees().Stats[19], int16(s.Image("i_ctf2t")))
	a.Do("drop blue flag")
	Equal(t, "kept, for no points", a.Has(item.BlueFlag) == 1 && score(a) == 0, true)
	visit(s, a, -1500, 0)
	Equal(t, "points", [3]int{score(a), score(mate), score(enemy)}, [3]int{15, 10, 0})
	Equal(t, "state", shown(t, s).Sides, [2]teams.Side{{Score: 1, Flag: teams.Home}, {Flag: teams.Home}})
	Equal(t, "shown, heard and handed in", enemy.Sees().Stats[18] == 1 && s.Heard("ctf/flagcap.wav") && a.State.Models[2] == 0, true)
	capture(s, a)
	Equal(t, "the capture limit", s.Exit.Intermission, true)
	red := ruleset.Standings(s.World)[teams.Red]
	Equal(t, "standing", [2]int{red.Score, red.Captures}, [2]int{50, 2})
}

func TestACaptureNeedsOnesOwnFlagAndRewardsAssists(t *testing.T) {
	for delay, want := range map[time.Duration]int{8 * time.Second: 1 + 2, 10 * time.Second: 0} {
		s := newField(t, "")
		a, mate, thief := enlist(s, "red", 1500, 0), enlist(s, "red", -500, 500), enlist(s, "blue", -1500, 0)
		s.Step()
		visit(s, thief, -500, 0)
		visit(s, a, -1500, 0)
		Equal(t, "captured without its own flag", score(a), 0)
		visit(s, a, -1500, 500)
		strike(s, mate, thief, 100)
		Equal(t, "killing the carrier", score(mate), 1+2)
		Equal(t, "state", shown(t, s).Sides[teams.Red].Flag, teams.Dropped)
		flag := s.Find("item_flag_team1").State.Origin
		visit(s, mate, flag[0], flag[1])
		Equal(t, "returning the flag", score(mate), 3+1)
		Equal(t, "state", shown(t, s).Sides[teams.Red].Flag, teams.Home)
		s.Run(delay)
		visit(s, a, -1500, 0)
		Equal(t, "assists after "+delay.String(), score(mate), 4+10+want)
	}
}

func TestBonusesForAKill(t *testing.T) {
	type place = [2]float32
	const none = 9999
	for name, c := range map[string]struct {
		killer, victim, carrier place
		hurtAgo                 time.Duration // the victim hurt the carrier
		bonus                   int
	}{
		"far from all":                {place{-500, 0}, place{-500, 100}, place{none}, 0, 0},
		"the victim sees the base":    {place{-500, 0}, place{-1900, 900}, place{none}, 0, 1},
		"the killer sees the base":    {place{-1900, 900}, place{-500, 0}, place{none}, 0, 1},
		"at the enemy's base":         {place{1900, 900}, place{1900, 800}, place{none}, 0, 0},
		"the carrier is elsewhere":    {place{-500, 0}, place{-500, 100}, place{500, 0}, 0, 0},
		"390 from a hidden carrier":   {place{-195, 0}, place{-500, 100}, place{195, 0}, 0, 1},
		"410 from a hidden carrier":   {place{-205, 0}, place{-500, 100}, place{205, 0}, 0, 0},
		"the victim sees the carrier": {place{-500, 0}, place{500, -1500}, place{500, 0}, 0, 1},
		"the killer sees the carrier": {place{500, -1500}, place{-500, 0}, place{500, 0}, 0, 1},
		"it has just hurt him":        {place{-1900, 900}, place{-500, 100}, place{500, 0}, 7 * time.Second, 2},
		"it hurt him long ago":        {place{-500, 0}, place{-500, 100}, place{500, 0}, 8 * time.Second, 0},
	} {
		s := newField(t, "sv_tick 10")
		killer, victim := enlist(s, "red", c.killer[0], c.killer[1]), enlist(s, "blue", c.victim[0], c.victim[1])
		if c.carrier[0] != none {
			carrier := enlist(s, "red", 1500, 0)
			s.Step()
			visit(s, carrier, c.carrier[0], c.carrier[1])
			if c.hurtAgo > 0 {
				strike(s, victim, carrier, 1)
				s.Run(c.hurtAgo)
			}
		}
		strike(s, killer, victim, 100)
		Equal(t, name, score(killer), 1+c.bonus)
	}
}

func TestPointsBreakATieAtTheFragLimit(t *testing.T) {
	s := newField(t, "fraglimit 1")
	strike(s, enlist(s, "blue", -500, 0), enlist(s, "red", -500, 100), 100)
	s.Step()
	Equal(t, "verdict", s.Told("The blue team wins on points, 1 to 0."), true)
}

func TestEachAssistGoesToItsOwnPlayer(t *testing.T) {
	s := newField(t, "")
	a, killer, returner := enlist(s, "red", 1500, 0), enlist(s, "red", -1900, 900), enlist(s, "red", -500, 500)
	thief := enlist(s, "blue", -1500, 0)
	s.Step()
	visit(s, thief, -1500, 300)
	strike(s, killer, thief, 100)
	Equal(t, "killing the carrier at the base earns one bonus", score(killer), 1+2)
	flag := s.Find("item_flag_team1").State.Origin
	visit(s, returner, flag[0], flag[1])
	s.Run(9500 * time.Millisecond)
	visit(s, a, -1500, 0)
	Equal(t, "points", [3]int{score(a), score(killer), score(returner)}, [3]int{15, 3 + 10 + 2, 1 + 10 + 1})
}

func TestDefendingABaseThatIsHidden(t *testing.T) {
	const far = -2000
	walls := []servertest.Brush{Box(-2048, -208, 0, -1008, -192, 1024)}
	// This one hides all of the flag but its top corners from an eye 1,000 units away.
	low := []servertest.Brush{Box(-2048, -60, 0, -1008, -44, 28)}
	for name, c := range map[string]struct {
		walls          []servertest.Brush
		killer, victim float32
		bonus          int
	}{
		"the killer is 390 away": {walls, -390, far, 1},
		"the victim is 390 away": {walls, far, -390, 1},
		"both are 410 away":      {walls, -410, -410, 0},
		"a corner is in sight":   {low, -1000, far, 1},
	} {
		s := New(t, Setup{Entities: field, Settings: "deathmatch 1", Brushes: c.walls})
		killer, victim := enlist(s, "red", -1500, c.killer), enlist(s, "blue", -1540, c.victim)
		strike(s, killer, victim, 100)
		Equal(t, name, score(killer), 1+c.bonus)
	}
}

func TestACarriersAttackerIsWorthNoBonus(t *testing.T) {
	for name, killer := range map[string]func(s *Stage, carrier, mate *Puppet) *Puppet{
		"to the carrier": func(_ *Stage, carrier, _ *Puppet) *Puppet { return carrier },
		"after the capture": func(s *Stage, carrier, mate *Puppet) *Puppet {
			visit(s, carrier, -1500, 0)
			return mate
		},
	} {
		s := newField(t, "")
		carrier, mate, enemy := enlist(s, "red", 1500, 0), enlist(s, "red", -500, 0), enlist(s, "blue", -500, 100)
		s.Step()
		strike(s, enemy, carrier, 1)
		p := killer(s, carrier, mate)
		before := score(p)
		strike(s, p, enemy, 100)
		Equal(t, name, score(p)-before, 1)
	}
}

// Its rocket may still be in the air.
func TestAWatcherEarnsNoBonus(t *testing.T) {
	s := newField(t, "")
	p, victim := enlist(s, "blue", 500, 0), enlist(s, "red", -1900, 900)
	p.Do("observer")
	strike(s, p, victim, 100)
	Equal(t, "dead", victim.Health, 0)
	Equal(t, "rewarded for defending the red base", s.Told("defending"), false)
}
