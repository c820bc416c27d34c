package client_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/test/servertest"
)

// cinematic is two seconds of 8x1 pictures, over a steady sound at half of full scale.
func cinematic() []byte {
	words := func(data []byte, values ...uint32) []byte {
		for _, value := range values {
			data = binary.LittleEndian.AppendUint32(data, value)
		}
		return data
	}
	const rate = 14000
	counts := append([]byte{1, 1}, make([]byte, 254)...) // two colours, so one bit a pixel
	data := append(words(nil, 8, 1, rate, 1, 1), bytes.Repeat(counts, 256)...)
	for frame := range 28 {
		data = append(words(data, 0, 5, 8), byte(frame))
		data = append(data, bytes.Repeat([]byte{192}, rate/14)...)
	}
	return words(data, 2)
}

func TestInterludes(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 5, 4))); err != nil {
		t.Fatal(err)
	}
	extras := fstest.MapFS{"video/intro.cin": {Data: cinematic()}, "pics/end.png": {Data: picture.Bytes()}}
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "deathmatch 0; coop 1", extras).join()
	tb.exec("s_volume 1")

	tb.rig.Exec("gamemap intro.cin+other")
	tb.rig.Until("the film starts", func() bool { return tb.Scene().Movie.Image != nil })
	start, serials, samples := tb.now, []uint64{}, make([]float32, 2*441)
	for tb.Scene().Movie.Image != nil {
		serials = append(serials, tb.Scene().Movie.Serial)
		tb.rig.Run(10 * ms)
		tb.Mix(samples)
		if tb.now-start > 100*ms && tb.now-start < 1900*ms && slices.Min(samples) != 0.5 {
			t.Fatalf("%v into the film, its sound drops to %v", tb.now-start, slices.Min(samples))
		}
	}
	if frames := len(slices.Compact(serials)); frames != 28 || (tb.now-start-2*time.Second).Abs() > 50*ms {
		t.Errorf("%d frames were shown in %v", frames, tb.now-start)
	}
	tb.rig.Until("on the next level", func() bool { return tb.Status().Level == "other" })

	tb.rig.Exec("gamemap end.pcx+test")
	tb.rig.Run(10 * time.Second)
	if shown := tb.Scene().Movie.Image; shown == nil || shown.Rect.Dx() != 5 {
		t.Fatalf("the picture is %v", shown)
	}
	tb.tap(event.Mouse1)
	tb.rig.Until("past the picture", func() bool { return tb.Status().Level == "test" })

	tb.rig.Exec("gamemap absent.cin+other")
	tb.rig.Until("past the missing film", func() bool { return tb.Status().Level == "other" })
	if len(tb.warnings) != 1 || !strings.Contains(tb.warnings[0], "video/absent.cin") {
		t.Errorf("the warnings are %q", tb.warnings)
	}
}
