package effects

import (
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world"
)

const (
	cinderGravity = 420
	cinderBounce  = 0.4
	cinderBlur    = 0.03 // the seconds of its path that a spark's streak shows
	deepestDrop   = 1024 // to a floor that sparks bounce off
)

// A shower is a recipe for sparks.
type shower struct {
	color  color.NRGBA // when they have cooled; they start nearer white
	count  int
	speed  float32    // the most, in any direction
	push   float32    // the most speed along the direction
	life   [2]float32 // the shortest and the longest, in seconds
	radius float32
	liquid bool // they are drops, which do not glow
}

// A cinder is one spark. It falls, and bounces once off the floor that was under its birthplace.
type cinder struct {
	shower           *shower
	born             time.Duration
	origin, velocity mgl32.Vec3
	light            mgl32.Vec3
	life, landing    float32 // seconds
}

func (s *System) throwSparks(r *shower, at, direction mgl32.Vec3) {
	at = at.Add(direction)
	drop := deepestDrop * s.level.Trace(world.Sweep{Start: at, End: at.Sub(up.Mul(deepestDrop)), Mask: world.Solid}).Fraction
	first := len(s.cinders)
	for range r.count {
		s.addCinder(r, at, direction, drop)
	}
	if r.liquid {
		light := s.level.LightAt(at).Add(cube(0.4)) // a hit must show in the dark too
		for i := first; i < len(s.cinders); i++ {
			s.cinders[i].light = light
		}
	}
}

// addCinder makes one spark, some way above a floor, if there is room.
func (s *System) addCinder(r *shower, at, direction mgl32.Vec3, drop float32) {
	if len(s.cinders) == maxCinders {
		return
	}
	velocity := s.direction().Mul(r.speed * (0.3 + s.upTo(0.7))).Add(direction.Mul(s.upTo(r.push)))
	rising := velocity[2]
	s.cinders = append(s.cinders, cinder{
		shower: r, born: s.now, origin: at, velocity: velocity, life: r.life[0] + s.upTo(r.life[1]-r.life[0]),
		landing: (rising + float32(math.Sqrt(float64(rising*rising+2*cinderGravity*drop)))) / cinderGravity,
	})
}

func (c *cinder) placeAt(age float32) mgl32.Vec3 {
	flight := func(from, velocity mgl32.Vec3, seconds float32) mgl32.Vec3 {
		return from.Add(velocity.Mul(seconds)).Sub(up.Mul(cinderGravity / 2 * seconds * seconds))
	}
	if age <= c.landing {
		return flight(c.origin, c.velocity, age)
	}
	rebound := mgl32.Vec3{c.velocity[0], c.velocity[1], cinderGravity*c.landing - c.velocity[2]}.Mul(cinderBounce)
	return flight(flight(c.origin, c.velocity, c.landing), rebound, age-c.landing)
}

func (s *System) drawCinders(scene *renderer.Scene) {
	s.cinders = slices.DeleteFunc(s.cinders, func(c cinder) bool { return s.age(c.born) >= c.life })
	for i := range s.cinders {
		c := &s.cinders[i]
		scene.Puffs = append(scene.Puffs, c.at(s.age(c.born)))
	}
}

func (c *cinder) at(age float32) renderer.Puff {
	left, head := 1-age/c.life, c.placeAt(age)
	p := renderer.Puff{Origin: head, Radius: c.shower.radius, Streak: c.placeAt(max(age-cinderBlur, -0.001)).Sub(head), Color: c.shower.color}
	if c.shower.liquid {
		p.Light, p.Color.A = c.light, uint8(255*min(3*left, 1))
		return p
	}
	whitened := func(value uint8) uint8 { return value + uint8(float32(255-value)*0.25*left*left) }
	p.Color, p.Heat = color.NRGBA{whitened(p.Color.R), whitened(p.Color.G), whitened(p.Color.B), 255}, left
	return p
}
