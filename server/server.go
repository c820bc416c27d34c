// Package server runs a [Game] for its clients: it admits them, runs their commands,
// sends each what it may see, and changes levels.
//
// A server does nothing by itself. It is handed every event, and sends its packets to
// an [event.Sender], so the same events always give the same match.
package server

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"image"
	"io/fs"
	"log/slog"
	"net/netip"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/protocol/savefile"
)

// Config is what a server is made from. The first four fields are required.
type Config struct {
	Console *console.Console // gains the server's variables and commands
	Files   fs.FS
	Game    Game
	Sender  event.Sender
	Log     *slog.Logger
	// Home is the user's game directory, for the files that the server writes.
	Home string
	// SaveHome, if set, takes the place of Home for saved games. A slot that it lacks
	// is still loaded from Home.
	SaveHome string
	// NoAutosave leaves it to the save command to write saved games.
	NoAutosave bool
	// Resolve looks up the name of a master server.
	Resolve func(host string) (netip.Addr, error)
	// DownloadURL, if not nil, says where a client finds this server's files by HTTP, or "".
	// The variable sv_downloadserver takes precedence.
	DownloadURL func(client netip.AddrPort) string
	// LevelStarting is called when the map command has begun a new game, which is
	// the time for a local client to connect.
	LevelStarting func()
	// Picture returns what the local player sees, or nil, for the thumbnail of a save.
	Picture func() image.Image
	// Recall, if not nil, runs each reading of a save, so that a journal can record what
	// it finds and a replay can answer in its place.
	Recall func(read func() []string) []string
}

// Server is one game server. It is idle until the map command starts a level.
type Server struct {
	config  Config
	console *console.Console
	game    Game
	mod     Mod // the game, if it is one
	log     *slog.Logger
	vars    variables

	now, nextTick time.Duration
	ticks         int64
	seed          seed

	match    match
	level    *level // nil when idle, and during an interlude that opens a game
	progress progress

	roster    roster
	limits    rateLimits
	filter    addressFilter
	admission admission
	browser   browser
	downloads downloads
	recorder  recorder
	saves     saves

	request  protocol.Request
	datagram []byte
}

// New returns an idle server.
func New(config Config) *Server {
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	if config.LevelStarting == nil {
		config.LevelStarting = func() {}
	}
	c, log := config.Console, config.Log
	s := &Server{config: config, console: c, game: config.Game, log: log, limits: newRateLimits()}
	s.mod, _ = config.Game.(Mod)
	s.declareVariables()
	s.declareCommands()
	s.roster = roster{game: s.game, log: log}
	s.recorder = recorder{console: c, log: log, roster: &s.roster, home: config.Home}
	s.saves = saves{config: &s.config, home: cmp.Or(config.SaveHome, config.Home), unwritten: map[string]*savefile.File{}}
	s.downloads = downloads{files: config.Files, log: log, vars: download.DeclareVariables(c)}
	s.filter = addressFilter{console: c, roster: &s.roster}
	s.filter.declare()
	s.admission = admission{sender: config.Sender, log: log, roster: &s.roster, filter: &s.filter, seed: &s.seed, admit: s.admit, ownURL: config.DownloadURL}
	s.admission.declare(c)
	s.browser = browser{console: c, sender: config.Sender, log: log, resolve: config.Resolve, roster: &s.roster, mapName: s.vars.mapName, password: s.admission.password}
	s.browser.declare(c)
	return s
}

// Handle takes the next event. It acts on Clock, ServerPacket and Seed.
func (s *Server) Handle(e event.Event) {
	s.now = max(s.now, e.Time)
	switch e.Kind {
	case event.Clock:
		s.advance()
	case event.ServerPacket:
		s.receive(e.Address, e.Data)
	case event.Seed:
		s.seed = seed(e.Seed)
	}
	s.stopIfModFailed()
}

// Running reports whether a game is under way.
func (s *Server) Running() bool { return s.roster.clients != nil }

