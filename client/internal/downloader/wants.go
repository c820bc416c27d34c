package downloader

import (
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world"
)

// A fileLister lists files that a level needs. It may look into those of earlier fileListers.
type fileLister func(files fs.FS, level *protocol.Gamestate) []string

var fileListers = []fileLister{namedFiles, texturesAndSkins}

// namedFiles are those in the config strings, the map first.
func namedFiles(_ fs.FS, level *protocol.Gamestate) (names []string) {
	for list, value := range configs(level) {
		switch {
		case value[0] == '*' || value[0] == '#' && list == protocol.ListModels: // a part of the map, or a player's own
		case list == protocol.ListModels:
			names = append(names, value)
		case list == protocol.ListSounds && value[0] == '#':
			names = append(names, value[1:])
		case list == protocol.ListSounds:
			names = append(names, "sound/"+value)
		case list == protocol.ListImages:
			names = append(names, "pics/"+value+".pcx")
		case list == protocol.ListPlayers:
			_, skin, _ := strings.Cut(value, `\`)
			folder := "players/" + path.Dir(skin)
			names = append(names, folder+"/tris.md2", folder+"/weapon.md2", folder+"/weapon.pcx",
				"players/"+skin+".pcx", "players/"+skin+"_i.pcx")
		}
	}
	if sky := level.Config(protocol.ConfigSky); sky != "" {
		for _, side := range []string{"rt", "bk", "lf", "ft", "up", "dn"} {
			names = append(names, "env/"+sky+side+".tga")
		}
	}
	return names
}

// texturesAndSkins are those that the map and the models name.
func texturesAndSkins(files fs.FS, level *protocol.Gamestate) (names []string) {
	if loaded, err := world.Load(files, level.Config(protocol.ConfigMap)); err == nil {
		for _, surface := range loaded.Surfaces {
			if surface.Flags&(world.SurfaceNoDraw|world.SurfaceSky) == 0 {
				names = append(names, "textures/"+surface.Texture+".wal")
			}
		}
	}
	library := asset.NewLibrary(files, asset.Options{})
	for list, name := range configs(level) {
		if list != protocol.ListModels || path.Ext(name) == ".bsp" {
			continue
		}
		if model, err := library.Model(name); err == nil {
			names = append(names, missingSkins(model)...)
		}
	}
	return names
}

func missingSkins(model *asset.Model) (names []string) {
	var skins []*asset.Texture
	for _, mesh := range model.Meshes {
		skins = append(skins, mesh.Skins...)
	}
	for _, frame := range model.Sprite {
		skins = append(skins, frame.Texture)
	}
	for _, skin := range skins {
		if skin.Missing {
			names = append(names, skin.Name)
		}
	}
	return names
}

// configs yields the config strings that are not empty, with their lists.
func configs(level *protocol.Gamestate) iter.Seq2[protocol.ConfigList, string] {
	return func(yield func(protocol.ConfigList, string) bool) {
		for index := range protocol.ConfigIndex(protocol.MaxConfigs) {
			if list, _ := index.Split(); level.Config(index) != "" && !yield(list, level.Config(index)) {
				return
			}
		}
	}
}

var pictureExtensions = []string{".png", ".tga", ".jpg", ".wal", ".pcx"}

// alternatives are the files that would each do for a name, starting with itself.
func alternatives(name string) []string {
	names, extension := []string{name}, path.Ext(name)
	if slices.Contains(pictureExtensions, extension) {
		for _, other := range pictureExtensions {
			if other != extension {
				names = append(names, strings.TrimSuffix(name, extension)+other)
			}
		}
	}
	return names
}
