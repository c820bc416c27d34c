package tga

import (
	"bytes"
	"testing"

	"github.com/q2vk/q2vk/asset/internal/sample"
)

var kinds = map[string]struct{ file, want []byte }{
	"bottom first": {sample.TGA(2, 24, 0, 1, 2, []byte{1, 2, 3, 4, 5, 6}), []byte{6, 5, 4, 255, 3, 2, 1, 255}},
	"top first":    {sample.TGA(2, 32, 0x28, 1, 2, []byte{1, 2, 3, 4, 5, 6, 7, 8}), []byte{3, 2, 1, 4, 7, 6, 5, 8}},
	"right first":  {sample.TGA(3, 8, 0x10, 2, 1, []byte{1, 2}), []byte{2, 2, 2, 255, 1, 1, 1, 255}},
	"run across rows": {
		sample.TGA(10, 24, 0x20, 2, 2, []byte{0x82, 1, 2, 3, 0, 4, 5, 6}),
		[]byte{3, 2, 1, 255, 3, 2, 1, 255, 3, 2, 1, 255, 6, 5, 4, 255},
	},
	"run past the end": {sample.TGA(11, 8, 0, 1, 1, []byte{0xff, 9}), []byte{9, 9, 9, 255}},
	"16 bits":          {sample.TGA(2, 16, 0, 1, 1, sample.Fields(uint16(31<<10|16))), []byte{255, 0, 132, 255}},
	"padding as alpha": {sample.TGA(2, 32, 0, 1, 1, []byte{1, 2, 3, 0}), []byte{3, 2, 1, 255}},
	"undeclared alpha": {sample.TGA(2, 32, 0, 1, 1, []byte{1, 2, 3, 9}), []byte{3, 2, 1, 9}},
	"mapped, with a label": {
		sample.Fields([]byte{2, 1, 1}, uint16(5), uint16(2), byte(24), 0, uint16(1), uint16(1), []byte{8, 0}, "id", []byte{1, 2, 3, 4, 5, 6, 6}),
		[]byte{6, 5, 4, 255},
	},
}

func TestKinds(t *testing.T) {
	for name, c := range kinds {
		if got, err := Decode(c.file); err != nil || !bytes.Equal(got.Pix, c.want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for words, file := range map[string][]byte{
		"cut short":   sample.TGA(10, 24, 0, 4, 1, []byte{0x81, 1, 2, 3}),
		"too short":   sample.TGA(10, 24, 0, 8000, 8000, nil),
		"unsupported": sample.TGA(2, 8, 0, 1, 1, []byte{1}),
	} {
		_, err := Decode(file)
		sample.WantError(t, err, words)
	}
}

func FuzzDecode(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		if got, err := Decode(data); err == nil && got.Rect.Empty() {
			t.Fatal("an empty picture")
		}
	}, kinds["top first"].file, kinds["run across rows"].file, kinds["mapped, with a label"].file)
}
