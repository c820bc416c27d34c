package console

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
)

// How much a console remembers.
const (
	ScrollbackLines = 2048
	historyLines    = 256
)

// screen is the text that has been printed.
type screen struct {
	mutex   sync.Mutex
	output  io.Writer
	lines   [ScrollbackLines]string // line n is at n modulo the length
	first   int
	end     int
	partial string // printed, but not yet ended
}

// Printf prints to the console. A line shows in the scrollback once it is ended.
func (c *Console) Printf(format string, args ...any) { _, _ = fmt.Fprintf(c, format, args...) }

// Write prints to the console, so that it can be the target of a logger.
func (c *Console) Write(text []byte) (int, error) {
	s := &c.screen
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for piece := range strings.Lines(string(text)) {
		piece, ended := strings.CutSuffix(piece, "\n")
		s.partial += piece
		if ended || len(s.partial) > maxLine {
			s.lines[s.end%ScrollbackLines], s.partial = s.partial, ""
			s.end++
			s.first = max(s.first, s.end-ScrollbackLines)
		}
	}
	if s.output == nil {
		return len(text), nil
	}
	return s.output.Write(text)
}

// Scrollback returns the range of the lines that [Console.Line] still has. Lines are
// numbered from the first ever printed, so end also tells when there are new ones.
func (c *Console) Scrollback() (first, end int) {
	c.screen.mutex.Lock()
	defer c.screen.mutex.Unlock()
	return c.screen.first, c.screen.end
}

// Line returns a line of the scrollback, or nothing if it is out of range.
func (c *Console) Line(number int) string {
	c.screen.mutex.Lock()
	defer c.screen.mutex.Unlock()
	if number < c.screen.first || number >= c.screen.end {
		return ""
	}
	return c.screen.lines[number%ScrollbackLines]
}

func (c *Console) clear([]string) error {
	c.screen.mutex.Lock()
	defer c.screen.mutex.Unlock()
	c.screen.first = c.screen.end
	return nil
}

// Submit takes a line that the user typed: it echoes it, adds it to the history and
// appends it. A line that names a Secret variable is neither shown nor remembered.
func (c *Console) Submit(line string) {
	line = strings.TrimSpace(line)
	if c.namesSecret(line) {
		c.Printf("]...\n")
	} else {
		c.Printf("]%s\n", line)
		c.Remember(line)
	}
	if !strings.HasPrefix(line, "//") {
		line = strings.TrimLeft(line, `/\`)
	}
	c.Append(line)
}

// Remember makes a line the latest of the history.
func (c *Console) Remember(line string) {
	if line == "" {
		return
	}
	c.history = append(slices.DeleteFunc(c.history, func(old string) bool { return old == line }), line)
	c.history = c.history[max(0, len(c.history)-historyLines):]
}

// History returns the lines that the user typed, oldest first. Do not change it.
func (c *Console) History() []string { return c.history }

func (c *Console) namesSecret(line string) bool {
	words := strings.FieldsFunc(line, func(r rune) bool { return isSpace(r) || strings.ContainsRune(`";/\`, r) })
	return slices.ContainsFunc(words, func(word string) bool {
		v := c.Lookup(word)
		return v != nil && v.flags&Secret != 0
	})
}
