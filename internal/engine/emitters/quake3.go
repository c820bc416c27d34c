package emitters

import (
	"cmp"
	"math"
)

// q3mapLight reads a light that Quake 3's compilers were told to keep.
func (r *reader) q3mapLight(k keys) (Emitter, bool) {
	const (
		linear, noAngle = 1, 2 // spawn flags
		pointScale      = 7500
	)
	strength := cmp.Or(k.float(0, "_light", "light"), 300) * k.positive(1, "scale")
	offset, aimed := r.aim(k)
	if aimed && k.float(0, "_sun") != 0 {
		return sunLight(offset, k.hue("_color"), strength, k.float(0, "_deviance")), true
	}
	e := pointLight(k.origin(), k.hue("_color"), strength, k.style())
	flags := int(k.float(0, "spawnflags"))
	if flags&linear != 0 {
		e.Reach = strength / k.positive(1, "fade")
	} else {
		e.Radius = 16
		e.fadeInversely(2, sqrt(pointScale))
	}
	if flags&(linear|noAngle) != 0 {
		e.Wrap = 1
	}
	if aimed {
		// The cone is given by its radius at the target.
		halfAngle := func(radius float32) float32 {
			return float32(math.Atan2(float64(radius), float64(offset.length())) * 180 / math.Pi)
		}
		radius := k.positive(64, "radius")
		e.narrow(offset, halfAngle(radius+16), halfAngle(radius-16))
	}
	return e, true
}
