package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/child"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gameapi"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/modserver"
)

// dedicatedRole is that of a child that runs its parent's command line. Unlike a player's
// server it has the sockets too, since passing each packet on would cost more than the game does.
const dedicatedRole child.Role = "dedicated-server"

// Run serves in this process, unless that would load a mod's library into the one that the user started.
func (c *serveCmd) Run(a *app) error {
	parent := child.OfThisProcess()
	layout, err := a.layout()
	if err != nil {
		return err
	}
	code, err := gamecode.Choose(layout, c.GameCode)
	switch {
	case err != nil:
		return usageError{err}
	case code.Kind != gamecode.Builtin && c.Bots > 0:
		return usagef("--bots cannot go with %s: q2vk's bots play only by its built-in rules", code.Name())
	case c.checkJournal(code) != nil:
		return c.checkJournal(code)
	case parent != nil:
		c.runAsChild(a, parent, code)
	case code.Kind == gamecode.Native:
		return a.supervise(code)
	}
	return c.run(a, code)
}

func (c *serveCmd) runAsChild(a *app, parent *child.Parent, code gamecode.Code) {
	ctx, stop := context.WithCancel(a.ctx)
	context.AfterFunc(parent.Stopping, stop)
	a.ctx = ctx
	if folders.OnDisk(c.Map) != "" {
		c.Map = absolute(c.Map) // the library will change the working directory
	}
	err := c.run(a, code)
	exitToParent(parent, errors.Join(err, a.close()))
}

// supervise runs the command line again in a child, and reports how that ends.
func (a *app) supervise(code gamecode.Code) error {
	process, err := child.Start(dedicatedRole, os.Args[1:], child.Streams{In: a.stdin, Out: a.stdout, Err: a.stderr})
	if err != nil {
		return err
	}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		a.ctx, _ = signal.NotifyContext(a.ctx, syscall.SIGHUP)
	}
	defer context.AfterFunc(a.ctx, process.Stop)()
	err = process.Wait()
	if failure, ok := errors.AsType[*child.Failure](err); ok && failure.Status == statusUsage {
		return usageError{err}
	} else if err != nil {
		return modserver.Explain(code, err)
	}
	return nil
}

// chooseRules gives a dedicated server its game. It returns a function that says why a mod
// has failed, if it has.
func (a *app) chooseRules(config *host.Config, layout folders.Layout, code gamecode.Code) (failure func() error, err error) {
	if code.Kind == gamecode.Builtin {
		if code.Note != "" {
			a.warn(code.Note)
		}
		config.Game = game.New(config.Console)
		return func() error { return nil }, nil
	}
	setting := gamecode.Setting{Layout: layout, Console: config.Console, Dedicated: true}
	if parent := child.OfThisProcess(); parent != nil {
		setting.Stuck = func(err error) { exitToParent(parent, err) }
	}
	var mod gameapi.Mod
	var release closerFunc
	mod, release, err = code.Open(setting)
	if err != nil {
		return nil, err
	}
	a.closeAtEnd(release)
	config.Game = mod
	return mod.Err, nil
}

type closerFunc func() error

func (f closerFunc) Close() error { return f() }

// stopOnFailure ends the main loop once a mod has failed.
func (a *app) stopOnFailure(h *host.Host, failure func() error) {
	ctx, stop := context.WithCancel(a.ctx)
	a.ctx = ctx
	h.AddPeriodicTask(func() {
		if failure() != nil {
			stop()
		}
	})
}
