package savefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	folder    = "saves"
	extension = ".save"
)

var (
	slotName = regexp.MustCompile(`^[a-z0-9_][a-z0-9_.-]{0,47}$`)
	// reserved are the names of Windows's devices.
	reserved = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// Path returns the file of a slot under the user's game directory. A slot's name is
// not case-sensitive, and must suit every file system.
func Path(home, slot string) (string, error) {
	name := strings.ToLower(slot)
	if !slotName.MatchString(name) || reserved.MatchString(name) {
		return "", fmt.Errorf("%q cannot name a save: use up to 48 letters, digits, dots, hyphens and underscores", slot)
	}
	return filepath.Join(home, folder, name+extension), nil
}

// Read reads the file at a path.
func Read(path string) (*File, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fs.ErrNotExist
	case err != nil:
		return nil, err
	case info.Size() > maxSize || !info.Mode().IsRegular():
		return nil, fmt.Errorf("%w: it is no file of up to %d MiB", ErrDamaged, maxSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Slot describes a saved game, without its state.
type Slot struct {
	Header
	Name      string
	Saved     time.Time
	Thumbnail []byte
	Err       error // why it cannot be loaded, if that shows already
}

// List returns the saves under the user's game directory, the newest first.
func List(home string) (slots []Slot) {
	entries, _ := os.ReadDir(filepath.Join(home, folder)) // no folder, no saves
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), extension); ok && slotName.MatchString(name) {
			slot := Slot{Name: name}
			slot.Err = slot.describe(filepath.Join(home, folder, entry.Name()))
			slots = append(slots, slot)
		}
	}
	slices.SortStableFunc(slots, func(a, b Slot) int { return b.Saved.Compare(a.Saved) })
	return slots
}

func (s *Slot) describe(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	s.Saved = info.ModTime()
	if !info.Mode().IsRegular() {
		return ErrDamaged
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	_, f, err := preview(file, info.Size())
	if err == nil {
		s.Header, s.Thumbnail = f.Header, f.Thumbnail
	}
	return errors.Join(err, file.Close())
}
