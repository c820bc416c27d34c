package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/session"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

// An offscreen game lasts long enough for the player to arrive and the bots to set off.
const (
	offscreenTime  = 3 * time.Second
	offscreenFrame = 100 * time.Millisecond
)

type playCmd struct {
	Target    string `arg:"" optional:"" name:"map|demo" help:"A name or a path."`
	Offscreen string `placeholder:"OUT.png" help:"With no window, play for three seconds and write the last frame."`
	Look      string `enum:",classic,modern,enhanced,traced" default:"" placeholder:"NAME" help:"classic, modern, enhanced or traced. The choice is kept."`
	rendererFlag
	networkFlags
	gameCodeFlag
}

// desktop is what outlasts a change of mod.
type desktop struct {
	queue    event.Queue
	window   window
	screen   *host.Screen
	demanded renderpath.Renderer // by the command line, at the start
	devices
}

func (c *playCmd) Run(a *app) error {
	if !hasDesktop && c.Offscreen == "" {
		return leftOut("play")
	}
	a.offscreen = c.Offscreen != ""
	if !a.offscreen {
		defer a.detach(func(to io.Writer, lost int64) {
			_, _ = fmt.Fprintf(to, "%s%d lines of output were not read, and are lost\n", warningPrefix, lost) // a spool never fails
		})()
	}
	layout, err := a.layout()
	if err != nil {
		return err
	}
	if c.Look != "" {
		a.commands = slices.Insert(a.commands, 0, []string{"set", cvar.RLook, c.Look})
	}
	demanded, err := c.demanded(a)
	if err != nil {
		return err
	}
	if demanded != "" {
		a.commands = append(a.commands, []string{"set", cvar.RRenderer, string(demanded)})
	}
	d := desktop{demanded: demanded}
	config := session.Config{
		Layout: layout, GameCode: c.GameCode, Target: c.Target, CommandLine: playLine{a, &c.networkFlags},
		Queue: &d.queue, Output: consoleOutput{a}, Warn: a.warn, Offscreen: a.offscreen,
	}
	return session.Run(config, func(s *session.Session) error {
		a.commands, c.Journal = nil, "" // these are for the first session alone
		if a.offscreen {
			return c.playOffscreen(a, s, demanded)
		}
		return d.play(a, s)
	})
}

// playLine is the command line, as a [session.CommandLine].
type playLine struct {
	app   *app
	flags *networkFlags
}

func (p playLine) NewHost(space folders.Workspace, config host.Config) *host.Host {
	h := p.app.newHost(space, config)
	p.app.console.Store(h.Console)
	return h
}

func (p playLine) StartJournal(h *host.Host, layout folders.Layout, code gamecode.Code, target string) error {
	if err := p.flags.checkJournal(code); err != nil {
		return err
	}
	return p.flags.startJournal(p.app, h, layout, target)
}

func (p playLine) ApplySettings(h *host.Host) error {
	return errors.Join(p.flags.askToListen(h), p.app.runSettings(h))
}

func (p playLine) RunCommands(h *host.Host) error { return p.app.runCommands(h) }
func (p playLine) Setting(name string) string     { return p.app.commandLineSetting(name) }

func (p playLine) OpensMenu() bool {
	return slices.ContainsFunc(p.app.commands, func(words []string) bool { return strings.HasPrefix(strings.ToLower(words[0]), "menu_") })
}

func (p playLine) HasDiscreteGPU() bool {
	devices, _ := vulkanDevices() // opening the window says what is wrong
	return p.app.Device == "" && p.Setting(cvar.RRenderer) != string(renderpath.Software) && slices.ContainsFunc(devices, func(d renderer.Device) bool { return d.Kind == "discrete" })
}

// play runs a session in the window, until the user quits or chooses another mod.
func (d *desktop) play(a *app, s *session.Session) error {
	if d.window == nil {
		if err := d.open(a, s); err != nil {
			return err
		}
	}
	s.Resize(d.window.FramebufferSize())
	s.Attach(d.screen)
	d.speaker.Play(s.Client.Mix)
	defer d.speaker.Play(nil)
	s.AddPeriodicTask(func() { d.followBenchmark(a, s) })
	s.AddPeriodicTask(func() { d.followMonitor(a, s) })
	s.AddPeriodicTask(func() { d.followAudio(s) })
	s.Console.Printf("Settings are kept in %s\n", s.Space.Home.ConfigFile())
	return s.Play(a.ctx, d.window)
}

func (d *desktop) open(a *app, s *session.Session) (err error) {
	size, fullscreen := s.WindowMode()
	d.window, err = openWindow(size, fullscreen, &d.queue)
	if err != nil {
		return err
	}
	a.closeAtEnd(d.window)
	d.followMonitor(a, s)
	d.screen, err = a.openScreen(s, d.window, size, d.demanded)
	if err != nil {
		return err
	}
	d.openDevices(a, s)
	return nil
}

func (a *app) openScreen(s *session.Session, to window, size image.Point, demanded renderpath.Renderer) (*host.Screen, error) {
	drawers := renderers{app: a, home: s.Space.Home, window: to, size: size, demanded: demanded}
	open := func(wanted renderpath.Renderer, settings renderer.Settings) (renderer.Renderer, renderpath.Renderer, error) {
		drawer, err := drawers.open(wanted, settings)
		return drawer, kindOf(drawer), err
	}
	screen, err := host.OpenScreen(open, renderpath.Wanted(s.Console), s.Client.Settings(), a.warn)
	drawers.demanded = "" // a game that has begun goes on with whichever works
	if err == nil {
		a.closeAtEnd(screen)
	}
	return screen, err
}

func (c *playCmd) playOffscreen(a *app, s *session.Session, demanded renderpath.Renderer) error {
	size, _ := s.WindowMode()
	screen, err := a.openScreen(s, nil, size, demanded)
	if err != nil {
		return err
	}
	s.Resize(size)
	s.Attach(screen)
	for s.Now() < offscreenTime && !s.Quitting() && a.ctx.Err() == nil {
		s.Step(offscreenFrame)
		if err := s.Draw(); err != nil {
			return err
		}
	}
	picture, err := s.Picture()
	err = cmp.Or(s.Client.Status().Err, err)
	if err == nil {
		err = host.WritePNG(c.Offscreen, picture)
	}
	if err == nil {
		a.say("Wrote %s", c.Offscreen)
	}
	return err
}
