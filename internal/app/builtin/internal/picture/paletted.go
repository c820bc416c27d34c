package picture

import (
	"image"
	"image/color"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
)

const transparentIndex = 255

// quantizer finds the nearest entry of Quake 2's palette, remembering its answers.
type quantizer struct {
	palette color.Palette
	known   [1 << 15]uint8 // index plus one, by five bits of each channel
}

func newQuantizer() *quantizer {
	q := &quantizer{palette: make(color.Palette, transparentIndex)}
	for i := range q.palette {
		c := asset.PaletteColor(uint8(i))
		q.palette[i] = color.RGBA{R: c.R, G: c.G, B: c.B, A: 255}
	}
	return q
}

func (q *quantizer) indices(picture *image.NRGBA) []byte {
	indices := make([]byte, 0, len(picture.Pix)/4)
	for p := picture.Pix; len(p) > 0; p = p[4:] {
		if p[3] < 128 {
			indices = append(indices, transparentIndex)
			continue
		}
		known := &q.known[int(p[0]>>3)<<10|int(p[1]>>3)<<5|int(p[2]>>3)]
		if *known == 0 {
			*known = 1 + uint8(q.palette.Index(color.RGBA{R: p[0]&^7 | 4, G: p[1]&^7 | 4, B: p[2]&^7 | 4, A: 255}))
		}
		indices = append(indices, *known-1)
	}
	return indices
}

func wal(name string, picture *image.NRGBA) []byte {
	const headerSize, levels = 100, 4
	var offsets [levels]int32
	var pixels []byte
	q := newQuantizer()
	for level := range offsets {
		offsets[level] = int32(headerSize + len(pixels))
		pixels = append(pixels, q.indices(Shrink(picture, 1<<level))...)
	}
	file := catalog.PackName(nil, name, 32)
	file = catalog.Pack(file, int32(picture.Rect.Dx()), int32(picture.Rect.Dy()))
	file = catalog.Pack(file, offsets)
	file = append(file, make([]byte, headerSize-len(file))...) // no animation, flags or contents
	return append(file, pixels...)
}

// PCX encodes a picture in Quake 2's palette.
func PCX(picture *image.NRGBA) []byte {
	const headerSize, runMark, paletteMark = 128, 0xc0, 12
	width, height := uint16(picture.Rect.Dx()), uint16(picture.Rect.Dy())
	file := []byte{10, 5, 1, 8} // ZSoft's mark, version, run-length coded, bits a pixel
	file = catalog.Pack(file, 0, 0, width-1, height-1, width, height)
	file = append(file, make([]byte, 49)...)
	file = append(file, 1) // planes
	file = catalog.Pack(file, width, 1)
	file = append(file, make([]byte, headerSize-len(file))...)
	for _, index := range newQuantizer().indices(picture) {
		if index >= runMark {
			file = append(file, runMark|1)
		}
		file = append(file, index)
	}
	file = append(file, paletteMark)
	for i := range 256 {
		c := asset.PaletteColor(uint8(i))
		file = append(file, c.R, c.G, c.B)
	}
	return file
}
