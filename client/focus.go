package client

import (
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/protocol"
)

// Typed is the command that the next character would be added to, if any. A journal
// tells by it when a password is being typed.
func (c *Client) Typed() string {
	if c.input.dropDown.IsOpen() {
		return c.input.dropDown.Typed()
	}
	return c.input.menu.Typed()
}

// WantsMouse reports whether the mouse should be captured and turn the view.
func (c *Client) WantsMouse() bool {
	steers := !c.frozen()
	if _, watching := c.session.(*playback); watching {
		steers = c.replica.Detached
	}
	return steers && c.input.focused && c.input.topLayer() == nil
}

// escape backs out of whatever is foremost.
func (c *Client) escape() {
	game, connected := c.session.(*live)
	switch {
	case c.input.dropDown.IsOpen():
		c.input.dropDown.SetOpen(false)
	case c.input.menu.IsOpen():
		c.input.menu.Close()
	case c.input.chat.IsOpen():
		c.input.chat.Close()
	case connected && game.cinematic != nil:
		game.press(event.KeyEscape)
	case connected && !c.replica.Ready() && c.link.onNetwork():
		c.begin(nil)
	case connected && c.replica.Ready() && c.showsPage():
		c.link.Forward([]string{"putaway"})
	default:
		c.input.menu.Open()
	}
}

// showsPage reports whether the scoreboard, help computer or inventory is up. That of
// a dead player or an intermission cannot be put away.
func (c *Client) showsPage() bool {
	player := &c.replica.Latest().PlayerState
	return player.Stats[protocol.StatLayouts] != 0 && steers(player)
}
