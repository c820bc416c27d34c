// Package prompt is where the player reads and types text: the drop-down console, the
// chat line and the latest messages at the top of the view.
package prompt

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/event"
)

// Editor is one line of text with a cursor, and the usual keys.
type Editor struct {
	Limit int // in characters

	text   []rune
	cursor int
	ctrl   bool
}

// Text is the line as it stands.
func (e *Editor) Text() string { return string(e.text) }

// Cursor is how many characters come before the cursor.
func (e *Editor) Cursor() int { return e.cursor }

// SetText replaces the line, and puts the cursor at its end.
func (e *Editor) SetText(text string) {
	e.text, e.cursor = e.text[:0], 0
	e.insert(text)
}

// insert turns line breaks into spaces, so that a paste never runs by itself.
func (e *Editor) insert(text string) {
	for _, r := range text {
		if len(e.text) >= e.Limit {
			return
		}
		if r == '\n' || r == '\t' {
			r = ' '
		}
		if unicode.IsPrint(r) {
			e.text = slices.Insert(e.text, e.cursor, r)
			e.cursor++
		}
	}
}

// Handle takes typed characters, pastes and editing keys.
func (e *Editor) Handle(in event.Event) {
	switch {
	case in.Kind == event.Char:
		e.insert(string(in.Rune))
	case in.Kind == event.Paste:
		e.insert(strings.TrimRight(in.Text, "\r\n"))
	case in.Kind == event.Focus:
		e.ctrl = false
	case in.Kind != event.Button:
	case in.Key == event.KeyCtrl:
		e.ctrl = in.Down
	case in.Down:
		e.press(in.Key)
	}
}

func (e *Editor) press(key event.Key) {
	left, right := max(e.cursor-1, 0), min(e.cursor+1, len(e.text))
	if e.ctrl {
		left, right = e.wordStart(), e.wordEnd()
	}
	is := func(plain, withCtrl event.Key) bool { return key == plain || e.ctrl && key == withCtrl }
	switch {
	case key == event.KeyLeft:
		e.cursor = left
	case key == event.KeyRight:
		e.cursor = right
	case is(event.KeyHome, 'a'):
		e.cursor = 0
	case is(event.KeyEnd, 'e'):
		e.cursor = len(e.text)
	case is(event.KeyBackspace, 'w'):
		e.remove(left, e.cursor)
	case key == event.KeyDelete:
		e.remove(e.cursor, right)
	case e.ctrl && key == 'u':
		e.remove(0, e.cursor)
	case e.ctrl && key == 'k':
		e.remove(e.cursor, len(e.text))
	case e.ctrl && key == 'c':
		e.SetText("")
	}
}

func (e *Editor) remove(from, to int) { e.text, e.cursor = slices.Delete(e.text, from, to), from }

func (e *Editor) wordStart() int {
	i := e.cursor
	for i > 0 && (i == e.cursor || e.text[i] == ' ' || e.text[i-1] != ' ') {
		i--
	}
	return i
}

func (e *Editor) wordEnd() int {
	i := e.cursor
	for i < len(e.text) && (i == e.cursor || e.text[i-1] == ' ' || e.text[i] != ' ') {
		i++
	}
	return i
}

// Draw writes as much of the line as fits, keeping the blinking cursor in sight.
func (e *Editor) Draw(pen canvas.Pen, columns int, now time.Duration) {
	columns = max(columns, 1)
	first := max(e.cursor-columns+1, 0)
	for i, r := range e.text[first:min(first+columns, len(e.text))] {
		pen.Skip(i).Glyph(glyph(r))
	}
	if now/(250*time.Millisecond)&1 == 0 {
		pen.Skip(e.cursor - first).Glyph(canvas.GlyphCursor)
	}
}

// glyph stands in for the characters that the font lacks.
func glyph(r rune) byte {
	switch {
	case r < ' ':
		return ' '
	case r > '~':
		return '?'
	}
	return byte(r)
}

func isEnter(key event.Key) bool { return key == event.KeyEnter || key == event.KeypadEnter }
