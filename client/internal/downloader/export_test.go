package downloader

import (
	"io/fs"
	"slices"

	"github.com/q2vk/q2vk/protocol"
)

// AlsoNeed makes the level need a file last of all, as a map does its textures.
func (d *Downloader) AlsoNeed(name string) {
	list := func(fs.FS, *protocol.Gamestate) []string { return []string{name} }
	d.fileListers = append(slices.Clip(d.fileListers), list)
}
