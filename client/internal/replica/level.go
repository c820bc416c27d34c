package replica

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// LoadedLevel is a level with its mesh and assets. It outlasts a restart of the level, so that
// playing a demo again or loading a saved game uploads nothing.
type LoadedLevel struct {
	Path   string
	Store  *media.Store
	Level  *world.Level
	Mesh   *mesh.Mesh
	Assets renderer.Assets
}

// Progress hears that a part of loading starts, and how much is done from 0 to 1.
type Progress func(part string, done float32)

// LoadLevel loads the level at a path, with its textures.
func LoadLevel(store *media.Store, path string, progress Progress) (*LoadedLevel, error) {
	progress("level", 0)
	level, err := world.Load(store.Library().Files(), path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w; put it in the game's folder, or name the folder that has it with --basedir", path, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	progress("textures", 0.15)
	built, err := mesh.Build(level, store.Library())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &LoadedLevel{Path: path, Store: store, Level: level, Mesh: built.WithProps(store.Library().Warn)}, nil
}
