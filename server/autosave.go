package server

import (
	"os"
	"time"

	"github.com/q2vk/q2vk/protocol/savefile"
)

// pictureDelay is how long the player has been in a level when its autosave gets a thumbnail.
const pictureDelay = 500 * time.Millisecond

// autosaved is what a level remembers of its autosave.
type autosaved struct {
	unpictured *savefile.File // nil once it has a thumbnail, or another save has its slot
	seen       time.Duration  // by the local player
}

// autosave saves a level that has just begun.
func (s *Server) autosave(newGame bool) {
	file, err := s.capture()
	if s.saves.latest = nil; err != nil {
		return // this kind of game is not saved
	}
	file.Opening, s.saves.latest = newGame, file
	if s.config.NoAutosave {
		return
	}
	if newGame {
		err = s.keepOldAutosave()
	}
	if err == nil {
		err = s.writeSave(autoSlot, file)
	}
	if err != nil {
		s.log.Warn("cannot autosave", "error", err)
		return
	}
	s.level.unpictured = file
}

// keepOldAutosave moves aside the autosave of a game that had got past its first level.
func (s *Server) keepOldAutosave() error {
	if old, path, _ := s.readSaveIn(s.saveHome(), autoSlot); old != nil && !old.Opening && s.saveHome() != "" {
		aside, _ := savefile.Path(s.saveHome(), oldAutoSlot)
		return os.Rename(path, aside)
	}
	return nil
}

// pictureAutosave follows a tick. When the autosave was made there was nothing to see yet.
func (s *Server) pictureAutosave() {
	l := s.level
	if l.unpictured == nil {
		return
	}
	if c := s.localClient(); c != nil && c.state == playing {
		l.seen += s.match.tick
	}
	if l.seen < pictureDelay {
		return
	}
	file := l.unpictured
	if l.unpictured, file.Thumbnail = nil, s.thumbnail(); file.Thumbnail == nil {
		return
	}
	if err := s.writeSave(autoSlot, file); err != nil {
		s.log.Warn("cannot add a picture to the autosave", "error", err)
	}
}
