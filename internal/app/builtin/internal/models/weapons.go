package models

import (
	"math"
	"slices"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/solid"
)

type weapon struct {
	view, floor string // folders under models/weapons
	icon, held  string
	build       func(action) shape
	support     float64 // where along the gun the left hand goes; zero for one hand
	// The last frames of raising, firing, idling and lowering, which the game fixes.
	last [4]int
	fire func(frame int) recoil // frame counts from the first of firing
}

// recoil is how a gun has moved, some frames into firing.
type recoil struct {
	kick float64 // 1 throws it back 2 units
	tilt float64 // 1 rolls it over to reload
	action
}

var weapons = []weapon{
	{"v_blast", "g_blast", "w_blaster", "w_blaster", blaster, 0, [4]int{4, 8, 52, 55}, func(f int) recoil {
		return recoil{kick: track(f, 0.5, 0.9, 0.3), action: action{slide: track(f, 1, 0.6)}}
	}},
	{"v_shotg", "g_shotg", "w_shotgun", "w_shotgun", shotgun, 13, [4]int{7, 18, 36, 39}, func(f int) recoil {
		return recoil{track(f, 0.8, 1.6, 0.7, 0.2), track(f, 0, 0, 0, 0.2, 0.5, 0.6, 0.6, 0.5, 0.3, 0.1), action{slide: track(f, 0, 0, 0, 0, 0.4, 1, 1, 0.3)}}
	}},
	{"v_shotg2", "g_shotg2", "w_sshotgun", "w_sshotgun", superShotgun, 8, [4]int{6, 17, 57, 61}, func(f int) recoil {
		return recoil{track(f, 1.5, 2.3, 1, 0.3), track(f, 0, 0, 0.2, 0.6, 0.9, 1, 1, 0.8, 0.4, 0.1), action{slide: track(f, 0, 0, 0, 0.4, 1, 1, 1, 0.5)}}
	}},
	{"v_machn", "g_machn", "w_machinegun", "w_machinegun", machinegun, 9, [4]int{3, 5, 45, 49}, func(f int) recoil {
		return recoil{kick: track(f, 0.6, 0.1), action: action{slide: track(f, 1)}}
	}},
	{"v_chain", "g_chain", "w_chaingun", "w_chaingun", chaingun, 6, [4]int{4, 31, 61, 64}, func(f int) recoil {
		// The game loops frames 15 to 21, so those seven make one whole turn.
		const last, step = 16, 360.0 / 7
		if f <= last {
			return recoil{kick: 0.25 + 0.3*float64(f%2), action: action{spin: step * float64(f-last)}}
		}
		return recoil{action: action{spin: -360 * math.Pow(float64(26-f)/10, 2)}}
	}},
	{"v_launch", "g_launch", "w_glauncher", "w_glauncher", grenadeLauncher, 11, [4]int{5, 16, 59, 64}, func(f int) recoil {
		turning := track(f, 0, 0, 0, 0, 10, 30, 52, 68, 72, 72, 72) - 72
		return recoil{track(f, 1, 1.4, 0.6, 0.2), track(f, 0, 0, 0, 0.2, 0.4, 0.5, 0.5, 0.4, 0.2), action{spin: turning}}
	}},
	{"v_rocket", "g_rocket", "w_rlauncher", "w_rlauncher", rocketLauncher, 10, [4]int{4, 12, 50, 54}, func(f int) recoil {
		return recoil{kick: track(f, 1.3, 1.9, 1.2, 0.6, 0.2), action: action{slide: track(f, 1, 1, 1, 1, 0.7, 0.3)}}
	}},
	{"v_hyperb", "g_hyperb", "w_hyperblaster", "w_hyperblaster", hyperblaster, 6, [4]int{5, 20, 49, 53}, func(f int) recoil {
		if f < 6 { // the loop, and one whole turn
			return recoil{kick: 0.2 + 0.25*float64(f%2), action: action{spin: 60 * float64(f-5)}}
		}
		return recoil{action: action{spin: -360 * math.Pow(float64(14-f)/9, 2)}}
	}},
	{"v_rail", "g_rail", "w_railgun", "w_railgun", railgun, 8, [4]int{3, 18, 56, 61}, func(f int) recoil {
		return recoil{kick: track(f, 1.6, 2.2, 1.5, 0.9, 0.5, 0.2), action: action{slide: track(f, 0.6, 1, 1, 1, 1, 1, 1, 0.9, 0.8, 0.6, 0.4, 0.2)}}
	}},
	{"v_bfg", "g_bfg", "w_bfg", "w_bfg", bfg, 6, [4]int{8, 32, 55, 58}, func(f int) recoil {
		const charging = 8
		if f < charging {
			return recoil{kick: 0.15 * float64(f%2), action: action{spin: 20 * float64(f), slide: float64(f+1) / charging}}
		}
		return recoil{kick: track(f-charging, 1.8, 2.6, 2, 1.3, 0.8, 0.4, 0.1), action: action{slide: -1.5 * paint.Step(23, 12, float64(f))}}
	}},
	grappleGun,
	{view: "v_handgr", icon: "w_hgrenade", held: "a_grenades", build: handGrenade},
}

