package client

import (
	"strings"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/hud"
	"github.com/q2vk/q2vk/client/internal/matchhud"
	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
)

// matchScreen joins the match HUD to the player's input, and to the classic HUD that it partly replaces.
type matchScreen struct {
	*matchhud.HUD
	classic *hud.HUD
	replica *replica.Replica
	input   *userInput
	link    *connection
	screen  *screen
}

func newMatchScreen(c *Client) matchScreen {
	const flags = console.Archive | console.Userinfo
	c.console.Var(hudinfo.WantsHUD, "1", flags, "Under q2vk's own rules, have the match HUD and the weapon wheel.")
	c.console.Var(hudinfo.WantsFirstPerson, "1", flags, "Under q2vk's own rules, follow a player through its eyes and not from behind.")
	marker := c.console.Var("scr_flagmarker", "1", console.Archive, "In capture the flag, mark the base to make for.")
	var pressedAt time.Duration
	c.console.Command("+wheel", "Show the weapon wheel. A tap takes up the previous weapon.", func([]string) error {
		pressedAt = c.uptime
		if game, connected := c.session.(*live); connected && game.inLevel() {
			c.matchHUD.OpenWheel()
		}
		return nil
	}).Yield()
	c.console.Command("-wheel", "Take up the weapon that the wheel points at.", func([]string) error {
		const longestTap = 250 * time.Millisecond
		game, connected := c.session.(*live)
		switch weapon := c.matchHUD.CloseWheel(); {
		case !connected || !game.inLevel() || c.input.topLayer() != nil:
		case weapon != "":
			c.link.Forward(append([]string{"use"}, strings.Fields(weapon)...))
		case c.uptime-pressedAt <= longestTap: // so that a pad's shoulder serves for both
			c.link.Forward([]string{"weapprev"})
		}
		return nil
	}).Yield()
	shown := &matchhud.HUD{Config: matchhud.Config{
		Level: c.replica, KeyFor: c.input.bindings.LabelFor, ShowsMarker: marker.Bool,
		Picture: func(name string) *asset.Texture { return c.level.store.Picture(name) },
	}}
	return matchScreen{shown, c.hud, c.replica, &c.input, &c.link, &c.screen}
}

// handle reports whether the match HUD has used up an event.
func (h *matchScreen) handle(e event.Event, in session) bool {
	if e.Kind == event.Focus || e.Kind == event.Button && !e.Down && e.Key == h.ScoresKey {
		h.ScoresKey = event.KeyNone
	}
	if _, connected := in.(*live); !connected || h.input.topLayer() != nil {
		return false
	}
	switch {
	case e.Kind == event.MouseMotion && h.Wheel.IsOpen():
		h.Wheel.Move(e.X, e.Y)
	case e.Kind == event.RightStick && h.Wheel.IsOpen():
		h.Wheel.Tilt(e.X, e.Y)
		h.input.controls.Look = [2]float32{}
	case e.Kind != event.Button || !e.Down || !h.Active():
		return false
	case e.Key == event.KeyEnter && h.Stage() == hudinfo.Leaving && h.link.onLocalServer():
		file := strings.TrimPrefix(h.replica.Config(protocol.ConfigMap), "maps/")
		h.link.console.Append(console.Join("map", strings.TrimSuffix(file, ".bsp")))
	case showsScores(h.input.bindings.Text(e.Key)):
		h.ScoresKey = e.Key
	default:
		return false
	}
	return true
}

func (h *matchScreen) lineup(in session) (teams.Lineup, bool) {
	if _, connected := in.(*live); !connected {
		return teams.Lineup{}, false
	}
	return h.Lineup()
}

func (h *matchScreen) offersTeam(in session) bool {
	game, connected := in.(*live)
	typing := h.input.dropDown.IsOpen() || h.input.chat.IsOpen()
	return connected && game.inLevel() && !typing && h.OffersTeam()
}

// showsScores reports whether a binding is one that calls up the scores in a deathmatch.
func showsScores(binding string) bool {
	return binding == "score" || binding == "cmd score" || binding == "cmd help"
}

// draw draws the status bar and layouts, but for what the match HUD shows in their place.
func (h *matchScreen) draw(scene *renderer.Scene) {
	stats, layout, all := h.Replaces()
	if !all {
		h.classic.Omit(stats, layout)
		h.classic.Draw(h.screen.beginCanvas(h.screen.vars.hudScale), h.replica.PlayerState())
	}
	role := matchhud.Onlooker
	if h.link.onLocalServer() {
		role = matchhud.Host
	} else if h.link.onNetwork() {
		role = matchhud.Guest
	}
	h.Draw(scene, h.screen.size, role)
}
