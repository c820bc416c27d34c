package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/netsim"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// zoned puts players in a zone that sees as far as 500 and hears as far as 1,000.
func zoned() servertest.Map {
	level := servertest.Hall()
	level.Borders = []float32{100, 500, 1000}
	return level
}

func at(x float32) mgl32.Vec3 { return mgl32.Vec3{x, 0, 100} }

func seenBy(client *servertest.Client) (numbers []sim.EntityID) {
	for _, entity := range client.Snapshot.Entities {
		numbers = append(numbers, entity.Number)
	}
	return numbers
}

func TestSnapshotsHoldOnlyWhatMayBeSeen(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version protocol.Version) {
		rig, game := startOn(t, zoned())
		client := rig.Join("Ranger", version)
		game.Prop(20, at(50))
		game.Prop(21, at(300))
		wanderer := game.Prop(22, at(700))
		game.Prop(23, at(700)).State.Render = sim.RenderBeam
		game.Prop(24, at(50)).Hidden = true
		game.Prop(25, at(100)) // in the doorway
		want := func(numbers ...sim.EntityID) {
			t.Helper()
			rig.Run(protocol.ClassicTick)
			if !slices.Equal(seenBy(client), numbers) {
				t.Errorf("the client sees %v, want %v", seenBy(client), numbers)
			}
		}
		want(1, 20, 25)
		game.SetPortal(1, true)
		game.SetPortal(2, true)
		want(1, 20, 21, 23, 25)
		wanderer.State.Origin = at(400)
		game.Link(wanderer)
		want(1, 20, 21, 22, 23, 25)
		if areas := client.Snapshot.Areas; !areas.Has(3) || areas.Has(4) {
			t.Errorf("areas %08b", areas)
		}
		if game.MaySee(at(0), at(700)) || !game.MayHear(at(0), at(700)) || game.MayHear(at(700), at(1200)) {
			t.Error("the game's own sight or hearing is wrong")
		}
	})
}

func TestMulticastsReachOnlyThoseInReach(t *testing.T) {
	rig, game := startOn(t, zoned())
	client := rig.Join("Ranger", protocol.Classic)
	for portal := range 4 {
		game.SetPortal(portal, true)
	}
	for reach, name := range []string{"all", "hear", "see"} {
		for _, x := range []float32{300, 700, 1200} {
			game.Multicast(at(x), server.Reach(reach), &protocol.Print{Text: fmt.Sprint(name, x, " ")}, server.Unreliable)
		}
	}
	rig.Run(protocol.ClassicTick)
	if got, want := client.Printed.String(), "all300 all700 all1200 hear300 hear700 see300 "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASoundFromOutOfSightBringsItsPosition(t *testing.T) {
	rig, game := startOn(t, zoned())
	client := rig.Join("Ranger", protocol.Classic)
	for portal := range 4 {
		game.SetPortal(portal, true)
	}
	var heard []string
	client.OnMessage = func(message protocol.Message) {
		if sound, ok := message.(*protocol.Sound); ok {
			heard = append(heard, fmt.Sprint(sound.Entity, sound.Positioned, sound.Origin.X()))
		}
	}
	for i, x := range []float32{300, 700, 1200} {
		id := sim.EntityID(20 + i)
		game.Prop(id, at(x))
		rig.Run(protocol.ClassicTick)
		game.Play(protocol.Sound{Index: game.Sound("a.wav"), Entity: id, Volume: 1, Attenuation: 1}, server.Unreliable)
	}
	rig.Run(protocol.ClassicTick)
	if !slices.Equal(heard, []string{"20 false 0", "21 true 700"}) {
		t.Errorf("heard %q", heard)
	}
}

func TestBothKindsOfClientShareAServer(t *testing.T) {
	for _, tick := range []int{10, 20, 40} {
		rig, game := start(t)
		rig.Exec(fmt.Sprint("sv_tick ", tick, "; map one"))
		clients := []*servertest.Client{rig.Join("Old", protocol.Classic), rig.Join("New", protocol.Wide)}
		prop, ticks := game.Prop(20, at(50)), 0
		game.OnTick = func() {
			ticks++
			if ticks == 5 {
				prop.State.Event = sim.EventFall
			}
		}
		var snapshots, events [2]int
		for i, client := range clients {
			client.OnMessage = func(message protocol.Message) {
				if snapshot, ok := message.(*protocol.Snapshot); ok {
					snapshots[i]++
					events[i] += int(snapshot.Entity(20).Event / sim.EventFall)
				}
			}
		}
		rig.Run(time.Second)
		if snapshots != [2]int{10, tick} || events != [2]int{1, 1} {
			t.Errorf("at %d Hz: %v snapshots in a second, and %v events", tick, snapshots, events)
		}
	}
}

func TestACrowdedLevelDropsNobody(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version protocol.Version) {
		rig, game := start(t)
		client := rig.Join("Ranger", version)
		var props []*server.Body
		for id := range sim.EntityID(3000) {
			props = append(props, game.Prop(20+id, at(float32(id)/2)))
		}
		game.OnTick = func() {
			for _, prop := range props {
				prop.State.Origin[1]++
				game.Link(prop)
			}
			for x := range 400 {
				game.Multicast(at(float32(400-x)), server.ReachSight, &protocol.TempEntity{Origin: at(float32(400 - x))}, server.Unreliable)
			}
		}
		nearestEffect := float32(999)
		client.OnMessage = func(message protocol.Message) {
			if effect, ok := message.(*protocol.TempEntity); ok {
				nearestEffect = min(nearestEffect, effect.Origin.X())
			}
		}
		rig.Tap = func(packet event.Event) {
			if len(packet.Data) > 1400 {
				t.Fatalf("a packet has %d bytes", len(packet.Data))
			}
		}
		rig.Run(time.Second)
		if near := client.Snapshot.Entity(20); client.Dropped || near == nil || near.Origin != props[0].State.Origin || nearestEffect != 1 {
			t.Errorf("dropped %v; the nearest entity is %+v, the nearest effect at %v", client.Dropped, near, nearestEffect)
		}
	})
}

