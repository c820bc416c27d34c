package wal

import (
	"bytes"
	"testing"

	"github.com/q2vk/q2vk/asset/internal/sample"
)

func TestDecodesAnySize(t *testing.T) {
	pix := []byte("fifteen indices")
	got, err := Decode(sample.WAL(5, 3, pix))
	if err != nil || got.Width != 5 || got.Height != 3 || !bytes.Equal(got.Pix, pix) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRefusals(t *testing.T) {
	for words, file := range map[string][]byte{
		"header":     []byte("short"),
		"0x4":        sample.WAL(0, 4, nil),
		"limit":      sample.WAL(1<<20, 1, nil),
		"too short":  sample.WAL(4096, 4096, nil),
		"do not fit": sample.WAL(4, 4, make([]byte, 15)),
	} {
		_, err := Decode(file)
		sample.WantError(t, err, words)
	}
}

func FuzzDecode(f *testing.F) {
	sample.Fuzz(f, func(t *testing.T, data []byte) {
		if got, err := Decode(data); err == nil && (len(got.Pix) == 0 || len(got.Pix) != got.Width*got.Height) {
			t.Fatalf("%d pixels for %dx%d", len(got.Pix), got.Width, got.Height)
		}
	}, sample.WAL(4, 4, make([]byte, 16)))
}
