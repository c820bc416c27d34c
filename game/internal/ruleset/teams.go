package ruleset

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

// TeamPlay is a deathmatch of red against blue, which the team with more frags wins.
type TeamPlay struct{ Deathmatch }

// match is the state of a level that teams play.
type match struct {
	Rules   string // as sv_gametype names them
	Phase   teams.Phase
	Until   time.Duration // the end of the phase; zero for none
	Sides   [2]side
	Members []member // by entity
	Techs   [len(techs)]entity.Handle
	Shown   teams.State // what clients were last told
}

func (*match) Kind() string { return "match" }

// side is the state of one team.
type side struct {
	Score      int           // captures, or frags where there are no flags
	CheerUntil time.Duration // its icon blinks after a capture
	Flag       flag
}

// member is the state of one player.
type member struct {
	Ready   bool
	Fielded bool // it has had its first life on its team

	Cursor  int // in the menu
	Pushing int // which way it last pushed the cursor with its movement keys
	NoNames bool
	Sighted entity.Handle // whose name it is shown

	// Until when it earns an assist for each deed, and is itself worth a bonus.
	Returned, KilledCarrier, HurtCarrier time.Duration

	Pulse, Refusal entity.Throttle // of the techs
}

func matchOf(w *entity.World) *match { return w.Match.(*match) }

func memberOf(w *entity.World, e *entity.Entity) *member { return &matchOf(w).Members[e.ID()] }

// teamOf returns the team of an entity, which may be nil, if it is a player on one.
func teamOf(e *entity.Entity) (teams.Team, bool) {
	if p := player.Of(e); p != nil {
		return teams.Named(string(p.Team))
	}
	return teams.Red, false
}

func isOn(e *entity.Entity, team teams.Team) bool {
	own, ok := teamOf(e)
	return ok && own == team
}

func nameOf(e *entity.Entity) string { return player.Of(e).Profile.Name }

func (t TeamPlay) Properties() entity.Properties {
	p := t.Deathmatch.Properties()
	p.ChosenTeams, p.AllowsSpectators = true, false // whoever is on no team watches
	p.AllowedOptions &^= entity.Teams
	return p
}

func (TeamPlay) Begin(w *entity.World, _ func() *nav.Graph) { beginMatch(w, teams.TeamPlay) }

func beginMatch(w *entity.World, rules string) *match {
	m := &match{Rules: rules, Phase: teams.Public, Members: make([]member, w.MaxPlayers+1)}
	w.Match = m
	for team := range m.Sides {
		m.Sides[team].Flag.State = teams.NoFlag
	}
	if w.Competition >= entity.WarmUpFirst {
		m.warmUp(w)
	}
	w.Preload(countdownSounds[:]...)
	preloadTeamPictures(w)
	return m
}

func (TeamPlay) Tick(w *entity.World) {
	m := matchOf(w)
	m.keepTime(w)
	m.sight(w)
	m.publish(w)
}

func (TeamPlay) Team(_ *entity.World, p *player.Player) (player.Team, bool) { return p.Team, true }

// Skin keeps a player's model, and dresses it for its team. No watcher wears a team's skin.
func (TeamPlay) Skin(p *player.Player) string {
	model, _, ok := strings.Cut(p.Profile.Skin, "/")
	if !ok {
		model = "male"
	}
	if team, ok := teams.Named(string(p.Team)); ok {
		return model + "/" + team.Skin()
	}
	if _, ok := teams.Wearing(p.Profile.Skin); ok {
		return model + "/grunt"
	}
	return p.Profile.Skin
}

// Spawn uses a team's own starts for a player's first life, and any others after that.
func (t TeamPlay) Spawn(w *entity.World, e *entity.Entity) (*entity.Entity, bool) {
	spot, telefrag := t.Deathmatch.Spawn(w, e)
	team, onTeam := teamOf(e)
	if m := memberOf(w, e); onTeam && (!m.Fielded || !telefrag) {
		m.Fielded, telefrag = true, false // a whole team may arrive at once
		if own := teamStart(w, team); own != nil {
			spot = own
		}
	}
	return spot, telefrag
}

