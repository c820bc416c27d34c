package menu

import (
	"image"
	"strings"
	"time"

	"github.com/q2vk/q2vk/event"
)

// An action is what a key, a button or a stick asks for.
type action uint8

const (
	none action = iota
	up
	down
	left
	right
	pageUp
	pageDown
	// Those below do not repeat while they are held.
	toTop
	toEnd
	accept
	cancel
	erase
	dismiss
)

var actions = map[event.Key]action{
	event.KeyUp: up, event.PadUp: up,
	event.KeyDown: down, event.PadDown: down, event.KeyTab: down,
	event.KeyLeft: left, event.PadLeft: left,
	event.KeyRight: right, event.PadRight: right,
	event.KeyPageUp: pageUp, event.PadLeftShoulder: pageUp,
	event.KeyPageDown: pageDown, event.PadRightShoulder: pageDown,
	event.KeyHome: toTop, event.KeyEnd: toEnd,
	event.KeyEnter: accept, event.KeypadEnter: accept, event.PadSouth: accept,
	event.KeyEscape: cancel, event.Mouse2: cancel, event.Mouse4: cancel, event.PadEast: cancel, event.PadBack: cancel,
	event.KeyDelete: erase, event.KeyBackspace: erase, event.PadWest: erase,
	event.PadStart: dismiss,
}

// Handle takes input while the menu is open.
func (m *Menu) Handle(e event.Event) {
	if e.Kind == event.Button && e.Down {
		m.usesPad = e.Key.IsPad()
		m.modelPreview.wake()
	}
	if e.Kind == event.Focus || e.Kind == event.Button && !e.Down {
		m.letGo(e.Key)
	}
	switch {
	case !m.IsOpen():
	case e.Kind == event.Pointer:
		m.point(m.screen.At(e.X, e.Y))
	case m.mode != nil:
		m.mode.handle(m, e)
	case e.Kind == event.LeftStick:
		m.tilt(e.X, e.Y)
	case e.Kind == event.Char || e.Kind == event.Paste:
		m.typed(e)
	case e.Kind == event.Button && e.Down:
		m.press(e)
	}
}

func (m *Menu) press(e event.Event) {
	const rowsInANotch = 3
	switch act := actions[e.Key]; {
	case m.top().panel != nil && m.top().panel.press(e):
	case e.Key == event.Mouse1:
		m.click()
	case e.Key == event.WheelUp:
		m.wheel(-rowsInANotch)
	case e.Key == event.WheelDown:
		m.wheel(rowsInANotch)
	case act == none || e.Repeat && act >= toTop:
	case e.Key.IsPad() && act < toTop:
		m.hold(act, e.Key)
	default:
		m.act(act)
	}
}

func (m *Menu) act(act action) {
	v, l := m.top(), m.layout()
	if v.panel != nil && v.panel.act(act) {
		return
	}
	switch row := v.focused(); act {
	case up:
		m.moveFocus(func() { v.focusNext(-1, anyItem) })
	case down:
		m.moveFocus(func() { v.focusNext(1, anyItem) })
	case pageUp:
		m.moveFocus(func() { v.focusNear(v.focus-l.rows+1, -1) })
	case pageDown:
		m.moveFocus(func() { v.focusNear(v.focus+l.rows-1, 1) })
	case toTop:
		m.moveFocus(func() { v.focusNear(0, 1) })
	case toEnd:
		m.moveFocus(func() { v.focusNear(len(v.rows), -1) })
	case left, right:
		if stepped, ok := row.widget.(stepper); ok {
			m.use(soundMove, func() { stepped.step(2*int(act-left) - 1) })
		}
	case accept:
		m.use(soundEnter, func() { row.widget.press(m) })
	case erase:
		if row.remove != nil {
			m.use(soundBack, row.remove)
		}
	case cancel:
		m.Play(soundBack)
		if v.onBack != nil {
			v.onBack()
		} else {
			m.back()
		}
	case dismiss:
		if m.situation != Idle {
			m.Close()
		}
	}
}

func (m *Menu) moveFocus(move func()) {
	v := m.top()
	before := v.focus
	move()
	v.reveal(m.layout())
	if v.focus != before {
		m.notice = notice{}
		m.Play(soundMove)
	}
}

// use works the focused item, unless that refuses.
func (m *Menu) use(sound string, work func()) {
	switch row := m.top().focused(); {
	case row.widget == nil:
	case row.refusal != "":
		m.notice = notice{row.refusal, true}
		m.Play(soundBack)
	default:
		m.notice = notice{}
		m.Play(sound)
		work()
		m.refresh()
	}
}