// NextClock is the time at which the server next needs a Clock event.
func (s *Server) NextClock() time.Duration {
	switch {
	case !s.Running():
		return s.now + time.Hour
	case !s.roster.hasHumans(): // with no humans, ticks may run in batches
		return s.nextTick + protocol.ClassicTick - s.match.tick
	}
	return s.nextTick
}

// Ticks counts the game's ticks, over all levels.
func (s *Server) Ticks() int64 { return s.ticks }

// Standing is a player, human or bot, and how it is doing.
type Standing struct {
	Name string
	Bot  bool
	Player
}

// Standings lists the players in the order of their slots.
func (s *Server) Standings() []Standing { return s.roster.standings() }

// Shutdown ends the game, and tells the clients why.
func (s *Server) Shutdown(reason string) {
	if !s.Running() {
		return
	}
	s.recorder.stop()
	for c := range s.roster.occupied() {
		s.roster.drop(c, reason)
	}
	if s.mod != nil {
		s.mod.Close()
	}
	s.browser.tellMasters("shutdown")
	s.roster.clients, s.level, s.progress = nil, nil, progress{serial: s.progress.serial}
	s.vars.mapName.Set("")
	s.console.AllowCheats(true)
	s.log.Info("server stopped", "reason", reason)
}

// maxCatchUp is how far the game may fall behind the clock. After a longer stall, such
// as a level's loading, it goes on from where it was.
const maxCatchUp = 300 * time.Millisecond

func (s *Server) advance() {
	s.nextTick = max(s.nextTick, s.now-maxCatchUp)
	for s.Running() && s.nextTick <= s.now {
		s.nextTick += s.match.tick
		if s.level == nil || s.progress.interlude != "" || s.paused() {
			for c := range s.roster.connected() {
				c.keepAlive(s.now)
			}
		} else {
			s.tick()
		}
		s.roster.dropFailed(s.now, time.Duration(max(s.vars.timeout.Int(), 1))*time.Second)
		s.browser.heartbeat(s.now, s.Running() && s.match.mode != Single)
		s.applyLevelChange()
	}
}

func (s *Server) tick() {
	level := s.level
	s.game.Tick()
	s.ticks++
	level.ticks++
	level.collectEvents()
	s.sendSnapshots(level.ticks%level.ticksPerClassicFrame() == 0)
	s.recorder.writeSnapshot(level)
	if c := s.roster.localClient(); c != nil && c.state == playing {
		s.saves.addThumbnail(s.match.tick)
	}
}

// paused reports whether the game stands still, which only a lone local player may ask for.
func (s *Server) paused() bool {
	if !s.vars.paused.Bool() {
		return false
	}
	for c := range s.roster.connected() {
		if !c.local() {
			return false
		}
	}
	return true
}

// seed is the secret that all of a server's random numbers come from.
type seed uint64

// derive returns a number that depends on the seed and a purpose, and reveals neither.
func (s seed) derive(purpose []byte) uint64 {
	var input [64]byte
	sum := sha256.Sum256(append(binary.LittleEndian.AppendUint64(input[:0], uint64(s)), purpose...))
	return binary.LittleEndian.Uint64(sum[:])
}

func (s *Server) receive(from netip.AddrPort, packet []byte) {
	if len(packet) > protocol.MaxPacket {
		return
	}
	if text, ok := protocol.OutOfBandText(packet); ok {
		s.answer(from, text)
		return
	}
	if c := s.roster.clientAt(from); c != nil {
		if arrival, ok := c.channel.Receive(packet); ok {
			s.readRequests(c, arrival)
		}
		return
	}
	for c := range s.roster.connected() {
		if !c.mayHaveMovedTo(from, s.now) {
			continue
		}
		if arrival, ok := c.channel.Receive(packet); ok {
			c.channel.Address = from
			s.readRequests(c, arrival)
			return
		}
	}
}
