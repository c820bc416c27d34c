package gamecode

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
)

const (
	// workFolder, in the user's folder for a mod, is the mod's working directory. It is not
	// on the search path, so nothing that a mod writes there is ever run as a config or a library.
	workFolder = "work"
	// copiesFile, beside it, remembers what has been copied.
	copiesFile = "work.json"
	// maxCopySize is the size of the largest file that is copied there, in bytes.
	maxCopySize = 16 << 20
)

var (
	// engineFolders hold what only the engine reads and writes.
	engineFolders = []string{workFolder, "saves", "save", "server", "screenshots", "scrnshot", "demos", "music", "video"}
	// engineTypes are the extensions of files that only the engine reads.
	engineTypes = strings.Fields(".wav .ogg .md2 .md3 .sp2 .wal .pcx .tga .png .jpg .cin .dm2 .so .dll .dylib .wasm .exe")
	// linkedTypes are large, and mods look at them only to see which maps there are.
	linkedTypes = strings.Fields(".bsp .pak .pkz .pk3")
)

// workDir is a stand-in for the folder that holds baseq2. Mods open their files with the C library, by
// paths such as "action/action.ini", and write beside them. So they are given copies.
type workDir struct {
	root   *os.Root
	code   Code
	layout folders.Layout
}

// source is a file of the user's or of the installation's.
type source struct {
	Path     string
	Size     int64
	Modified int64
}

// update copies what is new or has changed since it was last copied, and removes a copy
// whose source has gone. What the mod has changed stays, until the source changes too.
func (w workDir) update() error {
	record := filepath.Join(w.layout.WriteDir(), copiesFile)
	var before map[string]source
	if content, err := os.ReadFile(record); err == nil {
		_ = json.Unmarshal(content, &before) // without the record, all is copied again
	}
	now, err := w.sources(), w.root.MkdirAll(w.code.Folder, 0o777)
	for name, old := range before {
		if _, kept := now[name]; !kept && w.isUntouched(name, old) {
			err = errors.Join(err, w.root.Remove(name))
		}
	}
	for name, from := range now {
		if _, absent := w.root.Lstat(name); absent != nil || before[name] != from {
			err = errors.Join(err, w.place(name, from))
		}
	}
	if err != nil || maps.Equal(before, now) {
		return err
	}
	return atomicfile.Write(record, func(to io.Writer) error { return json.NewEncoder(to).Encode(now) })
}

// sources lists the files that belong in the working directory, by their names there.
func (w workDir) sources() map[string]source {
	found := map[string]source{}
	for _, game := range slices.Compact([]string{folders.BaseGame, w.code.Folder}) {
		for _, dir := range slices.Backward(dirsOf(w.layout, game)) {
			w.collect(found, game, dir)
		}
	}
	return found
}

func (w workDir) collect(found map[string]source, game, dir string) {
	files := os.DirFS(dir)
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains(engineFolders, strings.ToLower(name)) {
			return fs.SkipDir
		}
		if err != nil || !w.wants(game, name) {
			return nil //nolint:nilerr // the mod will report a file that it misses
		}
		info, err := fs.Stat(files, name)
		if err == nil && info.Mode().IsRegular() && (isLinked(name) || info.Size() <= maxCopySize) {
			absolute, _ := filepath.Abs(filepath.Join(dir, name)) // it has just been opened
			found[path.Join(game, name)] = source{absolute, info.Size(), info.ModTime().UnixNano()}
		}
		return nil
	})
}

func (w workDir) wants(game, name string) bool {
	if isLinked(name) {
		return w.code.Kind == Native // a module may not follow a link
	}
	return game == w.code.Folder && name != copiesFile && !slices.Contains(engineTypes, strings.ToLower(path.Ext(name)))
}

func isLinked(name string) bool { return slices.Contains(linkedTypes, strings.ToLower(path.Ext(name))) }

func (w workDir) isUntouched(name string, from source) bool {
	info, err := w.root.Lstat(name)
	return err == nil && (isLinked(name) || info.ModTime().Equal(time.Unix(0, from.Modified)))
}

// place goes through a temporary name, since another server may be running in the same directory.
func (w workDir) place(name string, from source) error {
	if err := w.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	temporary := name + "." + rand.Text()
	if isLinked(name) {
		// Windows allows symbolic links only to some users, and hard ones only within a drive.
		if w.root.Symlink(from.Path, temporary) != nil && os.Link(from.Path, filepath.Join(w.root.Name(), temporary)) != nil {
			return nil //nolint:nilerr // most mods do without
		}
		return w.root.Rename(temporary, name)
	}
	content, err := os.ReadFile(from.Path)
	if err != nil {
		return nil //nolint:nilerr // the mod will report a file that it misses
	}
	modified := time.Unix(0, from.Modified)
	if err := errors.Join(w.root.WriteFile(temporary, content, 0o666), w.root.Chtimes(temporary, modified, modified)); err != nil {
		return errors.Join(err, w.root.Remove(temporary))
	}
	return w.root.Rename(temporary, name)
}
