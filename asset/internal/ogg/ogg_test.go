package ogg

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"math"
	"testing"

	"github.com/q2vk/q2vk/asset/internal/sample"
)

// tone is half a second at 11,025 Hz from oggenc: 440 Hz at 0.5 on the left, and
// 1,000 Hz at 0.25 on the right.
//
//go:embed testdata/tone.ogg
var tone []byte

func TestDecode(t *testing.T) {
	s, err := Decode(bytes.NewReader(tone))
	if err != nil || s.Rate != 11025 || s.Channels != 2 || len(s.Samples) != 2*5513 {
		t.Fatalf("got %d samples in %d channels at %d Hz, %v", len(s.Samples), s.Channels, s.Rate, err)
	}
	for channel, wave := range [2]struct{ hertz, height float64 }{{440, 0.5}, {1000, 0.25}} {
		squares := 0.0
		for i := range 5513 {
			want := wave.height * math.Sin(2*math.Pi*wave.hertz*float64(i)/11025)
			squares += math.Pow(float64(s.Samples[2*i+channel])/32767-want, 2)
		}
		if noise := math.Sqrt(squares/5513) / wave.height; noise > 0.05 {
			t.Errorf("channel %d is off by %.0f%%", channel, 100*noise)
		}
	}
}

// resealed returns a file with every page's checksum made right, so that damage gets
// as far as the decoder.
func resealed(file []byte) []byte {
	file = bytes.Clone(file)
	for rest := file; len(rest) > pageHeaderSize && len(rest) >= pageHeaderSize+int(rest[26]); {
		size := pageHeaderSize + int(rest[26])
		for _, segment := range rest[pageHeaderSize:size] {
			size += int(segment)
		}
		page := rest[:min(size, len(rest))]
		clear(page[22:26])
		binary.LittleEndian.PutUint32(page[22:], checksum(page))
		rest = rest[len(page):]
	}
	return file
}

func TestRefusals(t *testing.T) {
	codebook := bytes.Index(tone, []byte("BCV")) + 3
	for words, file := range map[string][]byte{
		"checksum":    sample.Patch(tone, len(tone)-9, "damage"),
		"ends before": tone[:200],
		"not Vorbis":  resealed(sample.Patch(tone, 28, "OpusHead")),
		"limits":      resealed(sample.Patch(tone, codebook, -1)),
		"is empty":    resealed(sample.Patch(tone, codebook, uint16(0))),
	} {
		_, err := Decode(bytes.NewReader(file))
		sample.WantError(t, err, words)
	}
}

func TestCutFileEndsQuietly(t *testing.T) {
	if s, err := Decode(bytes.NewReader(tone[:len(tone)-10])); err != nil || len(s.Samples) >= 2*5513 {
		t.Errorf("got %d samples, %v", len(s.Samples), err)
	}
}

func FuzzDecode(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		if s, err := Decode(bytes.NewReader(resealed(data))); err == nil && len(s.Samples)%s.Channels != 0 {
			t.Fatalf("%d samples in %d channels", len(s.Samples), s.Channels)
		}
	}, tone)
}
