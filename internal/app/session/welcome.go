package session

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
)

// startUnasked begins the match that stands in for a main menu when there is no game data.
func (s *Session) startUnasked(line CommandLine) error {
	err := s.load(line, folders.Target{Kind: folders.Map, Name: Arena})
	if err == nil && s.welcomes {
		return s.welcome()
	}
	return err
}

// welcomeMark is a file that tells of an earlier start, since there is no config until a setting changes.
func (s *Session) welcomeMark() string { return filepath.Join(s.Space.Home.Data, "welcomed.txt") }

func (s *Session) wasWelcomed() bool {
	_, err := os.Stat(s.welcomeMark())
	return err == nil
}

func (s *Session) welcome() error {
	_ = atomicfile.WriteBytes(s.welcomeMark(), []byte("q2vk has shown its controls once.\n")) // without it, they are only shown again
	return s.Call("showwelcome")
}

// chooseBasedir has the next session use the Quake 2 in a folder.
func (s *Session) chooseBasedir(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: choose_basedir FOLDER")
	}
	install, err := s.Space.Home.Choose(args[0])
	if err == nil {
		s.nextMod = &folders.Layout{Home: s.Space.Home, Install: install}
	}
	return err
}
