package emitters

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/world"
)

// keys reads the numbers of one entity, and reports those that are damaged.
type keys struct {
	world.Entity
	number int
	faults *faults
}

// faults holds one warning for each damaged key, however many entities have it.
type faults struct {
	warnings []string
	seen     map[string]bool
}

func (f *faults) add(key, warning string) {
	if f.seen == nil {
		f.seen = make(map[string]bool)
	}
	if !f.seen[key] {
		f.seen[key], f.warnings = true, append(f.warnings, warning)
	}
}

func (k keys) damaged(name, why string) {
	k.faults.add(name, fmt.Sprintf("ignoring light key %q of entity %d: %.40q %s", name, k.number, k.Get(name), why))
}

// numbers returns the value of the first of some keys that has at least so many numbers.
func (k keys) numbers(fewest int, names ...string) []float32 {
	const largest = 1e7
	for _, name := range names {
		words := strings.Fields(strings.ReplaceAll(k.Get(name), ",", " "))
		var values []float32
		for _, word := range words {
			// Compilers forgive a unit, as in "90deg".
			value, err := strconv.ParseFloat(strings.TrimRight(word, "abcdefghijklmnopqrstuvwxyz"), 32)
			if err != nil || !(value > -largest && value < largest) {
				break
			}
			values = append(values, float32(value))
		}
		switch {
		case len(values) >= fewest:
			return values
		case len(words) > 0 && fewest == 1:
			k.damaged(name, "is not a number of at most seven digits")
		case len(words) > 0:
			k.damaged(name, fmt.Sprintf("is not %d numbers", fewest))
		}
	}
	return nil
}

func (k keys) float(fallback float32, names ...string) float32 {
	if values := k.numbers(1, names...); values != nil {
		return values[0]
	}
	return fallback
}

// positive is for keys where compilers take 0 to mean the default.
func (k keys) positive(fallback float32, names ...string) float32 {
	if value := k.float(0, names...); value > 0 {
		return value
	}
	return fallback
}

func (k keys) vector(names ...string) (v vec, found bool) {
	if values := k.numbers(3, names...); values != nil {
		return vec{values[0], values[1], values[2]}, true
	}
	return v, false
}

// hue reads a colour whose brightness does not count.
func (k keys) hue(names ...string) vec {
	color, _ := k.vector(names...)
	return color.hue()
}

// color reads one that runs either to 1 or to 255.
func (k keys) color(names ...string) vec {
	color, _ := k.vector(names...)
	switch {
	case color.peak() <= 0:
		return grey(1)
	case color.peak() > 1:
		color = color.scale(1.0 / 255)
	}
	return color.most(vec{})
}

// heading reads a yaw and a pitch, of which 90 is up.
func (k keys) heading(names ...string) (direction vec, found bool) {
	if values := k.numbers(2, names...); values != nil {
		return headingOf(values[0], values[1]), true
	}
	return direction, false
}

func headingOf(yaw, pitch float32) vec {
	sinYaw, cosYaw := sincos(yaw)
	sinPitch, cosPitch := sincos(pitch)
	return vec{cosYaw * cosPitch, sinYaw * cosPitch, sinPitch}
}

func (k keys) style() uint8 {
	for _, name := range []string{"_style", "style"} {
		switch style := k.float(0, name); {
		case style < 0 || style >= 255:
			k.damaged(name, "is not a style from 0 to 254")
		case style >= 1:
			return uint8(style)
		}
	}
	return 0
}

func (k keys) origin() vec {
	origin, _ := k.vector("origin")
	return origin
}
