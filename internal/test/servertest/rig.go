// Package servertest runs a real server in tests, on a simulated clock and network,
// with scripted clients and maps that are made on the spot.
package servertest

import (
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/netsim"
	"github.com/q2vk/q2vk/server"
)

// Step is how far the clock moves at a time. It divides every tick.
const Step = 5 * time.Millisecond

// Address is where the rig's server seems to be. No socket is opened.
var Address = netip.MustParseAddrPort("127.0.0.1:27910")

// Rig is a server and its surroundings.
type Rig struct {
	*server.Server
	Console *console.Console
	// Output is what the server has printed and logged.
	Output strings.Builder
	// Network is how packets fare, each way.
	Network netsim.Conditions
	// Tap, if set, sees each packet on its way to or from a peer's address.
	Tap func(packet event.Event)
	Now time.Duration

	t     testing.TB
	line  netsim.Line
	peers []peer
}

type peer struct {
	address netip.AddrPort
	handle  func(event.Event)
}

// New returns an idle server with the given game. It fills in the config's Console,
// Game, Sender and Log.
func New(t testing.TB, config server.Config, newGame func(*console.Console) server.Game) *Rig {
	r := &Rig{t: t}
	r.Console = console.New(&r.Output)
	config.Console, config.Game, config.Sender = r.Console, newGame(r.Console), sender{rig: r, kind: event.ClientPacket}
	config.Log = slog.New(slog.NewTextHandler(&r.Output, nil))
	r.Server = server.New(config)
	r.Seed(1)
	return r
}

// Seed starts the server's and the network's random sources.
func (r *Rig) Seed(seed uint64) {
	r.line.Seed(seed)
	r.Handle(event.Event{Kind: event.Seed, Seed: seed, Time: r.Now})
}

// Exec runs console lines as the operator, and fails the test on an error.
func (r *Rig) Exec(lines string) {
	r.t.Helper()
	if err := r.Console.Execute(lines); err != nil {
		r.t.Fatalf("%s: %v", lines, err)
	}
}

// Run lets time pass.
func (r *Rig) Run(duration time.Duration) {
	for end := r.Now + duration; r.Now < end; {
		r.Now += Step
		clock := event.Event{Kind: event.Clock, Time: r.Now}
		for _, p := range r.peers {
			p.handle(clock)
		}
		r.deliver()
		r.Handle(clock)
		r.deliver()
	}
}

// Until runs until something is so, and fails the test if that takes two simulated minutes.
func (r *Rig) Until(what string, done func() bool) {
	r.t.Helper()
	for end := r.Now + 2*time.Minute; !done(); r.Run(Step) {
		if r.Now > end {
			r.t.Fatalf("waited in vain until %s; the server said:\n%s", what, r.Output.String())
		}
	}
}

// Attach puts a peer on the network. It gets its packets and the clock, and sends to
// the server through the result. At the zero address it is the local client.
func (r *Rig) Attach(address netip.AddrPort, handle func(event.Event)) event.Sender {
	r.peers = append(r.peers, peer{address, handle})
	return sender{rig: r, kind: event.ServerPacket, from: address}
}

// NewAddress returns an address that no peer has.
func (r *Rig) NewAddress() netip.AddrPort {
	n := len(r.peers) + 2
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, byte(n >> 8), byte(n)}), 27901)
}

// On the line, a packet's Address is always the peer's.
type sender struct {
	rig  *Rig
	kind event.Kind
	from netip.AddrPort
}

func (s sender) Send(to netip.AddrPort, data []byte) {
	packet := event.Event{Kind: s.kind, Time: s.rig.Now, Address: to, Data: data}
	if s.kind == event.ServerPacket {
		packet.Address = s.from
	}
	if s.rig.Tap != nil {
		s.rig.Tap(packet)
	}
	s.rig.line.Put(packet, s.rig.Network)
}

func (r *Rig) deliver() {
	for packet, ok := r.line.Take(r.Now); ok; packet, ok = r.line.Take(r.Now) {
		if packet.Kind == event.ServerPacket {
			r.Handle(packet)
			continue
		}
		to := packet.Address
		if to.IsValid() {
			packet.Address = Address
		}
		for _, p := range r.peers {
			if p.address == to {
				p.handle(packet)
			}
		}
	}
}
