package paint

import (
	"image"
	"image/color"
)

// Ink gives a colour and its opacity at each point.
type Ink func(x, y float64) (RGB, float64)

// Solid is an opaque ink of one colour.
func Solid(c RGB) Ink { return Wash(c, 1) }

// Wash is a see-through ink of one colour.
func Wash(c RGB, alpha float64) Ink {
	return func(_, _ float64) (RGB, float64) { return c, alpha }
}

// Fade is an opaque ink that runs through the stops between two heights.
func Fade(top, bottom float64, stops ...RGB) Ink {
	return func(_, y float64) (RGB, float64) { return Ramp((y-top)/(bottom-top), stops...), 1 }
}

// Canvas is a picture addressed in logical pixels, each of which holds Scale by
// Scale real ones.
type Canvas struct {
	Image *image.NRGBA
	Scale int
}

// NewCanvas returns a clear canvas of a logical size.
func NewCanvas(width, height, scale int) Canvas {
	return Canvas{image.NewNRGBA(image.Rect(0, 0, width*scale, height*scale)), scale}
}

// Part returns a view of a rectangle of the canvas, with its own origin.
func (c Canvas) Part(x, y, width, height int) Canvas {
	area := image.Rect(x*c.Scale, y*c.Scale, (x+width)*c.Scale, (y+height)*c.Scale).Add(c.Image.Rect.Min)
	return Canvas{c.Image.SubImage(area).(*image.NRGBA), c.Scale}
}

// Cover lays ink over the whole canvas.
func (c Canvas) Cover(ink Ink) {
	c.Fill(func(_, _ float64) float64 { return -1 }, ink)
}

// Fill lays ink over a shape, with smooth edges.
func (c Canvas) Fill(shape Shape, ink Ink) {
	bounds, scale := c.Image.Rect, float64(c.Scale)
	for row := bounds.Min.Y; row < bounds.Max.Y; row++ {
		y := (float64(row-bounds.Min.Y) + 0.5) / scale
		for column := bounds.Min.X; column < bounds.Max.X; column++ {
			x := (float64(column-bounds.Min.X) + 0.5) / scale
			distance := shape(x, y) * scale
			if distance >= 0.5 {
				column += int(distance - 0.5) // nothing of the shape is nearer than this
				continue
			}
			tint, alpha := ink(x, y)
			c.Image.SetNRGBA(column, row, over(tint, Clamp(alpha)*Clamp(0.5-distance), c.Image.NRGBAAt(column, row)))
		}
	}
}

func over(top RGB, alpha float64, below color.NRGBA) color.NRGBA {
	if below.A == 0 || alpha == 1 {
		return top.Pixel(alpha)
	}
	under, opacity := Split(below)
	showing := opacity * (1 - alpha)
	return top.Times(alpha).Plus(under.Times(showing)).Times(1 / (alpha + showing)).Pixel(alpha + showing)
}
