package client

import (
	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/client/internal/menu"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/match"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
)

// Match is a game that the menus ask for on this computer. With neither Deathmatch nor
// Coop, it is for one player.
type Match struct {
	Map              string
	Deathmatch, Coop bool
	Listen           bool // other computers may join
	Players          int  // slots, bots included; not for one player
	Skill            int  // of monsters, from 0 to 3; not for a deathmatch
	DMFlags          int
	// These are for a deathmatch. Zero is none.
	Bots, FragLimit int
	Minutes         float32
	// Gametype is a value for sv_gametype. If it is empty, that and the capture limit stay as they are.
	Gametype     string
	CaptureLimit int
}

func (c *Client) newMenu() *menu.Menu {
	config := menu.Config{
		Console: c.console, Bindings: c.input.bindings, Files: c.config.Files, Home: c.config.Home,
		Sender: c.config.Sender, Mods: c.config.Mods, Recall: c.config.Recall,
		Situation: c.situation, Play: c.audio.playSound,
		Store:       func() *media.Store { return c.level.store },
		Lineup:      func() (teams.Lineup, bool) { return c.matchHUD.lineup(c.session) },
		TeamOffered: func() bool { return c.matchHUD.offersTeam(c.session) },
		Opening: func() {
			c.input.releaseAll()
			c.input.chat.Close()
			c.input.dropDown.SetOpen(false)
		},
	}
	config.StartMatch = func(m match.Options) error { return m.Start(c.console) }
	if start := c.config.StartMatch; start != nil {
		config.StartMatch = func(m match.Options) error { return start(Match(m)) }
	}
	if config.Mods == nil {
		config.Mods = func() []string { return nil }
	}
	if config.Recall == nil {
		config.Recall = func(list func() []string) []string { return list() }
	}
	return menu.New(config)
}

func (c *Client) situation() menu.Situation {
	switch {
	case c.session == nil:
		return menu.Idle
	case c.link.onNetwork():
		return menu.Visiting
	case !c.link.onLocalServer():
		return menu.Viewing
	case cvar.Bool(c.console, cvar.Deathmatch):
		return menu.Match
	}
	return menu.Campaign
}

// wantsPause reports whether a local game should wait for the player. The console stops
// a game for one; the menu stops any that other computers cannot be in.
func (c *Client) wantsPause() bool {
	if c.link.onNetwork() {
		return false
	}
	if c.replica.Config(protocol.ConfigMaxPlayers) == "1" {
		return c.input.menu.IsOpen() || c.input.dropDown.IsOpen()
	}
	return c.input.menu.IsOpen() && !cvar.Bool(c.console, cvar.Listen)
}

// PathTiming is how fast a render path drew in a benchmark, in frames a second.
type PathTiming struct {
	Path string
	// FPS is over all frames, and LowFPS over the slowest 1%.
	FPS, LowFPS float64
}

// ShowBenchmark puts a result on the benchmark menu, which asks for one by calling the
// command "benchmark FILE all|current". It changes only what is drawn.
func (c *Client) ShowBenchmark(title, notes string, timings []PathTiming) {
	result := menu.Result{Title: title, Notes: notes}
	for _, timing := range timings {
		result.Timings = append(result.Timings, menu.Timing(timing))
	}
	c.input.menu.ShowResult(result)
}
