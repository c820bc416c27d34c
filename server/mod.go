package server

import (
	"cmp"
	"fmt"
	"time"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// Mod is a [Game] whose code comes from a file. It is loaded anew for each game, has a say
// in the tick rate, and may fail.
type Mod interface {
	// Kind names the kind of code, such as "native". A save loads only under the kind that made it.
	Kind() string
	// Open ends any earlier game and begins one, of which start has the Mode, Tick and
	// MaxPlayers. It returns the tick that the game runs at. If it changes the variables
	// that decide the others, it is opened once more, with what they say.
	Open(start Start) (tick time.Duration, err error)
	// Close ends the game.
	Close()
	// Err says why the game cannot go on. The server then shuts down.
	Err() error
}

// beginMatch takes everyone out of the game, and fits the slots and the game to a new match.
func (s *Server) beginMatch(wanted match) error {
	s.roster.resize(wanted.maxPlayers)
	s.match, s.level = wanted, nil
	if s.mod == nil {
		return nil
	}
	s.console.ApplyLatched()
	tick, err := s.mod.Open(Start{Mode: wanted.mode, Tick: wanted.tick, MaxPlayers: wanted.maxPlayers})
	if err != nil {
		s.Shutdown(err.Error())
		return err
	}
	s.match.tick = tick
	s.vars.tick.SetInt(int(time.Second / tick))
	return nil
}

// beginNewMatch is beginMatch for the map command, where a mod may insist on its own mode.
func (s *Server) beginNewMatch(wanted match) error {
	if err := s.beginMatch(wanted); err != nil || s.mod == nil {
		return err
	}
	insisted, err := s.wantedMatch()
	if err != nil || insisted.mode == wanted.mode && insisted.maxPlayers == wanted.maxPlayers {
		return err
	}
	return s.beginMatch(insisted)
}

// stopIfModFailed ends a game whose code has failed, and tells the players why.
func (s *Server) stopIfModFailed() {
	if s.mod != nil && s.mod.Err() != nil {
		s.Shutdown(s.mod.Err().Error())
	}
}

// gameCode is the kind of the game's code, or empty for rules that are compiled in.
func (s *Server) gameCode() string {
	if s.mod == nil {
		return ""
	}
	return s.mod.Kind()
}

func (s *Server) checkGameCode(saved string) error {
	if saved == s.gameCode() {
		return nil
	}
	const compiledIn = "built-in"
	return fmt.Errorf("it was saved by %s game code, and this game's is %s", cmp.Or(saved, compiledIn), cmp.Or(s.gameCode(), compiledIn))
}

// SetUserinfo takes a mod's changes to a player's settings.
func (l *level) SetUserinfo(player sim.EntityID, info protocol.Userinfo) {
	if c := l.server.roster.client(player); c != nil && c.channel != nil && info.Validate() == nil {
		c.setUserinfo(info)
	}
}
