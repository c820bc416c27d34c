package miptex

import (
	"encoding/binary"
	"image/color"
	"testing"

	"github.com/q2vk/q2vk/internal/base/palette"
)

// fence is a 16 by 16 texture of colour 1, but for a first pixel of colour 255.
func fence(name string) []byte {
	data := make([]byte, 40, 40+256)
	copy(data, name)
	for i, field := range []uint32{16, 16, 40} {
		binary.LittleEndian.PutUint32(data[16+4*i:], field)
	}
	data = append(data, 255)
	for range 255 {
		data = append(data, 1)
	}
	return data
}

func TestOnlyABraceMakesHoles(t *testing.T) {
	for name, alpha := range map[string]uint8{"{fence": 0, "fence": 255} {
		picture, err := Decode(fence(name), &palette.Palette{1: 0x102030})
		if err != nil {
			t.Fatal(err)
		}
		if first, second := picture.NRGBAAt(0, 0), picture.NRGBAAt(1, 0); first.A != alpha || second != (color.NRGBA{0x10, 0x20, 0x30, 255}) {
			t.Errorf("%s starts with %v and %v", name, first, second)
		}
	}
}

func TestATextureCutShortIsRefused(t *testing.T) {
	whole := fence("fence")
	for length := range whole {
		if _, err := Decode(whole[:length:length], &palette.Palette{}); err == nil {
			t.Fatalf("its first %d bytes were accepted", length)
		}
	}
}
