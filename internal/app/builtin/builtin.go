// Package builtin is the game data that q2vk carries with it: one arena, and a
// stand-in for every picture, model and sound that a match needs. All but the
// compiled map is made by code when it is read. The files have Quake 2's own names
// and formats, so real data replaces them one by one.
package builtin

import (
	"bytes"
	_ "embed"
	"io/fs"
	"sync"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/hud"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/models"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/sky"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/sounds"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/surface"
)

//go:embed maps/arena.bsp
var arena []byte

// FS returns the built-in files, laid out like a game directory. It is safe for
// concurrent use.
func FS() fs.FS { return shared() }

var shared = sync.OnceValue(func() fs.FS { return newCatalog().FS() })

func newCatalog() catalog.Files {
	files := catalog.Files{"maps/arena.bsp": func() []byte { return bytes.Clone(arena) }}
	hud.Add(files)
	models.Add(files)
	sounds.Add(files)
	surface.Add(files)
	surface.AddMaterialMaps(files)
	sky.Add(files)
	return files
}
