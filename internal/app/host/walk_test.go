package host_test

import (
	"io/fs"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/netsim"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/server"
)

// A walk is a player in a game that only lets it walk. Client and server are one
// engine, or two with a simulated network between them.
type walk struct {
	t              testing.TB
	player, server *host.Host
	game           *servertest.Game
	frame          time.Duration

	network netsim.Conditions
	line    netsim.Line
}

var strollArt = sync.OnceValue(builtin.FS)

// localWalk runs commands that end in a map command, and waits until all is calm.
func localWalk(t testing.TB, files fs.FS, game server.Game, fps int, commands string) *walk {
	s := &walk{t: t, frame: time.Second / time.Duration(fps)}
	s.game, _ = game.(*servertest.Game)
	s.player = host.New(host.Config{Console: console.New(nil), Files: asset.Stack(files, strollArt()), Game: game, Client: true})
	s.server = s.player
	s.exec(s.server, commands)
	return s.afterCommands()
}

func remoteWalk(t testing.TB, files fs.FS, network netsim.Conditions, seed uint64, commands string) *walk {
	s := &walk{t: t, game: new(servertest.Game), frame: 5 * time.Millisecond, network: network}
	s.line.Seed(seed)
	files = asset.Stack(files, strollArt())
	s.server = host.New(host.Config{
		Console: console.New(nil), Files: files, Game: s.game, ServerSender: walkNetwork{s, event.ClientPacket, servertest.Address},
	})
	s.player = host.New(host.Config{
		Console: console.New(nil), Files: files, Client: true,
		ClientSender: walkNetwork{s, event.ServerPacket, netip.MustParseAddrPort("127.0.0.2:27901")},
	})
	s.exec(s.server, "deathmatch 1; "+commands)
	s.exec(s.player, "connect "+servertest.Address.String())
	return s.afterCommands()
}

type walkNetwork struct {
	*walk
	arrives event.Kind
	from    netip.AddrPort
}

func (w walkNetwork) Send(_ netip.AddrPort, packet []byte) {
	w.line.Put(event.Event{Kind: w.arrives, Time: w.player.Now(), Address: w.from, Data: packet}, w.network)
}

func (s *walk) exec(on *host.Host, commands string) {
	s.t.Helper()
	if err := on.Console.Execute(commands); err != nil {
		s.t.Fatal(err)
	}
}

func (s *walk) afterCommands() *walk {
	for s.status().State != client.Playing {
		s.step()
		if s.player.Now() > time.Minute {
			s.t.Fatalf("the client never got in: %+v", s.status())
		}
	}
	s.run(2*time.Second, nil)
	return s
}

func (s *walk) step() {
	now := s.player.Now() + s.frame
	for packet, ok := s.line.Take(now); ok; packet, ok = s.line.Take(now) {
		if packet.Kind == event.ServerPacket {
			s.server.Handle(packet)
		} else {
			s.player.Handle(packet)
		}
	}
	s.player.Handle(event.Event{Kind: event.Clock, Time: now})
	if s.server != s.player {
		s.server.Handle(event.Event{Kind: event.Clock, Time: now})
	}
}

// run lets time pass, and tells watch how far the eye moved in each frame.
func (s *walk) run(length time.Duration, watch func(moved mgl32.Vec3)) {
	for end := s.player.Now() + length; s.player.Now() < end; {
		before := s.status().View.Origin
		s.step()
		if watch != nil {
			watch(s.status().View.Origin.Sub(before))
		}
	}
}

func (s *walk) status() client.Status { return s.player.Client.Status() }

func (s *walk) walker() *servertest.Walker { return &s.game.Walkers[1] }

// onServer is where the server has the player.
func (s *walk) onServer() mgl32.Vec3 { return s.walker().State.Motion.Position() }

func (s *walk) key(key event.Key, down bool) {
	s.player.Handle(event.Event{Kind: event.Button, Key: key, Down: down})
}

// speedOf converts a frame's move to units a second.
func (s *walk) speedOf(distance float32) float32 { return distance / float32(s.frame.Seconds()) }