func (m *Menu) typed(e event.Event) {
	v := m.top()
	if v.panel != nil {
		v.panel.typed(e)
	} else if f, ok := v.focused().widget.(*field); ok {
		m.mode = f.edit("")
		m.mode.handle(m, e)
	} else if s, ok := v.focused().widget.(slider); ok && strings.ContainsRune("0123456789.-", e.Rune) {
		m.mode = s.field().edit("")
		m.mode.handle(m, e)
	} else if v.searchable && e.Kind == event.Char {
		m.moveFocus(func() { v.focusNext(1, startingWith(e.Rune)) })
	}
}

// heldDirection repeats what a pad holds, as a keyboard does by itself.
type heldDirection struct {
	action action
	key    event.Key // KeyNone for the stick
	due    time.Duration
}

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 90 * time.Millisecond
)

func (m *Menu) hold(act action, key event.Key) {
	m.held = heldDirection{act, key, m.now + repeatDelay}
	m.act(act)
}

func (m *Menu) repeatHeld() {
	if m.mode != nil {
		m.held = heldDirection{} // a mode hears nothing of the stick
	} else if m.held.action != none && m.now >= m.held.due {
		m.held.due = m.now + repeatInterval
		m.act(m.held.action)
	}
}

// ReleaseAll ends all that is held, when the menu stops hearing of it.
func (m *Menu) ReleaseAll() { m.letGo(event.KeyNone) }

// letGo ends what a key holds, or for KeyNone what anything does.
func (m *Menu) letGo(key event.Key) {
	if key == event.KeyNone || key == m.held.key {
		m.held = heldDirection{}
	}
	if key == event.KeyNone || key == event.Mouse1 {
		m.pointer.drag = nil
	}
}

// tilt takes the stick for a direction from one tilt until it falls below another.
func (m *Menu) tilt(x, y float32) {
	const pushed, released = 0.6, 0.4
	act, amount := none, float32(0)
	for direction, toward := range [...]float32{up: -y, down: y, left: -x, right: x} {
		if toward > amount {
			act, amount = action(direction), toward
		}
	}
	switch {
	case amount > pushed && m.held.action != act:
		m.usesPad = true
		m.modelPreview.wake()
		m.hold(act, event.KeyNone)
	case amount < released && m.held.key == event.KeyNone:
		m.held = heldDirection{}
	}
}

// pointer is the mouse, in units.
type pointer struct {
	at   image.Point
	seen bool                 // since the menu opened
	drag func(at image.Point) // while a button holds something
}

// point takes the first report for where the pointer lay, not for a move.
func (m *Menu) point(at image.Point) {
	moved := m.pointer.seen && at != m.pointer.at
	m.pointer.at, m.pointer.seen = at, true
	switch {
	case !moved || m.mode != nil:
	case m.pointer.drag != nil:
		m.pointer.drag(at)
	default:
		m.hover()
	}
}

// hover gives the focus to the item under the pointer, and reports whether there is one.
func (m *Menu) hover() bool {
	v, l := m.top(), m.layout()
	i := v.first + (m.pointer.at.Y-l.list.Min.Y)/l.rowHeight
	if !m.pointer.at.In(l.list) || i >= len(v.rows) || v.rows[i].widget == nil {
		return false
	}
	if i != v.focus {
		v.focus, m.notice = i, notice{}
	}
	return true
}

func (m *Menu) wheel(rows int) {
	v, l := m.top(), m.layout()
	if v.panel != nil {
		v.panel.wheel(rows)
		return
	}
	v.scroll(rows, l)
	if !m.hover() {
		v.focusNear(max(min(v.focus, v.first+l.rows-1), v.first), rows/max(rows, -rows))
	}
}

func (m *Menu) click() {
	v, l, at := m.top(), m.layout(), m.pointer.at
	switch {
	case at.In(l.backButton()) && m.hasBackButton():
		m.act(cancel)
	case v.panel != nil:
		v.panel.click(at)
	case at.In(l.scrollBar()):
		m.pointer.drag = func(at image.Point) {
			v.scroll((at.Y-l.list.Min.Y)*len(v.rows)/l.list.Dy()-l.rows/2-v.first, l)
			v.focusNear(max(min(v.focus, v.first+l.rows-1), v.first), 1)
		}
		m.pointer.drag(at)
	case m.hover():
		box := control(l.row(v.focus - v.first))
		if target, ok := v.focused().widget.(clickable); ok && at.In(box) {
			m.use(soundMove, func() { target.click(m, box, at) })
		} else {
			m.act(accept)
		}
	}
}

func (m *Menu) hasBackButton() bool { return m.canGoBack() && m.top().backLabel == "" }

func (m *Menu) canGoBack() bool {
	return len(m.stack) > 1 || m.situation != Idle || m.top().title != mainTitle
}
