package client

import (
	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/client/internal/menu"
	"github.com/q2vk/q2vk/protocol"
)

func (c *Client) newMenu() *menu.Menu {
	config := menu.Config{
		Console: c.console, Bindings: c.bindings, Files: c.config.Files, Home: c.config.Home,
		Sender: c.config.Sender, Resolve: c.config.Resolve, Mods: c.config.Mods, Recall: c.config.Recall,
		Situation: c.situation, Play: c.playSound,
		Store: func() *media.Store { return c.store },
		Opening: func() {
			c.letGo()
			c.chat.Close()
			c.dropDown.SetOpen(false)
		},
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
	case c.onNetwork():
		return menu.Visiting
	case !c.onLocalServer():
		return menu.Viewing
	case c.isSet("deathmatch"):
		return menu.Match
	}
	return menu.Campaign
}

// isSet reads a variable that another part of the program may have declared.
func (c *Client) isSet(name string) bool {
	v := c.console.Lookup(name)
	return v != nil && v.Bool()
}

// wantsPause reports whether a local game should wait for the player. The console stops
// a game for one; the menu stops any that other computers cannot be in.
func (c *Client) wantsPause() bool {
	if c.onNetwork() {
		return false
	}
	if c.stage.Config(protocol.ConfigMaxPlayers) == "1" {
		return c.menu.IsOpen() || c.dropDown.IsOpen()
	}
	return c.menu.IsOpen() && !c.isSet("listen")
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
	c.menu.ShowResult(result)
}