// teamStart picks one of a team's starts. On a map that has none, they are the ones nearer to its flag.
func teamStart(w *entity.World, team teams.Team) *entity.Entity {
	starts := appendStarts(nil, w, player.TeamStarts[team])
	if m := matchOf(w); len(starts) == 0 && m.Sides[team].Flag.State != teams.NoFlag {
		for _, s := range appendStarts(nil, w, player.ClassDeathmatch) {
			if m.nearerBase(s.spot.State.Origin) == team {
				starts = append(starts, s)
			}
		}
	}
	return pickStart(w, starts, false)
}

// Died counts a frag, or the loss of one, for the culprit's team too.
func (t TeamPlay) Died(w *entity.World, e *entity.Entity, death player.Death) {
	before := death.Culprit.Record.Frags
	t.Deathmatch.Died(w, e, death)
	if team, ok := teams.Named(string(death.Culprit.Team)); ok {
		matchOf(w).Sides[team].Score += death.Culprit.Record.Frags - before
	}
}

// Over applies the time limit, and the frag limit to whole teams.
func (TeamPlay) Over(w *entity.World) string {
	m := matchOf(w)
	if m.Phase == teams.Public && (m.reached(w.FragLimit) || timeIsUp(w)) {
		return m.verdict(w)
	}
	return ""
}

// reached reports whether either team's score is at a limit. Zero is none.
func (m *match) reached(limit int) bool {
	return limit > 0 && max(m.Sides[teams.Red].Score, m.Sides[teams.Blue].Score) >= limit
}

// points is the sum of the scores of a team's present players.
func points(w *entity.World, team teams.Team) (sum int) {
	for e := range w.Players() {
		if isOn(e, team) {
			sum += player.Of(e).Record.Frags
		}
	}
	return sum
}

// leader returns the team that is ahead. Where there are flags, points break a tie.
func (m *match) leader(w *entity.World) (teams.Team, bool) {
	lead := m.Sides[teams.Red].Score - m.Sides[teams.Blue].Score
	if lead == 0 && m.Rules == teams.CTF {
		lead = points(w, teams.Red) - points(w, teams.Blue)
	}
	if lead < 0 {
		return teams.Blue, true
	}
	return teams.Red, lead > 0
}

func (m *match) verdict(w *entity.World) string {
	winner, decided := m.leader(w)
	won, lost := m.Sides[winner].Score, m.Sides[winner.Other()].Score
	switch {
	case !decided:
		return fmt.Sprintf("It is a draw, %d to %d.\n", won, lost)
	case won == lost:
		return fmt.Sprintf("The %s team wins on points, %d to %d.\n", winner, points(w, winner), points(w, winner.Other()))
	}
	return fmt.Sprintf("The %s team wins, %d to %d.\n", winner, won, lost)
}

// secondsLeft counts down the phase, or else the time limit. It is -1 if neither ends.
func (m *match) secondsLeft(w *entity.World) int {
	until := m.Until
	if m.Phase == teams.Public && w.TimeLimit > 0 {
		until = w.PlayBegan + entity.Duration(min(w.TimeLimit*60, math.MaxInt32))
	}
	if until == 0 {
		return -1
	}
	return int((max(until-w.Now, 0) + time.Second - 1) / time.Second)
}

// State returns a level's match as all may see it, if teams play it.
func State(w *entity.World) (teams.State, bool) {
	m, ok := w.Match.(*match)
	if !ok {
		return teams.State{}, false
	}
	state := teams.State{Rules: m.Rules, Phase: m.Phase, SecondsLeft: m.secondsLeft(w)}
	for team := range m.Sides {
		side := &m.Sides[team]
		state.Sides[team] = teams.Side{Score: side.Score, Flag: side.Flag.State, Carrier: int(side.Flag.Carrier.Slot)}
	}
	return state, true
}

// Standings returns the results of a level's teams, or nil if it has none.
func Standings(w *entity.World) (standings []teams.Standing) {
	m, ok := w.Match.(*match)
	if !ok {
		return nil
	}
	for _, team := range teams.Both {
		s := teams.Standing{Name: team.String(), Score: m.Sides[team].Score, Players: []string{}}
		if m.Rules == teams.CTF {
			s.Score, s.Captures = points(w, team), s.Score
		}
		for e := range w.Players() {
			if isOn(e, team) {
				s.Players = append(s.Players, nameOf(e))
			}
		}
		standings = append(standings, s)
	}
	return standings
}
