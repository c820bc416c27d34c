package solid

import (
	"image"
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

// Finish is what a face is made of.
type Finish uint8

// The finishes. Those from Aqua on glow.
const (
	Ceramic Finish = iota
	Enamel
	Dark
	Steel
	Brass
	Ribbed
	Teal
	Olive
	Navy
	Aqua
	Amber
	Ember
	Lime
	Violet
	Azure
	White
	finishes
)

// Livery gives each finish a colour.
type Livery [finishes]paint.RGB

// House is the livery of everything but players.
var House = Livery{
	Ceramic: paint.Hex(0xcfc5b0), Enamel: paint.Hex(0xcf3a34), Dark: paint.Hex(0x454d58), Steel: paint.Steel,
	Brass: paint.Brass, Ribbed: paint.Hex(0x555b63), Teal: paint.Teal, Olive: paint.Hex(0x748a45), Navy: paint.Hex(0x3a5a9c),
	Aqua: paint.Hex(0x30e8dc), Amber: paint.Hex(0xffa028), Ember: paint.Ember, Lime: paint.Hex(0x62e030),
	Violet: paint.Violet, Azure: paint.Azure, White: paint.White,
}

// A skin is a chart with a column for each finish and a row for each degree of
// shade. Every face covers one swatch, so every facet gets painted edges, and the
// row lights it by the way it faces.
const (
	shades = 8
	swatch = 32
)

var keyLight = Vec{0.2, 0.45, 0.87}

func shadeOf(area Vec) int {
	lit := 0.5 + 0.5*area.Dot(keyLight)/(area.Len()+1e-12)
	return min(int(lit*shades), shades-1)
}

// Chart paints a skin whose swatches are size pixels a side. colorAt is given the
// finish, how lit it is, and a place in the swatch, all from 0 to 1.
func Chart(size int, colorAt func(f Finish, lit, u, v float64) paint.RGB) *image.NRGBA {
	// The renderer doubles skins, as it does walls.
	return chart(size, func(f Finish, lit, u, v float64) paint.RGB { return colorAt(f, lit, u, v).Times(0.5) })
}

func chart(size int, colorAt func(f Finish, lit, u, v float64) paint.RGB) *image.NRGBA {
	chart := image.NewNRGBA(image.Rect(0, 0, int(finishes)*size, shades*size))
	for y := range chart.Rect.Dy() {
		lit, v := float64(y/size)/(shades-1), (float64(y%size)+0.5)/float64(size)
		for x := range chart.Rect.Dx() {
			c := colorAt(Finish(x/size), lit, (float64(x%size)+0.5)/float64(size), v)
			chart.SetNRGBA(x, y, c.Pixel(1))
		}
	}
	return chart
}

// Skin paints the livery.
func (l *Livery) Skin() *image.NRGBA { return Chart(swatch, l.colorAt) }

func (l *Livery) colorAt(f Finish, lit, u, v float64) paint.RGB {
	fromMiddle := math.Abs(u - 0.5)
	if other := math.Abs(v - 0.5); other > fromMiddle {
		fromMiddle = other
	}
	if f >= Aqua {
		return l[f].Mix(paint.White, 0.25*paint.Step(0.45, 0, fromMiddle))
	}
	tone := (0.48 + 0.5*lit) * (0.92 + 0.12*v)
	if f == Ribbed {
		tone *= 0.55 + 0.6*paint.Step(0.1, 0.3, math.Abs(v*6-math.Floor(v*6)-0.5))
	}
	worn := paint.Step(0.37, 0.43, fromMiddle)
	return l[f].Mix(paint.White, 0.15*worn).Times(tone * (1 + 0.14*worn))
}

// texel is where one corner of a face lies on the skin.
func (f face) texel(shade, corner int) [2]int16 {
	low, high := 2, swatch-3 // a margin keeps neighbours out of the first mip levels
	if f.plain {
		low, high = swatch/2-1, swatch/2
	}
	offset := [4][2]int{{low, low}, {high, low}, {high, high}, {low, high}}[corner]
	return [2]int16{int16(int(f.finish)*swatch + offset[0]), int16(shade*swatch + offset[1])}
}
