package client

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/input"
	"github.com/q2vk/q2vk/client/internal/menu"
	"github.com/q2vk/q2vk/client/internal/prompt"
	"github.com/q2vk/q2vk/event"
)

// A layer lies over the game, and takes the input from it while it is open.
type layer interface {
	IsOpen() bool
	Handle(event.Event)
}

// userInput passes keys, the mouse and the pad to the top layer, or else to the game.
type userInput struct {
	dropDown  *prompt.DropDown
	menu      *menu.Menu
	chat      prompt.Chat
	bindings  *input.Bindings
	controls  *input.Controls
	escape    func() // what the key does depends on the session
	focused   bool
	swallowed bool // the key that is down has done its work, and must not also type
}

// closeLayers closes the console and the menu.
func (u *userInput) closeLayers() {
	u.dropDown.SetOpen(false)
	u.menu.Close()
}

// topLayer returns the layer that has the input, or nil when the game has it.
func (u *userInput) topLayer() layer {
	for _, l := range [...]layer{u.dropDown, u.menu, &u.chat} {
		if l.IsOpen() {
			return l
		}
	}
	return nil
}

// showIdleScreen gives the player something to do when there is no session.
func (u *userInput) showIdleScreen(problem error) {
	if u.topLayer() == nil {
		u.menu.Open()
		u.menu.Report(problem)
	}
}

func (u *userInput) handle(e event.Event, current session, wantsMouse bool) {
	top := u.topLayer()
	switch e.Kind {
	case event.Button:
		u.swallowed = false
		if !e.Down {
			u.bindings.Release(e.Key)
		} else if u.pressReserved(e, top) {
			u.swallowed = true
			return
		} else if top == nil {
			u.pressInGame(e, current)
		}
	case event.Char:
		if u.swallowed {
			u.swallowed = false
			return
		}
	case event.MouseMotion:
		if wantsMouse {
			u.controls.Mouse(e.X, e.Y)
		}
	case event.LeftStick:
		u.controls.Move = u.tiltFor(top, e)
	case event.RightStick:
		u.controls.Look = u.tiltFor(top, e)
	case event.Focus:
		u.focused = e.Down
		if !u.focused {
			u.releaseAll()
		}
	}
	if top != nil {
		top.Handle(e)
	}
}

func (u *userInput) tiltFor(top layer, e event.Event) mgl32.Vec2 {
	if top != nil || !u.focused {
		return mgl32.Vec2{}
	}
	return mgl32.Vec2{e.X, e.Y}
}

// releaseAll ends all that keys and sticks hold, when the game stops hearing from them.
func (u *userInput) releaseAll() {
	u.bindings.ReleaseAll()
	u.controls.Move, u.controls.Look = mgl32.Vec2{}, mgl32.Vec2{}
}

// pressReserved handles the keys that work whatever is bound, so that no config can
// lock the player out.
func (u *userInput) pressReserved(e event.Event, top layer) bool {
	functionKey := e.Key >= event.KeyF1 && e.Key <= event.KeyF15
	switch {
	case top == layer(u.menu) && u.menu.Binding():
		return false
	case e.Key == '`' && top != layer(&u.chat):
		if !e.Repeat {
			u.toggleConsole()
		}
	case e.Key == event.KeyEscape && (top == nil || top == layer(&u.chat) || top == layer(u.dropDown)),
		e.Key == event.PadStart && top == nil:
		if !e.Repeat {
			u.escape()
		}
	case functionKey && (top == layer(u.dropDown) || top == layer(u.menu)) && !e.Repeat:
		u.bindings.Press(e.Key)
	default:
		return false
	}
	return true
}

func (u *userInput) toggleConsole() {
	u.releaseAll()
	u.menu.ReleaseAll()
	u.dropDown.SetOpen(!u.dropDown.IsOpen())
}

func (u *userInput) pressInGame(e event.Event, current session) {
	scrubs := e.Key == event.KeyLeft || e.Key == event.KeyRight // through a demo, for as long as it is held
	if e.Repeat && !scrubs || current != nil && current.press(e.Key) || e.Repeat {
		return
	}
	u.controls.NoteKey()
	u.bindings.Press(e.Key)
}
