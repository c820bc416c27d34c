package download

import (
	"strings"

	"github.com/q2vk/q2vk/internal/engine/datafile"
)

// ListEntry is a line of a web server's file list.
type ListEntry struct {
	Name    string // in lower case
	Archive bool
	// Own says that the mod needs its own copy, even if the game beneath it has one.
	Own bool
}

// ParseFileList reads up to [MaxFiles] entries, and leaves out the lines that name
// anything but game data or an archive.
func ParseFileList(text string) (entries []ListEntry) {
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		name, own := strings.CutPrefix(strings.ToLower(strings.TrimSpace(line)), "@")
		if archive := !own && IsArchive(name); (archive || datafile.ValidName(name)) && len(entries) < MaxFiles {
			entries = append(entries, ListEntry{Name: name, Archive: archive, Own: own})
		}
	}
	return entries
}
