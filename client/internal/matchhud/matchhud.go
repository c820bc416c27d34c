// Package matchhud draws the HUD of the built-in rules: the clock and scores, the kill feed,
// cues for hits, the scoreboard, the end screen and the weapon wheel. It shows nothing
// unless the server sends what package hudinfo describes, so a mod's HUD is left alone.
package matchhud

import (
	"image"
	"slices"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
)

// Level is the client's copy of what the server has said.
type Level interface {
	Server() *protocol.ServerData
	Config(protocol.ConfigIndex) string
	Player(number int) (name string, icon *asset.Texture)
	PlayerState() *sim.PlayerState
	Time() time.Duration
}

// Config is what the HUD needs of the client.
type Config struct {
	Level   Level
	Picture func(name string) *asset.Texture
	// KeyFor names the key that runs a command, or else the command.
	KeyFor func(command string) string
	// ShowsMarker reports whether the player wants to be shown the way to the flags.
	ShowsMarker func() bool
}

// Role is what the person at the screen can do about the match.
type Role uint8

// The roles.
const (
	Onlooker Role = iota // at a demo
	Guest
	Host // who can start it again
)

// HUD is the match HUD. It allocates only when the server has said something new.
type HUD struct {
	Config
	Wheel Wheel
	// ScoresKey is the key that is held for the scoreboard, if any.
	ScoresKey event.Key

	match
	cues
	painter     paint.Painter
	shapes      shapes
	preparedFor image.Point // the size of screen
}

// Message takes in an event from the server. All else is read from the level.
func (h *HUD) Message(message protocol.Message) {
	switch m := message.(type) {
	case *protocol.ServerData:
		h.cues, h.Wheel, h.preparedFor = cues{}, Wheel{}, image.Point{}
	case *protocol.ConfigString:
		if m.Index == hudinfo.KillConfig || m.Index == hudinfo.BlowsConfig {
			h.noteEvent(m)
		} else if slices.Contains(teams.SideConfigs[:], m.Index) {
			h.noteFlags()
		}
	}
}

// Active reports whether the level is a match that has this HUD.
func (h *HUD) Active() bool {
	h.readStatus(h.Level)
	return h.status.Match
}

// Stage is what the player can do just now, in a match.
func (h *HUD) Stage() hudinfo.Stage {
	h.readStatus(h.Level)
	return h.status.Stage
}

// OffersTeam reports whether the server asks the player which team to join.
func (h *HUD) OffersTeam() bool { return h.Active() && h.status.Page == hudinfo.TeamPage }

// Lineup returns who is on each team, if there are teams.
func (h *HUD) Lineup() (teams.Lineup, bool) {
	if !h.Active() {
		return teams.Lineup{}, false
	}
	h.read(h.Level)
	lineup := teams.Lineup{State: h.teams}
	for _, p := range h.ranking {
		lineup.Names[p.team] = append(lineup.Names[p.team], p.name)
		if p.id == h.Level.Server().Player {
			lineup.Playing, lineup.Own = true, p.team
		}
	}
	return lineup, h.inTeams
}

// replacedStats are the status bar's frags, its spectator's lines, and its teams' flags, scores, clock and names.
const replacedStats = 1<<protocol.StatFrags | 1<<protocol.StatChase | 1<<protocol.StatSpectator |
	1<<18 | 1<<19 | 1<<20 | 1<<21 | 1<<22 | 1<<23 | 1<<statSighted | 1<<28 | 1<<29

// statSighted holds the config string that names the player in sight. Those begin at firstName.
const statSighted = 27

var firstName = protocol.GeneralConfig(0)

// Replaces says which of the classic HUD's stats are not to be drawn, as bits, and
// whether its layout, and the whole of it, are not.
func (h *HUD) Replaces() (stats uint32, layout, all bool) {
	if !h.Active() {
		return 0, false, false
	}
	stats = replacedStats
	if h.status.Stage == hudinfo.Watching && h.status.Following == 0 {
		stats |= 1<<protocol.StatHealthIcon | 1<<protocol.StatHealth
	}
	return stats, h.status.Page != hudinfo.OtherPage || h.showsScores(), h.status.Stage >= hudinfo.Ended
}

func (h *HUD) showsScores() bool {
	return h.ScoresKey != event.KeyNone || h.status.Page == hudinfo.Scores
}

// Draw lays the HUD over a scene whose picture has the given size.
func (h *HUD) Draw(scene *renderer.Scene, pixels image.Point, role Role) {
	h.painter.Begin(scene, paint.NewScreen(pixels))
	if h.Active() {
		h.prepare(pixels)
		h.read(h.Level)
		h.drawMatch(&scene.View, role)
	}
	if h.Wheel.open {
		h.drawWheel()
	}
}

func (h *HUD) drawMatch(view *renderer.View, role Role) {
	if h.status.Stage >= hudinfo.Ended {
		h.drawEnd(role)
		return
	}
	top := h.drawStanding()
	if h.showsScores() {
		h.drawScoreboard(top)
		return
	}
	if h.status.Stage == hudinfo.Alive && h.ShowsMarker() {
		h.drawMarker(view)
	}
	h.drawFeed(top)
	h.drawCues(view.Angles[1])
	h.drawNews()
	if h.status.Stage == hudinfo.Alive || h.status.Stage == hudinfo.Watching {
		h.drawSighted()
	}
	if h.status.Page == hudinfo.NoPage || h.status.Page == hudinfo.TeamPage {
		h.drawPrompt(role)
	}
}
