package raster

import (
	"bytes"
	"testing"
)

func TestHolesTakeANeighboursColor(t *testing.T) {
	palette := &Palette{1: 0x102030, Transparent: 0xff00ff}
	got := Indexed{Width: 3, Height: 1, Pix: []byte{1, Transparent, Transparent}}.ExpandWithHoles(palette)
	if want := []byte{0x10, 0x20, 0x30, 255, 0x10, 0x20, 0x30, 0, 0, 0, 0, 0}; !bytes.Equal(got.Pix, want) {
		t.Errorf("got %v, want %v", got.Pix, want)
	}
}

func TestFillBackdrop(t *testing.T) {
	for before, want := range map[string]string{
		"..aaab" + "..a.a." + "..aaab": "aaaaab" + "aaa.a." + "aaaaab", // enclosed paint of that colour stays
		"......" + "......" + "......": "......" + "......" + "......",
	} {
		x := Indexed{Width: 6, Height: 3, Pix: []byte(before)}
		x.FillBackdrop()
		if string(x.Pix) != want {
			t.Errorf("%s became %s, want %s", before, x.Pix, want)
		}
	}
}
