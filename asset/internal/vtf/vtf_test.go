package vtf

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/q2vk/q2vk/asset/internal/sample"
	"github.com/q2vk/q2vk/internal/test/testenv"
)

func TestTakesTheLargestMip(t *testing.T) {
	for minor := range 6 {
		got, err := Decode(sample.VTF(minor, 3, 2, 1, []byte{9, 9, 9}, []byte{1, 2, 3, 4, 5, 6}))
		if want := []byte{3, 2, 1, 255, 6, 5, 4, 255}; err != nil || !bytes.Equal(got.Pix, want) {
			t.Errorf("7.%d: got %v, %v; want %v", minor, got, err, want)
		}
	}
}

func TestBlocks(t *testing.T) {
	const red, blue, inTurn = uint16(0xf800), uint16(0x001f), 0b11_10_01_00
	four, three := sample.Fields(red, blue, inTurn), sample.Fields(blue, red, inTurn)
	withAlpha := func(a, b, c, d byte) []byte {
		return []byte{255, 0, 0, a, 0, 0, 255, b, 170, 0, 85, c, 85, 0, 170, d}
	}
	for name, c := range map[string]struct {
		format      int
		block, want []byte
	}{
		"DXT1":       {13, four, withAlpha(255, 255, 255, 255)},
		"DXT1 holes": {20, three, []byte{0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0}},
		"DXT3":       {14, sample.Fields(uint64(0xf810), four), withAlpha(0, 0x11, 0x88, 0xff)},
		"DXT5 of 8":  {15, sample.Fields(uint64(0o7210<<16|70), four), withAlpha(70, 0, 60, 10)},
		"DXT5 of 6":  {15, sample.Fields(uint64(0o7620<<16|50<<8), four), withAlpha(0, 10, 0, 255)},
	} {
		if got, err := Decode(sample.VTF(2, c.format, 4, 1, c.block)); err != nil || !bytes.Equal(got.Pix, c.want) {
			t.Errorf("%s: got %v, %v; want %v", name, got, err, c.want)
		}
	}
}

func TestHalfFloats(t *testing.T) {
	const four, quarter, minusOne, half = 0x4400, 0x3400, 0xbc00, 0x3800
	if got, want := halfFloats(sample.Fields([]uint16{four, quarter, minusOne, half})), (rgba{255, 136, 0, 128}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Each "sample" file is one picture that another tool saved in a different format.
func TestFormatsAgreeOnOnePicture(t *testing.T) {
	dir := testenv.Data(t, "source", "materials")
	load := func(format string) []byte {
		data, err := os.ReadFile(filepath.Join(dir, "sample_"+format+".vtf"))
		if err != nil {
			t.Fatal(err)
		}
		img, err := Decode(data)
		if err != nil {
			t.Fatal(format, err)
		}
		return img.Pix
	}
	want := load("rgba8888")
	const color, alpha = "\x00\x01\x02", "\x03"
	for format, channels := range map[string]string{
		"abgr8888": color + alpha, "argb8888": color + alpha, "bgra8888": color + alpha, "bgra4444": color + alpha,
		"uvwq8888": color + alpha, "uvlx8888": color + alpha, "dxt3": color + alpha, "dxt5": color + alpha,
		"bgr888": color, "bgrx8888": color, "bgr565": color, "rgb565": color, "bgrx5551": color, "bgra5551": color,
		"dxt1": color, "a8": alpha, "ia88": alpha, "uv88": "\x00\x01",
	} {
		got := load(format)
		for _, channel := range []byte(channels) {
			sum := 0
			for i := int(channel); i < len(want); i += 4 {
				sum += int(max(got[i], want[i]) - min(got[i], want[i]))
			}
			if mean := sum / (len(want) / 4); mean > 8 { // half a step of four bits
				t.Errorf("%s: channel %d is off by %d on average", format, channel, mean)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for words, file := range map[string][]byte{
		"version 7.6": sample.VTF(6, 0, 1, 1, make([]byte, 4)),
		"format 99":   sample.VTF(2, 99, 1, 1, make([]byte, 4)),
		"do not fit":  sample.VTF(4, 0, 2, 2, make([]byte, 4)),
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
	}, sample.VTF(1, 0, 2, 2, make([]byte, 4), make([]byte, 16)), sample.VTF(5, 15, 5, 3, make([]byte, 32)))
}
