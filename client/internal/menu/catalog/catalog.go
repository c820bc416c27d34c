// Package catalog finds what the game's files offer: maps, demos, a campaign and
// players' looks.
package catalog

import (
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/console"
)

// MaxEntries limits a list.
const MaxEntries = 4096

// Names lists the files of one kind in and below a folder, in natural order and
// without that folder or their extension.
func Names(files fs.FS, folder string, extensions ...string) (names []string) {
	// A folder that cannot be read offers nothing.
	_ = fs.WalkDir(files, folder, func(name string, entry fs.DirEntry, err error) error {
		for _, extension := range extensions {
			if end := len(name) - len(extension); err == nil && !entry.IsDir() && end > len(folder) && strings.EqualFold(name[end:], extension) {
				names = append(names, name[len(folder)+1:end])
			}
		}
		if len(names) == MaxEntries {
			return fs.SkipAll
		}
		return nil
	})
	slices.SortFunc(names, compareNaturally)
	return slices.Compact(names)
}

// compareNaturally puts q2dm2 before q2dm10.
func compareNaturally(a, b string) int {
	stemA, stemB := strings.TrimRight(a, "0123456789"), strings.TrimRight(b, "0123456789")
	if strings.EqualFold(stemA, stemB) && len(a) != len(b) {
		return len(a) - len(b)
	}
	if order := strings.Compare(strings.ToLower(stemA), strings.ToLower(stemB)); order != 0 {
		return order
	}
	return strings.Compare(a[len(stemA):], b[len(stemB):])
}

func exists(files fs.FS, name string) bool {
	_, err := fs.Stat(files, name)
	return err == nil
}

// readText returns nothing for a file that is absent or no text.
func readText(files fs.FS, name string) string {
	file, err := files.Open(name)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	content, _ := io.ReadAll(io.LimitReader(file, console.MaxFileSize))
	text, _ := console.Decode(content)
	return text
}

// MapTitles reads maps.lst, by lower-case name.
func MapTitles(files fs.FS) map[string]string {
	titles := map[string]string{}
	for line := range strings.Lines(readText(files, "maps.lst")) {
		if words := console.Tokenize(strings.TrimSpace(line)); len(words) > 1 {
			titles[strings.ToLower(words[0])] = strings.Join(words[1:], " ")
		}
	}
	return titles
}

// A game or mod names its first level in an alias: alias newgame "...; map *ntro.cin+base1".
var newGameAlias = regexp.MustCompile(`(?im)^\s*alias\s+newgame\s+"[^"\n]*\bmap\s+\*?(?:([^\s";+]+)\+)?([^\s";+]+)`)

// Campaign returns what the map command starts the campaign with, or "" if there is none.
func Campaign(files fs.FS) string {
	type opening struct{ film, level string }
	openings := []opening{{"ntro.cin", "base1"}, {"ntro.cin", "demo1"}}
	if match := newGameAlias.FindStringSubmatch(readText(files, "default.cfg")); match != nil {
		openings = slices.Insert(openings, 0, opening{match[1], match[2]})
	}
	for _, o := range openings {
		switch {
		case !exists(files, "maps/"+o.level+".bsp"):
		case o.film != "" && exists(files, "video/"+o.film):
			return "*" + o.film + "+" + o.level
		default:
			return o.level
		}
	}
	return ""
}

// Looks lists the values of the skin variable that the files have, as "model/skin".
// A skin is a picture that has a portrait beside it.
func Looks(files fs.FS) (looks []string) {
	for _, extension := range []string{".pcx", ".png"} {
		for _, name := range Names(files, "players", extension) {
			look, isPortrait := strings.CutSuffix(strings.ToLower(name), "_i")
			if isPortrait && strings.Count(look, "/") == 1 && exists(files, "players/"+path.Dir(look)+"/tris.md2") {
				looks = append(looks, look)
			}
		}
	}
	slices.Sort(looks)
	return slices.Compact(looks)
}
