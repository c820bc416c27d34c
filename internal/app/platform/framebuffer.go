//go:build cgo && !headless

package platform

import (
	"errors"
	"fmt"
	"image"
)

// maxPictureSide keeps a picture's bytes within the window systems' 32-bit sizes.
const maxPictureSide = 16384

// Pixels returns the memory to draw the next picture into: size.X*size.Y pixels of
// 0xXXRRGGBB, top row first. What it holds is arbitrary, and the top byte is ignored.
// It is valid until the next call of Pixels, CreateSurface or Close.
func (w *Window) Pixels(size image.Point) ([]uint32, error) {
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxPictureSide {
		return nil, fmt.Errorf("cannot show a picture of %dx%d: each side must be from 1 to %d", size.X, size.Y, maxPictureSide)
	}
	if w.framebuffer != nil && w.framebuffer.size == size {
		return w.framebuffer.pixels(), nil
	}
	w.closeFramebuffer()
	made, err := newFramebuffer(w, size)
	if err != nil {
		return nil, fmt.Errorf("cannot show a picture of %dx%d: %w", size.X, size.Y, err)
	}
	w.framebuffer = made
	return made.pixels(), nil
}

// Show puts what was drawn into [Window.Pixels] in the window's top left corner. It
// does not wait for the display's refresh.
func (w *Window) Show() error {
	if w.framebuffer == nil {
		return errors.New("there is no picture to show")
	}
	w.framebuffer.show()
	return nil
}

func (w *Window) closeFramebuffer() {
	if w.framebuffer != nil {
		w.framebuffer.close()
		w.framebuffer = nil
	}
}
