package ruleset

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// The stats of team play, numbered as in id's CTF. Where there is one for each team, blue's is given beside red's.
const (
	statRedIcon, statBlueIcon     = 17, 19
	statRedScore, statBlueScore   = 18, 20
	statCarried                   = 21
	statOnRed, statOnBlue         = 22, 23
	statRedHeader, statBlueHeader = 24, 25
	statTech                      = 26
	statSighted                   = 27
	statMatchLine                 = 28
	statSightedTeam               = 29
	statWarning                   = 30
)

var teamStats = [2]struct{ icon, score, joined, header int }{
	{statRedIcon, statRedScore, statOnRed, statRedHeader},
	{statBlueIcon, statBlueScore, statOnBlue, statBlueHeader},
}

var teamPictures = [2]struct{ home, taken, dropped, small, header string }{
	{"i_ctf1", "i_ctf1t", "i_ctf1d", "sbfctf1", "ctfsb1"},
	{"i_ctf2", "i_ctf2t", "i_ctf2d", "sbfctf2", "ctfsb2"},
}

const joinedPicture = "i_ctfj"

// preloadTeamPictures names them before anybody joins, since other engines' clients download only then.
func preloadTeamPictures(w *entity.World) {
	for _, p := range teamPictures {
		for _, name := range [...]string{p.home, p.taken, p.dropped, p.small, p.header, joinedPicture} {
			w.Image(name)
		}
	}
}

var matchLineConfig, warningConfig = protocol.GeneralConfig(507), protocol.GeneralConfig(508)

// nameConfig holds a player's name alone, since older clients cannot cut it from the skin.
func nameConfig(e *entity.Entity) protocol.ConfigIndex {
	return protocol.GeneralConfig(int(e.ID()) - 1)
}

func entityOf(slot int) sim.EntityID { return sim.EntityID(slot + 1) }

func (TeamPlay) HUD() player.HUD {
	hud := player.HUD{Score: player.Scores, Help: player.Scores, Intermission: player.Scores}
	add := func(draw string, stat int, shown bool, place string) {
		field := player.Field{Place: place, Draw: fmt.Sprint(draw, " ", stat), ShownWith: stat}
		if shown {
			field.ShownWith = player.Always
		}
		hud.Fields = append(hud.Fields, field)
	}
	add("num 3", protocol.StatFrags, true, "xr -50 yt 2")
	add("pic", statCarried, false, "xr -26 yt 30")
	add("pic", statTech, false, "xr -26 yb -129")
	for team, stats := range teamStats {
		y := -102 + 27*team
		add("pic", stats.icon, false, fmt.Sprint("xr -26 yb ", y))
		add("pic", stats.joined, false, fmt.Sprint("xr -28 yb ", y-2))
		add("num 3", stats.score, true, fmt.Sprint("xr -80 yb ", y))
	}
	add("pic", statSightedTeam, false, "xv 96 yb -62")
	add("stat_string", statSighted, false, "xv 112 yb -62")
	add("stat_string", statMatchLine, false, "xl 8 yb -78")
	add("stat_string", statWarning, false, "xl 8 yb -88")
	return hud
}

// publish tells clients what has changed about the match.
func (m *match) publish(w *entity.World) {
	state, _ := State(w)
	if state != m.Shown {
		m.Shown = state
		state.Write(w.SetConfig)
	} else if !w.Every(time.Second / 2) {
		return
	}
	w.SetConfig(matchLineConfig, m.line(w))
	warning := ""
	if team, ok := oversized(w); ok && w.WarnUnbalanced && m.Phase == teams.Public {
		warning = "The " + team.String() + " team has too many players"
	}
	w.SetConfig(warningConfig, warning)
	for e := range w.Players() {
		w.SetConfig(nameConfig(e), nameOf(e))
	}
}

// line says how a match stands, and is empty in public play.
func (m *match) line(w *entity.World) string {
	if m.Phase == teams.Public {
		return ""
	}
	clock := ""
	if left := m.secondsLeft(w); left >= 0 {
		clock = fmt.Sprintf("%d:%02d ", left/60, left%60)
	}
	switch unready, _ := Unready(w); {
	case m.Phase == teams.Countdown:
		return clock + "until the match"
	case m.Phase == teams.Match:
		return clock + "left"
	case unready > 0:
		return fmt.Sprintf("%sWarm-up: %d to type \"ready\"", clock, unready)
	}
	return clock + "Warm-up: each team needs a player"
}

// sight notes whom each person is looking at.
func (m *match) sight(w *entity.World) {
	const period, leastCos = 3 * entity.Frame, 0.9
	if !w.Every(period) {
		return
	}
	for e := range w.Players() {
		p, self, best := player.Of(e), memberOf(w, e), float32(leastCos)
		self.Sighted = entity.Handle{}
		if p.Bot || self.NoNames {
			continue
		}
		forward, _, _ := exact.AngleVectors(p.View)
		for other := range w.Players() {
			direction, _ := exact.Normalize(other.State.Origin.Sub(e.Eye()))
			if cos := exact.Dot(forward, direction); cos > best && other != e && other.Is(entity.Vulnerable) && sees(w, e, other) {
				self.Sighted, best = other.Handle(), cos
			}
		}
	}
}

