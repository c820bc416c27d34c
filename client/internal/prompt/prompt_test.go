package prompt

import (
	"strings"
	"testing"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
)

func TestEditingKeys(t *testing.T) {
	for _, c := range []struct {
		ctrl bool
		keys []event.Key
		want string // with | at the cursor
	}{
		{false, []event.Key{event.KeyLeft, event.KeyLeft, event.KeyBackspace}, "say  héllo wo|ld"},
		{false, []event.Key{event.KeyHome, event.KeyLeft, event.KeyDelete, event.KeyRight}, "a|y  héllo world"},
		{true, []event.Key{'w', 'w'}, "say  |"},
		{true, []event.Key{event.KeyLeft, 'u'}, "|world"},
		{true, []event.Key{'a', event.KeyRight, event.KeyRight, 'k'}, "say  héllo|"},
		{true, []event.Key{'c'}, "|"},
	} {
		e := Editor{Limit: 17}
		e.Handle(event.Event{Kind: event.Paste, Text: "say\t\x1b héllo\r\nworld\n"})
		e.Handle(event.Event{Kind: event.Button, Key: event.KeyCtrl, Down: c.ctrl})
		for _, key := range c.keys {
			e.Handle(event.Event{Kind: event.Button, Key: key, Down: true})
		}
		e.Handle(event.Event{Kind: event.Char, Rune: '|'})
		if got := e.Text(); got != c.want {
			t.Errorf("%v gives %q, want %q", c.keys, got, c.want)
		}
	}
}

func TestServerTextBecomesPlain(t *testing.T) {
	var terminal strings.Builder
	NewLog(console.New(&terminal)).Print("\x10\x12\x1b\x11 \xc8\xe9\x8a\x1d\x1e\x1f\r\n", false)
	if got := terminal.String(); got != "[09] Hi <=>\n" {
		t.Errorf("the terminal gets %q", got)
	}
}
