package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"golang.org/x/term"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/crash"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// app is what every command is given.
type app struct {
	globalFlags
	started        time.Time
	ctx            context.Context // done on a signal to stop
	commands       [][]string      // the words of each +command
	offscreen      bool            // nobody plays, so only a command writes the player's files
	stdin          io.Reader
	stdout, stderr io.Writer

	stderrMutex  sync.Mutex
	console      atomic.Pointer[console.Console] // the player's
	warnedOfHome atomic.Bool
	closers      []io.Closer
	crashes      *crash.Reporter // nil until an engine runs
}

// say writes a line to standard error. Any goroutine may call it.
func (a *app) say(format string, args ...any) {
	a.stderrMutex.Lock()
	defer a.stderrMutex.Unlock()
	_, _ = fmt.Fprintf(plainText{a.stderr}, format+"\n", args...) // there is nowhere left to report a failure
}

const warningPrefix = "warning: "

// warn writes to standard error and, in a game, to the console. Any goroutine may call it.
func (a *app) warn(message string) {
	if c := a.console.Load(); c != nil {
		c.Printf("%s%s\n", warningPrefix, message)
	} else {
		a.say("%s%s", warningPrefix, printable(message))
	}
}

// consoleOutput is the output of a game's console: warnings go to standard error, and the rest
// to standard output.
type consoleOutput struct{ *app }

func (e consoleOutput) Write(text []byte) (int, error) {
	if message, isWarning := strings.CutPrefix(string(text), warningPrefix); isWarning {
		e.say("%s%s", warningPrefix, printable(strings.TrimSuffix(message, "\n")))
		return len(text), nil
	}
	return plainText{e.stdout}.Write(text)
}

// plainText keeps names from files and from the network from steering the terminal.
type plainText struct{ io.Writer }

func (p plainText) Write(text []byte) (int, error) {
	_, err := p.Writer.Write(bytes.Map(func(char rune) rune {
		if unicode.IsControl(char) && char != '\n' && char != '\t' {
			return ' '
		}
		return char
	}, text))
	return len(text), err
}

// printJSON writes a result to standard output.
func (a *app) printJSON(result any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// interactive reports whether standard error is a terminal, where progress can be redrawn.
func (a *app) interactive() bool {
	file, ok := a.stderr.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// closeAtEnd has something closed when the command has run, the latest first.
func (a *app) closeAtEnd(closer io.Closer) { a.closers = append(a.closers, closer) }

func (a *app) close() error {
	var err error
	for _, closer := range slices.Backward(a.closers) {
		err = errors.Join(err, closer.Close())
	}
	a.closers = nil
	return err
}

// layout finds the user's folders and the game's data.
func (a *app) layout() (layout folders.Layout, err error) {
	system := folders.ThisSystem()
	if a.Home != "" {
		layout.Home = folders.HomeIn(a.Home)
	} else if home, err := system.Home(); err == nil {
		layout.Home = home
	} else {
		layout.Home = folders.HomeIn(".q2vk") // a service may well have no home
	}
	if basedir := cmp.Or(a.Basedir, a.commandLineSetting(cvar.Basedir)); basedir != "" {
		layout.Install, err = folders.InstallAt(basedir)
		if err != nil {
			return layout, err
		}
	} else if found := system.Discover(layout.Home); len(found) > 0 {
		layout.Install = found[0]
	}
	layout, err = layout.WithGame(cmp.Or(a.Game, a.commandLineSetting(cvar.Game)))
	if err != nil {
		return layout, err
	}
	if err := layout.CheckHome(); err != nil && !a.warnedOfHome.Swap(true) {
		a.warn(fmt.Sprintf("your files cannot be kept: %v; choose another folder with --home", err))
	}
	return layout, nil
}

// open opens the search path for an argument, which may be empty, a name, or the
// path of a file. It stays open until the command ends.
func (a *app) open(argument string) (folders.Workspace, error) {
	layout, err := a.layout()
	if err != nil {
		return folders.Workspace{}, err
	}
	search, err := layout.Open(folders.OnDisk(argument), builtin.FS(), a.warn)
	if err != nil {
		return folders.Workspace{}, err
	}
	a.closeAtEnd(search)
	return folders.Workspace{Layout: layout, Search: search}, nil
}

// openTarget is open for an argument that must be a map or a demo.
func (a *app) openTarget(argument string) (folders.Workspace, folders.Target, error) {
	space, err := a.open(argument)
	if err != nil {
		return space, folders.Target{}, err
	}
	target, err := space.Find(argument)
	return space, target, err
}
