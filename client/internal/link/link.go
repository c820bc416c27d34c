// Package link is the client's end of a connection to a server. It connects, gets
// into each level, fetches missing files and records demos, so that the client only
// has to hand it commands and show the messages that come back.
package link

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/netip"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/downloader"
	"github.com/q2vk/q2vk/client/internal/sandbox"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/internal/engine/download"
	"github.com/q2vk/q2vk/internal/engine/fetch"
	"github.com/q2vk/q2vk/internal/engine/netchan"
	"github.com/q2vk/q2vk/protocol"
)

// Config is what a link is made from. The first four fields are required.
type Config struct {
	Console  *console.Console
	Files    fs.FS
	Sender   event.Sender
	Listener Listener
	// Home is the user's game directory. Without one, nothing is downloaded or recorded.
	Home string
	// Resolve looks up a server's name.
	Resolve func(host string) (netip.Addr, error)
	// OpenMod and Recall are those of the client's Config.
	OpenMod func(mod string) (files fs.FS, home string, err error)
	Recall  func(list func() []string) []string
	// IsGameCommand reports whether a command of the console's only passes itself on to the server.
	IsGameCommand func(name string) bool
}

// Listener is the client, as its link sees it.
type Listener interface {
	// Message gets all that is not about the connection itself. It must not keep it.
	Message(protocol.Message)
	// LoadLevel loads what [Link.Gamestate] names, and returns the map's checksum.
	LoadLevel() (checksum uint32, err error)
	// Dropped says why the connection ended, unless [Link.Disconnect] ended it.
	Dropped(reason string)
	// Redirected says that it ended because the server sends the player to another.
	Redirected(address, notice string)
}

// State is how far a connection has got.
type State uint8

// The states, in order.
const (
	Idle       State = iota
	Connecting       // the server has not yet let the client in
	Loading          // a level, or showing a cinematic or picture
	Active           // snapshots arrive, and commands are wanted
)

// Link is a connection, or the lack of one.
type Link struct {
	config  Config
	console *console.Console
	vars    variables
	now     time.Duration
	qport   uint16
	server  netip.AddrPort
	rcon    rconRequest

	fetcher  fetch.Fetcher // nil if the sender is none
	requests int           // that it has been given
	otherMod download.Folder

	rateMentioned bool
	recordingDebt time.Duration // see mayRecordAgain
	visit
	connection
}

// visit is all that lasts until the player connects anew, however often the server has
// the client do so.
type visit struct {
	sandbox         *sandbox.Sandbox
	refusals        int
	serverFiles     int // that it has asked to have written
	reconnects      int
	reconnectsSince time.Duration
}

// connection is all that ends when the link is idle again.
type connection struct {
	state           State
	version         protocol.Version
	dialect         *dialect.Dialect // of that version
	channel         *netchan.Channel
	decoder         *protocol.Decoder
	heardAt, sentAt time.Duration
	fetchingUntil   time.Duration // a file is coming by UDP
	userinfoChanges uint64
	notice          string     // the packet's latest, which explains a Disconnect
	announced       bool       // a level has been opened, and not yet prepared
	begun           bool       // the server has been told that the level is loaded
	arrived         bool       // in some level, since connecting
	held            [][]string // commands that wait for that
	suppressed      int        // snapshots that the server has held back

	outgoing  outgoing
	completed completed
	traffic   Traffic
	web       *downloader.Web // nil if none is announced
	downloads *downloader.Downloader
	resolving *redirect
	recording *protocol.DemoFile
	// serversRecording is the latest that the server has asked for, and may stop.
	serversRecording *protocol.DemoFile
	automatic        *protocol.DemoFile // the latest that cl_autorecord has started
	carriedOver      *protocol.DemoFile // the one that ran as the last level ended
}

// New returns an idle link.
func New(config Config) *Link {
	l := &Link{config: config, console: config.Console}
	l.fetcher, _ = config.Sender.(fetch.Fetcher)
	l.sandbox = sandbox.New(l.console, l.refuse)
	if config.Recall == nil {
		l.config.Recall = func(list func() []string) []string { return list() }
	}
	l.declare()
	return l
}

// State is how far the connection has got.
func (l *Link) State() State { return l.state }

// Server is the address of the latest server. It is zero for the local one.
func (l *Link) Server() netip.AddrPort { return l.server }

// Gamestate is what the server has said about the level.
func (l *Link) Gamestate() *protocol.Gamestate {
	if l.decoder == nil {
		return new(protocol.Gamestate)
	}
	return l.decoder.Gamestate()
}

