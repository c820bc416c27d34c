package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/host"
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
	networkFlags
}

// desktop is what outlasts a change of mod.
type desktop struct {
	queue  event.Queue
	window window
	screen *host.Screen
	devices
}

func (c *playCmd) Run(a *app) error {
	if !hasGraphics || !hasDesktop && c.Offscreen == "" {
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
	var d desktop
	for target := c.Target; ; target, a.commands = "", nil {
		s, err := a.newSession(layout, target, &d.queue, c.networkFlags)
		if err != nil {
			return err
		}
		if c.Offscreen != "" {
			return errors.Join(c.playOffscreen(a, s), s.Close())
		}
		if err := errors.Join(d.play(a, s), s.Close()); err != nil || s.nextMod == nil {
			return err
		}
		layout, c.Journal = *s.nextMod, "" // a journal is of one engine
	}
}

// play runs a session in the window, until the user quits or chooses another mod.
func (d *desktop) play(a *app, s *session) error {
	if d.window == nil {
		if err := d.open(a, s); err != nil {
			return err
		}
	}
	s.Resize(d.window.FramebufferSize())
	s.Attach(d.screen)
	d.speaker.Play(s.Client.Mix)
	defer d.speaker.Play(nil)
	ctx, stop := context.WithCancel(a.ctx)
	defer stop()
	s.AddChore(func() {
		if s.followMod() {
			stop()
		}
	})
	s.AddChore(func() { d.followBenchmark(a, s) })
	s.AddChore(func() { d.followMonitor(a, s) })
	s.AddChore(func() { d.followAudio(s) })
	s.Console.Printf("Settings are kept in %s\n", s.space.Home.ConfigFile())
	return s.Play(ctx, d.window)
}

func (d *desktop) open(a *app, s *session) (err error) {
	size, fullscreen := s.WindowMode()
	if d.window, err = openWindow(size, fullscreen, &d.queue); err != nil {
		return err
	}
	a.closeAtEnd(d.window)
	d.followMonitor(a, s)
	if d.screen, err = a.openScreen(s, d.window, size); err != nil {
		return err
	}
	d.openDevices(a, s)
	return nil
}

func (a *app) openScreen(s *session, to window, size image.Point) (*host.Screen, error) {
	home := s.space.Home
	open := func(settings renderer.Settings) (renderer.Renderer, error) {
		return a.newGraphics(home, to, size, settings)
	}
	screen, err := host.OpenScreen(open, s.Client.Settings(), a.warn)
	if err == nil {
		a.closeAtEnd(screen)
	}
	return screen, err
}

func (c *playCmd) playOffscreen(a *app, s *session) error {
	size, _ := s.WindowMode()
	screen, err := a.openScreen(s, nil, size)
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
	if err = cmp.Or(s.Client.Status().Err, err); err == nil {
		err = host.WritePNG(c.Offscreen, picture)
	}
	if err == nil {
		a.say("Wrote %s", c.Offscreen)
	}
	return err
}
