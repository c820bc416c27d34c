package emitters

import "cmp"

// qradLight reads the keys of qrad3, and those that arghrad and q2tools add.
func (r *reader) qradLight(k keys) (Emitter, bool) {
	if r.aimsSun(k) {
		return Emitter{}, false
	}
	strength := cmp.Or(k.float(0, "light"), k.float(0, "_light"), 300)
	e := pointLight(k.origin(), k.hue("_color"), strength, k.style())
	switch falloff := int(k.float(0, "_falloff")); falloff {
	case 1, 2:
		e.fadeInversely(falloff, 1)
	default:
		e.Reach = k.positive(strength/k.positive(1, "_fade", "_wait"), "_distance")
	}
	e.Wrap = 1 - clamp(k.float(1, "_angfade", "_angwait"), 0, 1)
	if direction, found := r.qradAim(k); found {
		outer, inner := k.positive(10, "_cone"), float32(0)
		if focus := k.positive(0, "_focus"); focus > 0 {
			outer = min(outer, 90/sqrt(focus))
			inner = outer / 4
		}
		e.narrow(direction, outer, inner)
	}
	return e, true
}

func (r *reader) qradAim(k keys) (direction vec, found bool) {
	if offset, found := r.aim(k); found {
		return offset, true
	}
	if point, found := k.vector("_spotpoint"); found {
		return point.sub(k.origin()), true
	}
	if direction, found := k.vector("_spotvector"); found {
		return direction, true
	}
	if direction, found := k.heading("_spotangle", "_mangle"); found {
		return direction, true
	}
	switch angle := k.float(0, "angle"); angle {
	case -1:
		direction = vec{z: 1}
	case -2:
		direction = down
	default:
		direction = headingOf(angle, 0)
	}
	return direction, k.Get("classname") == "light_spot"
}

var arghradSunNames = [...]string{"_sun", "_sun2", "_sun3", "_sun4"}

func (r *reader) sunTarget(sun string) string {
	return cmp.Or(r.world.Get(sun), r.world.Get(sun+"_target"))
}

// aimsSun reports whether a light is only there to give a sun its direction.
func (r *reader) aimsSun(k keys) bool {
	for _, sun := range arghradSunNames {
		if target := r.sunTarget(sun); target != "" && target == k.Get("target") {
			return true
		}
	}
	return false
}

func (r *reader) arghradSuns() (suns []Emitter) {
	for _, sun := range arghradSunNames {
		direction, aimed := r.world.heading(sun+"_angle", sun+"_mangle")
		if vector, found := r.world.vector(sun + "_vector"); found {
			direction, aimed = vector, true
		}
		for _, k := range r.lights {
			if target := r.sunTarget(sun); target != "" && target == k.Get("target") {
				direction, aimed = r.aim(k)
			}
		}
		strength := r.world.float(0, sun+"_light")
		if aimed && r.world.Get(sun+"_light") == "" {
			strength = 200
		}
		var blur float32
		if r.world.float(0, sun+"_diffuse") > 0 {
			blur = 4
		}
		suns = append(suns, sunLight(direction, r.world.hue(sun+"_color"), strength, blur))
	}
	return suns
}
