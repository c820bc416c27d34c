package server_test

import (
	"bytes"
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// stranger is an address on the rig's network that collects the server's answers.
type stranger struct {
	event.Sender
	rig     *servertest.Rig
	answers []string
}

func newStranger(rig *servertest.Rig, address netip.AddrPort) *stranger {
	s := &stranger{rig: rig}
	s.Sender = rig.Attach(address, func(e event.Event) {
		if text, ok := protocol.OutOfBandText(e.Data); ok {
			s.answers = append(s.answers, string(text))
		}
	})
	return s
}

func (s *stranger) ask(text string) string {
	s.answers = nil
	s.Send(servertest.Address, protocol.OutOfBand("%s", text))
	s.rig.Run(servertest.Step)
	return strings.Join(s.answers, "")
}

func TestClaimingMoreTimeGainsNoSpeed(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version protocol.Version) {
		rig, game := start(t)
		rig.Join("Honest", version)
		rig.Join("Cheat", version).Command = sim.Command{Msec: 100}
		rig.Run(time.Second)
		game.Walkers[1].Played, game.Walkers[2].Played = 0, 0
		rig.Run(20 * time.Second)
		if honest, cheat := game.Walkers[1].Played, game.Walkers[2].Played; honest != 20*time.Second || cheat > honest+100*time.Millisecond {
			t.Errorf("in 20 s the honest player got %v and the cheat %v", honest, cheat)
		}
	})
}

func TestLostCommandsAreMadeUp(t *testing.T) {
	rig, game := start(t)
	rig.Join("Ranger", protocol.Classic)
	rig.Run(time.Second)
	game.Walkers[1].Played, rig.Network.Loss = 0, 0.4
	rig.Run(10 * time.Second)
	rig.Network.Loss = 0
	rig.Run(time.Second)
	if game.Walkers[1].Played != 11*time.Second {
		t.Errorf("played %v of 11 s", game.Walkers[1].Played)
	}
}

func TestFloodsAreLimited(t *testing.T) {
	for request, most := range map[string]int{"status": 15, "info 34": 15, "getchallenge": 75, "rcon guess status": 6, "connect 34 1 2 x": 15} {
		rig, _ := start(t)
		rig.Exec("rcon_password secret")
		flooder, answers := newStranger(rig, rig.NewAddress()), 0
		for range 200 {
			flooder.ask(request)
			answers += len(flooder.answers)
		}
		if answers == 0 || answers > most {
			t.Errorf("200 of %q in a second got %d answers", request, answers)
		}
		if newStranger(rig, rig.NewAddress()).ask(request) == "" {
			t.Errorf("a flood of %q shut out another address", request)
		}
	}
}

func TestRcon(t *testing.T) {
	rig, _ := start(t)
	operator := newStranger(rig, rig.NewAddress())
	for _, request := range []string{`rcon "" hostname x`, "rcon  hostname x", "rcon"} {
		if answer := operator.ask(request); answer != "" {
			t.Errorf("with no password set, %q got %q", request, answer)
		}
	}
	rig.Exec(`rcon_password "open sesame"`)
	wantText(t, operator.ask("rcon wrongword hostname Taken"), "Bad rcon_password")
	wantText(t, operator.ask(`rcon "open sesame" status`), "map: one")
	wantText(t, operator.ask(`rcon "open sesame" gamemap absent`), "absent.bsp")
	if log := rig.Output.String(); strings.Contains(log, "sesame") || strings.Contains(log, "wrongword") || rig.Console.Lookup("hostname").String() != "q2vk" {
		t.Errorf("a password was logged, or a wrong one worked:\n%s", log)
	}
}

func TestAChallengeServesOneAddressForAWhile(t *testing.T) {
	rig, _ := start(t)
	owner := newStranger(rig, rig.NewAddress())
	thief := newStranger(rig, rig.NewAddress())
	connect := func() string { return "connect 34 1 " + strings.Fields(owner.ask("getchallenge"))[1] + ` "\name\a"` }
	wantText(t, thief.ask(connect()), "Bad challenge")
	stale := connect()
	rig.Run(33 * time.Second)
	wantText(t, owner.ask(stale), "Bad challenge")
	wantText(t, owner.ask(connect()), "client_connect")
	rig.Run(11 * time.Second)
	if len(rig.Standings()) != 0 {
		t.Error("a client that never spoke keeps its slot")
	}
}

