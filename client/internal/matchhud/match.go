package matchhud

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// source remembers a config string, so that it is parsed only when it changes. Reading
// the level, and not its messages, stays right when a demo is wound back.
type source string

func (s *source) changed(text string) bool {
	changed := string(*s) != text
	*s = source(text)
	return changed
}

// A player is a line of the scoreboard, with its numbers as text.
type player struct {
	hudinfo.Row
	id      sim.EntityID
	present bool
	team    teams.Team
	onTeam  bool
	rank    int // from 1; equal scores share one

	name, place, score, deaths, accuracy, ping string
	rowText, infoText                          source
}

// match is how the game stands.
type match struct {
	status   hudinfo.Status
	ours     bool // the built-in rules run the level
	teams    teams.State
	inTeams  bool
	players  [hudinfo.MaxPlayers + 1]player // by entity
	ranking  []*player                      // without watchers
	shown    *player                        // whose view it is
	words    words
	bases    teams.Bases
	hasBases bool

	statusText, phaseText, titleText, basesText source
	sideTexts                                   [2]source
	stale                                       bool // the ranking and the words are out of date
}

// words are the phrases that follow from a match's numbers.
type words struct {
	title, goal, watchers string
	place, lead           string
	verdict, summary      string
	sides                 [2]string
}

func (m *match) readStatus(level Level) {
	if text := level.Config(hudinfo.StatusConfig); m.statusText.changed(text) {
		m.status, m.ours = hudinfo.ParseStatus(text)
		m.stale = true
	}
}

func (m *match) read(level Level) {
	m.readStatus(level)
	m.readTeams(level)
	for id := sim.EntityID(1); id <= hudinfo.MaxPlayers; id++ {
		m.stale = m.players[id].read(level, id) || m.stale
	}
	shown := &m.players[0]
	if id := cmp.Or(m.status.Following, level.Server().Player); int(id) > 0 && id <= hudinfo.MaxPlayers {
		shown = &m.players[id]
	}
	if m.titleText.changed(level.Config(protocol.ConfigLevelName)) || m.stale || shown != m.shown {
		m.shown, m.stale = shown, false
		m.rank()
		m.phrase()
	}
}

// readTeams takes the seconds apart from the rest, since they change so often.
func (m *match) readTeams(level Level) {
	text := level.Config(teams.MatchConfig)
	cut := strings.LastIndexByte(text, ' ') + 1
	changed := m.phaseText.changed(text[:cut])
	for team, index := range teams.SideConfigs {
		changed = m.sideTexts[team].changed(level.Config(index)) || changed
	}
	if changed {
		m.teams, m.inTeams = teams.Read(level.Config)
		m.stale = true
	}
	if m.inTeams {
		m.teams.SecondsLeft, _ = strconv.Atoi(text[cut:]) // what is no number shows as 0:00
	}
}

func (p *player) read(level Level, id sim.EntityID) (changed bool) {
	row, info := level.Config(hudinfo.RowConfig(id)), level.Config(protocol.PlayerConfig(int(id)-1))
	if row == string(p.rowText) && info == string(p.infoText) {
		return false
	}
	name, _, _ := strings.Cut(info, `\`)
	*p = player{id: id, name: protocol.PlainText(name), rowText: source(row), infoText: source(info), accuracy: "–", ping: "bot"}
	p.Row, p.present = hudinfo.ParseRow(row)
	p.team, p.onTeam = teams.Wearing(info)
	p.score, p.deaths = strconv.Itoa(p.Score), strconv.Itoa(p.Deaths)
	if p.Accuracy >= 0 {
		p.accuracy = strconv.Itoa(p.Accuracy) + "%"
	}
	if p.Ping >= 0 {
		p.ping = strconv.Itoa(p.Ping)
	}
	return true
}

func (p *player) plays() bool { return p.present && !p.Watching }

func (m *match) rank() {
	m.ranking = m.ranking[:0]
	for i := range m.players {
		if p := &m.players[i]; p.plays() {
			m.ranking = append(m.ranking, p)
		}
	}
	slices.SortStableFunc(m.ranking, func(a, b *player) int { return cmp.Compare(b.Score, a.Score) })
	for i, p := range m.ranking {
		p.rank = i + 1
		if i > 0 && m.ranking[i-1].Score == p.Score {
			p.rank = m.ranking[i-1].rank
		}
		p.place = strconv.Itoa(p.rank)
	}
}

// lead is how far a player is ahead of the best of the others, or behind.
func (m *match) lead(p *player) int {
	for _, other := range m.ranking {
		if other != p {
			return p.Score - other.Score
		}
	}
	return 0
}

func ordinal(n int) string {
	suffix := "th"
	if n%10 >= 1 && n%10 <= 3 && n%100/10 != 1 {
		suffix = [...]string{1: "st", "nd", "rd"}[n%10]
	}
	return strconv.Itoa(n) + suffix
}

func (m *match) phrase() {
	title, _, _ := strings.Cut(string(m.titleText), "\n")
	m.words = words{title: protocol.PlainText(title), goal: m.goal(), watchers: m.watchers(), verdict: m.verdict()}
	for team, side := range m.teams.Sides {
		m.words.sides[team] = strconv.Itoa(side.Score)
	}
	p := m.shown
	if !p.plays() {
		return
	}
	m.words.place = fmt.Sprintf("%s of %d", ordinal(p.rank), len(m.ranking))
	switch lead := m.lead(p); {
	case len(m.ranking) == 1:
	case lead > 0:
		m.words.lead = fmt.Sprint(lead, " ahead")
	case lead < 0:
		m.words.lead = fmt.Sprint(-lead, " behind")
	default:
		m.words.lead = "tied"
	}
	m.words.summary = "You came " + m.words.place
	if p.Accuracy >= 0 {
		m.words.summary += ", and " + p.accuracy + " of your shots hit"
	}
}

func (m *match) goal() string {
	mode, limit := "Deathmatch", m.status.FragLimit
	if m.inTeams && m.teams.Rules == teams.CTF {
		mode, limit = "Capture the flag", m.status.CaptureLimit
	} else if m.inTeams {
		mode = "Team deathmatch"
	}
	if limit > 0 {
		return fmt.Sprintf("%s to %d", mode, limit)
	}
	return mode
}

func (m *match) watchers() string {
	var names []string
	for i := range m.players {
		if p := &m.players[i]; p.present && p.Watching {
			names = append(names, p.name)
		}
	}
	if names == nil {
		return ""
	}
	return "Watching: " + strings.Join(names, ", ")
}

// teamLead is how far red is ahead. Where there are flags, points break a tie.
func (m *match) teamLead() int {
	lead := m.teams.Sides[teams.Red].Score - m.teams.Sides[teams.Blue].Score
	if lead != 0 || m.teams.Rules != teams.CTF {
		return lead
	}
	for _, p := range m.ranking {
		lead += p.Score * [...]int{teams.Red: 1, teams.Blue: -1}[p.team]
	}
	return lead
}

func (m *match) verdict() string {
	switch {
	case m.inTeams && m.teamLead() > 0:
		return "Red wins"
	case m.inTeams && m.teamLead() < 0:
		return "Blue wins"
	case len(m.ranking) == 0:
		return "The match is over"
	case m.inTeams || len(m.ranking) > 1 && m.lead(m.ranking[0]) == 0:
		return "A draw"
	case m.ranking[0] == m.shown:
		return "You win"
	}
	return m.ranking[0].name + " wins"
}
