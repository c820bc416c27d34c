// Package download holds the rules for the files that pass between servers and clients,
// by UDP or by HTTP: which a server gives away, and how a client stores them.
package download

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/internal/engine/datafile"
)

// BaseGame is the folder of Quake 2 itself.
const BaseGame = "baseq2"

// Folder is the files of one mod, as a client has them.
type Folder struct {
	Mod   string // empty for Quake 2 itself
	Files fs.FS  // the whole search path
	Home  string // where its downloads go; without one there are none
}

// Name is that of the mod's folder.
func (f Folder) Name() string { return cmp.Or(f.Mod, BaseGame) }

var plainName = regexp.MustCompile(`^[\w-][\w.-]{0,63}$`)

// IsPlainName reports whether a stranger's word is safe as the name of a file or folder.
func IsPlainName(name string) bool {
	return plainName.MatchString(name) && datafile.ValidName("maps/"+name+"/x.bsp")
}

// Has reports whether a file is anywhere on the search path.
func (f Folder) Has(name string) bool {
	_, err := fs.Stat(f.Files, name)
	return err == nil
}

// HasOwn reports whether the mod itself has a file, and not only the game beneath it.
func (f Folder) HasOwn(name string) bool {
	files, ok := f.Files.(sourced)
	if !ok || f.Mod == "" {
		return f.Has(name)
	}
	if _, err := os.Lstat(f.Path(name)); err == nil && f.Home != "" { // a home need not bear its mod's name
		return true
	}
	source, _ := files.Source(name)
	if info, err := os.Stat(source); err == nil && !info.IsDir() { // an archive
		source = filepath.Dir(source)
	}
	return strings.EqualFold(filepath.Base(source), f.Mod)
}

// Path is where a download of that name is kept.
func (f Folder) Path(name string) string { return filepath.Join(f.Home, strings.ToLower(name)) }

// Store writes a file, whole or not at all.
func (f Folder) Store(name string, content io.Reader) (stored int64, err error) {
	if !datafile.ValidName(name) {
		return 0, fmt.Errorf("%.64q is not a name for game data", name)
	}
	return f.write(name, content)
}

func (f Folder) write(name string, content io.Reader) (stored int64, err error) {
	if err := f.makeFolder(path.Dir(strings.ToLower(name))); err != nil {
		return 0, err
	}
	err = atomicfile.Write(f.Path(name), func(w io.Writer) (err error) {
		stored, err = copyLimited(w, content)
		return err
	})
	return stored, err
}

func (f Folder) makeFolder(name string) error {
	if err := os.MkdirAll(f.Home, 0o755); err != nil {
		return err
	}
	home, err := os.OpenRoot(f.Home) // so that no link leads out of the folder
	if err != nil {
		return err
	}
	return errors.Join(home.MkdirAll(name, 0o755), home.Close())
}

func copyLimited(to io.Writer, from io.Reader) (int64, error) {
	size, err := io.Copy(to, io.LimitReader(from, datafile.MaxSize+1))
	if size > datafile.MaxSize {
		return size, fmt.Errorf("it is over the limit of %d MiB for a file", datafile.MaxSize>>20)
	}
	return size, err
}
