package folders

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/token"
)

const maxSearchPaths = 256

// gameSearchPaths returns the paths of game content that a Source game's gameinfo.txt lists, in lower case.
func gameSearchPaths(script []byte) (paths []string) {
	s := token.NewScanner(script)
	for s.More() && s.Next().Text != "searchpaths" {
		continue
	}
	s.Next() // the brace
	for s.More() && !s.Peek().Closes() && len(paths) < maxSearchPaths {
		uses, path := strings.Split(s.Next().Text, "+"), s.Next().Text
		if slices.Contains(uses, "game") || slices.Contains(uses, "platform") {
			paths = append(paths, strings.ReplaceAll(path, `\`, "/"))
		}
		for s.More() && !s.Peek().StartsLine && !s.Peek().Brace { // a condition such as [$WIN32]
			s.Next()
		}
	}
	return paths
}

// resolveSearchPath returns the folders and VPK files that one path stands for. It counts from
// the game's own folder, or else from those that hold games.
func resolveSearchPath(path, game string, roots []string) (found []string) {
	if rest, own := strings.CutPrefix(path, "|gameinfo_path|"); own {
		path, roots = rest, []string{game}
	}
	path, isFolderOfPaths := strings.CutSuffix(strings.TrimPrefix(path, "|all_source_engine_paths|"), "/*")
	for _, root := range roots {
		place := descend(root, path)
		if stem, isArchive := strings.CutSuffix(path, ".vpk"); isArchive && place == "" {
			place = descend(root, stem+"_dir.vpk")
		}
		if place == "" {
			continue
		}
		found = append(found, place) // a folder brings the archives in it
		entries, _ := os.ReadDir(place)
		for _, entry := range entries {
			if isFolderOfPaths && entry.IsDir() {
				found = append(found, filepath.Join(place, entry.Name()))
			}
		}
	}
	return found
}

// descend is like child, for a path with slashes and dots.
func descend(dir, path string) string {
	for name := range strings.SplitSeq(path, "/") {
		if name != "" && name != "." && name != ".." {
			dir = child(dir, name)
		} else if dir != "" {
			dir = filepath.Join(dir, name)
		}
	}
	return dir
}

// openGameInfos opens what the gameinfo.txt of each game lists, in its order. A mod's own folder
// is often far from the games that it builds on, so those are also looked for around basedir.
func openGameInfos(games []string, basedir string, warn func(string)) (layers []*asset.FS) {
	var places []string
	for _, game := range games {
		script, _ := os.ReadFile(child(game, "gameinfo.txt")) // only Source's games have one
		roots := []string{filepath.Dir(game)}
		if basedir != "" {
			roots = append(roots, basedir, filepath.Dir(basedir))
		}
		for _, path := range gameSearchPaths(script) {
			places = append(places, resolveSearchPath(path, game, roots)...)
		}
	}
	for i, place := range places {
		if slices.Index(places, place) < i {
			continue
		}
		if layer, err := openPlace(place, warn); err == nil {
			layers = append(layers, layer)
		} else if warn != nil {
			warn("skipping " + err.Error())
		}
	}
	return layers
}

func openPlace(place string, warn func(string)) (*asset.FS, error) {
	if strings.EqualFold(filepath.Ext(place), ".vpk") {
		return asset.OpenArchive(place)
	}
	return asset.Open(asset.SearchPath{Dirs: []string{place}, Warn: warn})
}
