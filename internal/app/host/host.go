// Package host is the engine's main loop. It hands every event to the console, the
// server and the client, carries packets between the last two, and draws.
package host

import (
	"image"
	"io/fs"
	"log/slog"
	"net/netip"
	"time"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/journal"
	"github.com/q2vk/q2vk/internal/base/version"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/match"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

// Config is what a host is made from. Console and Files are required.
type Config struct {
	Console *console.Console
	Files   fs.FS
	Home    string      // the user's game folder; without one nothing is written
	Game    server.Game // nil runs no server
	// Remote, in place of Game, makes a server that runs in another process.
	Remote func(config server.Config, failed func(error)) Remote
	Client bool // whether there is a player
	Silent bool // nobody will hear the client
	Log    *slog.Logger
	Warn   func(message string) // nil prints to the console
	Mods   func() []string      // lists the game folders, for the menu; may be nil
	// OpenMod is that of [client.Config].
	OpenMod func(mod string) (files fs.FS, home string, err error)
	// SaveHome and NoAutosave are those of [server.Config].
	SaveHome   string
	NoAutosave bool
	// Queue is where outside events wait. Nil makes one.
	Queue *event.Queue
	// ClientSender and ServerSender carry packets to other computers. Nil drops them.
	ClientSender, ServerSender event.Sender
	Resolve                    func(host string) (netip.Addr, error)

	network *Network // set by [NewNetwork]
}

// Remote is a server in another process. It declares the variables and commands of one.
type Remote interface {
	Handle(event.Event)
	NextClock() time.Duration
	// Idle is a server in this process that never runs a game.
	Idle() *server.Server
	Close()
}

// Host is one engine. Its state depends only on the events that it has handled.
type Host struct {
	Console *console.Console
	Server  *server.Server // nil without a game
	Client  *client.Client // nil without a player

	config Config
	remote Remote      // nil unless the games run there, and Server stays idle
	link   event.Queue // packets between the client and the server
	now    time.Duration
	quit   bool
	tasks  []func()

	lagSimulator lagSimulator
	journalHook  journalHook
	saveBans     func() // nil where a profile keeps them

	video        videoVars
	audio        audioVars
	user         windowState
	screen       *Screen // nil until one is attached
	photo        photoMode
	loadingDrawn time.Time
	drawErr      error // from a loading screen
}

// New returns an engine that has yet to start a level.
func New(config Config) *Host {
	if config.Queue == nil {
		config.Queue = new(event.Queue)
	}
	h := &Host{Console: config.Console, config: config, lagSimulator: newLagSimulator(config.Console), journalHook: noJournal{}}
	declareNetwork(h.Console)
	declareFilePort(h.Console)
	h.Console.Var(cvar.Version, version.Number(), console.ReadOnly|console.Serverinfo, "The release of q2vk.")
	h.Console.Command("quit", "Leave q2vk.", func([]string) error {
		h.quit = true
		return nil
	})
	if config.Client {
		h.addClient()
	}
	h.addServer()
	if n := config.network; n != nil {
		n.filePort.files, n.filePort.game = config.Files, h.Server
	}
	return h
}

func (h *Host) addServer() {
	config := h.config
	with := server.Config{
		Console: h.Console, Files: config.Files, Game: config.Game, Log: config.Log, Home: config.Home, Resolve: h.resolve,
		Sender: packetSender{h, event.ClientPacket}, LevelStarting: h.joinLocalServer, Picture: h.thumbnail, Recall: h.recall,
		SaveHome: config.SaveHome, NoAutosave: config.NoAutosave, DownloadURL: h.downloadURL,
	}
	switch {
	case config.Remote != nil:
		h.remote = config.Remote(with, h.Client.LocalServerFailed)
		h.Server = h.remote.Idle()
	case config.Game != nil:
		h.Server = server.New(with)
	}
}

func (h *Host) addClient() {
	h.Client = client.New(client.Config{
		Console: h.Console, Files: h.config.Files, Home: h.config.Home, Resolve: h.resolve, Warn: h.config.Warn,
		Sender: clientSender{packetSender{h, event.ServerPacket}}, Redraw: h.drawLoading, Mods: h.config.Mods, OpenMod: h.config.OpenMod, Recall: h.recall,
		StartMatch: func(m client.Match) error { return match.Options(m).Start(h.Console) },
		PackModels: true, Silent: h.config.Silent,
	})
	h.video = declareVideo(h.Console)
	h.audio.declare(h.Console)
	declareSynonyms(h.Console)
	h.Console.Command("screenshot", "[NAME]: Save the picture as a PNG in the screenshots folder.", h.screenshot)
	h.Console.Command("photo", "Freeze the picture without the HUD, and let it converge until a key is pressed or a screenshot taken.", h.photo.start).Yield()
}

func (h *Host) joinLocalServer() {
	if h.Client != nil {
		h.Client.ConnectLocal()
	}
}

func (h *Host) warn(message string) {
	if h.config.Warn != nil {
		h.config.Warn(message)
	} else {
		h.Console.Printf("%s\n", message)
	}
}

// Queue is where any goroutine may leave an event for the main loop.
func (h *Host) Queue() *event.Queue { return h.config.Queue }

// Now is the time of the latest event.
func (h *Host) Now() time.Duration { return h.now }

// Quitting reports whether the user has asked to leave.
func (h *Host) Quitting() bool { return h.quit }

// Handle takes every event from outside.
func (h *Host) Handle(e event.Event) {
	h.now = max(h.now, e.Time)
	e.Time = h.now
	h.journalHook.enter(journal.Record{Kind: journal.Event, Event: e})
	defer h.journalHook.leave()
	switch e.Kind {
	case event.Quit:
		h.quit = true
	case event.Line:
		h.Console.Append(e.Text)
	case event.Clock:
		h.Console.Run()
		h.journalHook.afterCommands()
		h.deliver()
		h.toServer(e)
		h.deliver()
		h.toClient(e)
		h.deliver()
	case event.ClientPacket, event.ServerPacket:
		h.receive(e)
	case event.Fetched:
		h.toClient(e)
	case event.Seed:
		h.lagSimulator.leaving.Seed(e.Seed)
		h.lagSimulator.arriving.Seed(^e.Seed)
		fallthrough
	default:
		h.photo.handle(e)
		if h.Client == nil || !h.trackWindow(e) {
			h.toServer(e)
			h.toClient(e)
		}
	}
}

// Step lets some time pass: it handles the queued events, and then the clock.
func (h *Host) Step(elapsed time.Duration) {
	now := h.now + elapsed
	h.config.network.poll(now)
	events := h.config.Queue.Drain()
	for _, e := range events {
		if hasArrivalTime(e) {
			e.Time = min(e.Time, now)
			h.Handle(e)
		}
	}
	for _, e := range events {
		if !hasArrivalTime(e) {
			e.Time = now
			h.Handle(e)
		}
	}
	h.Handle(event.Event{Kind: event.Clock, Time: now})
}

// hasArrivalTime picks out the connectionless packets for the client. They keep the time at
// which they came, so that the server browser's pings do not depend on the frame rate.
func hasArrivalTime(e event.Event) bool {
	_, connectionless := protocol.OutOfBandText(e.Data)
	return e.Kind == event.ClientPacket && e.Time > 0 && connectionless
}

func (h *Host) toServer(e event.Event) {
	if h.remote != nil {
		h.remote.Handle(e)
	} else if h.Server != nil {
		h.Server.Handle(e)
	}
}

func (h *Host) toClient(e event.Event) {
	if h.Client != nil {
		h.Client.Handle(e)
	}
}

// Resize tells the client the size of its picture, where no window does.
func (h *Host) Resize(size image.Point) {
	h.Handle(event.Event{Kind: event.Resize, X: float32(size.X), Y: float32(size.Y)})
}

// Close ends the game, and tells whoever is connected.
func (h *Host) Close() error {
	if h.saveBans != nil {
		h.saveBans()
	}
	err := h.endJournal()
	h.lagSimulator.disable() // there is no later for the disconnect packets
	if h.Client != nil {
		h.Client.Close()
	}
	if h.remote != nil {
		h.remote.Close()
	} else if h.Server != nil {
		h.Server.Shutdown("The server has quit.")
	}
	return err
}
