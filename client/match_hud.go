package client

import (
	"path"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/matchhud"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
)

func (c *Client) newMatchHUD() *matchhud.HUD {
	const flags = console.Archive | console.Userinfo
	c.console.Var(hudinfo.WantsHUD, "1", flags, "Under q2vk's own rules, have the match HUD and the weapon wheel.")
	c.console.Var(hudinfo.WantsFirstPerson, "1", flags, "Under q2vk's own rules, follow a player through its eyes and not from behind.")
	c.console.Command("+wheel", "Show the weapon wheel.", func([]string) error {
		if game, connected := c.session.(*live); connected && game.inLevel() {
			c.matchHUD.OpenWheel()
		}
		return nil
	}).Yield()
	c.console.Command("-wheel", "Take up the weapon that the wheel points at.", func([]string) error {
		if weapon := c.matchHUD.CloseWheel(); weapon != "" && c.input.topLayer() == nil {
			c.link.Forward(append([]string{"use"}, strings.Fields(weapon)...))
		}
		return nil
	}).Yield()
	return &matchhud.HUD{Config: matchhud.Config{
		Level: c.replica, KeyFor: c.input.bindings.LabelFor,
		Picture: func(name string) *asset.Texture { return c.level.store.Picture(name) },
	}}
}

// handleMatchInput reports whether the match HUD has used up an event.
func (c *Client) handleMatchInput(e event.Event) bool {
	h := c.matchHUD
	if e.Kind == event.Focus || e.Kind == event.Button && !e.Down && e.Key == h.ScoresKey {
		h.ScoresKey = event.KeyNone
	}
	if _, connected := c.session.(*live); !connected || c.input.topLayer() != nil {
		return false
	}
	switch {
	case e.Kind == event.MouseMotion && h.Wheel.IsOpen():
		h.Wheel.Move(e.X, e.Y)
	case e.Kind == event.RightStick && h.Wheel.IsOpen():
		h.Wheel.Tilt(e.X, e.Y)
		c.input.controls.Look = [2]float32{}
	case e.Kind != event.Button || !e.Down || !h.Active():
		return false
	case e.Key == event.KeyEnter && h.Stage() == hudinfo.Leaving && c.link.onLocalServer():
		c.console.Append(console.Join("map", strings.TrimSuffix(path.Base(c.replica.Config(protocol.ConfigMap)), ".bsp")))
	case showsScores(c.input.bindings.Text(e.Key)):
		h.ScoresKey = e.Key
	default:
		return false
	}
	return true
}

// showsScores reports whether a binding is one that calls up the scores in a deathmatch.
func showsScores(binding string) bool {
	return binding == "score" || binding == "cmd score" || binding == "cmd help"
}

// drawHUD draws the status bar and layouts, but for what the match HUD shows in their place.
func (c *Client) drawHUD(scene *renderer.Scene) {
	stats, layout, all := c.matchHUD.Replaces()
	if !all {
		c.hud.Omit(stats, layout)
		c.hud.Draw(c.screen.beginCanvas(c.vars.hudScale), c.replica.PlayerState())
	}
	role := matchhud.Onlooker
	if c.link.onLocalServer() {
		role = matchhud.Host
	} else if c.link.onNetwork() {
		role = matchhud.Guest
	}
	c.matchHUD.Draw(scene, c.screen.size, role)
}
