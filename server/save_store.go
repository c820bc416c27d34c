package server

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/image/draw"

	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/protocol/savefile"
)

// The slots that the server fills by itself.
const (
	quickSlot   = "quick"
	autoSlot    = "autosave"
	oldAutoSlot = "autosave-old"
)

const thumbnailWidth = 320

// saves stores saved games, and keeps the autosave.
type saves struct {
	config    *Config
	home      string                    // where they are written
	unwritten map[string]*savefile.File // by path, when there is no home
	latest    *savefile.File            // of the game that is running, for a retry

	needsThumbnail *savefile.File // the level's autosave, until it has a thumbnail or another save has its slot
	seen           time.Duration  // how long the local player has been in the level
}

// homes is where saves are looked for, in order.
func (s *saves) homes() []string {
	return slices.Compact([]string{s.home, cmp.Or(s.config.Home, s.home)})
}

func (s *saves) slots() (slots []savefile.Slot) {
	if s.home == "" {
		return nil
	}
	for _, home := range s.homes() {
		for _, slot := range savefile.List(home) {
			if !slices.ContainsFunc(slots, func(earlier savefile.Slot) bool { return earlier.Name == slot.Name }) {
				slots = append(slots, slot)
			}
		}
	}
	return slots
}

func (s *saves) list([]string) error {
	slots := s.slots()
	if len(slots) == 0 {
		s.config.Console.Printf("There are no saved games.\n")
	}
	for _, slot := range slots {
		about := protocol.PlainText(slot.Map + ": " + strings.ReplaceAll(slot.Title, "\n", " "))
		if slot.Err != nil {
			about = slot.Err.Error()
		}
		s.config.Console.Printf("%-16s %s  %s\n", slot.Name, slot.Saved.Format("2006-01-02 15:04"), about)
	}
	return nil
}

// thumbnail returns a small picture of the game, or nil if there is none to be had.
func (s *saves) thumbnail() []byte {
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

func (s *saves) write(slot string, file *savefile.File) error {
	path, err := savefile.Path(s.home, slot)
	switch {
	case err != nil:
		return err
	case s.home != "":
		return atomicfile.Write(path, file.Write)
	}
	s.unwritten[path] = file
	return nil
}

func (s *saves) read(slot string) (file *savefile.File, path string, err error) {
	for _, home := range s.homes() {
		file, path, err = s.readIn(home, slot)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return file, path, err
}

func (s *saves) readIn(home, slot string) (file *savefile.File, path string, err error) {
	path, err = savefile.Path(home, slot)
	switch {
	case err != nil:
	case home != "":
		file, err = savefile.Read(path)
	case s.unwritten[path] == nil:
		err = fs.ErrNotExist
	default:
		file = s.unwritten[path]
	}
	return file, path, err
}

// recall is read for a save that decides how the run goes on.
func (s *saves) recall(slot string) (file *savefile.File, path string, err error) {
	if s.config.Recall == nil {
		return s.read(slot)
	}
	content := s.config.Recall(func() []string {
		var content strings.Builder
		file, path, err = s.read(slot)
		if err != nil || file.Write(&content) != nil {
			return nil
		}
		return []string{content.String()}
	})
	if replaying := file == nil && err == nil; replaying {
		file, err = savefile.Parse([]byte(strings.Join(content, "")))
	}
	return file, path, err
}

// autosave stores a level that has just begun.
func (s *saves) autosave(file *savefile.File, newGame bool) (err error) {
	file.Opening, s.latest = newGame, file
	if s.config.NoAutosave {
		return nil
	}
	if newGame {
		err = s.keepOldAutosave()
	}
	if err == nil {
		err = s.write(autoSlot, file)
	}
	if err == nil {
		s.needsThumbnail = file
	}
	return err
}

// keepOldAutosave moves aside the autosave of a game that had got past its first level.
func (s *saves) keepOldAutosave() error {
	if old, path, _ := s.readIn(s.home, autoSlot); old != nil && !old.Opening && s.home != "" {
		aside, _ := savefile.Path(s.home, oldAutoSlot)
		return os.Rename(path, aside)
	}
	return nil
}

// addThumbnail follows a tick that the local player saw. When the autosave was made
// there was nothing to see yet.
func (s *saves) addThumbnail(tick time.Duration) {
	const delay = 500 * time.Millisecond
	s.seen += tick
	file := s.needsThumbnail
	if file == nil || s.seen < delay {
		return
	}
	s.needsThumbnail, file.Thumbnail = nil, s.thumbnail()
	if file.Thumbnail == nil {
		return
	}
	if err := s.write(autoSlot, file); err != nil {
		s.config.Log.Warn("cannot add a picture to the autosave", "error", err)
	}
}
