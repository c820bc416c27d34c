package scene

import "math"

// Linear converts an sRGB value from 0 to 1 to linear light. The games multiply sRGB
// values; since the curve is nearly a power, so may a viewer multiply their linear forms.
func Linear(display float32) float32 {
	if display <= 0.04045 {
		return max(display, 0) / 12.92
	}
	return float32(math.Pow((float64(display)+0.055)/1.055, 2.4))
}

// Display is the inverse of [Linear].
func Display(linear float32) float32 {
	if linear <= 0.0031308 {
		return linear * 12.92
	}
	return float32(1.055*math.Pow(float64(linear), 1/2.4) - 0.055)
}
