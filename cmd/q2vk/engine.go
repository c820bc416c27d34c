package main

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/crash"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
)

// watchForCrashes keeps a crash report ready, and tells of any from an earlier run.
func (a *app) watchForCrashes(home folders.Home) {
	if a.crashes != nil {
		return
	}
	dir := filepath.Join(home.Data, "crashes")
	for _, report := range crash.Collect(dir) {
		a.warn("an earlier run crashed; the report is in " + report)
	}
	a.crashes = crash.Start(dir)
	a.closeAtEnd(a.crashes)
}

// newHost makes an engine on a workspace, which gives the config its files and home.
func (a *app) newHost(space folders.Workspace, config host.Config) *host.Host {
	config.Files, config.Home = space.Files, space.WriteDir()
	atomicfile.Sweep(space.Home.Config, ".")
	atomicfile.Sweep(space.Home.Data, ".", "*", "*/saves", "*/screenshots", "*/"+serverFolder+"/saves")
	h := host.New(config)
	h.AllowExec(space.Home)
	h.Console.Command("path", "List the search path and the user's folders.", func([]string) error {
		for _, source := range space.Sources {
			h.Console.Printf("%s\n", source)
		}
		h.Console.Printf("Settings: %s\nSaves and demos: %s\n", space.Home.ConfigFile(), space.WriteDir())
		return nil
	})
	a.watchForCrashes(space.Home)
	a.crashes.Follow(h.Console)
	h.AddPeriodicTask(a.crashes.Refresh)
	a.warnOfLongValues()
	for _, note := range space.Unsupported() {
		a.warn(note)
	}
	return h
}

// runSettings runs each +set of the command line.
func (a *app) runSettings(h *host.Host) error {
	var err error
	for _, command := range a.commands {
		if isSetting(command) {
			err = errors.Join(err, h.Call(command...))
		}
	}
	return err
}

// runCommands runs the other +commands, up to the first that fails. A bad line in a
// file is only a warning, and so is an unknown command, except in a viewer. Those after
// a +wait are left to the main loop.
func (a *app) runCommands(h *host.Host) error {
	waiting := false
	for _, command := range a.commands {
		if isSetting(command) {
			continue
		}
		waiting = waiting || command[0] == "wait"
		if waiting {
			h.Handle(event.Event{Kind: event.Line, Text: console.Join(command...)})
			continue
		}
		err := h.Call(command...)
		switch unknown := errors.Is(err, console.ErrUnknownCommand); {
		case err == nil:
		case command[0] == "exec", unknown && h.Server != nil:
			for line := range strings.SplitSeq(err.Error(), "\n") {
				a.warn(line)
			}
		case unknown:
			return usageError{err}
		default:
			return err
		}
	}
	if h.Server == nil {
		a.warnOfIgnoredVariables(h.Console)
	}
	return nil
}
