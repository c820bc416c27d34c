// Package raster holds what the picture formats share: size limits, palettes and
// the expansion of indexed pixels.
package raster

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math/bits"
)

// The limits on a picture's size.
const (
	MaxSide   = 16384
	MaxPixels = 8192 * 8192
)

// CheckSize refuses a size that is empty, over the limits, or more than capacity,
// the most pixels that the bytes in the file could describe.
func CheckSize(width, height, capacity int) error {
	switch {
	case width <= 0 || height <= 0:
		return fmt.Errorf("its size is %dx%d", width, height)
	case width > MaxSide || height > MaxSide || width*height > MaxPixels:
		return fmt.Errorf("%dx%d is over the limit of %d a side and %d pixels", width, height, MaxSide, MaxPixels)
	case width*height > capacity:
		return fmt.Errorf("it is too short for %dx%d pixels", width, height)
	}
	return nil
}

// New returns a transparent picture.
func New(width, height int) *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, width, height)) }

// Indexed is a picture of palette indices.
type Indexed struct {
	Width, Height int
	Pix           []byte
	Palette       *Palette // the file's own, or nil
}

// Expand returns the picture in the given colours, all opaque.
func (x Indexed) Expand(palette *Palette) *image.NRGBA {
	img := New(x.Width, x.Height)
	x.ExpandInto(img, palette)
	return img
}

// ExpandInto is like Expand, over a picture of the same size.
func (x Indexed) ExpandInto(img *image.NRGBA, palette *Palette) {
	var table [256]uint32
	for i, rgb := range palette {
		table[i] = bits.ReverseBytes32(rgb<<8 | 0xff)
	}
	for i, index := range x.Pix {
		binary.LittleEndian.PutUint32(img.Pix[4*i:], table[index])
	}
}

// ExpandWithHoles makes the [Transparent] index a hole. A hole takes the colour of
// a solid neighbour, or else black, so that filtering shows no fringe.
func (x Indexed) ExpandWithHoles(palette *Palette) *image.NRGBA {
	img := x.Expand(palette)
	if bytes.IndexByte(x.Pix, Transparent) < 0 {
		return img
	}
	for i, index := range x.Pix {
		if index != Transparent {
			continue
		}
		var rgb uint32
		for _, n := range x.neighbours(i) {
			if x.Pix[n] != Transparent {
				rgb = palette[x.Pix[n]]
				break
			}
		}
		binary.BigEndian.PutUint32(img.Pix[4*i:], rgb<<8)
	}
	return img
}

// neighbours returns the four pixels around i; past an edge, i itself.
func (x Indexed) neighbours(i int) [4]int {
	n := [4]int{i, i, i, i}
	if i >= x.Width {
		n[0] -= x.Width
	}
	if i+x.Width < len(x.Pix) {
		n[1] += x.Width
	}
	column := i % x.Width
	if column > 0 {
		n[2]--
	}
	if column < x.Width-1 {
		n[3]++
	}
	return n
}

// FillBackdrop replaces the flat colour around a skin's painted parts, found from the
// top left corner, with the nearest paint. Otherwise it shows along the seams of a
// distant model. A transparent or black backdrop, or a picture of one colour, is left.
func (x Indexed) FillBackdrop() {
	backdrop := x.Pix[0]
	if backdrop == Transparent || backdrop == 0 {
		return
	}
	const unseen, unpainted, painted = 0, 1, 2
	state := make([]uint8, len(x.Pix))
	state[0] = unpainted
	var shore []int32
	for stack := []int32{0}; len(stack) > 0; {
		i := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, n := range x.neighbours(int(i)) {
			switch {
			case state[n] != unseen:
			case x.Pix[n] == backdrop:
				state[n], stack = unpainted, append(stack, int32(n))
			case x.Pix[n] != Transparent:
				state[n], shore = painted, append(shore, int32(n))
			}
		}
	}
	for next := 0; next < len(shore); next++ {
		i := int(shore[next])
		for _, n := range x.neighbours(i) {
			if state[n] == unpainted {
				x.Pix[n], state[n], shore = x.Pix[i], painted, append(shore, int32(n))
			}
		}
	}
}
