package protocol_test

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"testing"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// checkRanges fails on any index that a client could not safely use.
func checkRanges(t *testing.T, message protocol.Message) {
	switch m := message.(type) {
	case *protocol.Snapshot:
		previous := sim.World
		for _, e := range m.Entities {
			if e.Number <= previous || e.Number >= sim.MaxEntities || slices.Max(e.Models[:]) >= protocol.MaxFiles ||
				e.Sound >= protocol.MaxFiles || e.Origin != e.Origin.Mul(1) {
				t.Fatalf("%+v follows entity %d", e, previous)
			}
			previous = e.Number
		}
	case *protocol.Sound:
		if m.Entity >= sim.MaxEntities || m.Index >= protocol.MaxFiles || m.Channel > 7 {
			t.Fatalf("%+v", m)
		}
	case *protocol.ConfigString:
		if m.Index >= protocol.MaxConfigs {
			t.Fatalf("%+v", m)
		}
	}
}

// FuzzDemo also checks that whatever is read can be recorded and read again.
func FuzzDemo(f *testing.F) {
	f.Add(makeDemo(f, "maps/a.bsp", "maps/b.bsp"))
	wide := protocol.Wide.Append(nil, &protocol.ServerData{Player: 1, Tick: protocol.ClassicTick})
	f.Add(demoOf(string(protocol.NewSnapshotEncoder(protocol.Wide, new(protocol.Gamestate)).Append(wide, newScene(1, 20).next(40), 1400))))
	f.Fuzz(func(t *testing.T, data []byte) {
		var copied bytes.Buffer
		writer := protocol.NewDemoWriter(&copied, new(protocol.Gamestate))
		_ = readDemo(protocol.NewDemoReader(data), func(message protocol.Message) {
			checkRanges(t, message)
			must(t, writer.Write(message))
		})
		must(t, writer.Close())
		if err := readDemo(protocol.NewDemoReader(copied.Bytes()), func(protocol.Message) {}); !errors.Is(err, io.EOF) {
			t.Fatalf("the copy is bad: %v", err)
		}
	})
}

func FuzzPacketToClient(f *testing.F) {
	for i, version := range versions {
		data := protocol.NewSnapshotEncoder(version, new(protocol.Gamestate)).Append(nil, newScene(1, 20).next(40), 600)
		for _, example := range examples[:15] {
			data = version.Append(data, example.message)
		}
		protocol.NewChannel(senderFunc(func(packet []byte) { f.Add(i == 1, bytes.Clone(packet), []byte{}) }), peer, version, protocol.ServerEnd, 0).Transmit(data)
	}
	f.Fuzz(func(t *testing.T, wide bool, first, second []byte) {
		version := protocol.Classic
		if wide {
			version = protocol.Wide
		}
		channel, decoder := protocol.NewChannel(nil, peer, version, protocol.ClientEnd, 0), protocol.NewDecoder(version)
		for _, packet := range [][]byte{first, second} {
			arrival, _ := channel.Receive(packet)
			decoder.Feed(arrival.Payload)
			for message, err := decoder.Next(); err == nil; message, err = decoder.Next() {
				checkRanges(t, message)
			}
		}
	})
}

func FuzzRequest(f *testing.F) {
	for _, version := range versions {
		f.Add(version.AppendRequest(nil, &protocol.Request{Kind: protocol.RequestMove, Commands: []sim.Command{{Msec: 1}, {Up: 2}, {Buttons: 3}}}, 1))
	}
	f.Add([]byte("\x04say hello\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, version := range versions {
			var first, second protocol.Request
			if _, err := version.ReadRequest(data, &first, 1); err != nil || len(first.Text) > 1000 {
				continue
			}
			if _, err := version.ReadRequest(version.AppendRequest(nil, &first, 1), &second, 1); err != nil || !reflect.DeepEqual(first, second) {
				t.Fatalf("%+v became %+v, %v", first, second, err)
			}
		}
	})
}
