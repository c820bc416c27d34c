package folders

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// BaseGame is the folder of Quake 2's own data.
const BaseGame = "baseq2"

// Install is a copy of a game's data. The zero value is none.
type Install struct {
	Dir      string   `json:"dir"`                // holds the game folders
	Origin   string   `json:"origin"`             // how it was found
	Bases    []string `json:"bases"`              // the game folders that are always searched
	Archive  string   `json:"archive,omitempty"`  // one that the user named outright
	Music    string   `json:"music,omitempty"`    // the remaster's soundtrack
	Remaster bool     `json:"remaster,omitempty"` // it is the 2023 edition
}

// otherBases are where the games whose maps can be viewed and exported keep their data.
var otherBases = []string{"baseq3", "baseoa", "id1", "valve", "hl2", "tf", "cstrike", "garrysmod", "left4dead2"}

// basesIn returns a folder's baseq2, or failing that the base folders of other games.
func basesIn(dir string) (bases []string) {
	if base := child(dir, BaseGame); base != "" {
		return []string{base}
	}
	for _, name := range otherBases {
		if base := child(dir, name); base != "" {
			bases = append(bases, base)
		}
	}
	return bases
}

// InstallAt reads a folder that the user named. It should hold baseq2, but may be
// baseq2 itself, any other game folder, or an archive.
func InstallAt(path string) (Install, error) {
	info, err := os.Stat(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return Install{}, fmt.Errorf("--basedir %s: %w; name the folder that holds baseq2", path, pathErr.Err)
	}
	dir, err := filepath.Abs(path)
	if err != nil {
		return Install{}, err
	}
	archive := ""
	if !info.IsDir() {
		archive, dir = dir, filepath.Dir(dir)
	}
	if strings.EqualFold(filepath.Base(dir), BaseGame) {
		// The other paks beside it hold its patches, and must keep their order.
		if strings.EqualFold(filepath.Ext(archive), ".pak") {
			archive = ""
		}
		dir = filepath.Dir(dir)
	}
	install, found := inspect(dir)
	if !found && archive == "" {
		install.Bases = append(basesIn(dir), dir)
	}
	install.Origin, install.Archive = "--basedir", archive
	return install, nil
}

// inspect looks in a folder for Quake 2, preferring the original to the remaster.
func inspect(dir string) (install Install, found bool) {
	if strings.EqualFold(filepath.Base(dir), "rerelease") && hasData(child(filepath.Dir(dir), BaseGame)) {
		dir = filepath.Dir(dir)
	}
	install = Install{Dir: dir, Music: child(dir, "rerelease", BaseGame, "music")}
	base, remaster := child(dir, BaseGame), child(dir, "rerelease", BaseGame)
	if !hasData(base) && hasData(remaster) {
		base, install.Dir, install.Remaster = remaster, filepath.Dir(remaster), true
	}
	if base == "" {
		return install, false
	}
	install.Bases = []string{base}
	install.Remaster = install.Remaster || child(install.Dir, "Q2Game.kpf") != "" || child(base, "game_x64.dll") != ""
	return install, true
}

// hasData tells the game itself from a folder of configs and downloads.
func hasData(base string) bool {
	return slices.ContainsFunc([][]string{{"pak0.pak"}, {"pak0.pkz"}, {"pak0.pk3"}, {"pics", "colormap.pcx"}},
		func(names []string) bool { return child(base, names...) != "" })
}

// child finds a path below a folder whatever the case of its names, or returns "".
func child(dir string, names ...string) string {
	for _, name := range names {
		if dir == "" {
			break
		}
		entries, _ := os.ReadDir(dir) // a folder that cannot be read holds nothing for us
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
		if i < 0 {
			i = slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), name) })
		}
		if i < 0 {
			return ""
		}
		dir = filepath.Join(dir, entries[i].Name())
	}
	return dir
}
