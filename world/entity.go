package world

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Get returns the value of a key, or "". Of repeated keys the last one counts.
func (e Entity) Get(key string) string {
	for _, pair := range slices.Backward(e) {
		if pair.Key == key {
			return pair.Value
		}
	}
	return ""
}

// Float returns the number that a key's value begins with, or 0.
func (e Entity) Float(key string) float32 {
	number, _ := leadingNumber(e.Get(key))
	return float32(number)
}

// Int is like [Entity.Float], without the fraction.
func (e Entity) Int(key string) int {
	number, _ := leadingNumber(e.Get(key))
	return int(min(max(number, math.MinInt32), math.MaxInt32))
}

// Vec3 returns the three numbers of a key's value. Those that are missing are 0.
func (e Entity) Vec3(key string) (v mgl32.Vec3) {
	rest := e.Get(key)
	for i := range v {
		var number float64
		number, rest = leadingNumber(rest)
		v[i] = float32(number)
	}
	return v
}

// Angles returns the pitch, yaw and roll in the key "angles", or else the yaw in "angle".
func (e Entity) Angles() mgl32.Vec3 {
	if e.Get("angles") != "" {
		return e.Vec3("angles")
	}
	return mgl32.Vec3{0, e.Float("angle"), 0}
}

// leadingNumber reads a number as C's atof does, since maps rely on that to forgive
// values like "90deg". The result is always finite as a float32.
func leadingNumber(text string) (number float64, rest string) {
	const longest = 64
	text = strings.TrimLeft(text, " \t\r\n,")
	length := len(text) - len(strings.TrimLeft(text, "0123456789+-.eE"))
	for end := min(length, longest); end > 0; end-- {
		if number, err := strconv.ParseFloat(text[:end], 64); err == nil {
			return min(max(number, -math.MaxFloat32), math.MaxFloat32), text[length:]
		}
	}
	return 0, text[length:]
}