// track is the value at a frame, or zero after the last.
func track(frame int, values ...float64) float64 {
	if frame < len(values) {
		return values[frame]
	}
	return 0
}

func addWeapons(files catalog.Files) {
	for _, w := range weapons {
		files["models/weapons/"+w.view+"/tris.md2"] = w.viewModel
		if w.floor != "" {
			addStill(files, "weapons/"+w.floor, func() shape { return w.build(action{}).Centered().Scale(1.7).Move(0, 0, 14) })
		}
	}
}

// inView is where the right hand rests, seen from the eye.
var inView = vec{13, -8.6, -10.2}

func (w weapon) viewModel() []byte {
	if w.fire == nil {
		return throwingModel()
	}
	raising, firing, idling, lowering := w.last[0]+1, w.last[1]-w.last[0], w.last[2]-w.last[1], w.last[3]-w.last[2]
	rest := w.inHands(action{})
	frames := slices.Concat(
		sequence("active", raising, func(f int) shape { return lowered(rest, 1-float64(f+1)/float64(raising)) }),
		sequence("pow", firing, func(f int) shape {
			r := w.fire(f)
			origin := inView.Add(vec{-1.5*r.kick + r.tilt, r.tilt, 0.2*r.kick - 0.5*r.tilt})
			return w.inHands(r.action).Place(solid.Transform(origin, vec{-2.5*r.kick - 14*r.tilt, 8 * r.tilt, 18 * r.tilt}))
		}),
		sequence("idle", idling, func(f int) shape { return breathing(rest, float64(f)/float64(idling)) }),
		sequence("putway", lowering, func(f int) shape { return lowered(rest, float64(f+1)/float64(lowering)) }),
	)
	return solid.MD2(frames, w.last[1]+1, houseSkin)
}

func lowered(s shape, t float64) shape {
	t *= t
	return s.Place(solid.Transform(inView.Add(vec{-3 * t, 0, -10 * t}), vec{32 * t, 14 * t, 0}))
}

func breathing(s shape, phase float64) shape {
	return s.Place(solid.Transform(inView, vec{0.5 * math.Sin(2*math.Pi*phase), 0, 0}))
}

func (w weapon) inHands(a action) shape {
	parts := []shape{w.build(a), gauntlet().Turn(-18, 8, 0).Move(0, 0, -1.2)}
	if w.support != 0 {
		parts = append(parts, gauntlet().Turn(-38, -38, 0).Move(w.support, 0.6, -0.3))
	}
	return join(parts...)
}

// gauntlet is a fist at the origin, its forearm trailing behind.
func gauntlet() shape {
	return join(
		hull(dark, sections{{-2.4, 1.1, 1.1}, {-1, 1.7, 1.6}, {1, 1.7, 1.6}, {1.9, 1.2, 1.2}}),
		rod(brass, 8, -3.2, -2.4, 1.6),
		hull(teal, sections{{-8, 2.1, 2.1}, {-5.5, 2.1, 2.1}, {-3.2, 1.5, 1.5}}),
		rod(ribbed, 8, -20, -8, 2),
	)
}

// throwingModel winds up to frame 11, which the game holds, and lets go at 12.
func throwingModel() []byte {
	const throwing, idling = 16, 33
	rest := weapon{build: handGrenade}.inHands(action{}).Move(2, 0, 1.5)
	frames := slices.Concat(
		sequence("throw", throwing, func(f int) shape {
			prime := track(f, 0, 0.3, 0.7, 1, 1, 0.9, 0.6, 0.2)
			back := track(f, 0, 0, 0, 0, 0, 0, 0.1, 0.35, 0.65, 0.85, 1, 1)
			swing := track(f-min(f, 11), 0, 1, 0.8)
			drop := track(f-min(f, 12), 0, 0.6, 1, 0.8)
			origin := inView.Add(vec{-2*back + 7*swing, 3*prime - 2*back + 3*swing, 1.5*prime + 6*back + 4*swing - 14*drop})
			return rest.Place(solid.Transform(origin, vec{-45*back + 15*swing, 15 * prime, -25 * prime}))
		}),
		sequence("idle", idling, func(f int) shape { return breathing(rest, float64(f)/idling) }),
	)
	return solid.MD2(frames, throwing, houseSkin)
}
