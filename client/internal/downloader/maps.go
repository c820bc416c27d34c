package downloader

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"strconv"

	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world"
)

// MatchesMap reports whether a map's checksum is the one that a level states, if it states one.
func MatchesMap(level *protocol.Gamestate, checksum uint32) bool {
	return matches(level.Config(protocol.ConfigMapChecksum), checksum)
}

func matches(stated string, checksum uint32) bool {
	wanted, unstated := strconv.ParseInt(stated, 10, 64)
	return unstated != nil || uint32(wanted) == checksum
}

// isSuspect reports whether a map lies where downloads go, and is not the server's.
func (d *Downloader) isSuspect(name string) bool {
	if !protocol.Downloadable(name) {
		return false
	}
	if info, err := os.Lstat(d.Folder.Path(name)); err != nil || !info.Mode().IsRegular() {
		return false
	}
	level, err := world.Load(d.Folder.Files, name)
	return err != nil || !MatchesMap(d.Level, level.Checksum)
}

func (d *Downloader) repairMap(j *job, served []byte) error {
	aside, err := replaceCorruptMap(d.Folder, j.name, served)
	if aside != "" {
		d.Printf("%s was corrupt, and is set aside as %s\n", j.name, aside)
		d.noteStored(j)
	}
	return err
}

// replaceCorruptMap sets a corrupt map aside for the server's copy, and returns its new
// path. A map that loads and has another size is another version, perhaps the user's own,
// and stays.
func replaceCorruptMap(folder download.Folder, name string, served []byte) (aside string, err error) {
	own, err := os.ReadFile(folder.Path(name))
	if err != nil || bytes.Equal(own, served) {
		return "", err
	}
	if _, err := world.Parse(name, own); err == nil && len(own) != len(served) {
		return "", nil
	}
	aside = fmt.Sprintf("%s.%08x.corrupt", folder.Path(name), crc32.ChecksumIEEE(own))
	if err := atomicfile.WriteBytes(aside, own); err != nil {
		return "", err
	}
	_, err = folder.Store(name, bytes.NewReader(served))
	return aside, err
}

// mapStore keeps a web server's map only if it is the one that the game server plays.
func (d *Downloader) mapStore(name string) func(io.Reader) (int64, error) {
	folder, checksum, suspect := d.Folder, d.Level.Config(protocol.ConfigMapChecksum), name == d.suspectMap
	return func(body io.Reader) (int64, error) {
		content, err := io.ReadAll(body)
		if err != nil {
			return 0, err
		}
		level, err := world.Parse(name, content)
		switch {
		case err != nil:
			return 0, err
		case !matches(checksum, level.Checksum):
			return 0, errors.New("it is not the version that the server plays")
		case suspect:
			_, err := replaceCorruptMap(folder, name, content)
			return int64(len(content)), err
		}
		return folder.Store(name, bytes.NewReader(content))
	}
}