func TestTheRateIsKept(t *testing.T) {
	forEachVersion(t, func(t *testing.T, version protocol.Version) {
		rig, game := start(t)
		client := rig.Join("Ranger", version)
		client.SetUserinfo("rate", "4000")
		game.OnTick = func() { game.Send(1, &protocol.Layout{Text: strings.Repeat("x", 500)}, server.Unreliable) }
		rig.Run(time.Second)
		sent := 0
		rig.Tap = func(packet event.Event) {
			if packet.Kind == event.ClientPacket {
				sent += len(packet.Data)
			}
		}
		rig.Run(20 * time.Second)
		if sent < 76000 || sent > 84000 {
			t.Errorf("%d bytes in 20 s at a rate of 4,000", sent)
		}
	})
}

func TestBothEndsAgreeAfterAnAwfulLink(t *testing.T) {
	for seed := range uint64(8) {
		rig, game := start(t)
		rig.Seed(seed)
		rig.Network = netsim.Conditions{Lag: 75 * time.Millisecond, Jitter: 40 * time.Millisecond, Loss: 0.1, Duplicates: 0.1}
		client := rig.Join("Ranger", versions[seed%2])
		game.Calls = nil
		var said strings.Builder
		var asked []string
		for i := range 100 {
			client.Command = sim.Command{Forward: 400, Angles: [3]int16{0, int16(i * 1500)}}
			client.Do(fmt.Sprint("number ", i))
			asked = append(asked, fmt.Sprint("command 1 number|", i))
			line := fmt.Sprintln(i, strings.Repeat("x", i*3))
			said.WriteString(line)
			game.Send(1, &protocol.Print{Text: line}, server.Reliable)
			game.SetConfig(protocol.GeneralConfig(0), fmt.Sprint(i))
			game.Prop(sim.EntityID(20+i%30), at(float32(i)))
			rig.Run(protocol.ClassicTick)
		}
		client.Command.Forward = 0
		rig.Run(10 * time.Second)
		wantCalls(t, game, asked...)
		if client.Printed.String() != said.String() || client.Gamestate().Config(protocol.GeneralConfig(0)) != "99" {
			t.Errorf("seed %d: reliable messages were lost, repeated or reordered", seed)
		}
		if s := &client.Snapshot; s.PlayerState.Motion != game.Walkers[1].State.Motion || len(s.Entities) != 31 || s.Entity(29).Origin != at(99) {
			t.Errorf("seed %d: the client ends with %+v", seed, s)
		}
	}
}

func TestTheSteadyTickAllocatesNothing(t *testing.T) {
	rig, game := start(t)
	for _, version := range versions {
		rig.Join("Ranger", version).Command = sim.Command{Forward: 50}
	}
	effect, sound := &protocol.TempEntity{}, protocol.Sound{Index: game.Sound("a.wav"), Entity: 1, Attenuation: 1}
	game.OnTick = func() {
		game.Multicast(at(0), server.ReachSight, effect, server.Unreliable)
		game.Play(sound, server.Unreliable)
	}
	rig.Run(5 * time.Second)
	if allocations := allocs.Count(20, func() { rig.Run(protocol.ClassicTick) }); allocations > 0 {
		t.Errorf("%v allocations in two seconds", allocations)
	}
}