// Stats shows the teams' flags and scores, the match's clock, and who is in sight.
func (TeamPlay) Stats(w *entity.World, e *entity.Entity, stats *[32]int16) {
	m := matchOf(w)
	picture := func(name string, shown bool) int16 {
		if index := w.Image(name); shown {
			return int16(index)
		}
		return 0
	}
	for _, team := range teams.Both {
		side, place, pictures := &m.Sides[team], teamStats[team], teamPictures[team]
		icon := pictures.home
		switch side.Flag.State {
		case teams.Taken:
			icon = pictures.taken
		case teams.Dropped:
			icon = pictures.dropped
		}
		stats[place.icon] = picture(icon, w.Now >= side.CheerUntil || player.Blinking(w))
		stats[place.score] = int16(min(max(side.Score, -99), 999))
		stats[place.joined] = picture(joinedPicture, isOn(e, team))
		stats[place.header] = picture(pictures.header, !w.Exit.Intermission || player.Blinking(w) || m.hasLost(w, team))
		if side.Flag.Carrier == e.Handle() {
			stats[statCarried] = picture(pictures.home, player.Blinking(w))
		}
	}
	stats[statMatchLine], stats[statWarning] = int16(matchLineConfig), int16(warningConfig)
	sighted := w.Get(memberOf(w, e).Sighted)
	if player.Of(e).Chasing != (entity.Handle{}) {
		sighted = w.Get(player.Of(e).Chasing)
	}
	if team, ok := teamOf(sighted); ok && !w.Exit.Intermission {
		stats[statSighted], stats[statSightedTeam] = int16(nameConfig(sighted)), picture(teamPictures[team].small, true)
	}
}

func (m *match) hasLost(w *entity.World, team teams.Team) bool {
	leader, decided := m.leader(w)
	return decided && leader != team
}

// Dress shows both power-ups in the team's colour, so that neither passes for the other team.
func (TeamPlay) Dress(_ *entity.World, e *entity.Entity) {
	const shells = sim.EffectInvulnerable | sim.EffectQuad
	if team, ok := teamOf(e); ok && e.State.Effects&shells != 0 {
		e.State.Effects = e.State.Effects&^shells | [...]sim.Effects{teams.Red: sim.EffectInvulnerable, teams.Blue: sim.EffectQuad}[team]
	}
}

// Layout draws the menu, or each team's players in a column.
func (TeamPlay) Layout(w *entity.World, viewer *entity.Entity, ping func(*entity.Entity) time.Duration) string {
	const rows, width, top = 14, 160, 44 // the rows are as many as fit a packet
	if player.Of(viewer).Page.Showing == player.Menu {
		return menuLayout(w, viewer)
	}
	m, bottom := matchOf(w), top
	var layout []byte
	for _, team := range teams.Both {
		x := width * int(team)
		players := slices.DeleteFunc(slices.Collect(w.Players()), func(e *entity.Entity) bool { return !isOn(e, team) })
		slices.SortStableFunc(players, func(a, b *entity.Entity) int {
			return cmp.Compare(player.Of(b).Record.Frags, player.Of(a).Record.Frags)
		})
		layout = fmt.Appendf(layout, `if %[1]d xv %[2]d yv 8 pic %[1]d endif xv %[3]d yv 28 string "%[4]d/%[5]d" xv %[6]d yv 12 num 3 %[7]d `,
			teamStats[team].header, x+8, x+44, points(w, team), len(players), x+96, teamStats[team].score)
		if slices.Index(players, viewer) >= rows {
			players[rows-1] = viewer
		}
		y := top
		for _, e := range players[:min(len(players), rows)] {
			frags := min(max(player.Of(e).Record.Frags, -99), math.MaxInt16)
			layout = fmt.Appendf(layout, "ctf %d %d %d %d %d ", x, y, e.ID()-1, frags, min(ping(e).Milliseconds(), 999))
			if m.Sides[team.Other()].Flag.Carrier == e.Handle() {
				layout = fmt.Appendf(layout, "xv %d picn %s ", x+56, teamPictures[team.Other()].small)
			}
			y += 8
		}
		if len(players) > rows {
			layout = fmt.Appendf(layout, `xv %d yv %d string "and %d more" `, x+64, y, len(players)-rows)
			y += 8
		}
		bottom = max(bottom, y)
	}
	return string(appendWatchers(layout, w, bottom+8))
}

func appendWatchers(layout []byte, w *entity.World, y int) []byte {
	const most = 2
	var names []string
	for e := range w.Players() {
		if player.Of(e).Watching {
			names = append(names, nameOf(e))
		}
	}
	if len(names) > most {
		names = append(names[:most-1], fmt.Sprint(len(names)-most+1, " more"))
	}
	if len(names) == 0 {
		return layout
	}
	return fmt.Appendf(layout, "xv 0 yv %d cstring %s", y, player.Quote("Watching: "+listed(names)))
}
