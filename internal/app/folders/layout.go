package folders

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Layout is the folders of one run.
type Layout struct {
	Home    Home
	Install Install
	Game    string // the mod's folder; empty for Quake 2 itself
}

// WithGame returns the layout with a mod, which must exist.
func (l Layout) WithGame(game string) (Layout, error) {
	l.Game = ""
	if game == "" || strings.EqualFold(game, BaseGame) {
		return l, nil
	}
	if strings.ContainsAny(game, `/\:`) || game == "." || game == ".." {
		return l, fmt.Errorf("mod %q: give the name of a folder beside baseq2, not a path", game)
	}
	if child(l.Install.Dir, game) == "" && child(l.Home.Data, game) == "" {
		return l, fmt.Errorf("mod %q: no such folder in %s; name the folder that holds it with --basedir",
			game, cmp.Or(l.Install.Dir, l.Home.Data))
	}
	l.Game = game
	return l, nil
}

// WriteDir is the game folder in the user's home: saves, demos and downloads go there.
func (l Layout) WriteDir() string { return filepath.Join(l.Home.Data, cmp.Or(l.Game, BaseGame)) }

// CheckHome says why the user's game folder is left out of the search path, if it is.
func (l Layout) CheckHome() error { return checkFolder(l.WriteDir()) }

// checkFolder accepts a folder that can be read, or is yet to be made.
func checkFolder(dir string) error {
	if _, err := os.ReadDir(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Dirs returns the game folders to search, highest priority first.
func (l Layout) Dirs() []string {
	dirs := []string{l.WriteDir()}
	if l.Game != "" {
		if installed := child(l.Install.Dir, l.Game); installed != "" {
			dirs = append(dirs, installed)
		}
		dirs = append(dirs, filepath.Join(l.Home.Data, BaseGame))
	}
	dirs = slices.DeleteFunc(dirs, func(dir string) bool {
		return filepath.Dir(dir) == filepath.Clean(l.Home.Data) && checkFolder(dir) != nil
	})
	return append(dirs, l.Install.Bases...)
}

// Mods lists the game folders that [Layout.WithGame] could choose, baseq2 first.
func (l Layout) Mods() []string {
	var mods []string
	for _, dir := range []string{l.Install.Dir, l.Home.Data} {
		entries, _ := os.ReadDir(dir) // either may be absent
		for _, entry := range entries {
			if !strings.EqualFold(entry.Name(), BaseGame) && holds(filepath.Join(dir, entry.Name()), isGameData) {
				mods = append(mods, entry.Name())
			}
		}
	}
	slices.Sort(mods)
	return append([]string{BaseGame}, slices.Compact(mods)...)
}

// Unsupported says what the chosen data needs that q2vk does not have.
func (l Layout) Unsupported() []string {
	var notes []string
	if l.Install.Remaster {
		notes = append(notes, l.Install.Dir+" is the 2023 remaster: its data loads, but its gameplay is not supported; "+
			"install the original edition to play the campaign as it was made")
	}
	switch game := strings.ToLower(l.Game); {
	case holds(child(l.Install.Dir, l.Game), IsGameCode) || holds(l.WriteDir(), IsGameCode):
	case game == "xatrix" || game == "rogue":
		notes = append(notes, l.Game+" is a mission pack, whose monsters, weapons and rules are in a library that its folder lacks: "+
			"put Yamagi Quake II's "+game+" library there")
	case game == "ctf":
		notes = append(notes, "ctf: its data loads and its servers can be joined, but a local game has no CTF rules")
	}
	return notes
}

// holds reports whether a folder has an entry whose lower-case name passes a test.
func holds(dir string, test func(name string) bool) bool {
	entries, _ := os.ReadDir(dir) // a file, or an absent folder, holds nothing
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return test(strings.ToLower(e.Name())) })
}

func isGameData(name string) bool {
	return name == "maps" || IsGameCode(name) || slices.Contains([]string{".pak", ".pkz", ".pk3"}, filepath.Ext(name))
}

// IsGameCode reports whether a name in lower case is that of a game library or module, for any system.
func IsGameCode(name string) bool {
	return strings.HasPrefix(name, "game") && slices.Contains([]string{".so", ".dll", ".dylib", ".wasm"}, filepath.Ext(name))
}
