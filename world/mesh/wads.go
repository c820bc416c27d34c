package mesh

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/miptex"
)

const maxWADs = 64

// wadList is where a Quake or Half-Life map's textures may be.
type wadList struct {
	found   []func() *miptex.WAD // each is read when first needed; nil if it cannot be
	missing []string
}

// findWADs lists the WADs that a map names and then the game's others. The map has their
// paths on its author's disk, so only the last parts are of use.
func findWADs(worldspawn world.Entity, library *asset.Library) (list wadList) {
	files := library.Files()
	own := glob(files, "*.wad", "gfx/*.wad", "maps/*.wad", "wads/*.wad", "textures/*.wad")
	elsewhere := glob(files, "*/*.wad", "games/*/*.wad")
	var names []string
	paths := strings.ToLower(strings.ReplaceAll(worldspawn.Get("wad")+";"+worldspawn.Get("_wad"), `\`, "/"))
	for wanted := range strings.SplitSeq(paths, ";") {
		folder, file := path.Split(strings.TrimSpace(wanted))
		if file == "" || len(names)+len(list.missing) == maxWADs {
			continue
		}
		found := slices.Concat(endingIn(own, file), endingIn(elsewhere, path.Join(path.Base(folder), file)), endingIn(elsewhere, file))
		if len(found) == 0 {
			list.missing = append(list.missing, file)
		} else {
			names = append(names, found[0])
		}
	}
	names = append(names, own...)
	for i, name := range names {
		if slices.Index(names, name) == i && len(list.found) < maxWADs {
			list.found = append(list.found, sync.OnceValue(func() *miptex.WAD { return readWAD(library, name) }))
		}
	}
	return list
}

func glob(files fs.FS, patterns ...string) (names []string) {
	for _, pattern := range patterns {
		matches, _ := fs.Glob(files, pattern) // the patterns are sound
		names = append(names, matches...)
	}
	return names
}

func endingIn(names []string, end string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasSuffix("/"+name, "/"+end) })
}

func readWAD(library *asset.Library, name string) *miptex.WAD {
	data, err := fs.ReadFile(library.Files(), name)
	if err != nil {
		library.Warn(err.Error())
		return nil
	}
	wad, err := miptex.ReadWAD(data)
	if err != nil {
		library.Warn(name + ": " + err.Error())
	}
	return wad
}
