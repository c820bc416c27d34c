package pcx

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/q2vk/q2vk/asset/internal/sample"
)

func TestRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		width, height := 1+random.IntN(70), 1+random.IntN(4)
		stride := width + random.IntN(3)
		var rows, want []byte
		for i := range stride * height {
			// Few values make for runs, which cross rows.
			rows = append(rows, []byte{1, 1, 1, 0xc5}[random.IntN(4)])
			if i%stride < width {
				want = append(want, rows[i])
			}
		}
		got, _, err := Decode(sample.PCX(width, height, 1, stride, rows))
		if err != nil || got.Width != width || !bytes.Equal(got.Pix, want) {
			t.Fatalf("%dx%d in rows of %d: got %v, %v; want %v", width, height, stride, got.Pix, err, want)
		}
	}
}

func TestPalette(t *testing.T) {
	file := sample.PCX(2, 1, 1, 2, []byte{1, 2})
	for name, ending := range map[string][]byte{"marked": sample.Fields(byte(12), sample.Greys()), "unmarked": sample.Greys()} {
		if got, _, err := Decode(sample.Fields(file, ending)); err != nil || got.Palette == nil || got.Palette[2] != 0x020202 {
			t.Errorf("%s: got %v, %v", name, got.Palette, err)
		}
	}
	if got, _, err := Decode(file); err != nil || got.Palette != nil {
		t.Errorf("no palette: got %v, %v", got.Palette, err)
	}
}

var threePlanes = sample.PCX(2, 1, 3, 3, []byte{1, 2, 0, 3, 4, 0, 5, 6, 0})

func TestThreePaddedPlanes(t *testing.T) {
	_, got, err := Decode(threePlanes)
	if want := []byte{1, 3, 5, 255, 2, 4, 6, 255}; err != nil || !bytes.Equal(got.Pix, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestRefusals(t *testing.T) {
	for words, file := range map[string][]byte{
		"cut short at row 1": sample.PCX(2, 2, 1, 2, []byte{1, 2, 3}),
		"too short":          sample.PCX(4000, 4000, 1, 4000, nil),
		"of 4 bits":          sample.Patch(threePlanes, 3, byte(4)),
	} {
		_, _, err := Decode(file)
		sample.WantError(t, err, words)
	}
}

func FuzzDecode(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		if got, full, err := Decode(data); err == nil && full == nil && len(got.Pix) != max(got.Width*got.Height, 1) {
			t.Fatalf("%d pixels for %dx%d", len(got.Pix), got.Width, got.Height)
		}
	}, threePlanes, sample.Fields(sample.PCX(4, 4, 1, 4, make([]byte, 16)), sample.Greys()))
}
