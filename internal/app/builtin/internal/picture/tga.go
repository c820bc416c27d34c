package picture

import (
	"image"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
)

// TGA encodes a picture as uncompressed true colour, bottom row first.
func TGA(picture *image.NRGBA) []byte {
	const trueColor, bitsPerPixel, alphaBits = 2, 32, 8
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	file := make([]byte, 12, 18+4*width*height)
	file[2] = trueColor
	file = append(catalog.Pack(file, uint16(width), uint16(height)), bitsPerPixel, alphaBits)
	for y := height - 1; y >= 0; y-- {
		for p := picture.Pix[y*picture.Stride:][:4*width]; len(p) > 0; p = p[4:] {
			file = append(file, p[2], p[1], p[0], p[3])
		}
	}
	return file
}
