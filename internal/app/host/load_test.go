package host_test

import (
	"fmt"
	"io/fs"
	"net/netip"
	"os"
	"testing"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/game"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// BenchmarkFullServer times the server alone, without sockets, while its clients run
// in circles and fire. An operation is one second of the match.
func BenchmarkFullServer(b *testing.B) {
	files := os.DirFS(testenv.Data(b, "demo", "baseq2"))
	b.Run("32 clients at 10 Hz", func(b *testing.B) { benchmarkServer(b, files, 32, 10, protocol.Classic) })
	b.Run("64 clients at 40 Hz", func(b *testing.B) { benchmarkServer(b, files, 64, 40, protocol.Wide) })
}

// packetQueue holds the server's packets, so that reading them is not timed.
type packetQueue struct{ event.Queue }

func (m *packetQueue) Send(to netip.AddrPort, packet []byte) {
	m.Push(event.Event{Kind: event.ClientPacket, Address: to, Data: packet})
}

func benchmarkServer(b *testing.B, files fs.FS, clients, tick int, version protocol.Version) {
	c, mail := console.New(nil), new(packetQueue)
	l := &lan{guests: map[netip.AddrPort]*servertest.Client{}}
	l.Host = host.New(host.Config{Console: c, Files: files, Game: game.New(c), ServerSender: mail})
	if err := c.Execute(fmt.Sprintf("deathmatch 1; maxclients %d; sv_tick %d; dmflags 9232; map demo1", clients, tick)); err != nil {
		b.Fatal(err)
	}
	for i := range clients {
		l.invite(version, protocol.Userinfo(fmt.Sprintf(`\name\Guest%d\skin\male/grunt\rate\100000`, i)))
	}
	var busy time.Duration
	var bytes int
	second := func() {
		for range time.Second / servertest.CommandTime {
			for i, guest := range l.order {
				turn := int16(l.Now().Milliseconds()*int64(4+i%7)) + int16(i*2000)
				guest.Command = sim.Command{Forward: 400, Angles: [3]int16{0, turn}, Buttons: sim.ButtonAttack}
				guest.Handle(event.Event{Kind: event.Clock, Time: l.Now()})
			}
			start := time.Now()
			l.Step(servertest.CommandTime)
			busy += time.Since(start)
			for _, packet := range mail.Drain() {
				bytes += len(packet.Data)
				l.Send(packet.Address, packet.Data)
			}
		}
	}
	for range 10 {
		second()
	}
	busy, bytes = 0, 0
	for b.Loop() {
		second()
	}
	for i, guest := range l.order {
		if !guest.InLevel {
			b.Fatalf("client %d is not playing: %s", i, guest.Printed.String())
		}
	}
	b.ReportMetric(100*busy.Seconds()/float64(b.N), "%core")
	b.ReportMetric(float64(bytes)/float64(b.N*clients), "B/s/client")
}
