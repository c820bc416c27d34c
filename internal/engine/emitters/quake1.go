package emitters

import (
	"cmp"

	"github.com/q2vk/q2vk/world"
)

// The values of ericw-tools' key "delay".
const (
	fadeLinear = iota
	fadeInverse
	fadeInverseSquare
	fadeNever
	localMinimum
	fadeSoftSquare
)

// ericwRange is what scales all of a map's light.
func (r *reader) ericwRange() float32 { return r.world.positive(r.dialect.scale, "_range") }

func (r *reader) ericwWrap(k keys) float32 {
	share := r.world.float(1-r.dialect.wrap, "_anglescale", "_anglesense")
	if own := k.float(-1, "_anglescale", "_anglesense"); own >= 0 {
		share = own
	}
	return 1 - clamp(share, 0, 1)
}

// ericwLight reads the keys of Quake's light tool, as ericw-tools extend them.
func (r *reader) ericwLight(k keys) (Emitter, bool) {
	if k.float(0, "_nostaticlight", "_sunlight2", "_sunlight3") != 0 || r.aimsSun(k) {
		return Emitter{}, false
	}
	strength := cmp.Or(k.float(0, "light", "_light"), 300)
	direction, aimed := r.aim(k)
	if !aimed {
		direction, aimed = k.heading("mangle", "_mangle")
	}
	e := pointLight(k.origin(), k.color("_color", "color"), strength*r.ericwRange(), k.style())
	if k.float(0, "_sun") != 0 {
		e = sunLight(direction, k.color("_color", "color"), strength*r.ericwRange(), k.float(0, "_deviance", "deviance"))
		e.Style, e.Wrap = k.style(), r.ericwWrap(k)
		return e, true
	}

	const unitDistance = 128
	pace := k.positive(1, "wait", "_wait") * r.world.positive(1, "_dist")
	switch delay := int(k.float(0, "delay", "_delay")); delay {
	case fadeInverse, fadeInverseSquare:
		e.fadeInversely(delay, unitDistance/pace)
	case fadeNever:
	case localMinimum:
		return e, false // it adds nothing to other light, so it stays baked
	case fadeSoftSquare:
		e.Falloff = [3]float32{1, 2 * pace / unitDistance, pace * pace / (unitDistance * unitDistance)}
	default:
		e.Reach = k.positive(strength/pace, "_falloff")
	}
	e.Wrap, e.Radius = r.ericwWrap(k), k.positive(e.Radius, "_deviance")
	if aimed {
		outer := k.positive(40, "angle") / 2
		if r.level.Family == world.Quake2 && k.Get("target") != "" {
			outer = k.positive(2*10, "angle") / 2
		}
		e.narrow(direction, k.positive(outer, "_cone"), k.float(0, "_softangle")/2)
	}
	return e, true
}

func (r *reader) ericwSuns() []Emitter {
	w := r.world
	if w.Get("_sunlight") == "" {
		return r.arghradSuns()
	}
	direction, _ := w.heading("_sunlight_mangle", "_sun_mangle", "_sun_angle")
	strength := w.float(0, "_sunlight") * r.ericwRange()
	sun := sunLight(direction, w.color("_sunlight_color", "_sun_color"), strength, w.float(0, "_sunlight_penumbra"))
	sun.Wrap = r.ericwWrap(w)
	return []Emitter{sun}
}

// hlradLight reads Half-Life's light, light_spot and light_environment.
func (r *reader) hlradLight(k keys) (Emitter, bool) {
	color := grey(200)
	switch values := k.numbers(1, "_light"); len(values) {
	case 0:
	case 1, 2:
		color = grey(values[0])
	case 3:
		color = vec{values[0], values[1], values[2]}
	default:
		color = vec{values[0], values[1], values[2]}.scale(values[3] / 255)
	}
	direction, aimed := r.aim(k)
	if !aimed {
		angles, _ := k.vector("angles")
		direction = headingOf(cmp.Or(k.float(0, "angle"), angles.y), cmp.Or(k.float(0, "pitch"), angles.x))
	}
	if k.Get("classname") == "light_environment" || k.float(0, "_sky") != 0 {
		return afterGamma(sunLight(direction, color, 1, k.float(0, "_spread"))), true
	}
	e := pointLight(k.origin(), color, 1, k.style())
	e.fadeInversely(2, 64/sqrt(k.positive(1, "_fade")))
	if aimed || k.Get("classname") == "light_spot" {
		inner := k.positive(10, "_cone")
		e.narrow(direction, max(k.float(0, "_cone2"), inner), inner)
	}
	return afterGamma(e), true
}
