// Package look holds the numbers behind each [renderer.Look], and sums light styles as a
// look shows them.
package look

import (
	"math"

	"github.com/q2vk/q2vk/renderer"
)

// Look is how light and textures make a picture.
type Look struct {
	Gain       float32 // multiplies whatever is lit
	Exponent   float64 // the power that light is raised to; under 1 opens up the shadows
	ClampLight bool    // dynamic lights cannot push a surface past its texture's colour
	Ripples    bool    // the view warps under water
}

// All is indexed by [renderer.Look].
var All = [...]Look{
	renderer.Modern:  {Gain: 1.35, Exponent: 0.82, Ripples: true},
	renderer.Classic: {Gain: 1, Exponent: 1, ClampLight: true},
}

// Curve raises light to the look's exponent.
func (l *Look) Curve(light float32) float32 {
	if l.Exponent == 1 || light <= 0 {
		return light
	}
	return float32(math.Pow(float64(light), l.Exponent))
}

// Table is [Look.Curve] for bytes.
func (l *Look) Table() (table [256]uint8) {
	for i := range table {
		table[i] = uint8(l.Curve(float32(i)/255)*255 + 0.5)
	}
	return table
}
