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
	// Deferred looks shade from a G-buffer, and their shaders hold their curve.
	Deferred bool
	// Unlit is the light that shows a texture as it is, and Liquid that of Quake 2's water and glass.
	Unlit, Liquid uint8
}

var (
	modern    = Look{Gain: 1.35, Exponent: 0.82, Ripples: true, Unlit: 188, Liquid: 128}
	classic   = Look{Gain: 1, Exponent: 1, ClampLight: true, Unlit: 255, Liquid: 128}
	deferred  = Look{Gain: 1, Exponent: 1, Ripples: true, Deferred: true, Unlit: 177, Liquid: 110}
	lightOnly = Look{Gain: 1, Exponent: 1, Deferred: true, Unlit: 255, Liquid: 128}
)

// Of returns the look that settings ask for.
func Of(s *renderer.Settings) *Look {
	switch {
	case s.Look == renderer.Modern:
		return &modern
	case s.Look == renderer.Classic:
		return &classic
	case s.LightOnly:
		return &lightOnly
	default:
		return &deferred
	}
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

// Factors returns the scale and gamma that settings ask for, within their limits.
func Factors(s *renderer.Settings) (scale, gamma float32) {
	return factor(s.Scale, 0.1, 4), factor(s.Gamma, 0.25, 4)
}

func factor(value, least, most float32) float32 {
	if value > 0 {
		return min(max(value, least), most)
	}
	return 1
}
