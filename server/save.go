package server

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/protocol/savefile"
)

// Saver is a [Game] that can be saved.
type Saver interface {
	// Save returns the game's whole state, or says why this is no time to save.
	Save() ([]byte, error)
	// Load checks a state against the level that it is for, and changes nothing. The
	// function that it returns goes on with that game, in place of Start.
	Load(state []byte, start Start) (resume func(Engine) error, err error)
}

func (s *Server) declareSaves() {
	slots := func() (names []string) {
		for _, slot := range s.saves.slots() {
			names = append(names, slot.Name)
		}
		return names
	}
	s.console.Command("save", "[SLOT]: Save the game; with no name, as quick.", oneArgument("save [SLOT]", quickSlot, s.saveGame)).Completes(slots)
	s.console.Command("load", "[SLOT]: Go on with a saved game; with no name, quick.", oneArgument("load [SLOT]", quickSlot, s.loadGame)).Completes(slots)
	s.console.Command("saves", "List the saved games.", s.saves.list)
}

func (s *Server) saveGame(slot string) error {
	file, err := s.capture()
	if err != nil {
		return fmt.Errorf("cannot save now: %w", err)
	}
	file.Thumbnail = s.saves.thumbnail()
	if err := s.saves.write(slot, file); err != nil {
		return err
	}
	s.saves.latest = file
	if strings.EqualFold(slot, autoSlot) {
		s.saves.needsThumbnail = nil
	}
	s.console.Printf("Saved as %s.\n", slot)
	return nil
}

func (s *Server) capture() (*savefile.File, error) {
	saver, ok := s.game.(Saver)
	switch {
	case s.level == nil || s.progress.interlude != "":
		return nil, errors.New("no level is running")
	case !ok || s.match.mode == Deathmatch:
		return nil, errors.New("only single play and co-op can be saved")
	}
	state, err := saver.Save()
	return &savefile.File{State: state, Header: savefile.Header{
		Map: s.level.name, Title: protocol.PlainText(s.level.gamestate.Config(protocol.ConfigLevelName)), FirstMap: s.progress.first,
		Coop: s.match.mode == Coop, MaxPlayers: s.match.maxPlayers, TickRate: int(time.Second / s.match.tick), GameCode: s.gameCode(),
	}}, err
}

// noQuickSave is what a player reads who presses the key too early.
type noQuickSave struct{}

func (noQuickSave) Error() string { return "There is no quick save yet" }
func (noQuickSave) Unwrap() error { return fs.ErrNotExist }

func (s *Server) loadGame(slot string) error {
	file, path, err := s.saves.recall(slot)
	if missing := errors.Is(err, fs.ErrNotExist); missing && strings.EqualFold(slot, quickSlot) {
		return noQuickSave{}
	} else if missing {
		return fmt.Errorf("cannot load %s: its %w; the saves command lists those that do", slot, err)
	}
	if err == nil {
		err = s.resume(file)
	}
	if err != nil && path != "" {
		return fmt.Errorf("cannot load %s: %w", path, err)
	}
	return err
}

func savedMatch(header savefile.Header) (match, error) {
	m := match{mode: Single, maxPlayers: header.MaxPlayers}
	most := 1
	if header.Coop {
		m.mode, most = Coop, protocol.MaxPlayers
	}
	if !validTickRate(header.TickRate) || m.maxPlayers < 1 || m.maxPlayers > most {
		return m, fmt.Errorf("%w: its tick rate or number of players is impossible", savefile.ErrDamaged)
	}
	m.tick = time.Second / time.Duration(header.TickRate)
	return m, nil
}

// resume goes on with a saved game. Everything is checked before the game that is
// running is touched, so that one goes on if the save is refused.
func (s *Server) resume(file *savefile.File) error {
	saver, ok := s.game.(Saver)
	if !ok {
		return errors.New("this game cannot be saved")
	}
	if err := s.checkGameCode(file.GameCode); err != nil {
		return err
	}
	wanted, err := savedMatch(file.Header)
	if err != nil {
		return err
	}
	to := destination{name: file.Map}
	if to.isInterlude() {
		return savefile.ErrDamaged
	}
	loaded, err := s.load(to)
	if err != nil {
		return err
	}
	to.resume, err = saver.Load(file.State, Start{Level: loaded, Mode: wanted.mode, Tick: wanted.tick, MaxPlayers: wanted.maxPlayers})
	if err != nil {
		return err
	}
	s.vars.deathmatch.SetBool(false)
	s.vars.coop.SetBool(file.Coop)
	if err := s.beginMatch(wanted); err != nil {
		return err
	}
	s.progress.first = file.FirstMap
	if err := s.enter(to, loaded); err != nil {
		return err
	}
	s.saves.latest = file
	s.config.LevelStarting()
	return nil
}

func (l *level) Retry() { l.server.progress.retry = true }

// retry takes a player who has died back to the latest save, or failing that to the level's start.
func (s *Server) retry() {
	s.progress.retry = false
	err := errors.New("there is none")
	if s.saves.latest != nil {
		err = s.resume(s.saves.latest)
	}
	if err == nil || s.level == nil {
		return
	}
	s.log.Warn("cannot go back to the latest save", "error", err)
	if err := s.newGame(s.level.name); err != nil {
		s.Shutdown("The level cannot be started again: " + err.Error())
	}
}
