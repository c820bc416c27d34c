package protocol_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

func outsideDemos(t testing.TB) map[string][]byte {
	names, err := filepath.Glob(filepath.Join(testenv.Data(t), "*", "*", "demos", "*.dm2"))
	if err != nil || len(names) == 0 {
		t.Fatalf("no demos: %v", err)
	}
	demos := map[string][]byte{}
	for _, name := range names {
		demos[filepath.Base(name)], err = os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
	}
	return demos
}

// readDemo calls visit for every message, and returns why the demo ended.
func readDemo(reader *protocol.DemoReader, visit func(protocol.Message)) error {
	for {
		message, err := reader.Next()
		if err != nil {
			return err
		}
		visit(message)
	}
}

// snapshotsOf returns a demo's snapshots, without what re-recording may change.
func snapshotsOf(reader *protocol.DemoReader) (snapshots []protocol.Snapshot, err error) {
	err = readDemo(reader, func(message protocol.Message) {
		if snapshot, ok := message.(*protocol.Snapshot); ok {
			var kept protocol.Snapshot
			kept.CopyFrom(snapshot)
			kept.Suppressed = 0
			for i := range kept.Entities {
				if entity := &kept.Entities[i]; entity.Render&sim.RenderBeam == 0 {
					entity.OldOrigin = entity.Origin
				}
			}
			snapshots = append(snapshots, kept)
		}
	})
	return snapshots, err
}

func TestOutsideDemosParseToTheirLastByte(t *testing.T) {
	for name, data := range outsideDemos(t) {
		reader := protocol.NewDemoReader(data)
		snapshots, err := snapshotsOf(reader)
		if !errors.Is(err, io.EOF) || reader.Offset() != len(data) || len(snapshots) == 0 {
			t.Errorf("%s: %d snapshots, %d of %d bytes, then %v", name, len(snapshots), reader.Offset(), len(data), err)
		}
		level := reader.Gamestate()
		t.Logf("%s: protocol %d, %s, %d snapshots", name, level.ServerData.Version, level.Config(protocol.ConfigMap), len(snapshots))
	}
}

func TestOutsideDemosSurviveRerecording(t *testing.T) {
	for name, data := range outsideDemos(t) {
		var copied bytes.Buffer
		writer := protocol.NewDemoWriter(&copied, new(protocol.Gamestate))
		_ = readDemo(protocol.NewDemoReader(data), func(message protocol.Message) { must(t, writer.Write(message)) })
		must(t, writer.Close())
		want, _ := snapshotsOf(protocol.NewDemoReader(data))
		got, err := snapshotsOf(protocol.NewDemoReader(copied.Bytes()))
		if !errors.Is(err, io.EOF) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %d snapshots became %d that differ, then %v", name, len(want), len(got), err)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// makeDemo records 40 Hz levels of a second each, starting from the middle of the first.
func makeDemo(t testing.TB, maps ...string) []byte {
	var file bytes.Buffer
	var writer *protocol.DemoWriter
	for _, name := range maps {
		var level protocol.Gamestate
		level.Apply(&protocol.ServerData{Version: protocol.Wide, Player: 1, Tick: 25 * time.Millisecond})
		level.Apply(&protocol.ConfigString{Index: protocol.ConfigMap, Value: name})
		if writer == nil {
			writer = protocol.NewDemoWriter(&file, &level)
		} else {
			must(t, writer.Write(&level.ServerData))
			must(t, writer.Write(&protocol.ConfigString{Index: protocol.ConfigMap, Value: name}))
		}
		for frame := int32(400); frame < 440; frame++ {
			walker := sim.EntityState{Number: 2, Origin: there.Mul(float32(frame - 400))}
			if frame == 401 {
				walker.Event = sim.EventFootstep
			}
			must(t, writer.Write(&protocol.Snapshot{Frame: frame, Entities: []sim.EntityState{walker, {Number: 2000}}}))
			must(t, writer.Write(examples[int(frame)%len(examples)].message))
		}
	}
	must(t, writer.Close())
	return file.Bytes()
}

func TestAWideStreamBecomesAClassicDemo(t *testing.T) {
	reader := protocol.NewDemoReader(makeDemo(t, "maps/a.bsp", "maps/b.bsp"))
	var stuffed []string
	frames, footsteps := map[string][]int32{}, 0
	err := readDemo(reader, func(message protocol.Message) {
		switch m := message.(type) {
		case *protocol.Snapshot:
			name := reader.Gamestate().Config(protocol.ConfigMap)
			frames[name] = append(frames[name], m.Frame)
			if len(m.Entities) != 1 || m.Entities[0].Origin.X() != float32(m.Frame-100)*128 {
				t.Errorf("frame %d holds %+v", m.Frame, m.Entities)
			} else if m.Entities[0].Event == sim.EventFootstep {
				footsteps++
			}
		case *protocol.StuffText:
			stuffed = append(stuffed, m.Text)
		case *protocol.Disconnect, *protocol.Reconnect, *protocol.Download:
			t.Errorf("%T was recorded", m)
		}
	})
	second := []int32{100, 101, 102, 103, 104, 105, 106, 107, 108, 109}
	if !errors.Is(err, io.EOF) || !reflect.DeepEqual(frames, map[string][]int32{"maps/a.bsp": second, "maps/b.bsp": second}) {
		t.Errorf("frames %v, then %v", frames, err)
	}
	if data := reader.Gamestate().ServerData; footsteps != 2 || len(stuffed) != 2 || data.Version != protocol.Classic || !data.Demo {
		t.Errorf("%d footsteps, commands %q, %+v", footsteps, stuffed, data)
	}
}

func TestACutDemoPlaysUpToTheCut(t *testing.T) {
	data := makeDemo(t, "maps/a.bsp")
	whole, _ := snapshotsOf(protocol.NewDemoReader(data))
	for size := range data {
		reader := protocol.NewDemoReader(data[:size])
		part, err := snapshotsOf(reader)
		if !errors.Is(err, protocol.ErrCutShort) || len(part) > 0 && !reflect.DeepEqual(part, whole[:len(part)]) ||
			size == len(data)-1 && len(part) != len(whole) {
			t.Fatalf("cut at %d: %d snapshots, then %v", size, len(part), err)
		}
		reader.Rewind()
		if again, _ := snapshotsOf(reader); !reflect.DeepEqual(again, part) {
			t.Fatalf("cut at %d: the second reading differs", size)
		}
	}
}

func demoOf(block string) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(block))), block+"\xff\xff\xff\xff"...)
}

