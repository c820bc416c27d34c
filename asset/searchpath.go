package asset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/asset/internal/loose"
)

// SearchPath says where a game's files are.
type SearchPath struct {
	// Dirs are game directories such as "quake2/baseq2", highest priority first. The
	// case of the last element does not matter. One that is absent is left out of
	// [FS.Sources], but loose files are found in it once it is made.
	Dirs []string
	// Fallback, if not nil, is searched last.
	Fallback fs.FS
	// Warn, if not nil, hears of each archive that is skipped as unreadable.
	Warn func(message string)
}

// Open builds a search path. Within a directory, as in Quake, archives come before
// loose files: those with other names in reverse alphabetical order, then pakN from
// the highest number down.
func Open(search SearchPath) (*FS, error) {
	files := new(FS)
	seen := map[string]bool{}
	for _, wanted := range search.Dirs {
		for _, dir := range spellingsOf(wanted) {
			if seen[dir] {
				continue
			}
			seen[dir] = true
			if err := files.addDir(dir, search.Warn); err != nil {
				return nil, errors.Join(err, files.Close())
			}
		}
	}
	for _, t := range tiersOf(search.Fallback, "built-in") {
		files.tiers = append(files.tiers, tier{sources: t.sources, fallback: true})
	}
	return files, nil
}

// spellingsOf returns dir and those of its siblings that differ from it only in case.
func spellingsOf(dir string) []string {
	dir = filepath.Clean(dir)
	parent, name := filepath.Dir(dir), filepath.Base(dir)
	siblings, _ := os.ReadDir(parent) // if it cannot be listed, dir may still open
	var others []string
	listed := false
	for _, s := range siblings {
		if s.Name() == name {
			listed = true
		} else if strings.EqualFold(s.Name(), name) {
			others = append(others, filepath.Join(parent, s.Name()))
		}
	}
	if !listed && len(others) > 0 {
		return others
	}
	return append([]string{dir}, others...)
}

func (f *FS) addDir(dir string, warn func(string)) error {
	entries, err := os.ReadDir(dir)
	absent := errors.Is(err, fs.ErrNotExist)
	if err != nil && !absent {
		return fmt.Errorf("game directory: %w", err)
	}
	var names []string
	for _, e := range entries {
		if !e.IsDir() && isArchiveName(e.Name()) {
			names = append(names, e.Name())
		}
	}
	slices.SortStableFunc(names, func(a, b string) int {
		a, b = strings.ToLower(a), strings.ToLower(b)
		return cmp.Or(cmp.Compare(pakNumber(b), pakNumber(a)), strings.Compare(b, a))
	})

	var t tier
	for _, name := range names {
		opened, err := OpenArchive(filepath.Join(dir, name))
		if err != nil {
			if warn != nil {
				warn("skipping " + err.Error())
			}
			continue
		}
		t.sources = append(t.sources, opened.tiers[0].sources...)
		f.closers = append(f.closers, opened)
	}
	t.sources = append(t.sources, source{dir, loose.New(os.DirFS(dir))})
	t.absent = absent
	f.tiers = append(f.tiers, t)
	return nil
}

var (
	vpkPartName = regexp.MustCompile(`_\d{3}\.vpk$`)
	pakName     = regexp.MustCompile(`^pak(\d+)`)
)

func isArchiveName(name string) bool {
	name = strings.ToLower(name)
	switch filepath.Ext(name) {
	case ".pak", ".pkz", ".pk3", ".zip", ".vpk":
		// macOS leaves a "._" file beside each one that it copies to a foreign disk.
		return !vpkPartName.MatchString(name) && !strings.HasPrefix(name, "._")
	}
	return false
}

// pakNumber puts every other name above the numbered paks.
func pakNumber(name string) int {
	if match := pakName.FindStringSubmatch(name); match != nil {
		if n, err := strconv.Atoi(match[1]); err == nil {
			return n
		}
	}
	return math.MaxInt
}
