package host

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/atomicfile"
	"github.com/q2vk/q2vk/internal/folders"
)

// KeepBans loads the bans from bans.cfg, and saves them there when they change. It is
// for a server without a player, which has no [Profile] to keep them in.
func (h *Host) KeepBans(home folders.Home, warn func(message string)) {
	path := filepath.Join(home.Config, "bans.cfg")
	content, err := readConfig(os.Open(path))
	if err == nil {
		err = h.ExecuteFile(path, content)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		warn(err.Error() + "; new bans will not be saved over this file")
		return
	}
	saved, changes := h.banLines(), h.Console.Changes(console.Archive)
	h.saveBans = func() {
		if changes == h.Console.Changes(console.Archive) {
			return
		}
		changes = h.Console.Changes(console.Archive)
		if lines := h.banLines(); !bytes.Equal(lines, saved) {
			if saved = lines; atomicfile.WriteBytes(path, lines) != nil {
				warn("the bans cannot be saved in " + path + "; choose another folder with --home")
			}
		}
	}
	h.AddChore(h.saveBans)
}

func (h *Host) banLines() (lines []byte) {
	for line := range bytes.Lines(h.Console.Config()) {
		if bytes.HasPrefix(line, []byte("ban ")) {
			lines = append(lines, line...)
		}
	}
	return lines
}
