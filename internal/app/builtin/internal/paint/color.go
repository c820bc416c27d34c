// Package paint holds what the built-in pictures are made with: the house colours,
// tiling noise, and a canvas that fills shapes given as distance functions.
package paint

import "image/color"

// RGB is a colour with channels from 0 to 1.
type RGB struct{ R, G, B float64 }

// The house colours: a sandstone citadel at dusk, and the machines kept in it.
var (
	Black   = RGB{}
	White   = RGB{1, 1, 1}
	Night   = Hex(0x0c121c)
	Slate   = Hex(0x46525f)
	Steel   = Hex(0x8d98a3)
	Sand    = Hex(0xcfae84)
	Ivory   = Hex(0xeee6d4)
	Brass   = Hex(0xd9a441)
	Teal    = Hex(0x2a9d98)
	Aqua    = Hex(0x7df5e8)
	Amber   = Hex(0xffb347)
	Ember   = Hex(0xff5a26)
	Crimson = Hex(0xb82a30)
	Violet  = Hex(0xa879ff)
	Azure   = Hex(0x3f8cff)
	Lime    = Hex(0x84f04e)
)

// Hex reads a colour written as 0xRRGGBB.
func Hex(rgb uint32) RGB {
	return RGB{float64(rgb>>16) / 255, float64(rgb>>8&255) / 255, float64(rgb&255) / 255}
}

// Times scales the colour's brightness.
func (c RGB) Times(k float64) RGB { return RGB{c.R * k, c.G * k, c.B * k} }

// Plus adds light to the colour.
func (c RGB) Plus(d RGB) RGB { return RGB{c.R + d.R, c.G + d.G, c.B + d.B} }

// Mix moves the colour toward d by t, which is clamped to the range from 0 to 1.
func (c RGB) Mix(d RGB, t float64) RGB {
	t = Clamp(t)
	return c.Times(1 - t).Plus(d.Times(t))
}

// Pixel rounds the colour to eight bits a channel.
func (c RGB) Pixel(alpha float64) color.NRGBA {
	return color.NRGBA{R: toByte(c.R), G: toByte(c.G), B: toByte(c.B), A: toByte(alpha)}
}

func toByte(v float64) uint8 { return uint8(Clamp(v)*255 + 0.5) }

// Ramp picks a colour from evenly spaced stops, t running from 0 to 1.
func Ramp(t float64, stops ...RGB) RGB {
	t = Clamp(t) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return stops[i].Mix(stops[i+1], t-float64(i))
}

// Clamp limits v to the range from 0 to 1.
func Clamp(v float64) float64 {
	if v < 0 {
		return 0
	}
	if v > 1 {
		return 1
	}
	return v
}

// Step rises smoothly from 0 to 1 as v goes from a to b. Either may be the greater.
func Step(a, b, v float64) float64 {
	t := Clamp((v - a) / (b - a))
	return t * t * (3 - 2*t)
}

// Split undoes Pixel.
func Split(c color.NRGBA) (RGB, float64) {
	return RGB{float64(c.R), float64(c.G), float64(c.B)}.Times(1.0 / 255), float64(c.A) / 255
}
