package protocol_test

import (
	"testing"

	"github.com/q2vk/q2vk/protocol"
)

func TestPlainText(t *testing.T) {
	for text, want := range map[string]string{
		"two\r\nlines\n":     "two\nlines\n",
		"\xd2\xe5\xe4":       "Red",
		"\x10\x13\x92\x11":   "[10]",
		"\x1b[2J\x9b\x7f":    "9[2J9",
		"\x01Jürgen: да\r\n": " Jürgen: да\n",
		"\u009b2J":           "B92J",
		"no\x8anewline":      "no newline",
	} {
		if got := protocol.PlainText(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
