package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

const r1q2, q2pro protocol.Version = 35, 36

func TestEveryMinorVersionPlaysAndChangesLevel(t *testing.T) {
	rig, game := start(t)
	var clients []*servertest.Client
	for _, newest := range []*dialect.Dialect{dialect.R1Q2, dialect.Q2PRO} {
		for minor := newest.Minor - 11; minor <= newest.Minor; minor++ {
			if d, ok := newest.Variant(minor, dialect.Unextended); ok && minor != 1016 {
				clients = append(clients, rig.Join(fmt.Sprint(minor), protocol.Version(d.ID)))
				if got := clients[len(clients)-1].Gamestate().ServerData.Version; int32(got) != d.ID {
					t.Errorf("version %d is answered with %#x", minor, got)
				}
			}
		}
	}
	rig.Exec("gamemap two")
	rig.Run(time.Second)
	for _, client := range clients {
		client.Command.Forward = 400
	}
	rig.Run(time.Second)
	for _, client := range clients {
		if at := client.Snapshot.PlayerState.Motion.Position(); at.X() < 200 || client.Gamestate().Config(protocol.ConfigMap) != "maps/two.bsp" {
			t.Errorf("player %d is at %v, and should be at %v", client.Entity(), at, game.Walkers[client.Entity()].State.Motion.Position())
		}
	}
}

func TestTheTermsOfAConnectionAreKept(t *testing.T) {
	for terms, want := range map[string]struct {
		confirmation      string
		largest           int
		packed, fragments bool
	}{
		"1390 1 1 1026": {"nc=1", 1400, true, false},
		"600 1 0 1026":  {"nc=1", 610, false, true},
		"0 0 0 1019":    {"nc=0", 1400, false, false},
	} {
		rig, game := start(t)
		for i := range 200 {
			game.Model(fmt.Sprintf("models/a/rather/long/name/%d.md2", i))
		}
		var packets []string
		peer := rig.Attach(rig.NewAddress(), func(e event.Event) {
			if e.Kind == event.ClientPacket {
				packets = append(packets, string(e.Data))
			}
		})
		send := func(packet []byte) {
			peer.Send(servertest.Address, packet)
			rig.Run(servertest.Step)
		}
		send(protocol.OutOfBand("getchallenge\n"))
		send(protocol.OutOfBand("connect 36 0 %s \"\\name\\a\" %s\n", strings.Fields(packets[0])[1], terms))
		wantText(t, packets[1], want.confirmation)
		send([]byte("\x01\x00\x00\x80\x00\x00\x00\x00\x04new\x00")) // a qport of zero is left out
		send([]byte("\x02\x00\x00\x00\x01\x00\x00\x80"))
		all := strings.Join(packets[2:], "")
		longest := slices.MaxFunc(packets, func(a, b string) int { return len(a) - len(b) })
		if fragment := longest[3]&0x40 != 0; len(longest) > want.largest || fragment != want.fragments || strings.Contains(all, "name/1.md2\x00") == want.packed {
			t.Errorf("%s: the longest packet is %q", terms, longest)
		}
	}
}

func TestAClientOfProtocol36GetsTheTicksThatItAsksFor(t *testing.T) {
	rig, _ := start(t)
	client, snapshots := rig.Join("Ranger", q2pro), 0
	client.OnMessage = func(m protocol.Message) {
		if _, ok := m.(*protocol.Snapshot); ok {
			snapshots++
		}
	}
	for _, step := range []struct{ asked, want int16 }{{0, 40}, {20, 10}, {60, 40}} {
		client.Set(dialect.SettingTickRate, step.asked)
		rig.Run(time.Second)
		snapshots = 0
		rig.Run(time.Second)
		if tick := client.Gamestate().ServerData.Tick; snapshots != int(step.want) || tick*time.Duration(step.want) != time.Second {
			t.Errorf("asked for %d, got %d snapshots of %v", step.asked, snapshots, tick)
		}
	}
}

func TestWhatAClientKnowsIsLeftOutUnlessItRecords(t *testing.T) {
	rig, game := start(t)
	client, other := rig.Join("Ranger", q2pro), rig.Join("Other", q2pro)
	game.Walkers[2].Body.Box.Maxs = mgl32.Vec3{100, 100, 1001}
	client.Command.Forward, client.Command.Angles[1] = 400, 1000
	client.Set(dialect.SettingNoGun, 1)
	rig.Run(time.Second)
	client.Command.Forward, game.Walkers[1].State.GunFrame = 0, 9
	rig.Run(2 * time.Second)
	truth, view := &game.Walkers[1], &client.Snapshot
	complete := func() (count int) {
		for _, has := range []bool{view.PlayerState.ViewAngles[1] > 5, view.PlayerState.GunFrame == 9, view.Entity(1).Origin == truth.Body.State.Origin} {
			if has {
				count++
			}
		}
		return count
	}
	if complete() != 0 || view.Viewer != 1 || other.Snapshot.Viewer != 2 || view.Entity(2).Box().Maxs != (mgl32.Vec3{100, 100, 1001}) {
		t.Errorf("got %+v", view)
	}
	client.Set(dialect.SettingRecording, 1)
	rig.Run(time.Second)
	if complete() != 3 {
		t.Errorf("while recording, got %+v", view)
	}
}

func TestOneKeyOfTheUserinfoChanges(t *testing.T) {
	rig, game := start(t)
	rig.Join("Ranger", q2pro).Request(protocol.Request{Kind: protocol.RequestUserinfoKey, Text: `\name\Major`})
	rig.Run(time.Second)
	rig.Exec("dumpuser Major")
	wantText(t, rig.Output.String(), "male/grunt")
	wantCalls(t, game, "start one", "connect 1 Ranger", "begin 1", "userinfo 1 Major")
}

func TestOnlyTheTweaksThatTheGameAppliesAreAnnounced(t *testing.T) {
	const flight = sim.FastFlight | sim.GlidingFlight
	rig, _ := start(t)
	rig.Exec("sv_waterjump_hack 0")
	for version, want := range map[protocol.Version]sim.Tweaks{protocol.Classic: 0, r1q2: sim.FastFlight | sim.NoLandingDelay, q2pro: flight | sim.NoLandingDelay} {
		if got := rig.Join("Ranger", version).Gamestate().ServerData.Tweaks; got != want {
			t.Errorf("protocol %d has tweaks %b, want %b", version, got, want)
		}
	}
	plain := servertest.New(t, server.Config{Files: servertest.Hall().Files("one")}, func(*console.Console) server.Game {
		return struct{ server.Game }{new(servertest.Game)}
	})
	plain.Exec("deathmatch 1; map one")
	if got := plain.Join("Ranger", q2pro).Gamestate().ServerData.Tweaks; got != flight {
		t.Errorf("a game without tweaks has %b", got)
	}
}
