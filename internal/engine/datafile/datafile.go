// Package datafile says which files may pass between a server and a client.
package datafile

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// MaxSize bounds a downloaded file, in bytes.
const MaxSize = 256 << 20

// ValidName reports whether a file may pass between server and client: only game
// data, in its usual folder, with a name that means the same on every system.
func ValidName(name string) bool {
	name = strings.ToLower(name)
	parts := strings.Split(name, "/")
	return len(name) < 128 && len(parts) > 1 && fs.ValidPath(name) && !slices.ContainsFunc(parts, isRiskyName) &&
		slices.Contains(strings.Fields("env maps models pics players sound sprites textures"), parts[0]) &&
		slices.Contains(strings.Fields(".bsp .jpg .md2 .md3 .ogg .pcx .png .sp2 .tga .wal .wav"), path.Ext(name))
}

func isRiskyName(part string) bool {
	stem, _, _ := strings.Cut(part, ".")
	windowsDevice := slices.Contains([]string{"con", "prn", "aux", "nul"}, stem) ||
		len(stem) == 4 && (stem[:3] == "com" || stem[:3] == "lpt") && stem[3] <= '9'
	return stem == "" || windowsDevice || strings.HasSuffix(part, ".") ||
		strings.ContainsFunc(part, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`\:*?"<>|;$`, r) })
}
