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
	for _, version := range []protocol.Version{protocol.Wide, q2pro, 3434, 3436} {
		opening := version.Append(nil, &protocol.ServerData{Player: 1, Tick: protocol.ClassicTick})
		f.Add(demoOf(string(protocol.NewSnapshotEncoder(version, new(protocol.Gamestate)).Append(opening, newScene(1, 20).next(40), 1400))))
	}
	f.Fuzz(checkCopy)
}

func FuzzMultiViewDemo(f *testing.F) {
	f.Add(duel[len("MVD2"):])
	const withFog = "\x04\x25\x00\x00\x00\xdd\x07\x0c\x00\x01\x00\x00\x00\x00\xff\xff" + "\x3c\x004\x00" + "\x3e\x35"
	f.Add(multiViewOf(withFog + "\x00\x00\x02\xc0\x02\x08\x00\x00\x00\x01abc\x01\x05\x00\xff\x10\x01\x01\x00\x00")[len("MVD2"):])
	f.Fuzz(func(t *testing.T, blocks []byte) { checkCopy(t, append([]byte("MVD2"), blocks...)) })
}

func checkCopy(t *testing.T, demo []byte) {
	var copied bytes.Buffer
	writer := protocol.NewDemoWriter(&copied, new(protocol.Gamestate))
	_ = readDemo(protocol.NewDemoReader(demo), func(message protocol.Message) {
		checkRanges(t, message)
		must(t, writer.Write(message))
	})
	must(t, writer.Close())
	if err := readDemo(protocol.NewDemoReader(copied.Bytes()), func(protocol.Message) {}); !errors.Is(err, io.EOF) {
		t.Fatalf("the copy is bad: %v", err)
	}
}

// FuzzEnhancedPacketToClient covers fragments, compression and lists in protocols 35 and 36.
func FuzzEnhancedPacketToClient(f *testing.F) {
	const header, fragment = "\x01\x00\x00\x00\x00\x00\x00\x00", "\x01\x00\x00\x40\x00\x00\x00\x00"
	for i, version := range enhanced {
		data := string(protocol.NewSnapshotEncoder(version, new(protocol.Gamestate)).Append(nil, newScene(1, 20).next(40), 600))
		f.Add(uint8(i), []byte(header+data), []byte{})
		f.Add(uint8(i), []byte(fragment+"\x00\x80"+data[:9]), []byte(fragment+"\x09\x00"+data[9:]))
		f.Add(uint8(i), []byte(header+gamestateLists+compressed(f, data, len(data))+"\x16\x02\x00\x64\x03\x00"), []byte{})
	}
	f.Fuzz(func(t *testing.T, which uint8, first, second []byte) {
		checkPackets(t, enhanced[int(which)%len(enhanced)], first, second)
	})
}

func checkPackets(t *testing.T, version protocol.Version, packets ...[]byte) {
	channel, decoder := protocol.NewChannel(nil, peer, version, protocol.ClientEnd, 0), protocol.NewDecoder(version)
	for _, packet := range packets {
		arrival, _ := channel.Receive(packet)
		decoder.Feed(arrival.Payload)
		for message, err := decoder.Next(); err == nil; message, err = decoder.Next() {
			checkRanges(t, message)
		}
	}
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
		checkPackets(t, version, first, second)
	})
}

func FuzzRequest(f *testing.F) {
	for _, version := range everyVersion {
		f.Add(version.AppendRequest(nil, &protocol.Request{Kind: protocol.RequestMove, Commands: []sim.Command{{Msec: 1}, {Up: 2}, {Buttons: 3}}}, 1))
	}
	f.Add([]byte("\x04say hello\x00"))
	f.Add([]byte("\x2a\x09\x40\x04\x44\x00"))
	f.Add([]byte("\x0cfov\x0090\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, version := range everyVersion {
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
