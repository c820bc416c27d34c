package session

import (
	"context"
	"errors"

	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/modserver"
	"github.com/q2vk/q2vk/server"
)

// Run gives a session to play, and then a new one for each mod that the player changes to.
func Run(config Config, play func(*Session) error) error {
	for {
		s, err := New(config)
		if err != nil {
			return err
		}
		if err := errors.Join(play(s), s.Close()); err != nil || s.nextMod == nil {
			return err
		}
		config.Layout, config.Target = *s.nextMod, ""
		if config.GameCode != string(gamecode.Builtin) { // a file is one mod's
			config.GameCode = gamecode.Auto
		}
	}
}

// chooseRules gives a host the built-in game, or a server in a child process for a mod's code.
func (s *Session) chooseRules(config *host.Config, target string) {
	if s.code.Note != "" {
		config.Warn(s.code.Note)
	}
	if s.code.Kind == gamecode.Builtin {
		config.Game = game.New(config.Console)
		return
	}
	config.Remote = func(with server.Config, failed func(error)) host.Remote {
		return modserver.New(modserver.Config{Server: with, Code: s.code, Layout: s.Space.Layout, File: folders.OnDisk(target), Failed: failed})
	}
}

// Play runs in a window until the player quits or chooses another mod, or ctx is done.
func (s *Session) Play(ctx context.Context, window host.Window) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.AddPeriodicTask(func() {
		if s.followMod() {
			stop()
		}
	})
	return s.Host.Play(ctx, window)
}

// followMod reports whether the user has chosen another mod, and one that exists.
func (s *Session) followMod() bool {
	if s.mod.String() == s.Space.Game {
		return s.nextMod != nil // as after choose_basedir
	}
	next, err := s.Space.WithGame(s.mod.String())
	if err != nil {
		s.Console.Printf("%v\n", err)
	} else if next.Game != s.Space.Game {
		s.nextMod = &next
	}
	s.mod.Set(s.Space.Game)
	return s.nextMod != nil
}
