package client

import (
	"strings"
	"unicode"
)

// warnings tells the user once of each file that is missing or broken.
type warnings struct {
	report func(message string)
	seen   map[string]bool
}

func (w *warnings) warn(message string) {
	const mostWarnings = 4096
	if w.seen[message] || len(w.seen) >= mostWarnings {
		return
	}
	w.seen[message] = true
	// File names come from servers and demos, and must not steer a terminal.
	message = strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return '?'
	}, message)
	w.report(message)
}
