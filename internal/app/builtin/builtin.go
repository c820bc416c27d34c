// Package builtin is the game data that q2vk carries with it: three maps, and a
// stand-in for every picture, model and sound that a match needs. All but the
// compiled maps is made by code when it is read. The files have Quake 2's own names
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

// The maps.
const (
	Arena   = "arena"
	Temple  = "temple"  // for capture the flag
	Reactor = "reactor" // for duels
)

var (
	//go:embed maps/arena.bsp
	arena []byte
	//go:embed maps/temple.bsp
	temple []byte
	//go:embed maps/reactor.bsp
	reactor []byte
)

// FS returns the built-in files, laid out like a game directory. It is safe for
// concurrent use.
func FS() fs.FS { return shared() }

var shared = sync.OnceValue(func() fs.FS { return newCatalog().FS() })

func newCatalog() catalog.Files {
	files := catalog.Files{}
	for name, compiled := range map[string][]byte{Arena: arena, Temple: temple, Reactor: reactor} {
		files["maps/"+name+".bsp"] = func() []byte { return bytes.Clone(compiled) }
	}
	hud.Add(files)
	models.Add(files)
	sounds.Add(files)
	surface.Add(files)
	surface.AddMaterialMaps(files)
	sky.Add(files)
	return files
}
