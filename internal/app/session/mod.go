package session

import (
	"context"
	"errors"

	"github.com/q2vk/q2vk/internal/app/host"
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
		return false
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
