package server_test

import (
	"fmt"
	"net/netip"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

// printer stands in for a UDP socket.
type printer struct{}

func (printer) Send(to netip.AddrPort, packet []byte) { fmt.Printf("to %v: %q\n", to, packet[4:]) }

// A server is driven by events, so a minute of it takes no minute.
func Example() {
	commands := console.New(nil)
	s := server.New(server.Config{
		Console: commands, Sender: printer{},
		Files: servertest.Hall().Files("hall"), // any fs.FS with maps/hall.bsp
		Game:  new(servertest.Game),            // any server.Game
	})
	if err := commands.Execute("deathmatch 1; sv_tick 20; map hall"); err != nil {
		fmt.Println(err)
	}
	for s.NextClock() <= time.Minute {
		s.Handle(event.Event{Kind: event.Clock, Time: s.NextClock()})
	}
	fmt.Println(s.Ticks(), "ticks")
	s.Handle(event.Event{Kind: event.ServerPacket, Address: netip.MustParseAddrPort("127.0.0.1:27901"), Data: protocol.OutOfBand("info 34")})
	// Output:
	// 1200 ticks
	// to 127.0.0.1:27901: "info\n            q2vk     hall  0/16\n"
}
