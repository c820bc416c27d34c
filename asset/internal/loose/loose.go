// Package loose finds files in a tree of folders whatever the case of their names.
package loose

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/q2vk/q2vk/asset/internal/archive"
)

// settleTime is the coarsest clock of any file system. A folder changed more
// recently could change again without its time moving, so its listing is not kept.
const settleTime = 2 * time.Second

// Tree looks up lower-case keys. Files that appear while it is in use are found.
type Tree struct {
	root fs.FS

	mu       sync.Mutex
	listings map[string]listing
}

// listing maps the lower-case names in one folder to every spelling that is there.
type listing struct {
	modified  time.Time
	spellings map[string][]string
}

// New returns a case-blind view of root.
func New(root fs.FS) *Tree { return &Tree{root: root, listings: map[string]listing{}} }

// OpenFile opens the file, never the folder, with the given key.
func (t *Tree) OpenFile(key string) (fs.File, error) {
	if f, err := t.openExact(key); err == nil {
		return f, nil
	}
	for _, name := range t.resolve(key) {
		if f, err := t.openExact(name); !errors.Is(err, fs.ErrNotExist) {
			return f, err
		}
	}
	return nil, fs.ErrNotExist
}

func (t *Tree) openExact(name string) (fs.File, error) {
	f, err := t.root.Open(name)
	if err != nil {
		return nil, err
	}
	if info, err := f.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, errors.Join(fs.ErrNotExist, f.Close())
	}
	return f, nil
}

// List returns what lies directly in a folder, and whether the folder exists.
func (t *Tree) List(key string) (list []fs.DirEntry, ok bool) {
	for _, folder := range t.resolve(key) {
		entries, err := fs.ReadDir(t.root, folder)
		ok = ok || err == nil
		for _, e := range entries {
			info, err := e.Info()
			if e.Type()&fs.ModeSymlink != 0 {
				info, err = fs.Stat(t.root, path.Join(folder, e.Name()))
			}
			switch name := strings.ToLower(e.Name()); {
			case err != nil:
			case info.IsDir():
				list = append(list, fs.FileInfoToDirEntry(archive.FolderInfo(name)))
			default:
				list = append(list, fileEntry{name, info})
			}
		}
	}
	return list, ok
}

// fileEntry asks for a file's size only on demand, since a generated file is made to find it.
type fileEntry struct {
	name string
	real fs.FileInfo
}

func (e fileEntry) Name() string               { return e.name }
func (e fileEntry) IsDir() bool                { return false }
func (e fileEntry) Type() fs.FileMode          { return 0 }
func (e fileEntry) Info() (fs.FileInfo, error) { return archive.FileInfo(e.name, e.real.Size()), nil }

// resolve returns every real path that spells key. There can be several: unpacking
// two archives may leave both Textures/ and textures/.
func (t *Tree) resolve(key string) []string {
	found := []string{"."}
	if key == "." {
		return found
	}
	for element := range strings.SplitSeq(key, "/") {
		var next []string
		for _, folder := range found {
			for _, spelling := range t.spellings(folder)[element] {
				next = append(next, path.Join(folder, spelling))
			}
		}
		found = next
	}
	return found
}

func (t *Tree) spellings(folder string) map[string][]string {
	info, err := fs.Stat(t.root, folder)
	if err != nil || !info.IsDir() {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if kept, ok := t.listings[folder]; ok && kept.modified.Equal(info.ModTime()) {
		return kept.spellings
	}
	settled := time.Since(info.ModTime()).Abs() > settleTime
	entries, err := fs.ReadDir(t.root, folder)
	spellings := make(map[string][]string, len(entries))
	for _, e := range entries {
		lower := strings.ToLower(e.Name())
		spellings[lower] = append(spellings[lower], e.Name())
	}
	if settled && err == nil {
		t.listings[folder] = listing{info.ModTime(), spellings}
	}
	return spellings
}
