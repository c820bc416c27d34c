package folders

import (
	"errors"
	"io/fs"
)

// ModOpener opens the mods of the servers that a player visits, while the player's own
// stays open.
type ModOpener struct {
	Layout   Layout
	Fallback fs.FS
	Warn     func(message string)

	open []*Search // the latest last
}

// Open returns a mod's search path, and the folder for its downloads. The mod need not
// exist yet, and its name must be a plain one. The files last until the second next Open.
func (o *ModOpener) Open(mod string) (files fs.FS, home string, err error) {
	layout := o.Layout
	layout.Game = mod
	search, err := layout.Open("", o.Fallback, o.Warn)
	if err != nil {
		return nil, "", err
	}
	o.open = append(o.open, search)
	if len(o.open) > 2 { // the one before may still be playing its music
		_ = o.open[0].Close() // it was only read
		o.open = o.open[1:]
	}
	return search.Files, layout.WriteDir(), nil
}

// Close closes the mods that are still open.
func (o *ModOpener) Close() (err error) {
	for _, search := range o.open {
		err = errors.Join(err, search.Close())
	}
	o.open = nil
	return err
}
