package gameapi

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/server"
)

const (
	// maxQueued limits the console lines that one call of a mod may add, in bytes.
	maxQueued = 64 << 10
	// maxConfigs limits the files that those lines of a sandboxed mod may run.
	maxConfigs = 16
)

// commandQueue holds the console lines that a mod adds, until its call is over.
type commandQueue struct {
	config  *Config
	text    []byte
	sandbox *console.Console // reads the lines of a sandboxed mod; nil for another
	configs int              // that the present lines have run
}

// sandboxCommands are what a sandboxed mod may ask of the server.
var sandboxCommands = []string{"map", "gamemap", "kick", "killserver", "quit", "say", "announce", "status", "sv"}

func newCommandQueue(config *Config) *commandQueue {
	q := &commandQueue{config: config}
	if config.Program.Sandboxed() {
		q.sandbox = console.New(config.Console)
		q.sandbox.ReadFilesWith(q.readConfig)
		q.sandbox.Forward(q.forward)
		q.sandbox.Command("set", "", q.set)
		q.sandbox.Command("seta", "", q.set)
		q.sandbox.Command("wait", "", func([]string) error { return nil })
		q.sandbox.Command("alias", "", func([]string) error { return errors.New("a sandboxed mod has no aliases") })
	}
	return q
}

func (q *commandQueue) add(text []byte) {
	if len(q.text)+len(text) > maxQueued {
		Faultf("added more than %d bytes of console commands at once", maxQueued)
	}
	q.text = append(q.text, text...)
}

// flush passes the lines on. The engine is nil before the first level.
func (q *commandQueue) flush(engine server.Engine) {
	if len(q.text) == 0 {
		return
	}
	for line := range strings.Lines(string(q.text)) {
		switch words := console.Tokenize(line); {
		case engine != nil && len(words) == 2 && words[0] == "gamemap" && !strings.Contains(line, ";"):
			engine.ChangeLevel(words[1]) // which, unlike the command, finds the players some level if this one is missing
		case engine != nil && len(words) == 1 && words[0] == "menu_loadgame":
			engine.Retry()
		case q.sandbox == nil:
			q.config.Console.Append(line)
		default:
			if err := q.sandbox.Execute(line); err != nil {
				q.config.Console.Printf("%s: %v\n", q.config.Name, err)
			}
		}
	}
	q.text, q.configs = q.text[:0], 0
}

// forward lets a sandboxed mod's command through to the real console, as words that cannot expand.
func (q *commandQueue) forward(words []string) bool {
	c := q.config.Console
	switch {
	case slices.Contains(sandboxCommands, strings.ToLower(words[0])):
		c.Append(console.Join(words...))
	case len(words) < 2 || c.Lookup(words[0]) == nil || q.set(words) != nil:
		c.Printf("%s may not run the command %s\n", q.config.Name, console.Quote(words[0]))
	}
	return true
}

func (q *commandQueue) set(args []string) error {
	if len(args) < 2 {
		return errors.New("usage: set NAME VALUE")
	}
	if v := q.config.Console.Lookup(args[0]); !validName(args[0]) || v != nil && !MaySet(v) {
		return fmt.Errorf("a sandboxed mod may not set %s", console.Quote(args[0]))
	}
	q.config.Console.Append(console.Join(append([]string{"set"}, args...)...))
	return nil
}

// readConfig reads from the mod's own folder, and never from the user's.
func (q *commandQueue) readConfig(name string) ([]byte, error) {
	q.configs++
	if q.configs > maxConfigs {
		return nil, fmt.Errorf("%s is over the limit of %d configs at once", name, maxConfigs)
	}
	file, err := q.config.Program.Files().FS().Open(path.Join(q.config.Folder, name))
	if errors.Is(err, fs.ErrInvalid) {
		err = fmt.Errorf("%s is outside the mod's folder", name)
	}
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(file, console.MaxFileSize+1))
	return content, errors.Join(err, file.Close())
}