func opening(version byte) string {
	return "\x0c" + string([]byte{version}) + "\x00\x00\x00\x01\x00\x00\x00\x01\x00\x00\x00title\x00"
}

func TestOldDemosAreRead(t *testing.T) {
	const frame, rest = "\x14\x07\x00\x00\x00\xff\xff\xff\xff", "\x00\x11\x00\x00\x00\x00\x00\x00\x12\x00\x00"
	for version := byte(26); version <= 34; version++ {
		suppressed, greenBlood := "\x00", "\x03\x1a"
		if version == 26 {
			suppressed = ""
		}
		if version < 32 {
			greenBlood = "\x03\x1b"
		}
		var last protocol.Message
		err := readDemo(protocol.NewDemoReader(demoOf(opening(version)+frame+suppressed+rest+greenBlood+hereBytes+"\x05")), func(m protocol.Message) { last = m })
		if !errors.Is(err, io.EOF) || !reflect.DeepEqual(last, &protocol.TempEntity{Kind: protocol.TempGreenBlood, Origin: here, Direction: up}) {
			t.Errorf("protocol %d: %+v, then %v", version, last, err)
		}
	}
}

func TestBadDemosNameTheCause(t *testing.T) {
	for want, data := range map[string][]byte{
		"not a Quake 2 demo":           []byte("IBSP and more"),
		"holds no level":               demoOf("\x06"),
		"protocol 38 is not supported": demoOf(opening(38)),
		"byte 0: message 99":           demoOf(opening(34) + "\x63"),
		"entity 1024 is over":          demoOf(opening(34) + "\x0e\x80\x01\x00\x04"),
	} {
		if err := readDemo(protocol.NewDemoReader(data), func(protocol.Message) {}); !strings.Contains(err.Error(), want) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestARecordingNeverReplacesADemo(t *testing.T) {
	home := t.TempDir()
	for _, want := range []string{"duel.dm2", "duel-2.dm2"} {
		demo, err := protocol.CreateDemo(home, "duel.dm2", new(protocol.Gamestate))
		must(t, err)
		must(t, demo.Close())
		if demo.Name() != filepath.Join(home, "demos", want) {
			t.Errorf("recorded to %s, want %s", demo.Name(), want)
		}
	}
	if _, err := protocol.CreateDemo(home, "../duel", new(protocol.Gamestate)); err == nil {
		t.Error("a demo was recorded outside its folder")
	}
}

func BenchmarkReadDemo(b *testing.B) {
	data := outsideDemos(b)["q2demo1.dm2"]
	reader := protocol.NewDemoReader(data)
	b.SetBytes(int64(len(data)))
	b.ReportAllocs()
	for b.Loop() {
		reader.Rewind()
		_ = readDemo(reader, func(protocol.Message) {})
	}
}

func TestARecordingDoesNotHoardMessagesForASnapshotThatNeverComes(t *testing.T) {
	const count = 5000
	var file bytes.Buffer
	writer, line := protocol.NewDemoWriter(&file, new(protocol.Gamestate)), &protocol.Print{Text: strings.Repeat("x", 500)}
	must(t, writer.Write(&protocol.ServerData{Version: protocol.Classic, Tick: protocol.ClassicTick}))
	must(t, writer.Write(&protocol.Snapshot{Frame: 1}))
	for range count {
		must(t, writer.Write(line))
	}
	early, kept := file.Len(), 0
	must(t, writer.Close())
	err := readDemo(protocol.NewDemoReader(file.Bytes()), func(message protocol.Message) {
		if _, ok := message.(*protocol.Print); ok {
			kept++
		}
	})
	if early < file.Len()/2 || kept != count || !errors.Is(err, io.EOF) {
		t.Errorf("%d of %d bytes were written before the end; %d lines are read, and then %v", early, file.Len(), kept, err)
	}
}
