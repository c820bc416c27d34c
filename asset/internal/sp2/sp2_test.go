package sp2

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset/internal/sample"
)

func TestDecode(t *testing.T) {
	frames, err := Decode(sample.SP2("a.pcx", "b.pcx"))
	if want := (Frame{"b.pcx", mgl32.Vec2{16, 8}, mgl32.Vec2{4, 2}}); err != nil || len(frames) != 2 || frames[1] != want {
		t.Errorf("got %v, %v", frames, err)
	}
}

func TestRefusals(t *testing.T) {
	for words, file := range map[string][]byte{
		"0 frames": sample.SP2(), "cut short": sample.SP2("a")[:50], "version 1": sample.Patch(sample.SP2("a"), 4, 1),
	} {
		_, err := Decode(file)
		sample.WantError(t, err, words)
	}
}

func FuzzDecode(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		if frames, err := Decode(data); err == nil && len(frames) == 0 {
			t.Fatal("no frames")
		}
	}, sample.SP2("a.pcx", "b.pcx"))
}
