package menu

import (
	"image"
	"strings"
	"unicode/utf8"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/client/internal/prompt"
	"github.com/q2vk/q2vk/event"
)

// A field is a line of text. Pressing it edits the text, and typing at it replaces that.
type field struct {
	setting
	limit  int
	blank  string // shown in place of no text
	secret bool
}

func text(label string, s setting, limit int, blank string) item {
	return s.item(label, &field{setting: s, limit: limit, blank: blank})
}

func password(label string, s setting) item {
	return s.item(label, &field{setting: s, limit: 32, blank: "none", secret: true})
}

// Typed is "password " while the next character would be part of one. A journal hides
// the keys by that.
func (m *Menu) Typed() string {
	if m.IsOpen() {
		if f, ok := m.top().focused().widget.(*field); ok && f.secret {
			return "password "
		}
	}
	return ""
}

func (f *field) press(m *Menu) { m.mode = f.edit(f.get()) }

func (f *field) edit(text string) *editing {
	e := &editing{field: f, editor: prompt.Editor{Limit: f.limit}}
	e.editor.SetText(text)
	return e
}

func (f *field) draw(m *Menu, box image.Rectangle, style paint.Style) {
	p, text, cursor := &m.painter, f.get(), -1
	box = strip(box, box.Dy()-4)
	p.Fill(box, well)
	if e, ok := m.mode.(*editing); ok && style.Color == bright {
		text, cursor = e.editor.Text(), e.editor.Cursor()
		p.Outline(box, accent)
	} else {
		p.Outline(box, groove)
	}
	box.Min.X, box.Max.X = box.Min.X+6, box.Max.X-6
	if f.secret {
		text = strings.Repeat("•", utf8.RuneCountInString(text))
	}
	if cursor >= 0 {
		letters := []rune(text)
		for cursor > 0 && p.Width(string(letters[:cursor]), style) > box.Dx()-style.Size {
			letters, cursor = letters[1:], cursor-1
		}
		x := box.Min.X + p.Width(string(letters[:cursor]), style)
		p.Fill(strip(image.Rect(x-1, box.Min.Y, x+1, box.Max.Y), 14), accent)
		text = string(letters)
	} else if text == "" {
		text, style = f.blank, style.In(faint)
	}
	p.Text(box, text, style)
}

// editing is the mode in which a field takes the keyboard.
type editing struct {
	field  *field
	editor prompt.Editor
}

// forSettings drops what a server's and a player's settings cannot carry.
func forSettings(letter rune) rune {
	if letter < ' ' || letter > '~' || strings.ContainsRune(`\";`, letter) {
		return -1
	}
	return letter
}

func (e *editing) handle(m *Menu, in event.Event) {
	act := actions[in.Key]
	switch pressed := in.Kind == event.Button && in.Down; {
	case in.Kind == event.Char || in.Kind == event.Paste:
		in.Rune, in.Text = max(forSettings(in.Rune), 0), strings.Map(forSettings, strings.TrimSpace(in.Text))
		e.editor.Handle(in)
	case pressed && act == cancel:
		m.mode = nil
	case pressed && (act == accept && !in.Repeat || in.Key == event.Mouse1):
		e.finish(m)
	case pressed && (in.Key == event.KeyUp || in.Key == event.KeyDown || in.Key == event.KeyTab):
		e.finish(m)
		m.act(act)
	case pressed && in.Key.IsPad():
		e.spell(act)
	default:
		e.editor.Handle(in)
	}
}

func (e *editing) finish(m *Menu) {
	m.mode = nil
	e.field.set(strings.TrimSpace(e.editor.Text()))
	m.refresh()
}

// spell is how a pad types: up and down change the last letter, and right adds one.
// A password is left to the keyboard, since a journal cannot hide these presses.
func (e *editing) spell(act action) {
	const letters = "abcdefghijklmnopqrstuvwxyz0123456789.:-_ ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	text := e.editor.Text()
	last, size := utf8.DecodeLastRuneInString(text)
	start, place := text[:len(text)-size], strings.IndexRune(letters, last)
	switch {
	case act == left || act == erase:
		text = start
	case e.field.secret:
	case act == right:
		text += string(letters[max(place, 0)])
	case act == up:
		text = start + string(letters[wrap(place+1, len(letters))])
	case act == down:
		text = start + string(letters[wrap(place-1, len(letters))])
	}
	e.editor.SetText(text)
}

func (*editing) hints(pad bool) []hint {
	if pad {
		return []hint{{"▲▼", "Letter"}, {"►", "Add"}, {"◄", "Erase"}, {"A", "Done"}, {"B", "Cancel"}}
	}
	return []hint{{"Enter", "Done"}, {"Esc", "Cancel"}}
}
