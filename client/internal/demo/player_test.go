package demo

import (
	"bytes"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/q2vk/q2vk/protocol"
)

type frames []int32

func (f *frames) Show(message protocol.Message) error {
	if snapshot, ok := message.(*protocol.Snapshot); ok {
		*f = append(*f, snapshot.Frame)
	}
	return nil
}

// record writes a demo with no end mark.
func record(numbers frames) []byte {
	var state protocol.Gamestate
	var file bytes.Buffer
	block := func(data []byte) { file.Write(append([]byte{byte(len(data)), 0, 0, 0}, data...)) }
	opening := &protocol.ServerData{Version: protocol.Classic, Player: 1, Tick: protocol.ClassicTick}
	state.Apply(opening)
	block(protocol.Classic.Append(nil, opening))
	encoder := protocol.NewSnapshotEncoder(protocol.Classic, &state)
	for _, number := range numbers {
		block(encoder.Append(nil, &protocol.Snapshot{Frame: number}, 200))
	}
	return file.Bytes()
}

func TestLostFramesTakeTimeAndCutsDoNot(t *testing.T) {
	recorded := frames{50, 51, 54, 900, 901}
	p, err := Open(record(recorded))
	if err != nil {
		t.Fatal(err)
	}
	if !errors.Is(p.Flaw(), protocol.ErrCutShort) || p.Length() != 600*time.Millisecond {
		t.Errorf("the demo lasts %v, and its flaw is %v", p.Length(), p.Flaw())
	}
	for range 2 {
		var shown frames
		var tenths []time.Duration
		for p.Rewind(); !p.Finished(); tenths = append(tenths, p.Reached()/protocol.ClassicTick) {
			if err := p.Step(&shown); err != nil {
				t.Fatal(err)
			}
		}
		if !slices.Equal(shown, recorded) || !slices.Equal(tenths, []time.Duration{0, 1, 4, 5, 6}) {
			t.Errorf("frames %v come at %d tenths of a second", shown, tenths)
		}
	}
}

func TestDemoWithNothingToShowIsRefused(t *testing.T) {
	for _, data := range [][]byte{nil, []byte("not a demo at all"), append(record(nil), 255, 255, 255, 255)} {
		if _, err := Open(data); err == nil {
			t.Errorf("%q opens", data)
		}
	}
}
