package client

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/client/internal/hud"
	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// levelLoader holds the last level loaded, and the assets that came with it.
type levelLoader struct {
	console *console.Console
	files   fs.FS
	vars    *variables
	warn    func(message string)
	store   *media.Store
	current *replica.LoadedLevel // nil until a level is loaded
}

// checkMod explains beforehand why files of another mod's server or demo may be missing.
func (l *levelLoader) checkMod(mod string) {
	if mod != "" && !strings.EqualFold(mod, "baseq2") && !strings.EqualFold(mod, cvar.String(l.console, cvar.Game)) {
		l.warn(fmt.Sprintf("this game is of the mod %[1]s; to use its files, start q2vk with --game %[1]s", mod))
	}
}

// canKeep reports whether the last level loaded is the one wanted. A mapper may
// have compiled it anew.
func (l *levelLoader) canKeep(path, checksum string, watching bool) bool {
	if l.current == nil || l.current.Path != path || l.current.Store.Originals() != l.vars.originals() {
		return false
	}
	sum, _ := strconv.ParseInt(checksum, 10, 64)
	return watching || uint32(sum) == l.current.Level.Checksum
}

// load starts a new store too, so that memory holds one level's assets at a time.
func (l *levelLoader) load(path string, progress replica.Progress) error {
	set, err := replica.LoadLevel(media.New(l.files, l.vars.originals(), l.warn), path, progress)
	if err != nil {
		return err
	}
	for _, warning := range set.Level.Warnings {
		l.warn(warning)
	}
	l.current, l.store = set, set.Store
	l.store.PreloadPictures(hud.Pictures())
	return nil
}
