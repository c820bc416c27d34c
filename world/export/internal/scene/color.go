package scene

import "math"

// Linear converts an sRGB value from 0 to 1 to linear light.
func Linear(display float32) float32 {
	if display <= 0.04045 {
		return max(display, 0) / 12.92
	}
	return float32(math.Pow((float64(display)+0.055)/1.055, 2.4))
}

// Shade converts light that the games multiply with sRGB colours to light that a viewer
// multiplies with linear ones. It is exact for a texture of usual brightness.
func Shade(light float32) float32 {
	const usual = 0.4
	return min(Linear(usual*light)/Linear(usual), 1)
}

// Display is the inverse of [Linear].
func Display(linear float32) float32 {
	if linear <= 0.0031308 {
		return linear * 12.92
	}
	return float32(1.055*math.Pow(float64(linear), 1/2.4) - 0.055)
}
