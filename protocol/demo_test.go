package protocol_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/q2vk/q2vk/internal/testenv"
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
		if demos[filepath.Base(name)], err = os.ReadFile(name); err != nil {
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
