package menu

import (
	"image"
	"strings"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/event"
)

// keysForAnAction is how many keys the menu gives a command before it starts afresh.
const keysForAnAction = 2

// A binder shows and sets the keys of one command, on the pad or off it.
type binder struct {
	label, command string
	pad            bool
}

func (m *Menu) bind(label, command string, pad bool) item {
	b := binder{label, command, pad}
	return item{label: label, widget: b, remove: func() { b.clear(m) }}
}

func (b binder) keys(m *Menu) (keys []event.Key) {
	for key := range event.Key(event.KeyCount) {
		if key.IsPad() == b.pad && strings.EqualFold(m.Bindings.Text(key), b.command) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (b binder) clear(m *Menu) {
	for _, key := range b.keys(m) {
		m.Bindings.Bind(key, "")
	}
}

func (b binder) press(m *Menu) {
	m.mode, m.notice = b, notice{text: "Press a key or a mouse button for: " + b.label}
	if b.pad {
		m.notice.text = "Press a button of the gamepad for: " + b.label
	}
}

// Binding reports whether the menu waits for a key to bind, and so wants every key.
func (m *Menu) Binding() bool {
	_, binding := m.mode.(binder)
	return binding
}

func (b binder) handle(m *Menu, e event.Event) {
	if e.Kind != event.Button || !e.Down || e.Repeat {
		return
	}
	m.mode, m.notice = nil, notice{}
	before := m.Bindings.Text(e.Key)
	switch {
	case e.Key == event.KeyEscape || e.Key == event.PadStart || e.Key.IsPad() != b.pad:
		m.Play(soundBack)
		return
	case e.Key == '`':
		m.notice = notice{"That key always opens the console.", true}
		return
	case before != "" && !strings.EqualFold(before, b.command):
		m.notice.text = keyLabel(e.Key) + " was taken from: " + commandLabel(before)
	}
	if len(b.keys(m)) >= keysForAnAction {
		b.clear(m)
	}
	m.Bindings.Bind(e.Key, b.command)
	m.Play(soundEnter)
}

func (binder) hints(pad bool) []hint {
	if pad {
		return []hint{{"Start", "Cancel"}}
	}
	return []hint{{"Esc", "Cancel"}}
}

func (b binder) draw(m *Menu, box image.Rectangle, style paint.Style) {
	keys := b.keys(m)
	switch {
	case m.mode == mode(b):
		m.painter.Text(box, "Press it now", style.In(accent))
	case len(keys) == 0 && b.pad && sticks[b.command] != "":
		m.painter.Text(box, sticks[b.command], style.In(muted))
	case len(keys) == 0:
		m.painter.Text(box, "none", style.In(faint))
	default:
		for _, key := range keys {
			box = m.drawKey(box, keyLabel(key), style.Color)
		}
	}
}

// sticks says what a pad does with no button.
var sticks = map[string]string{
	"+forward": "left stick", "+back": "left stick", "+moveleft": "left stick", "+moveright": "left stick",
	"+left": "right stick", "+right": "right stick", "+lookup": "right stick", "+lookdown": "right stick",
}

var keyLabels = map[event.Key]string{
	event.KeyUp: "Up", event.KeyDown: "Down", event.KeyLeft: "Left", event.KeyRight: "Right",
	event.KeyPageUp: "Page Up", event.KeyPageDown: "Page Down", ';': ";", '\'': "'",
	event.Mouse1: "Left click", event.Mouse2: "Right click", event.Mouse3: "Middle click",
	event.WheelUp: "Wheel up", event.WheelDown: "Wheel down",
	event.PadSouth: "A", event.PadEast: "B", event.PadWest: "X", event.PadNorth: "Y",
	event.PadBack: "Back", event.PadGuide: "Guide", event.PadStart: "Start",
	event.PadLeftStick: "LS", event.PadRightStick: "RS",
	event.PadLeftShoulder: "LB", event.PadRightShoulder: "RB", event.PadLeftTrigger: "LT", event.PadRightTrigger: "RT",
	event.PadUp: "Pad up", event.PadDown: "Pad down", event.PadLeft: "Pad left", event.PadRight: "Pad right",
}

func keyLabel(key event.Key) string {
	if label, ok := keyLabels[key]; ok {
		return label
	}
	if key >= event.Keypad0 && key <= event.Keypad9 {
		return "Keypad " + string(rune('0'+key-event.Keypad0))
	}
	return capitalised(strings.Replace(strings.ToLower(key.String()), "kp_", "keypad ", 1))
}

func capitalised(word string) string {
	if word != "" && word[0] >= 'a' && word[0] <= 'z' {
		return string(word[0]-'a'+'A') + word[1:]
	}
	return word
}
