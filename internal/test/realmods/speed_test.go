package realmods

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/app/gamecode"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

const (
	players = 16
	// A scripted player sends this many times its usual commands, which makes 120 a second.
	haste       = 3
	commandMsec = 8
)

var (
	serverAddress = flag.String("server", "", "the loopback address of a running server, for BenchmarkServerProcess")
	serverPIDs    = flag.String("pids", "", "that server's processes, with spaces between")
	serverPlayers = flag.Int("players", players, "how many play on that server")
	wide          = flag.Bool("wide", false, "they speak q2vk's own protocol, and not 34")
)

// wander has a player run, turn, jump and shoot. It is called ten times a second.
func wander(c *servertest.Client, random *rand.Rand) {
	yaw := c.Command.Angles[1] + int16(random.IntN(8000)-4000)
	c.Command = sim.Command{Msec: commandMsec, Forward: 400, Angles: [3]int16{1: yaw}, Buttons: sim.Buttons(random.IntN(2))}
	if random.IntN(10) == 0 {
		c.Command.Up = 400
	}
}

func hurry(c *servertest.Client) func(event.Event) {
	return func(e event.Event) {
		e.Time *= haste
		c.Handle(e)
	}
}

func userinfo(number int) protocol.Userinfo {
	return protocol.Userinfo(`\skin\male/grunt\rate\25000\fov\90\hand\2`).With("name", fmt.Sprint("player", number))
}

type senderFunc func(packet []byte)

func (f senderFunc) Send(_ netip.AddrPort, packet []byte) { f(packet) }

// BenchmarkFrame reports the median time that a mod takes for a tenth of a second of a
// deathmatch, with all that it asks of the engine. Packets and snapshots are left out.
func BenchmarkFrame(b *testing.B) {
	for _, path := range codeOf(b, "baseq2") {
		b.Run(nameOf(path), func(b *testing.B) {
			r := serve(b, path, demoFiles(b))
			r.Exec("deathmatch 1; map demo1")
			var clients []*servertest.Client
			for i := range players {
				var sender event.Sender
				c := servertest.NewClient(senderFunc(func(p []byte) { sender.Send(servertest.Address, p) }), servertest.Address, protocol.Classic, uint16(i), userinfo(i))
				sender, clients = r.Attach(r.NewAddress(), hurry(c)), append(clients, c)
			}
			r.Until("all have joined", func() bool {
				return !slices.ContainsFunc(clients, func(c *servertest.Client) bool { return !c.InLevel })
			})
			random, frames := rand.New(rand.NewPCG(1, 1)), []time.Duration{}
			for b.Loop() {
				for _, c := range clients {
					wander(c, random)
				}
				r.Busy = 0
				r.Run(protocol.ClassicTick)
				frames = append(frames, r.Busy)
			}
			slices.Sort(frames)
			b.ReportMetric(frames[len(frames)/2].Seconds()*1000, "ms/frame")
		})
	}
}

// BenchmarkCachedStart times what a new process does before a module's first level: reading
// it, adding the guard, loading its code from the cache, and Init.
func BenchmarkCachedStart(b *testing.B) {
	for _, path := range codeOf(b, "*") {
		if filepath.Ext(path) == ".wasm" {
			b.Run(nameOf(path), func(b *testing.B) {
				open := opener(b, path)
				open(server.Start{Mode: server.Deathmatch, Tick: protocol.ClassicTick, MaxPlayers: players})
				for b.Loop() {
					open(server.Start{Mode: server.Deathmatch, Tick: protocol.ClassicTick, MaxPlayers: players})
				}
			})
		}
	}
}

// BenchmarkServerProcess plays on any engine's server in real time, over UDP, and reports the
// CPU time that its processes use in a tenth of a second. It needs Linux.
func BenchmarkServerProcess(b *testing.B) {
	address, err := netip.ParseAddrPort(*serverAddress)
	if err != nil || !address.Addr().IsLoopback() {
		b.Skip("needs -server with a loopback address, and -pids")
	}
	var clients []*servertest.Client
	queues := make([]event.Queue, *serverPlayers)
	for i := range queues {
		clients = append(clients, dial(b, address, i, &queues[i]))
	}
	began, random := time.Now(), rand.New(rand.NewPCG(1, 1))
	frame := func() {
		for _, c := range clients {
			wander(c, random)
		}
		for end := time.Since(began).Truncate(protocol.ClassicTick) + protocol.ClassicTick; time.Since(began) < end; {
			time.Sleep(time.Millisecond)
			for i, c := range clients {
				for _, packet := range queues[i].Drain() {
					c.Handle(packet)
				}
				hurry(c)(event.Event{Kind: event.Clock, Time: time.Since(began) - time.Duration(i)*time.Millisecond/2})
			}
		}
	}
	for slices.ContainsFunc(clients, func(c *servertest.Client) bool { return !c.InLevel }) {
		if time.Since(began) > time.Minute {
			b.Fatalf("not all have joined; the first was told %q", &clients[0].Printed)
		}
		frame()
	}
	used, from := cpuTime(b), time.Now()
	for b.Loop() {
		frame()
	}
	b.ReportMetric(float64(cpuTime(b)-used)/float64(time.Since(from))*100, "cpu-ms/frame")
	if slices.ContainsFunc(clients, func(c *servertest.Client) bool { return c.Dropped }) {
		b.Error("a player was dropped")
	}
}

func dial(b *testing.B, address netip.AddrPort, number int, queue *event.Queue) *servertest.Client {
	own := &net.UDPAddr{IP: net.IPv4(127, 0, 0, byte(2+number))} // Q2PRO keeps one challenge for an address
	conn, err := net.DialUDP("udp", own, net.UDPAddrFromAddrPort(address))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = conn.Close() })
	go func() {
		for packet := make([]byte, protocol.MaxPacket); ; {
			size, err := conn.Read(packet)
			if err != nil {
				return
			}
			queue.Push(event.Event{Kind: event.ClientPacket, Data: packet[:size]})
		}
	}()
	version := protocol.Classic
	if *wide {
		version = protocol.Wide
	}
	return servertest.NewClient(senderFunc(func(p []byte) { _, _ = conn.Write(p) }), address, version, uint16(1000+number), userinfo(number))
}

func cpuTime(b *testing.B) (sum time.Duration) {
	for pid := range strings.FieldsSeq(*serverPIDs) {
		threads, _ := filepath.Glob("/proc/" + pid + "/task/*/schedstat")
		for _, path := range threads {
			var used time.Duration
			content, _ := os.ReadFile(path) // a thread may have ended
			_, _ = fmt.Sscan(string(content), &used)
			sum += used
		}
	}
	if sum == 0 {
		b.Fatalf("no CPU time is known for the processes %q", *serverPIDs)
	}
	return sum
}

// opener returns a function that opens a module from nothing but the cache, and closes it again.
func opener(b *testing.B, path string) func(server.Start) {
	layout := folders.Layout{Home: folders.HomeIn(b.TempDir())}
	return func(start server.Start) {
		code, err := gamecode.Choose(layout, path)
		if err != nil {
			b.Fatal(err)
		}
		mod, release, err := code.Open(gamecode.Setting{Layout: layout, Console: console.New(nil)})
		if err == nil {
			_, err = mod.Open(start)
		}
		if err != nil {
			b.Fatal(err)
		}
		mod.Close()
		_ = release()
	}
}
