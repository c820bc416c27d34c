package models

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/solid"
)

const ankle = -21.5

var (
	standing = pose{
		hips: vec{0, 0, 1.2}, chestAngles: vec{3, -22, 0}, headAngles: vec{-2, 20, 0},
		feet: [2]vec{{3.5, 5.5, ankle}, {-3.5, -5.5, ankle}},
		gun:  vec{7.5, -2, 6.5}, gunAngles: vec{-3, 22, 0},
	}
	crouching = pose{
		hips: vec{-6, 0, -15.5}, chestAngles: vec{44, -12, 0}, headAngles: vec{-40, 8, 0},
		feet: [2]vec{{5, 6, ankle}, {-7, -6, ankle}},
		gun:  vec{6, -3, 13}, gunAngles: vec{-45, 16, -10},
	}
)

// motion changes a pose for one frame of an animation, of which t has gone by.
type motion func(p *pose, frame int, t float64)

// animations are a Quake 2 player's, in order and with their lengths. The weapon's
// model stops before the deaths.
var animations = []struct {
	name   string
	frames int
	from   pose
	motion motion
}{
	{"stand", 40, standing, breathe},
	{"run", 6, standing, stride(13, 9, 12)},
	{"attack", 8, standing, shoot},
	{"pain1", 4, standing, flinch(vec{-16, 0, 0})},
	{"pain2", 4, standing, flinch(vec{8, 24, 8})},
	{"pain3", 4, standing, flinch(vec{-6, -22, -10})},
	{"jump", 6, standing, jump},
	{"flip", 12, standing, gesture(vec{12, 7, 19}, vec{0, 0, 2.5}, 2)},
	{"salute", 11, standing, gesture(vec{5, 3, 21}, vec{}, 0)},
	{"taunt", 17, standing, gesture(vec{2, 10, 24}, vec{0, 0, 4}, 3)},
	{"wave", 11, standing, gesture(vec{3, 12, 25}, vec{0, 5, 0}, 2.5)},
	{"point", 12, standing, gesture(vec{16, 13, 14}, vec{1.5, 0, 0}, 2)},
	{"crstnd", 19, crouching, breathe},
	{"crwalk", 6, crouching, stride(7, 3, 0)},
	{"crattak", 9, crouching, shoot},
	{"crpain", 4, crouching, flinch(vec{-10, 14, 0})},
	{"crdeath", 5, crouching, fall(vec{-88, 20, 0})},
	{"death1", 6, standing, fall(vec{-88, -10, 0})},
	{"death2", 6, standing, fall(vec{88, 15, 0})},
	{"death3", 8, standing, fall(vec{-88, 130, 0})},
}

const deaths = 4

// perform plays the first count animations.
func perform(count int, build func(pose) shape) []solid.Frame {
	var frames []solid.Frame
	for _, a := range animations[:count] {
		frames = append(frames, sequence(a.name, a.frames, func(frame int) shape {
			p := a.from
			a.motion(&p, frame, float64(frame+1)/float64(a.frames))
			return build(p)
		})...)
	}
	return frames
}

func breathe(p *pose, _ int, t float64) {
	sin, cos := math.Sincos(2 * math.Pi * t)
	p.hips[2] += 0.3 * (cos - 1)
	p.headAngles[1] += 14 * sin * sin * sin
}

func stride(length, lift, lean float64) motion {
	return func(p *pose, _ int, t float64) {
		sin, cos := math.Sincos(2 * math.Pi * t)
		for i, side := range [2]float64{1, -1} {
			raised := max(0, side*cos*0.8-side*sin*0.45)
			p.feet[i] = vec{p.hips[0]/2 + side*length*sin - 1, 4.2 * side, ankle + lift*raised}
		}
		p.hips[2] += lean * (0.1*sin*sin - 0.2)
		p.chestAngles = p.chestAngles.Add(vec{lean, 6 * sin, 0})
		p.headAngles = p.headAngles.Add(vec{-lean, -6 * sin, 0})
		p.gunAngles[0] -= lean
	}
}

func shoot(p *pose, frame int, _ float64) {
	kick := track(frame, 1, 0.55, 0.8, 0.35, 0.15)
	p.gun[0] -= 2 * kick
	p.gunAngles[0] -= 4 * kick
	p.chestAngles[0] -= 4 * kick
}

func flinch(twist vec) motion {
	return func(p *pose, frame int, _ float64) {
		hurt := track(frame, 0.8, 1, 0.55, 0.2)
		p.chestAngles = p.chestAngles.Add(twist.Mul(hurt))
		p.headAngles = p.headAngles.Add(twist.Mul(hurt))
		p.hips[0] -= 1.5 * hurt
	}
}

// jump holds its second frame in the air; the rest is the landing.
func jump(p *pose, frame int, _ float64) {
	tuck, squat := track(frame, 0.6, 1), track(frame, 0, 0, 0.7, 1, 0.5, 0.15)
	p.feet[0] = p.feet[0].Add(vec{3, 0, 9}.Mul(tuck))
	p.feet[1] = p.feet[1].Add(vec{-6, 0, 5}.Mul(tuck))
	p.hips[2] -= 6 * squat
	p.chestAngles[0] += 12 * squat
}

// gesture lifts the left hand to a place and shakes it some times.
func gesture(to, shake vec, times float64) motion {
	return func(p *pose, _ int, t float64) {
		p.gesturing = paint.Step(0, 0.25, t) * paint.Step(1, 0.78, t)
		p.gesture = to.Add(shake.Mul(math.Sin(2 * math.Pi * times * t)))
		p.gunAngles[0] += 25 * p.gesturing
	}
}

// fall ends flat on the floor, turned to the given angles.
func fall(angles vec) motion {
	return func(p *pose, _ int, t float64) {
		down := paint.Step(-0.1, 0.9, t)
		toward := func(from, to vec) vec { return from.Add(to.Sub(from).Mul(down)) }
		lying := solid.Transform(vec{0, 0, -19}, angles)
		p.hips, p.bodyAngles = toward(p.hips, vec{0, 0, -19}), angles.Mul(down)
		p.chestAngles, p.headAngles = toward(p.chestAngles, vec{0, 0, 8}), toward(p.headAngles, vec{0, 50, 0})
		p.feet[0] = toward(p.feet[0], solid.Apply(&lying, vec{0, 9, -22}))
		p.feet[1] = toward(p.feet[1], solid.Apply(&lying, vec{0, -5, -23.5}))
		p.gun = toward(p.gun, vec{0, -19, 5})
		p.gesture, p.gesturing = vec{0, 17, 22}, down
	}
}
