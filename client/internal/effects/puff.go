package effects

import (
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
)

// A plume is a recipe for puffs of smoke, which may start as fire.
type plume struct {
	color   color.NRGBA // alpha is the opacity, once it is cold
	radius  [2]float32  // at birth and at the end
	life    [2]float32  // the shortest and the longest, in seconds
	spread  float32     // how far from the point they start
	speed   float32     // the most, away from the point
	push    float32     // the most speed along the direction
	drag    float32     // how fast they slow down and swell, each second
	rise    float32     // units a second
	burning float32     // for how many seconds they are fire, at most
}

// A billow is one puff. Like a particle's, its state is a function of its age.
type billow struct {
	plume            *plume
	born             time.Duration
	origin, velocity mgl32.Vec3
	course           mgl32.Vec3 // of the trail that it is part of, or zero
	light            mgl32.Vec3
	life, burning    float32
	size             float32 // multiplies the plume's distances
	seed             uint32
}

// billowOut makes puffs around a point. Those that would start into a surface with the given normal start out of it.
func (s *System) billowOut(r *plume, at, normal mgl32.Vec3, count int, size float32) {
	light := s.level.LightAt(at)
	for range count {
		outward := s.direction()
		if into := outward.Dot(normal); into < 0 {
			outward = outward.Sub(normal.Mul(1.3 * into))
		}
		// The outermost cool first.
		reach := 0.25 + s.upTo(0.75)
		b := s.newBillow(r, at.Add(outward.Mul(r.spread*size)), light)
		b.velocity = outward.Mul(r.speed * reach).Add(normal.Mul(s.upTo(r.push))).Mul(size)
		b.burning, b.size = r.burning*(1.15-0.55*reach), b.size*size
		s.addBillow(b)
	}
}

func (s *System) newBillow(r *plume, at, light mgl32.Vec3) billow {
	return billow{
		plume: r, born: s.now, origin: at, light: light, burning: r.burning,
		life: r.life[0] + s.upTo(r.life[1]-r.life[0]), size: 0.8 + s.upTo(0.4), seed: s.random.Uint32(),
	}
}

// addBillow makes room by dropping the oldest sixteenth, so that fire always shows.
func (s *System) addBillow(b billow) {
	if len(s.billows) == maxBillows {
		s.billows = slices.Delete(s.billows, 0, maxBillows/16)
	}
	s.billows = append(s.billows, b)
}

func (s *System) drawBillows(scene *renderer.Scene) {
	s.billows = slices.DeleteFunc(s.billows, func(b billow) bool { return s.age(b.born) >= b.life })
	for i := range s.billows {
		b := &s.billows[i]
		scene.Puffs = append(scene.Puffs, b.at(s.age(b.born), s.viewer.Eye))
	}
}

func (b *billow) at(age float32, eye mgl32.Vec3) renderer.Puff {
	r, spent := b.plume, age/b.life
	slowed := 1 - float32(math.Exp(float64(-r.drag*age)))
	p := renderer.Puff{
		Origin: b.origin.Add(b.velocity.Mul(slowed / r.drag)).Add(up.Mul(r.rise * age * (0.5 + spent/2))),
		Radius: b.size * (r.radius[0] + (r.radius[1]-r.radius[0])*(0.7*slowed+0.3*spent)),
		Color:  r.color, Light: b.light, Age: spent, Seed: b.seed,
	}
	opacity := float32(r.color.A) / 255 * (1 - spent) * (1 - spent*spent)
	if age < b.burning {
		burnt := age / b.burning
		p.Heat = 1 - burnt*(0.5+0.5*burnt)
		opacity += (0.9 - opacity) * min(1.5*p.Heat, 1)
	}
	// Seen from its end, a trail is many puffs deep, and would hide what the rocket was fired at.
	toward, _ := span(eye, p.Origin)
	endOn := toward.Dot(b.course) * toward.Dot(b.course)
	p.Color.A = uint8(255 * opacity * (1 - 0.8*endOn*endOn))
	return p
}
