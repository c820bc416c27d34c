// Package gamecode finds a mod's library or module, and readies it to run.
package gamecode

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gameapi/native"
)

// Kind is where a game's rules come from. Reports use these words.
type Kind string

// The kinds.
const (
	Builtin Kind = "builtin"
	Native  Kind = "native"
	Wasm    Kind = "wasm"
)

// Auto asks for the code in the mod's folder, if it has any.
const Auto = "auto"

const moduleName = "game.wasm"

// Code is the rules that a game is to run by.
type Code struct {
	Kind   Kind
	Path   string // absolute; empty for the built-in rules
	Folder string // the mod's, in lower case
	// Note is what the user should know about the choice, if anything.
	Note string
}

// Name is what messages call the mod.
func (c Code) Name() string { return fmt.Sprintf("%s (%s)", c.Folder, filepath.Base(c.Path)) }

// Choose takes "auto", "builtin" or the path of a file. It looks only at loose files: an archive
// may have been downloaded, which no library or module ever is.
func Choose(layout folders.Layout, wanted string) (Code, error) {
	code := Code{Kind: Builtin, Folder: strings.ToLower(cmp.Or(layout.Game, folders.BaseGame))}
	wanted = cmp.Or(wanted, Auto)
	switch {
	case wanted == string(Builtin), wanted == Auto && layout.Game == "":
		return code, nil
	case wanted == Auto:
		return code.search(dirsOf(layout, code.Folder)), nil
	}
	info, err := os.Stat(wanted)
	if err != nil || info.IsDir() {
		return code, fmt.Errorf("--game-code takes auto, builtin or a library or module, and %s is no file", wanted)
	}
	return code.withFile(wanted), nil
}

// Check says why a library cannot run here, if that shows without running it.
func (c Code) Check() error {
	if c.Kind != Native {
		return nil
	}
	return native.Check(c.Path)
}

func (c Code) withFile(path string) Code {
	c.Kind, c.Path = Native, path
	if absolute, err := filepath.Abs(path); err == nil {
		c.Path = absolute
	}
	if strings.EqualFold(filepath.Ext(path), ".wasm") {
		c.Kind = Wasm
	}
	return c
}

// search takes the first file that can run. Failing that it takes one that cannot, so that
// starting a level says why, rather than playing by the wrong rules.
func (c Code) search(dirs []string) Code {
	var unfit []string
	for _, path := range candidates(dirs) {
		if found := c.withFile(path); found.Check() == nil {
			return found
		}
		unfit = append(unfit, path)
	}
	switch {
	case len(unfit) > 0 && c.Folder == "ctf":
		c.Note = fmt.Sprintf("%s: %v. Until then, q2vk's own CTF rules are used", unfit[0], native.Check(unfit[0]))
	case len(unfit) > 0:
		c = c.withFile(unfit[0])
		c.Note = fmt.Sprintf("%s: %v. Until then you can join its servers, or play its data by Quake 2's rules with --game-code builtin",
			unfit[0], native.Check(unfit[0]))
	}
	return c
}

// candidates lists the files that may be a mod's code. In each folder, those with this
// system's names come first, then the module, and then any other engine's.
func candidates(dirs []string) (paths []string) {
	preferred := append(native.Names(), moduleName)
	rank := func(entry os.DirEntry) uint { return uint(slices.Index(preferred, strings.ToLower(entry.Name()))) }
	for _, dir := range dirs {
		entries, _ := os.ReadDir(dir) // an absent folder holds nothing
		slices.SortStableFunc(entries, func(a, b os.DirEntry) int { return cmp.Compare(rank(a), rank(b)) })
		for _, entry := range entries {
			if folders.IsGameCode(strings.ToLower(entry.Name())) && !entry.IsDir() {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
}

// dirsOf returns the search path's folders of one game, the user's before the installed one.
func dirsOf(layout folders.Layout, game string) []string {
	return slices.DeleteFunc(layout.Dirs(), func(dir string) bool { return !strings.EqualFold(filepath.Base(dir), game) })
}
