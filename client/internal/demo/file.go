package demo

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// maxFileSize bounds a demo that is loaded, in bytes: about a day of play.
const maxFileSize = 512 << 20

// Find returns the path that a name means: that of a demo of either kind, plain or
// gzipped, or of a file in demos/ with just that name.
func Find(files fs.FS, name string) string {
	name = "demos/" + strings.TrimPrefix(name, "demos/")
	endings := []string{".dm2", ".dm2.gz", ".mvd2", ".mvd2.gz", ""}
	if extension := strings.ToLower(path.Ext(name)); extension == ".dm2" || extension == ".mvd2" {
		endings = []string{"", ".gz"}
	}
	for _, ending := range endings {
		if info, err := fs.Stat(files, name+ending); err == nil && !info.IsDir() {
			return name + ending
		}
	}
	return name + endings[0]
}

// ReadFile returns the content of the demo at a path.
func ReadFile(files fs.FS, path string) ([]byte, error) {
	if info, err := fs.Stat(files, path); err == nil && info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: %d bytes are over the limit of %d", path, info.Size(), maxFileSize)
	}
	return fs.ReadFile(files, path)
}

// Summary is what a list of demos says of one.
type Summary struct {
	Length  time.Duration
	Title   string   // of the first level
	Maps    []string // without folder or extension
	Players []string // whose views it has
}

// Summarize reads through the demo at a path.
func Summarize(files fs.FS, path string) (Summary, error) {
	content, err := ReadFile(files, path)
	if err != nil {
		return Summary{}, err
	}
	player, err := Open(content)
	if err != nil {
		return Summary{}, err
	}
	return player.summary, nil
}

// note takes in a snapshot.
func (s *Summary) note(reader *protocol.DemoReader, opensLevel bool) {
	const mostNames = 32
	level := reader.Gamestate()
	add := func(list *[]string, name string) {
		if name != "" && len(*list) < mostNames && !slices.Contains(*list, name) {
			*list = append(*list, name)
		}
	}
	addPlayer := func(player sim.EntityID) {
		name, _, _ := strings.Cut(level.Config(protocol.PlayerConfig(int(player)-1)), `\`)
		add(&s.Players, name)
	}
	if opensLevel {
		file := level.Config(protocol.ConfigMap)
		add(&s.Maps, strings.TrimSuffix(strings.TrimPrefix(file, "maps/"), path.Ext(file)))
	}
	if s.Title == "" {
		s.Title = level.Config(protocol.ConfigLevelName)
	}
	for _, player := range reader.Players() {
		addPlayer(player)
	}
	if own := level.ServerData.Player; len(reader.Players()) == 0 && own > sim.World && own <= protocol.MaxPlayers {
		addPlayer(own)
	}
}
