package server

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world"
)

// destination is a parsed target of map, gamemap or [Engine.ChangeLevel]:
//
//	[*]NAME[$SPAWN][+NEXT]
//
// A star starts a new unit. NAME is a map, or a .cin or .pcx file that is shown as an
// interlude, after which NEXT, another target, follows.
type destination struct {
	name, spawnPoint, next string
	newUnit, newGame       bool
	resume                 func(Engine) error // starts a saved game instead
}

func (s *Server) parseDestination(target string) (d destination) {
	target, d.newUnit = strings.CutPrefix(target, "*")
	d.name = mapName(target)
	if _, err := fs.Stat(s.config.Files, mapFile(d.name)); err == nil {
		return d // any + or $ is part of its name
	}
	target, d.next, _ = strings.Cut(target, "+")
	target, d.spawnPoint, _ = strings.Cut(target, "$")
	d.name = mapName(target)
	return d
}

func mapName(file string) string {
	return strings.TrimSuffix(strings.TrimPrefix(file, "maps/"), ".bsp")
}

// CheckLevel says why [Engine.ChangeLevel] would fail, to a game that asks.
func (l *level) CheckLevel(target string) error {
	_, err := l.server.load(l.server.parseDestination(target))
	return err
}

func (d destination) isInterlude() bool {
	extension := strings.ToLower(path.Ext(d.name))
	return extension == ".cin" || extension == ".pcx"
}

// match is the settings that hold from one map command to the next.
type match struct {
	mode       Mode
	tick       time.Duration
	maxPlayers int
}

// progress is where the game has got to.
type progress struct {
	serial    int32  // counts levels and interludes
	first     string // the map that the game began with
	interlude string // the cinematic or picture that is showing, if any
	next      string // what follows the interlude
	newUnit   bool   // an interlude has opened a unit, whose first level is yet to come
	pending   string // where the game has asked to go
	retry     bool   // it has asked for the latest save
}

func validTickRate(hz int) bool { return hz == 10 || hz == 20 || hz == 40 }

func (s *Server) wantedMatch() (match, error) {
	number := func(text string) int { n, _ := strconv.ParseFloat(text, 32); return int(n) }
	m := match{mode: Single, maxPlayers: min(max(number(s.vars.maxClients.Pending()), 1), protocol.MaxPlayers)}
	switch {
	case number(s.vars.deathmatch.Pending()) != 0:
		m.mode = Deathmatch
	case number(s.vars.coop.Pending()) != 0:
		m.mode = Coop
	default:
		m.maxPlayers = 1
	}
	rate := number(s.vars.tick.Pending())
	if !validTickRate(rate) {
		return m, fmt.Errorf("sv_tick is %q, and must be 10, 20 or 40", s.vars.tick.Pending())
	}
	m.tick = time.Second / time.Duration(rate)
	return m, nil
}

// newGame is the map command. Players stay connected, but start afresh. If the map
// does not load, the game that is running goes on.
func (s *Server) newGame(target string) error {
	wanted, err := s.wantedMatch()
	if err != nil {
		return err
	}
	to := s.parseDestination(target)
	to.newUnit = true
	loaded, err := s.load(to)
	if err != nil {
		return err
	}
	if !s.Running() || wanted != s.match || wanted.mode != Deathmatch || s.mod != nil {
		if err := s.beginNewMatch(wanted); err != nil {
			return err
		}
	}
	s.progress.first = ""
	if err := s.enter(to, loaded); err != nil {
		return err
	}
	s.config.LevelStarting()
	return nil
}

// changeLevel is the gamemap command: the game goes on elsewhere.
func (s *Server) changeLevel(target string) error {
	if !s.Running() {
		return s.newGame(target)
	}
	to := s.parseDestination(target)
	loaded, err := s.load(to)
	if err != nil {
		return err
	}
	return s.enter(to, loaded)
}

// load reads a destination's map, if it has one. It changes nothing.
func (s *Server) load(to destination) (*world.Level, error) {
	if to.isInterlude() {
		return nil, nil
	}
	if to.name == "" {
		return nil, errors.New("no map is named")
	}
	loaded, err := world.Load(s.config.Files, mapFile(to.name))
	switch {
	case err != nil:
		return nil, err
	case loaded.Family != world.Quake2:
		return nil, fmt.Errorf("%s: only Quake 2 maps can be played, and this one is %s", mapFile(to.name), loaded.Format)
	case len(loaded.Models) >= protocol.MaxFiles/2:
		return nil, fmt.Errorf("%s: %d brush models are over the limit of %d", mapFile(to.name), len(loaded.Models), protocol.MaxFiles/2-1)
	}
	return loaded, nil
}

func mapFile(name string) string { return "maps/" + name + ".bsp" }

// enter leaves the present level or interlude for one that has been loaded.
func (s *Server) enter(to destination, loaded *world.Level) error {
	s.console.ApplyLatched()
	s.vars.paused.Set("0")
	for c := range s.roster.connected() {
		c.leaveLevel(s.now, s.progress.interlude != "")
	}
	s.recorder.opened = false
	p := &s.progress
	*p = progress{serial: p.serial + 1, first: p.first, newUnit: p.newUnit || to.newUnit}
	s.nextTick = s.now + s.match.tick
	if to.isInterlude() {
		p.interlude, p.next = to.name, to.next
		return nil
	}
	to.newGame = p.first == ""
	if to.newGame {
		p.first = to.name
	}
	to.newUnit, p.newUnit = p.newUnit, false
	if err := s.startLevel(to, loaded); err != nil {
		s.stopIfModFailed()
		s.Shutdown("The server could not start the level.")
		return fmt.Errorf("%s: %w", mapFile(to.name), err)
	}
	if to.resume != nil {
		return nil
	}
	s.saves.latest = nil
	if file, err := s.capture(); err == nil { // not every kind of game is saved
		if err := s.saves.autosave(file, to.newGame); err != nil {
			s.log.Warn("cannot autosave", "error", err)
		}
	}
	return nil
}

// endInterlude goes on to whatever follows the cinematic or picture.
func (s *Server) endInterlude() {
	switch p := &s.progress; {
	case p.next != "":
		p.pending = p.next
	case s.match.mode != Single && p.first != "":
		p.pending = "*" + p.first
	default:
		s.Shutdown("The end.")
	}
}

// applyLevelChange makes the level change that has been asked for. It runs between ticks.
func (s *Server) applyLevelChange() {
	if s.progress.interlude != "" && s.match.mode != Single && !s.roster.hasHumans() {
		s.endInterlude()
	}
	if s.progress.retry {
		s.retry()
	}
	target := s.progress.pending
	if target == "" {
		return
	}
	s.progress.pending = ""
	err := s.changeLevel(target)
	if err == nil {
		return
	}
	s.log.Error("cannot change level", "target", target, "error", err)
	if !s.Running() {
		return
	}
	s.roster.broadcast(fmt.Sprintf("The server cannot go to %s.\n", target))
	// The game has ended its level, so it must be given one.
	if s.level == nil || s.changeLevel(s.level.name) != nil {
		s.Shutdown("The next level is missing: " + target)
	}
}
