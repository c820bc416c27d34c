package session

import (
	"errors"

	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// startUnasked begins the match that stands in for a main menu when there is no game data.
// It ends at the Quick match's limits, unless the user has set others.
func (s *Session) startUnasked(line CommandLine) error {
	var err error
	for _, limit := range [...]struct{ live, kept string }{{cvar.FragLimit, "match_fraglimit"}, {cvar.TimeLimit, "match_timelimit"}} {
		if line.Setting(limit.live) == "" && !cvar.Bool(s.Console, limit.live) {
			err = errors.Join(err, s.Call("set", limit.live, s.Console.Lookup(limit.kept).String()))
		}
	}
	err = errors.Join(err, s.load(line, folders.Target{Kind: folders.Map, Name: Arena}))
	if err == nil && s.welcomes {
		return s.Call("welcome")
	}
	return err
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
