package folders

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Discover returns the copies of Quake 2 in the usual places, best first.
func (s System) Discover(home Home) []Install {
	var installs []Install
	seen := map[string]bool{}
	for _, place := range s.places(home) {
		for _, dir := range place.dirs {
			install, found := inspect(dir)
			if !found || !hasData(install.Bases[0]) {
				continue
			}
			if resolved, err := filepath.EvalSymlinks(install.Dir); err == nil && !seen[resolved] {
				seen[resolved], install.Origin = true, place.origin
				installs = append(installs, install)
			}
		}
	}
	remasters := slices.DeleteFunc(slices.Clone(installs), func(i Install) bool { return !i.Remaster })
	return append(slices.DeleteFunc(installs, func(i Install) bool { return i.Remaster }), remasters...)
}

type place struct {
	origin string
	dirs   []string
}

func (s System) places(home Home) []place {
	user := func(path string) string { return under(s.user(), path) }
	fixed := func(path string) string { return filepath.Join(s.Root, path) }
	return []place{
		{chosenOrigin, home.chosen()},
		{"beside the program", []string{s.Program}},
		{"the current folder", []string{s.Working}},
		{"q2vk's own folder", []string{home.Data}},
		{"Steam", quakeFolders(s.steamLibraries()...)},
		{"GOG", append(registeredGOGGames(), quakeFolders(
			user("GOG Games"), user("Games/Heroic"), user("Games/gog"), user("Games"),
			under(s.Getenv("ProgramFiles(x86)"), "GOG Galaxy/Games"), under(s.Getenv("SystemDrive"), "/GOG Games"))...)},
		{"game-data-packager", []string{fixed("/usr/share/games/quake2"), fixed("/usr/local/share/games/quake2")}},
		{"Yamagi Quake II", []string{user(".yq2"), filepath.Join(s.xdgData(), "YamagiQ2"), user("Documents/YamagiQ2")}},
		{"game-data-packager", []string{fixed("/usr/share/games/quake2-demo")}},
	}
}

// libraryPath matches a library in either layout that libraryfolders.vdf has had.
var libraryPath = regexp.MustCompile(`"(?:path|\d+)"[ \t]+"([^"]*[/\\][^"]*)"`)

// steamLibraries returns each folder that Steam installs games into.
func (s System) steamLibraries() []string {
	roots := append(registeredSteam(), filepath.Join(s.xdgData(), "Steam"), under(s.Getenv("ProgramFiles(x86)"), "Steam"))
	for _, path := range []string{
		".steam/steam", ".steam/debian-installation", "Library/Application Support/Steam", "snap/steam/common/.local/share/Steam",
		".var/app/com.valvesoftware.Steam/.local/share/Steam", ".var/app/com.valvesoftware.Steam/data/Steam",
	} {
		roots = append(roots, under(s.user(), path))
	}
	var libraries []string
	for _, root := range roots {
		libraries = append(libraries, child(root, "steamapps", "common"))
		for _, folder := range []string{"steamapps", "config"} {
			list, _ := os.ReadFile(child(root, folder, "libraryfolders.vdf")) // most of these do not exist
			for _, match := range libraryPath.FindAllSubmatch(list, -1) {
				libraries = append(libraries, child(strings.ReplaceAll(string(match[1]), `\\`, `\`), "steamapps", "common"))
			}
		}
	}
	return libraries
}

// quakeFolders returns the folders in the parents that may be Quake 2, which each
// shop spells in its own way.
func quakeFolders(parents ...string) []string {
	var dirs []string
	for _, parent := range parents {
		entries, _ := os.ReadDir(parent) // most of these do not exist
		for _, entry := range entries {
			if strings.HasPrefix(strings.ToLower(entry.Name()), "quake") {
				dir := filepath.Join(parent, entry.Name())
				dirs = append(dirs, dir, filepath.Join(dir, "game"))
			}
		}
	}
	return dirs
}

// under joins a path to a folder, unless the folder is unknown.
func under(dir, path string) string {
	if dir == "" {
		return ""
	}
	return filepath.Join(dir, path)
}
