package vtf

import (
	"image"
	"math"

	"github.com/q2vk/q2vk/asset/internal/field"
)

type rgba = [4]byte

// format stores either single pixels or blocks of four by four.
type format struct {
	bytes int
	pixel func(stored []byte) rgba
	block func(stored []byte, pixels *[16]rgba)
}

// formats is keyed by the number in the header.
var formats = map[int]format{
	0:  {bytes: 4, pixel: func(p []byte) rgba { return rgba(p) }},                             // RGBA8888
	1:  {bytes: 4, pixel: func(p []byte) rgba { return rgba{p[3], p[2], p[1], p[0]} }},        // ABGR8888
	2:  {bytes: 3, pixel: rgb888},                                                             // RGB888
	3:  {bytes: 3, pixel: bgr888},                                                             // BGR888
	4:  {bytes: 2, pixel: func(p []byte) rgba { return swapRedBlue(bgr565(p)) }},              // RGB565
	5:  {bytes: 1, pixel: func(p []byte) rgba { return rgba{p[0], p[0], p[0], 0xff} }},        // I8
	6:  {bytes: 2, pixel: func(p []byte) rgba { return rgba{p[0], p[0], p[0], p[1]} }},        // IA88
	8:  {bytes: 1, pixel: func(p []byte) rgba { return rgba{0, 0, 0, p[0]} }},                 // A8
	9:  {bytes: 3, pixel: func(p []byte) rgba { return blueScreen(rgb888(p)) }},               // RGB888_BLUESCREEN
	10: {bytes: 3, pixel: func(p []byte) rgba { return blueScreen(bgr888(p)) }},               // BGR888_BLUESCREEN
	11: {bytes: 4, pixel: func(p []byte) rgba { return rgba{p[3], p[0], p[1], p[2]} }},        // ARGB8888, stored GBAR
	12: {bytes: 4, pixel: func(p []byte) rgba { return swapRedBlue(rgba(p)) }},                // BGRA8888
	13: {bytes: 8, block: dxt1},                                                               // DXT1
	14: {bytes: 16, block: dxt3},                                                              // DXT3
	15: {bytes: 16, block: dxt5},                                                              // DXT5
	16: {bytes: 4, pixel: bgr888},                                                             // BGRX8888
	17: {bytes: 2, pixel: bgr565},                                                             // BGR565
	18: {bytes: 2, pixel: func(p []byte) rgba { return bgra5551([]byte{p[0], p[1] | 0x80}) }}, // BGRX5551
	19: {bytes: 2, pixel: bgra4444},                                                           // BGRA4444
	20: {bytes: 8, block: dxt1WithHoles},                                                      // DXT1_ONEBITALPHA
	21: {bytes: 2, pixel: bgra5551},                                                           // BGRA5551
	22: {bytes: 2, pixel: func(p []byte) rgba { return rgba{p[0], p[1], 0, 0xff} }},           // UV88
	23: {bytes: 4, pixel: func(p []byte) rgba { return rgba(p) }},                             // UVWQ8888
	24: {bytes: 8, pixel: halfFloats},                                                         // RGBA16161616F
	25: {bytes: 8, pixel: func(p []byte) rgba { return rgba{p[1], p[3], p[5], p[7]} }},        // RGBA16161616
	26: {bytes: 4, pixel: func(p []byte) rgba { return rgba(p) }},                             // UVLX8888
}

func (f format) size(width, height int) int {
	if f.block != nil {
		width, height = (width+3)/4, (height+3)/4
	}
	return width * height * f.bytes
}

func (f format) decode(img *image.NRGBA, stored []byte) {
	if f.block == nil {
		for i := range len(img.Pix) / 4 {
			*(*rgba)(img.Pix[4*i:]) = f.pixel(stored[i*f.bytes:])
		}
		return
	}
	size := img.Rect.Size()
	var pixels [16]rgba
	for top := 0; top < size.Y; top += 4 {
		for left := 0; left < size.X; left += 4 {
			f.block(stored, &pixels)
			stored = stored[f.bytes:]
			for y := range min(4, size.Y-top) {
				row := img.Pix[img.PixOffset(left, top+y):]
				for x := range min(4, size.X-left) {
					*(*rgba)(row[4*x:]) = pixels[4*y+x]
				}
			}
		}
	}
}

func rgb888(p []byte) rgba    { return rgba{p[0], p[1], p[2], 0xff} }
func bgr888(p []byte) rgba    { return rgba{p[2], p[1], p[0], 0xff} }
func swapRedBlue(c rgba) rgba { return rgba{c[2], c[1], c[0], c[3]} }

func blueScreen(c rgba) rgba {
	if c == (rgba{0, 0, 0xff, 0xff}) {
		return rgba{}
	}
	return c
}

// widen stretches the lowest bits of v, four or more of them, to a byte.
func widen(v, bits int) byte {
	top := byte(v << (8 - bits))
	return top | top>>bits
}

func bgr565(p []byte) rgba {
	v := field.Uint16(p, 0)
	return rgba{widen(v>>11, 5), widen(v>>5, 6), widen(v, 5), 0xff}
}

func bgra5551(p []byte) rgba {
	v := field.Uint16(p, 0)
	return rgba{widen(v>>10, 5), widen(v>>5, 5), widen(v, 5), byte(v>>15) * 0xff}
}

func bgra4444(p []byte) rgba {
	v := field.Uint16(p, 0)
	return rgba{widen(v>>8, 4), widen(v>>4, 4), widen(v, 4), widen(v>>12, 4)}
}

// halfFloats clamps linear high-range colour and encodes it for display.
func halfFloats(p []byte) (c rgba) {
	for i := range c {
		bits := field.Uint16(p, 2*i)
		exponent, value := bits>>10&31, float64(bits&0x3ff)
		if exponent > 0 {
			value += 0x400
		}
		value = min(math.Ldexp(value, max(exponent, 1)-25), 1)
		if i < 3 {
			value = math.Pow(value, 1/2.2)
		}
		if bits&0x8000 == 0 {
			c[i] = byte(value*255 + 0.5)
		}
	}
	return c
}
