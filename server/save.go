package server

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"slices"
	"strings"
	"time"

	"golang.org/x/image/draw"

	"github.com/q2vk/q2vk/internal/atomicfile"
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

// The slots that the server fills by itself.
const (
	quickSlot   = "quick"
	autoSlot    = "autosave"
	oldAutoSlot = "autosave-old"
)

const thumbnailWidth = 320

// saves is what a server remembers of its saved games.
type saves struct {
	latest    *savefile.File            // of the game that is running, for a retry
	unwritten map[string]*savefile.File // by path, when there is no home to write in
}

func (s *Server) declareSaves() {
	slots := func() (names []string) {
		for _, slot := range s.slots() {
			names = append(names, slot.Name)
		}
		return names
	}
	named := func(name string, run func(slot string) error) func([]string) error {
		return func(args []string) error {
			if len(args) > 1 {
				return fmt.Errorf("usage: %s [SLOT]", name)
			}
			return run(cmp.Or(arguments(args).word(0), quickSlot))
		}
	}
	s.console.Command("save", "[SLOT]: Save the game; with no name, as quick.", named("save", s.saveGame)).Completes(slots)
	s.console.Command("load", "[SLOT]: Go on with a saved game; with no name, quick.", named("load", s.loadGame)).Completes(slots)
	s.console.Command("saves", "List the saved games.", s.listSaves)
}

func (s *Server) saveHome() string { return cmp.Or(s.config.SaveHome, s.config.Home) }

// saveHomes is where saves are looked for, in order.
func (s *Server) saveHomes() []string {
	return slices.Compact([]string{s.saveHome(), cmp.Or(s.config.Home, s.saveHome())})
}

func (s *Server) slots() (slots []savefile.Slot) {
	if s.saveHome() == "" {
		return nil
	}
	for _, home := range s.saveHomes() {
		for _, slot := range savefile.List(home) {
			if !slices.ContainsFunc(slots, func(earlier savefile.Slot) bool { return earlier.Name == slot.Name }) {
				slots = append(slots, slot)
			}
		}
	}
	return slots
}

func (s *Server) listSaves([]string) error {
	slots := s.slots()
	if len(slots) == 0 {
		s.console.Printf("There are no saved games.\n")
	}
	for _, slot := range slots {
		about := protocol.PlainText(slot.Map + ": " + strings.ReplaceAll(slot.Title, "\n", " "))
		if slot.Err != nil {
			about = slot.Err.Error()
		}
		s.console.Printf("%-16s %s  %s\n", slot.Name, slot.Saved.Format("2006-01-02 15:04"), about)
	}
	return nil
}

func (s *Server) saveGame(slot string) error {
	file, err := s.capture()
	if err != nil {
		return fmt.Errorf("cannot save now: %w", err)
	}
	file.Thumbnail = s.thumbnail()
	if err := s.writeSave(slot, file); err != nil {
		return err
	}
	if s.saves.latest = file; strings.EqualFold(slot, autoSlot) {
		s.level.unpictured = nil
	}
	s.console.Printf("Saved as %s.\n", slot)
	return nil
}

func (s *Server) capture() (*savefile.File, error) {
	saver, ok := s.game.(Saver)
	switch {
	case s.level == nil || s.journey.interlude != "":
		return nil, errors.New("no level is running")
	case !ok || s.match.mode == Deathmatch:
		return nil, errors.New("only single play and co-op can be saved")
	}
	state, err := saver.Save()
	return &savefile.File{State: state, Header: savefile.Header{
		Map: s.level.name, Title: protocol.PlainText(s.level.gamestate.Config(protocol.ConfigLevelName)), FirstMap: s.journey.first,
		Coop: s.match.mode == Coop, MaxPlayers: s.match.maxPlayers, TickRate: int(time.Second / s.match.tick),
	}}, err
}

// thumbnail returns a small picture of the game, or nil if there is none to be had.
func (s *Server) thumbnail() []byte {
	if s.config.Picture == nil {
		return nil
	}
	picture := s.config.Picture()
	if picture == nil || picture.Bounds().Empty() {
		return nil
	}
	size := picture.Bounds().Size()
	small := image.NewRGBA(image.Rect(0, 0, thumbnailWidth, min(max(thumbnailWidth*size.Y/size.X, 1), thumbnailWidth)))
	draw.ApproxBiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
	var encoded bytes.Buffer
	if encoder := (png.Encoder{CompressionLevel: png.BestSpeed}); encoder.Encode(&encoded, small) != nil {
		return nil
	}
	return encoded.Bytes()
}

func (s *Server) writeSave(slot string, file *savefile.File) error {
	path, err := savefile.Path(s.saveHome(), slot)
	switch {
	case err != nil:
		return err
	case s.saveHome() != "":
		return atomicfile.Write(path, file.Write)
	case s.saves.unwritten == nil:
		s.saves.unwritten = map[string]*savefile.File{}
	}
	s.saves.unwritten[path] = file
	return nil
}

func (s *Server) readSave(slot string) (file *savefile.File, path string, err error) {
	for _, home := range s.saveHomes() {
		if file, path, err = s.readSaveIn(home, slot); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return file, path, err
}

func (s *Server) readSaveIn(home, slot string) (file *savefile.File, path string, err error) {
	switch path, err = savefile.Path(home, slot); {
	case err != nil:
	case home != "":
		file, err = savefile.Read(path)
	case s.saves.unwritten[path] == nil:
		err = fs.ErrNotExist
	default:
		file = s.saves.unwritten[path]
	}
	return file, path, err
}

// recallSave is readSave for a save that decides how the run goes on.
func (s *Server) recallSave(slot string) (file *savefile.File, path string, err error) {
	if s.config.Recall == nil {
		return s.readSave(slot)
	}
	content := s.config.Recall(func() []string {
		var content strings.Builder
		if file, path, err = s.readSave(slot); err != nil || file.Write(&content) != nil {
			return nil
		}
		return []string{content.String()}
	})
	if replaying := file == nil && err == nil; replaying {
		file, err = savefile.Parse([]byte(strings.Join(content, "")))
	}
	return file, path, err
}

// noQuickSave is what a player reads who presses the key too early.
type noQuickSave struct{}

func (noQuickSave) Error() string { return "There is no quick save yet" }
func (noQuickSave) Unwrap() error { return fs.ErrNotExist }

func (s *Server) loadGame(slot string) error {
	file, path, err := s.recallSave(slot)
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
	if rate := header.TickRate; rate != 10 && rate != 20 && rate != 40 || m.maxPlayers < 1 || m.maxPlayers > most {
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
	s.reseat(wanted)
	s.journey.first = file.FirstMap
	if err := s.arrive(to, loaded); err != nil {
		return err
	}
	if s.saves.latest = file; s.config.LevelStarting != nil {
		s.config.LevelStarting()
	}
	return nil
}

func (l *level) Retry() { l.server.journey.retry = true }

// retry takes a player who has died back to the latest save, or failing that to the level's start.
func (s *Server) retry() {
	s.journey.retry = false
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
