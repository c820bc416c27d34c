// Package texel prepares pictures for the device: it brightens them, makes their
// mipmaps, and packs them into arrays and atlases.
package texel

import (
	"image"
	"math/bits"
)

// Levels is the number of mipmap levels down to one texel.
func Levels(size image.Point) int { return bits.Len(uint(max(size.X, size.Y))) }

// LevelSize is the size of a mipmap level.
func LevelSize(size image.Point, level int) image.Point {
	return image.Pt(max(size.X>>level, 1), max(size.Y>>level, 1))
}

// FitSize is the largest mipmap level's size that has no side over limit.
func FitSize(size image.Point, limit int) image.Point {
	for max(size.X, size.Y) > limit {
		size = LevelSize(size, 1)
	}
	return size
}

// Base returns a picture as the first level of a texture: tightly packed, shrunk to
// [FitSize], and if brighten is set, doubled and clamped as Quake 2's textures are.
func Base(source *image.NRGBA, brighten bool, limit int) *image.NRGBA {
	size := source.Rect.Size()
	base := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		copy(base.Pix[y*base.Stride:][:base.Stride], source.Pix[y*source.Stride:])
	}
	if brighten {
		for i, value := range base.Pix {
			if i%4 != 3 {
				base.Pix[i] = uint8(min(2*int(value), 255))
			}
		}
	}
	for base.Rect.Size() != FitSize(size, limit) {
		base = Halve(base)
	}
	return base
}

// Halve returns the next mipmap level of a tightly packed picture: a box filter, or
// along an odd side, the two nearest texels weighted by distance.
func Halve(from *image.NRGBA) *image.NRGBA {
	size := from.Rect.Size()
	half := LevelSize(size, 1)
	to := image.NewNRGBA(image.Rectangle{Max: half})
	for y := range half.Y {
		y0, y1, down := taps(y, size.Y, half.Y)
		above, below, row := from.Pix[y0*from.Stride:], from.Pix[y1*from.Stride:], to.Pix[y*to.Stride:]
		for x := range half.X {
			x0, x1, across := taps(x, size.X, half.X)
			for c := range 4 {
				top := int(above[4*x0+c])*(256-across) + int(above[4*x1+c])*across
				bottom := int(below[4*x0+c])*(256-across) + int(below[4*x1+c])*across
				row[4*x+c] = uint8((top*(256-down) + bottom*down + 1<<15) >> 16)
			}
		}
	}
	return to
}

// taps returns the texels on either side of a smaller picture's texel, and the
// second one's weight out of 256.
func taps(at, from, to int) (first, second, weight int) {
	if from == 2*to {
		return 2 * at, 2*at + 1, 128
	}
	place := (2*at+1)*from*128/to - 128
	return place >> 8, min(place>>8+1, from-1), place & 255
}

// Repeat fills a picture of the given size with copies of a tightly packed one,
// reusing the memory of texels.
func Repeat(texels []byte, tile *image.NRGBA, size image.Point) []byte {
	texels = texels[:0]
	for y := range size.Y {
		row := tile.Pix[y%tile.Rect.Dy()*tile.Stride:][:tile.Stride]
		for range size.X / tile.Rect.Dx() {
			texels = append(texels, row...)
		}
	}
	return texels
}
