// Package downloader fetches the files that a server's level needs and the client lacks:
// by HTTP, several at once, if the server names a web server, and otherwise or failing
// that over the game's own connection.
package downloader

import (
	"cmp"
	"fmt"
	"net/netip"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/internal/engine/fetch"
	"github.com/q2vk/q2vk/protocol"
)

// maxStored bounds all the downloads for one level, in bytes.
const maxStored = 1 << 30

// Config is what the downloads for a level are made from.
type Config struct {
	Folder download.Folder
	Level  *protocol.Gamestate
	// Send gives the server a command.
	Send   func(command string)
	Printf func(format string, args ...any)
	// AlternativeFormats says that the server is worth asking for a picture under other
	// extensions. Each try costs a round trip.
	AlternativeFormats bool
	Web                *Web // nil if there is none
}

// Web is the web server of a connection, and outlasts a level.
type Web struct {
	Fetcher fetch.Fetcher
	URL     string // ends in a slash
	Server  netip.AddrPort
	// Connections is how many files come at once.
	Connections int
	FileLists   bool
	// NextID numbers the requests.
	NextID func() fetch.ID
	// Recall runs a look at the user's folders, or repeats what a journal says it found.
	// A replay finds the files there already, and must still wait for them as the run did.
	Recall func(list func() []string) []string

	failed bool
}

// A kind is what a job fetches. All of one kind are done before the next kind starts,
// since a list may name an archive, and an archive may hold the files.
type kind uint8

const (
	fileList kind = iota
	archive
	dataFile
)

// A job is one file to fetch.
type job struct {
	name         string
	kind         kind
	optional     bool     // only a list names it, so it is not worth UDP
	own          bool     // as in [download.ListEntry]
	alternatives []string // to try if the server lacks it

	id             fetch.ID
	received, size int64
}

// Downloader is the downloads for one level.
type Downloader struct {
	Config
	fileListers []fileLister // those not yet begun
	queued      map[string]bool
	suspectMap  string // if the copy among the downloads may be corrupt
	listsQueued bool
	skipped     bool
	stored      int64
	err         error
	now         time.Duration

	webQueue, webActive []*job
	udpQueue            []*job
	udpActive           *job
	udpContent          []byte // kept in memory until it is whole, since clients may share a folder
	udpAskedAt          time.Duration
	udpSilent           bool

	meter meter
}

// Start asks for the first files, if any are missing.
func Start(config Config, now time.Duration) *Downloader {
	d := &Downloader{Config: config, now: now, fileListers: fileListers, queued: map[string]bool{}, meter: meter{started: now, sampled: now}}
	if name := d.mapName(); d.look(func() bool { return d.isSuspect(name) }) {
		d.suspectMap = name
	}
	d.proceed()
	return d
}

// Advance lets time pass.
func (d *Downloader) Advance(now time.Duration) {
	d.now = now
	d.meter.sample(now)
	if d.udpActive != nil && now-d.udpAskedAt > udpPatience {
		d.abandonUDP()
	}
}

// Finished reports whether nothing more will come, and the error if that is too early.
func (d *Downloader) Finished() (bool, error) {
	return d.err != nil || len(d.webActive) == 0 && d.udpActive == nil, d.err
}

// Stop ends the transfers by HTTP. Nothing is left of an unfinished file.
func (d *Downloader) Stop() {
	if len(d.webActive) > 0 {
		d.Web.Fetcher.Cancel(fetch.Downloads)
	}
	d.webActive = nil
}

// Skip gives up all but the map. A file that is coming by UDP is finished too, since not
// every server can be told to stop one.
func (d *Downloader) Skip() {
	isMap := func(j *job) bool { return j.name == d.mapName() }
	if !slices.ContainsFunc(d.webActive, isMap) {
		d.Stop()
	}
	d.skipped = true
	d.webQueue = slices.DeleteFunc(d.webQueue, func(j *job) bool { return !isMap(j) })
	d.udpQueue = slices.DeleteFunc(d.udpQueue, func(j *job) bool { return !isMap(j) })
	d.proceed()
}