// Handle takes the next event. It acts on Clock, ClientPacket, Fetched and Seed.
func (l *Link) Handle(e event.Event) {
	l.now = max(l.now, e.Time)
	switch e.Kind {
	case event.Seed:
		l.qport = uint16(e.Seed * 0x9e3779b97f4a7c15 >> 48)
	case event.Clock:
		l.advance()
	case event.ClientPacket:
		if text, ok := protocol.OutOfBandText(e.Data); ok {
			l.readOutOfBand(e.Address, string(text))
		} else if l.channel != nil && e.Address == l.server {
			l.readPacket(e.Data)
		}
	case event.Fetched:
		if reply, ok := fetch.ReplyIn(e, fetch.Downloads); ok {
			l.continueDownloads(func(d *downloader.Downloader) { d.ReceiveReply(reply) })
		} else if reply, ok := fetch.ReplyIn(e, fetch.Redirect); ok {
			l.receiveAddress(reply)
		}
	}
}

func (l *Link) advance() {
	l.runSandbox()
	l.continueDownloads(func(d *downloader.Downloader) { d.Advance(l.now) })
	timeout := time.Duration(max(l.vars.timeout.Int(), 1)) * time.Second
	switch {
	case l.state == Idle || l.resolving != nil:
	case l.state == Connecting:
		l.retryConnect()
	case l.server.IsValid() && l.now-l.heardAt > timeout:
		l.drop(fmt.Sprintf("The server has been silent for %v.", timeout))
	default:
		l.shareUserinfo()
		if l.now-l.sentAt >= l.idleInterval() || l.state == Loading && l.channel.ReliableDue() {
			l.transmit()
		}
	}
}

// Disconnect leaves the server, if there is one.
func (l *Link) Disconnect() {
	if l.channel != nil {
		request := l.version.AppendRequest(nil, &protocol.Request{Kind: protocol.RequestCommand, Text: "disconnect"}, 0)
		for range 3 { // it will not be sent again if lost
			l.channel.Transmit(request)
		}
	}
	l.reset()
}

func (l *Link) reset() {
	l.stopRecording()
	l.stopDownloads()
	l.sandbox.Flush()
	l.connection = connection{}
}

func (l *Link) drop(reason string) {
	l.Disconnect()
	l.config.Listener.Dropped(reason)
}

func (l *Link) readPacket(packet []byte) {
	channel := l.channel
	arrival, ok := channel.Receive(packet)
	l.traffic.Bytes += len(packet)
	if !ok {
		return
	}
	l.heardAt, l.notice = l.now, ""
	l.noteArrival(arrival)
	l.decoder.Feed(arrival.Payload)
	for l.channel == channel {
		message, err := l.decoder.Next()
		switch {
		case errors.Is(err, io.EOF):
			// A client that is loading need not wait for a frame.
			if l.state == Loading && (arrival.Reliable || channel.ReliableDue()) {
				l.transmit()
			}
			return
		case err != nil:
			l.drop(fmt.Sprintf("The server sent a packet that cannot be read: %v.", err))
		default:
			l.readMessage(message)
		}
	}
}

func (l *Link) readMessage(message protocol.Message) {
	if snapshot, ok := message.(*protocol.Snapshot); ok {
		message = l.complete(snapshot)
	}
	l.record(message)
	switch m := message.(type) {
	case *protocol.StuffText:
		l.sandbox.Add(m.Text)
		l.runSandbox()
		return
	case *protocol.Download:
		l.fetchingUntil = l.now + time.Second
		l.continueDownloads(func(d *downloader.Downloader) { d.ReceivePiece(m) })
		return
	case *protocol.Reconnect:
		l.reset()
		l.reconnect()
		return
	case *protocol.Disconnect:
		reason := cmp.Or(strings.TrimSpace(l.notice), "The server closed the connection.")
		l.reset()
		l.config.Listener.Dropped(reason)
		return
	case *protocol.Print:
		if m.Level == protocol.PrintHigh {
			l.notice = m.Text
		}
	case *protocol.ServerData:
		if !l.takeVariant(m.Version) {
			return
		}
		l.leaveLevel()
		l.announced = true
		l.sandbox.SetMod(m.GameDir)
	case *protocol.Snapshot:
		if !l.begun {
			return
		}
		if l.state != Active {
			l.recordMatch(m)
		}
		l.arrive()
		l.mentionRate(int(m.Suppressed))
	}
	l.config.Listener.Message(message)
}