func TestBadPacketsDisturbNobody(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version protocol.Version) {
		rig, game := start(t)
		var seen [][]byte
		rig.Tap = func(packet event.Event) {
			if packet.Kind == event.ServerPacket {
				seen = append(seen, bytes.Clone(packet.Data))
			}
		}
		home := rig.NewAddress()
		client := rig.Dial(home, version, `\name\Ranger`)
		rig.Run(time.Second)
		rig.Tap, game.Calls, game.Walkers[1].Played = nil, nil, 0

		random := rand.New(rand.NewPCG(5, 6))
		for range 1000 {
			replay := seen[random.IntN(len(seen))]
			rig.Handle(event.Event{Kind: event.ServerPacket, Address: home, Data: replay})
			for range 20 {
				mangled := append(bytes.Clone(replay[:random.IntN(len(replay)+1)]), make([]byte, 1+random.IntN(2)*random.IntN(9000))...)
				mangled[random.IntN(min(len(mangled), 24))] = byte(random.Uint32())
				neighbour := netip.AddrPortFrom(home.Addr(), uint16(1+random.IntN(20000)))
				rig.Handle(event.Event{Kind: event.ServerPacket, Address: neighbour, Data: mangled})
			}
			rig.Run(servertest.Step)
		}
		wantCalls(t, game)
		if client.Dropped || game.Walkers[1].Played != 5*time.Second || client.Gamestate().ServerData.Tick*time.Duration(client.Snapshot.Frame) != rig.Now {
			t.Errorf("dropped %v, played %v, at frame %d", client.Dropped, game.Walkers[1].Played, client.Snapshot.Frame)
		}
	})
}

func TestARouterMayMoveAClient(t *testing.T) {
	rig, _ := start(t)
	var client *servertest.Client
	router := new(stranger)
	client = servertest.NewClient(router, servertest.Address, protocol.Classic, 7, `\name\Ranger`)
	router.Sender = rig.Attach(netip.MustParseAddrPort("[2001:db8::1]:1"), client.Handle)
	rig.Until("it has joined", func() bool { return client.InLevel })
	router.Sender = rig.Attach(netip.MustParseAddrPort("[2001:db8::1]:2"), client.Handle)
	rig.Run(2 * time.Second)
	rig.Exec("status")
	wantText(t, rig.Output.String(), "34       [2001:db8::1]:2")
}

// In protocols 35 and 36 a qport is one byte, so neighbours will share one now and then.
func TestASilentClientKeepsItsSlotFromANeighbourWithItsQport(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version protocol.Version) {
		rig, game := start(t)
		join := func(address string) *servertest.Client {
			router := new(stranger)
			client := servertest.NewClient(router, servertest.Address, version, 7, `\name\Ranger`)
			router.Sender = rig.Attach(netip.MustParseAddrPort(address), client.Handle)
			rig.Until("it has joined", func() bool { return client.InLevel })
			return client
		}
		first := join("127.0.0.9:1")
		join("127.0.0.9:2")
		first.Silent = true
		rig.Run(time.Second / 2)
		game.Walkers[1].Played, game.Walkers[2].Played = 0, 0
		rig.Run(5 * time.Second)
		if silent, other := game.Walkers[1].Played, game.Walkers[2].Played; silent != 0 || other != 5*time.Second {
			t.Errorf("in 5 s the silent player moved for %v, and its neighbour for %v", silent, other)
		}
	})
}

// FuzzPacket feeds the server a connected client's payloads, and packets from outside.
func FuzzPacket(f *testing.F) {
	for _, text := range []string{"new", "configstrings 1 -5", "begin 1", "download maps/one.bsp 7", "nextdl", "info", "say hi"} {
		f.Add([]byte("\x04new\x00\x04" + text + "\x00\x03\\name\\x\x00"))
	}
	for _, text := range []string{"status", "getchallenge", `connect 34 1 2 "\name\a"`, `rcon "a" status`} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		rig, _ := start(t)
		rig.Exec("rcon_password 7f3a9c1e5b")
		bystander := rig.Join("Bystander", protocol.Wide)
		hostile := newStranger(rig, rig.NewAddress())
		hostile.ask("connect 34 1 " + strings.Fields(hostile.ask("getchallenge"))[1] + ` "\name\a"`)
		channel := protocol.NewChannel(hostile, servertest.Address, protocol.Classic, protocol.ClientEnd, 1)
		channel.Transmit(data)
		channel.Transmit(data)
		hostile.ask(string(data))
		before := bystander.Snapshot.Frame
		rig.Run(protocol.ClassicTick)
		if bystander.Dropped || bystander.Snapshot.Frame != before+4 {
			t.Error("the bystander was disturbed")
		}
	})
}
