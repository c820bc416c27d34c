package link

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/world"
)

// storedAt is where a download of that name is kept.
func (l *Link) storedAt(name string) string {
	return filepath.Join(l.config.Home, strings.ToLower(name))
}

func (l *Link) store(name string, content []byte) error {
	if err := os.MkdirAll(l.config.Home, 0o755); err != nil {
		return err
	}
	home, err := os.OpenRoot(l.config.Home) // so that no link leads out of the folder
	if err != nil {
		return err
	}
	if err := errors.Join(home.MkdirAll(path.Dir(strings.ToLower(name)), 0o755), home.Close()); err != nil {
		return err
	}
	if err := atomicfile.WriteBytes(l.storedAt(name), content); err != nil {
		return err
	}
	l.console.Printf("Downloaded %s\n", name)
	return nil
}

// suspectMap names the level's map if it lies where downloads go, and is not the server's.
func (l *Link) suspectMap() string {
	name := l.Gamestate().Config(protocol.ConfigMap)
	if !protocol.Downloadable(name) {
		return ""
	}
	if info, err := os.Lstat(l.storedAt(name)); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	if level, err := world.Load(l.config.Files, name); err == nil && matchesMap(l.Gamestate(), level.Checksum) {
		return ""
	}
	return name
}

// repairMap sets a corrupt map aside for the server's copy. A map that loads and has
// another size is another version, perhaps the user's own, and stays.
func (l *Link) repairMap(name string, served []byte) error {
	own, err := os.ReadFile(l.storedAt(name))
	if err != nil || bytes.Equal(own, served) {
		return err
	}
	if _, err := world.Parse(name, own); err == nil && len(own) != len(served) {
		return nil
	}
	aside := fmt.Sprintf("%s.%08x.corrupt", l.storedAt(name), crc32.ChecksumIEEE(own))
	if err := atomicfile.WriteBytes(aside, own); err != nil {
		return err
	}
	l.console.Printf("%s was corrupt, and is set aside as %s\n", name, aside)
	return l.store(name, served)
}
