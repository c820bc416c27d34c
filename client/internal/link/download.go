package link

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/protocol"
)

// maxFetched bounds all the downloads for one level, in bytes.
const maxFetched = 1 << 30

// fetch is the download of a level's missing files, one after another.
type fetch struct {
	stages  []stage // those not yet begun
	queue   []string
	asked   map[string]bool
	fetched int

	name    string // the file that is coming
	percent int
	size    int
	home    *os.Root // so that no name or link leads out of the folder
	partial *os.File
}

// Download returns the file that is being fetched, if any, and how much of it has come.
func (l *Link) Download() (name string, percent int) {
	if l.fetch == nil {
		return "", 0
	}
	return l.fetch.name, l.fetch.percent
}

func (l *Link) startFetching() {
	l.fetch = &fetch{stages: stages, asked: map[string]bool{}}
	l.fetchNext()
}

func (l *Link) stopFetching() {
	if l.fetch != nil {
		l.fetch.discard()
		l.fetch = nil
	}
}

// fetchNext asks for the next file that is missing, or else enters the level.
func (l *Link) fetchNext() {
	for f := l.fetch; len(f.queue) > 0 || len(f.stages) > 0; {
		if len(f.queue) == 0 {
			f.queue, f.stages = l.candidates(f.stages[0](l.config.Files, l.Gamestate())), f.stages[1:]
			continue
		}
		name := f.queue[0]
		if f.queue = f.queue[1:]; protocol.Downloadable(name) && !f.asked[name] && !l.has(name) {
			f.name, f.percent, f.size, f.asked[name] = name, 0, 0, true
			l.queue(protocol.RequestCommand, "download "+name)
			return
		}
	}
	l.stopFetching()
	l.enterLevel()
}

// candidates adds the names to try when a server lacks a picture under its first. Each
// try costs a round trip, so only a q2vk server, which may well have them, is asked.
func (l *Link) candidates(names []string) (all []string) {
	if l.version != protocol.Wide {
		return names
	}
	for _, name := range names {
		if !l.has(name) {
			all = append(all, alternatives(name)...)
		}
	}
	return all
}

func (l *Link) has(name string) bool {
	return slices.ContainsFunc(alternatives(name), func(name string) bool {
		_, err := fs.Stat(l.config.Files, name)
		return err == nil
	})
}

func (l *Link) receivePiece(piece *protocol.Download) {
	f := l.fetch
	if f == nil {
		return
	}
	if piece.Refused {
		f.discard()
		l.fetchNext()
		return
	}
	if err := f.write(l.config.Home, piece); err != nil {
		l.drop(fmt.Sprintf("%s cannot be downloaded: %v.", f.name, err))
		return
	}
	if piece.Percent < 100 {
		l.queue(protocol.RequestCommand, "nextdl")
		return
	}
	l.console.Printf("Downloaded %s\n", f.name)
	l.fetchNext()
}

// write adds a piece to a temporary file, which gets its real name with the last piece.
func (f *fetch) write(home string, piece *protocol.Download) error {
	f.percent, f.size, f.fetched = int(piece.Percent), f.size+len(piece.Data), f.fetched+len(piece.Data)
	if f.size > protocol.MaxDownload || f.fetched > maxFetched {
		return fmt.Errorf("the limit is %d MiB for a file and %d MiB for a level", protocol.MaxDownload>>20, maxFetched>>20)
	}
	if f.partial == nil {
		if err := f.create(home); err != nil {
			return err
		}
	}
	if _, err := f.partial.Write(piece.Data); err != nil || piece.Percent < 100 {
		return err
	}
	err := f.partial.Close()
	if err == nil {
		err = f.home.Rename(f.partialName(), strings.ToLower(f.name))
	}
	f.discard()
	return err
}

func (f *fetch) partialName() string { return strings.ToLower(f.name) + ".part" }

func (f *fetch) create(home string) (err error) {
	if err = os.MkdirAll(home, 0o755); err != nil {
		return err
	}
	if f.home, err = os.OpenRoot(home); err != nil {
		return err
	}
	if err = f.home.MkdirAll(path.Dir(f.partialName()), 0o755); err != nil {
		return err
	}
	f.partial, err = f.home.Create(f.partialName())
	return err
}

// discard removes what is left of a download. Failing to is no reason to stop.
func (f *fetch) discard() {
	if f.partial != nil {
		_, _ = f.partial.Close(), f.home.Remove(f.partialName())
	}
	if f.home != nil {
		_ = f.home.Close()
	}
	f.home, f.partial = nil, nil
}
