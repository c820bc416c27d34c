package soft

import (
	"image"
	"image/color"

	"github.com/q2vk/q2vk/renderer/internal/texel"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
)

// A larger picture is shrunk: a sampler's 16 bits would leave too few within a texel.
const mostTextureSide = 4096

const white = 0xffffffff

// texture is a picture and its mipmaps.
type texture struct {
	levels        []mipmap
	width, height float64
}

type mipmap struct {
	span.Image
	sampler span.Sampler
}

// sampling is how a texture is read.
type sampling struct {
	addressing        span.Addressing
	bilinear, mipmaps bool
}

// newTexture takes a picture as [texel.Base] gives it.
func newTexture(picture *image.NRGBA, how sampling) *texture {
	if picture.Rect.Empty() {
		picture = plainPicture(color.NRGBA{})
	}
	size := picture.Rect.Size()
	t := &texture{width: float64(size.X), height: float64(size.Y)}
	for {
		m := newImage(picture.Rect.Size())
		copyPicture(m, picture)
		t.levels = append(t.levels, mipmap{m, span.NewSampler(m, how.addressing, how.bilinear)})
		if !how.mipmaps || len(t.levels) == texel.Levels(size) {
			return t
		}
		picture = texel.Halve(picture)
	}
}

func plainPicture(c color.NRGBA) *image.NRGBA {
	return &image.NRGBA{Pix: []uint8{c.R, c.G, c.B, c.A}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
}

// newImage has the extra column and row that filtering reads.
func newImage(size image.Point) span.Image {
	return span.Image{Texels: make([]uint32, (size.X+1)*(size.Y+1)), Width: size.X, Height: size.Y, Stride: size.X + 1}
}

// copyPicture also fills the extra column and row, so that the image repeats.
func copyPicture(to span.Image, from *image.NRGBA) {
	for y := range to.Height {
		source, row := from.Pix[y*from.Stride:][:4*to.Width], to.Texels[y*to.Stride:][:to.Stride]
		for x := range to.Width {
			c := source[4*x:][:4]
			row[x] = pixelOf(color.NRGBA{c[0], c[1], c[2], c[3]})
		}
		row[to.Width] = row[0]
	}
	copy(to.Texels[to.Height*to.Stride:], to.Texels[:to.Stride])
}

func pixelOf(c color.NRGBA) uint32 {
	return uint32(c.A)<<24 | uint32(c.R)<<16 | uint32(c.G)<<8 | uint32(c.B)
}

// illuminate applies an even light once, so that drawing the texture need not.
func (t *texture) illuminate(light, gain float32) {
	var loops span.Loops // the vector ones would light the texels after a run twice
	var even span.Light
	loops.Shade(&even, span.Longest, &[3]span.Ramp{{Start: light}, {Start: light}, {Start: light}})
	for _, level := range t.levels {
		for rest := level.Texels; len(rest) > 0; {
			count := min(len(rest), span.Longest)
			loops.Illuminate(rest[:count], &even, 1, gain)
			rest = rest[count:]
		}
	}
}
