package prompt

import (
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/event"
)

// maxChatLength is what Quake 2's servers pass on.
const maxChatLength = 140

// Chat is the line that a message to other players is typed on.
type Chat struct {
	// Send gets the words of a command for the server, which no console ever reads.
	Send func(words []string) bool

	command string // empty while closed
	editor  Editor
}

// Open starts a message for a command such as "say".
func (c *Chat) Open(command string) { c.command, c.editor = command, Editor{Limit: maxChatLength} }

// Close throws the message away.
func (c *Chat) Close() { c.command = "" }

// IsOpen reports whether the line takes the keyboard.
func (c *Chat) IsOpen() bool { return c.command != "" }

// Handle takes input while the line is open.
func (c *Chat) Handle(e event.Event) {
	if e.Kind != event.Button || !e.Down || !isEnter(e.Key) {
		c.editor.Handle(e)
		return
	}
	ascii := strings.Map(func(r rune) rune { return rune(glyph(r)) }, c.editor.Text())
	if text := strings.TrimSpace(ascii); text != "" {
		c.Send([]string{c.command, text})
	}
	c.Close()
}

// Draw draws the line at a height, if it is open.
func (c *Chat) Draw(on *canvas.Canvas, y int, now time.Duration) {
	if c.IsOpen() {
		pen := on.Pen(canvas.Cell, y).Alt(true).Text(c.command).Text(": ").Alt(false)
		c.editor.Draw(pen, columns(on)-len(c.command)-2, now)
	}
}
