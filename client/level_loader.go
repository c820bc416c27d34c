package client

import (
	"io/fs"
	"strconv"

	"github.com/q2vk/q2vk/client/internal/hud"
	"github.com/q2vk/q2vk/client/internal/media"
	"github.com/q2vk/q2vk/client/internal/replica"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/download"
)

// levelLoader holds the last level loaded, and the assets that came with it.
type levelLoader struct {
	console *console.Console
	folder  download.Folder // the user's own, or that of a server's mod
	vars    *variables
	warn    func(message string)
	options media.Options // but for those that are variables
	store   *media.Store
	grade   replica.Grade        // of the current level
	current *replica.LoadedLevel // nil until a level is loaded
}

func (l *levelLoader) newStore(files fs.FS) *media.Store {
	options := l.options
	options.Originals = l.vars.originals()
	return media.New(files, options, l.warn)
}

// use takes all that is loaded from now on from a mod's files.
func (l *levelLoader) use(folder download.Folder) {
	if folder.Home != l.folder.Home {
		l.console.Printf("Using the files of %s.\n", folder.Name())
		l.folder, l.store = folder, l.newStore(folder.Files)
	}
}

// canKeep reports whether the last level loaded is the one wanted. A mapper may
// have compiled it anew.
func (l *levelLoader) canKeep(path, checksum string, watching bool) bool {
	if l.current == nil || l.current.Store != l.store || l.current.Path != path || !l.isAsAsked() {
		return false
	}
	sum, _ := strconv.ParseInt(checksum, 10, 64)
	return watching || uint32(sum) == l.current.Level.Checksum
}

// isAsAsked reports whether the variables that apply at loading are as they were then.
func (l *levelLoader) isAsAsked() bool {
	return l.store.Originals() == l.vars.originals() && l.grade == l.vars.visibility.grade()
}

// load starts a new store too, so that memory holds one level's assets at a time.
func (l *levelLoader) load(path string, progress replica.Progress) error {
	set, err := replica.LoadLevel(l.newStore(l.folder.Files), path, progress)
	if err != nil {
		return err
	}
	for _, warning := range set.Level.Warnings {
		l.warn(warning)
	}
	l.grade = l.vars.visibility.grade()
	l.grade.Apply(set.Mesh)
	l.current, l.store = set, set.Store
	l.store.PreloadPictures(hud.Pictures())
	return nil
}