func (d *Downloader) mapName() string { return d.Level.Config(protocol.ConfigMap) }

// proceed starts what can be started. When all has come, it looks for what that needs.
func (d *Downloader) proceed() {
	for d.err == nil {
		d.startWeb()
		d.startUDP()
		if len(d.webActive) > 0 || d.udpActive != nil || len(d.fileListers) == 0 || d.skipped {
			return
		}
		d.queueMissing(d.fileListers[0])
		d.fileListers = d.fileListers[1:]
	}
}

func (d *Downloader) queueMissing(list fileLister) {
	missing := d.recall(func() []string {
		return slices.DeleteFunc(list(d.Folder.Files, d.Level), func(name string) bool {
			return !protocol.Downloadable(name) || !d.lacks(&job{name: name, kind: dataFile})
		})
	})
	if len(missing) > 0 && d.usesWeb() && d.Web.FileLists && !d.listsQueued {
		d.listsQueued = true
		d.queue(&job{name: d.game() + ".filelist", kind: fileList, optional: true})
		if name := d.mapName(); protocol.Downloadable(name) {
			d.queue(&job{name: d.game() + "/" + strings.ToLower(strings.TrimSuffix(name, path.Ext(name))) + ".filelist", kind: fileList, optional: true})
		}
	}
	for _, name := range missing {
		j := &job{name: name, kind: dataFile}
		if d.AlternativeFormats {
			j.alternatives = alternatives(name)[1:]
		}
		d.queue(j)
	}
}

// game is the mod's folder on the web server, as the game server spells it.
func (d *Downloader) game() string { return cmp.Or(d.Level.ServerData.GameDir, download.BaseGame) }

func (d *Downloader) queue(j *job) {
	if d.queued[j.name] || j.optional && len(d.queued) >= download.MaxFiles || d.skipped {
		return
	}
	d.queued[j.name] = true
	if !d.usesWeb() {
		d.queueForUDP(j)
		return
	}
	at := len(d.webQueue)
	for at > 0 && d.webQueue[at-1].kind > j.kind {
		at--
	}
	d.webQueue = slices.Insert(d.webQueue, at, j)
}

func (d *Downloader) lacks(j *job) bool {
	switch {
	case j.kind == fileList || j.name == d.suspectMap:
		return true
	case j.kind == archive:
		return !d.Folder.HasArchive(j.name)
	case j.own:
		return !d.Folder.HasOwn(j.name)
	case j.optional:
		return !d.Folder.Has(j.name)
	}
	return !slices.ContainsFunc(alternatives(j.name), d.Folder.Has)
}

// stillLacks is asked as a job starts, since an archive may have brought its file.
func (d *Downloader) stillLacks(j *job) bool { return d.look(func() bool { return d.lacks(j) }) }

func (d *Downloader) recall(list func() []string) []string {
	if d.Web == nil {
		return list()
	}
	return d.Web.Recall(list)
}

// look is recall for a question of yes or no.
func (d *Downloader) look(test func() bool) bool {
	return len(d.recall(func() []string {
		if test() {
			return []string{"yes"}
		}
		return nil
	})) > 0
}

// count notes bytes that have been written, or soon will be.
func (d *Downloader) count(j *job, bytes int64) {
	d.stored += bytes
	if d.stored > maxStored {
		d.fail(j, fmt.Errorf("the limit is %d MiB for a level", maxStored>>20))
	}
}

func (d *Downloader) fail(j *job, err error) {
	d.err = cmp.Or(d.err, fmt.Errorf("%s cannot be downloaded: %w", j.name, err))
}

func (d *Downloader) noteStored(j *job) {
	d.meter.files++
	d.Printf("Downloaded %s\n", j.name)
}
