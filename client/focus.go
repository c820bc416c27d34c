package client

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/protocol"
)

// A layer lies over the game, and takes the input from it while it is open.
type layer interface {
	IsOpen() bool
	Handle(event.Event)
}

// topLayer returns the layer that has the input, or nil when the game has it.
func (c *Client) topLayer() layer {
	for _, l := range [...]layer{c.dropDown, c.menu, &c.chat} {
		if l.IsOpen() {
			return l
		}
	}
	return nil
}

// showIdleScreen gives the player something to do when there is no session.
func (c *Client) showIdleScreen() {
	if c.topLayer() == nil {
		c.menu.Open()
		c.menu.Report(c.problem)
	}
}

// Typed is the command that the next character would be added to, if any. A journal
// tells by it when a password is being typed.
func (c *Client) Typed() string {
	if c.dropDown.IsOpen() {
		return c.dropDown.Typed()
	}
	return c.menu.Typed()
}

// WantsMouse reports whether the mouse should be captured and turn the view.
func (c *Client) WantsMouse() bool {
	_, watching := c.session.(*playback)
	return c.focused && !watching && c.topLayer() == nil && !c.frozen()
}

func (c *Client) handleInput(e event.Event) {
	top := c.topLayer()
	switch e.Kind {
	case event.Button:
		c.swallowed = false
		if !e.Down {
			c.bindings.Release(e.Key)
		} else if c.pressReserved(e, top) {
			c.swallowed = true
			return
		} else if top == nil {
			c.pressInGame(e)
		}
	case event.Char:
		if c.swallowed {
			c.swallowed = false
			return
		}
	case event.MouseMotion:
		if c.WantsMouse() {
			c.controls.Mouse(e.X, e.Y)
		}
	case event.LeftStick:
		c.controls.Move = c.tiltFor(top, e)
	case event.RightStick:
		c.controls.Look = c.tiltFor(top, e)
	case event.Focus:
		if c.focused = e.Down; !c.focused {
			c.letGo()
		}
	}
	if top != nil {
		top.Handle(e)
	}
}

func (c *Client) tiltFor(top layer, e event.Event) mgl32.Vec2 {
	if top != nil || !c.focused {
		return mgl32.Vec2{}
	}
	return mgl32.Vec2{e.X, e.Y}
}

// letGo ends all that keys and sticks hold, when the game stops hearing from them.
func (c *Client) letGo() {
	c.bindings.ReleaseAll()
	c.controls.Move, c.controls.Look = mgl32.Vec2{}, mgl32.Vec2{}
}

// pressReserved handles the keys that work whatever is bound, so that no config can
// lock the player out.
func (c *Client) pressReserved(e event.Event, top layer) bool {
	functionKey := e.Key >= event.KeyF1 && e.Key <= event.KeyF15
	switch {
	case top == layer(c.menu) && c.menu.Binding():
		return false
	case e.Key == '`' && top != layer(&c.chat):
		if !e.Repeat {
			c.toggleConsole()
		}
	case e.Key == event.KeyEscape && (top == nil || top == layer(&c.chat) || top == layer(c.dropDown)),
		e.Key == event.PadStart && top == nil:
		if !e.Repeat {
			c.escape()
		}
	case functionKey && (top == layer(c.dropDown) || top == layer(c.menu)) && !e.Repeat:
		c.bindings.Press(e.Key)
	default:
		return false
	}
	return true
}

func (c *Client) toggleConsole() {
	c.letGo()
	c.menu.LetGo()
	c.dropDown.SetOpen(!c.dropDown.IsOpen())
}

// escape backs out of whatever is foremost.
func (c *Client) escape() {
	game, connected := c.session.(*live)
	switch {
	case c.dropDown.IsOpen():
		c.dropDown.SetOpen(false)
	case c.menu.IsOpen():
		c.menu.Close()
	case c.chat.IsOpen():
		c.chat.Close()
	case connected && game.interlude != nil:
		game.press(event.KeyEscape)
	case connected && !c.stage.Ready() && c.onNetwork():
		c.begin(nil)
	case connected && c.stage.Ready() && c.showsPage():
		c.link.Forward([]string{"putaway"})
	default:
		c.menu.Open()
	}
}

// showsPage reports whether the scoreboard, help computer or inventory is up. That of
// a dead player or an intermission cannot be put away.
func (c *Client) showsPage() bool {
	player := &c.stage.Latest().PlayerState
	return player.Stats[protocol.StatLayouts] != 0 && steers(player)
}

func (c *Client) pressInGame(e event.Event) {
	scrubs := e.Key == event.KeyLeft || e.Key == event.KeyRight // through a demo, for as long as it is held
	if e.Repeat && !scrubs || c.session != nil && c.session.press(e.Key) || e.Repeat {
		return
	}
	c.controls.NoteKey()
	c.bindings.Press(e.Key)
}
