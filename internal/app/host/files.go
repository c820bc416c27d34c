package host

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/folders"
)

// AllowExec lets the exec command read from the user's config folder, then from the
// search path, and then from any path on disk.
func (h *Host) AllowExec(home folders.Home) {
	c, files := h.Console, h.config.Files
	started, _ := os.Getwd() // a mod's library changes the working directory
	read := func(name string) (string, error) {
		content, err := readConfig(os.Open(filepath.Join(home.Config, name)))
		if errors.Is(err, fs.ErrNotExist) && !filepath.IsAbs(name) {
			content, err = readConfig(files.Open(name))
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
			content, err = readConfig(os.Open(within(started, name)))
		}
		if errors.Is(err, fs.ErrNotExist) {
			return "", fmt.Errorf("%s: %w in %s or the game's folders", name, fs.ErrNotExist, home.Config)
		}
		return string(content), err
	}
	c.ReadFilesWith(func(name string) ([]byte, error) {
		content, err := h.journalHook.ask(func() (string, error) { return read(name) })
		return []byte(content), err
	})
	c.LookupCommand("exec").Completes(func() []string {
		return append(console.FileNames(os.DirFS(home.Config), ".", ".cfg"), console.FileNames(files, ".", ".cfg")...)
	})
}

// within resolves a path from a folder, unless it is absolute.
func within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// readConfig reads a file that has just been opened, up to one byte more than the
// console accepts, so that a huge file is refused without being read.
func readConfig(file fs.File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(file, console.MaxFileSize+1))
	return content, errors.Join(err, file.Close())
}
