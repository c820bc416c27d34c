package native

import (
	"os"

	"github.com/q2vk/q2vk/internal/app/gameapi"
)

// Library is a [gameapi.Program]. One at a time is loaded in a process.
type Library struct {
	Path string // absolute
	// Dir becomes the process's working directory.
	Dir *os.Root
}

// Kind implements [gameapi.Program].
func (Library) Kind() string { return "native" }

// PointerSize implements [gameapi.Program].
func (Library) PointerSize() int { return 8 }

// Sandboxed implements [gameapi.Program].
func (Library) Sandboxed() bool { return false }

// Files implements [gameapi.Program].
func (l Library) Files() gameapi.Folder { return l.Dir }

// Start implements [gameapi.Program].
func (l Library) Start(host gameapi.Host) (gameapi.Code, error) {
	if err := Check(l.Path); err != nil {
		return nil, err
	}
	if err := os.Chdir(l.Dir.Name()); err != nil {
		return nil, err
	}
	return load(l.Path, host)
}
