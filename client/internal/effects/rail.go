package effects

import (
	"image/color"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/world/exact"
)

// RailKind is a shape of rail trail, as cl_railtrail_type numbers it.
type RailKind uint8

// The kinds.
const (
	ClassicRail RailKind = iota // which ignores the rest of a [Rail]
	BeamRail
	SpiralRail // a beam in a spiral
)

// Rail is how the player wants rail trails to look.
type Rail struct {
	Kind          RailKind
	Seconds       float32
	Width, Radius float32
	Core, Spiral  color.NRGBA
}

type railTrail struct {
	Rail
	start, end mgl32.Vec3
	born       time.Duration
}

func (s *System) startRail(start, end mgl32.Vec3) {
	if s.Options.Rail.Kind == ClassicRail {
		s.rail(start, end)
		return
	}
	s.rails = push(s.rails, railTrail{s.Options.Rail, start, end, s.now})
}

func (s *System) drawRails(scene *renderer.Scene) {
	s.rails = slices.DeleteFunc(s.rails, func(r railTrail) bool { return s.age(r.born) >= r.Seconds })
	for _, r := range s.rails {
		age := s.age(r.born)
		left := 1 - age/r.Seconds
		r.Core.A, r.Spiral.A = uint8(float32(r.Core.A)*left), uint8(float32(r.Spiral.A)*left)
		if r.Width > 0 {
			scene.Beams = append(scene.Beams, renderer.Beam{Start: r.start, End: r.end, Width: 2 * r.Width, Color: r.Core})
		}
		direction, length := span(r.start, r.end)
		side, top := across(direction)
		for along := float32(0); r.Kind == SpiralRail && along < length && len(scene.Particles) < maxParticles; along++ {
			sin, cos := exact.Sincos(along / 10)
			outward := side.Mul(cos).Add(top.Mul(sin)).Mul(r.Radius + 6*age)
			scene.Particles = append(scene.Particles, renderer.Particle{Origin: r.start.Add(direction.Mul(along)).Add(outward), Color: r.Spiral, Size: 1})
		}
	}
}
