package host

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/app/folders"
)

// KeepBans loads the bans from bans.cfg, and saves them there when they change. It is
// for a server without a player, which has no [Profile] to keep them in.
func (h *Host) KeepBans(home folders.Home, warn func(message string)) {
	path := filepath.Join(home.Config, "bans.cfg")
	content, err := readConfig(os.Open(path))
	h.runConfig(path, content, err, warn)
	file, changes := settingsFile{known: h.bans(), unsaved: settings{}}, h.Console.Changes(console.Archive)
	save := func(retry bool) {
		changed := changes != h.Console.Changes(console.Archive) && file.note(h.bans())
		changes = h.Console.Changes(console.Archive)
		if !changed && (!retry || len(file.unsaved) == 0) {
			return
		}
		if err := file.save(path, func(content []byte) ([]byte, error) { return content, nil }); err != nil {
			warn(fmt.Sprintf("the bans will not be kept: %v; choose another folder with --home", err))
		}
	}
	h.AddPeriodicTask(func() { save(false) })
	h.saveBans = func() { save(true) }
}

func (h *Host) bans() settings {
	bans := parseSettings(h.Console.Config())
	maps.DeleteFunc(bans, func(key setting, _ string) bool { return key.kind != "ban" })
	return bans
}
