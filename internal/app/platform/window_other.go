//go:build cgo && !headless && !windows

package platform

import (
	"bytes"
	_ "embed"
	"image"
	"image/png"
)

// icon is made with: rsvg-convert -w 128 -o icon.png ../../../packaging/q2vk.svg
//
//go:embed icon.png
var icon []byte

func (w *Window) setIcon() {
	if picture, err := png.Decode(bytes.NewReader(icon)); err == nil {
		w.handle.SetIcon([]image.Image{picture})
	}
}

// stayCoverable is left to the window manager.
func (*Window) stayCoverable() {}
