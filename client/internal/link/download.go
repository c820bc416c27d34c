package link

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/q2vk/q2vk/protocol"
)

// maxFetched bounds all the downloads for one level, in bytes.
const maxFetched = 1 << 30

// fetch is the download of a level's missing files, one after another.
type fetch struct {
	fileListers []fileLister // those not yet begun
	queue       []string
	asked       map[string]bool
	fetched     int
	suspect     string // the map, if the copy among the downloads may be corrupt

	name    string // the file that is coming
	percent int
	content []byte // kept in memory until it is whole, since clients may share a folder
}

// Download returns the file that is being fetched, if any, and how much of it has come.
func (l *Link) Download() (name string, percent int) {
	if l.fetch == nil {
		return "", 0
	}
	return l.fetch.name, l.fetch.percent
}

func (l *Link) startFetching() {
	suspect := l.suspectMap()
	l.fetch = &fetch{fileListers: fileListers, queue: []string{suspect}, asked: map[string]bool{}, suspect: suspect}
	l.fetchNext()
}

// fetchNext asks for the next file that is missing, or else enters the level.
func (l *Link) fetchNext() {
	for f := l.fetch; len(f.queue) > 0 || len(f.fileListers) > 0; {
		if len(f.queue) == 0 {
			f.queue, f.fileListers = l.candidates(f.fileListers[0](l.config.Files, l.Gamestate())), f.fileListers[1:]
			continue
		}
		name := f.queue[0]
		f.queue = f.queue[1:]
		if protocol.Downloadable(name) && !f.asked[name] && (name == f.suspect || !l.has(name)) {
			f.name, f.percent, f.content, f.asked[name] = name, 0, nil, true
			l.queue(protocol.RequestCommand, "download "+name)
			return
		}
	}
	l.fetch = nil
	l.enterLevel()
}

// candidates adds the names to try when a server lacks a picture under its first. Each
// try costs a round trip, so only a q2vk server, which may well have them, is asked.
func (l *Link) candidates(names []string) (all []string) {
	if !l.dialect.AlternativeFormats {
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
		l.fetchNext()
		return
	}
	switch err := l.keep(piece); {
	case err != nil:
		l.drop(fmt.Sprintf("%s cannot be downloaded: %v.", f.name, err))
	case piece.Percent < 100:
		l.queue(protocol.RequestCommand, "nextdl")
	default:
		l.fetchNext()
	}
}

// keep adds a piece to the file, and stores the file with its last.
func (l *Link) keep(piece *protocol.Download) error {
	f := l.fetch
	f.percent, f.fetched, f.content = int(piece.Percent), f.fetched+len(piece.Data), append(f.content, piece.Data...)
	switch {
	case len(f.content) > protocol.MaxDownload || f.fetched > maxFetched:
		return fmt.Errorf("the limit is %d MiB for a file and %d MiB for a level", protocol.MaxDownload>>20, maxFetched>>20)
	case piece.Percent < 100:
		return nil
	case f.name == f.suspect:
		return l.repairMap(f.name, f.content)
	}
	return l.store(f.name, f.content)
}
