package swarm

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
)

// AddTo moves the swarm on the CPU. shaders/cull_models.comp and shaders/spray.vert have the same motion.
func (s *Swarm) AddTo(scene *renderer.Scene) {
	phase := s.Phase(scene.Time)
	for i := range s.Crowds {
		scene.Entities = appendCrowd(scene.Entities, &s.Crowds[i], phase)
	}
	for i := range s.Sprays {
		scene.Particles = appendSpray(scene.Particles, &s.Sprays[i], phase)
	}
}

func appendCrowd(entities []renderer.Entity, crowd *Crowd, phase float32) []renderer.Entity {
	if crowd.Model == nil || len(crowd.Model.Frames) == 0 {
		return entities
	}
	frames, turned := int32(len(crowd.Model.Frames)), 360*fraction(crowd.Turns*phase)
	for _, m := range crowd.Members {
		pose := fraction(crowd.Loops*phase+m.Start) * float32(frames)
		entities = append(entities, renderer.Entity{
			Model: crowd.Model, SkinIndex: m.SkinIndex, Origin: m.Origin, Angles: mgl32.Vec3{m.Pitch, m.Yaw + turned, 0},
			OldFrame: int32(pose) % frames, Frame: (int32(pose) + 1) % frames, Back: 1 - fraction(pose),
			Light: crowd.Light, Alpha: 1,
		})
	}
	return entities
}

func appendSpray(particles []renderer.Particle, spray *Spray, phase float32) []renderer.Particle {
	particles = slices.Grow(particles, len(spray.Drops))
	for i := range spray.Drops {
		d := &spray.Drops[i]
		age := fraction(spray.Flights*phase + d.Start)
		origin := mgl32.Vec3{spray.Origin[0] + d.Landing[0]*age, spray.Origin[1] + d.Landing[1]*age, spray.Origin[2] + 4*d.Rise*age*(1-age)}
		particles = append(particles, renderer.Particle{Origin: origin, Color: d.Color, Size: spray.Size})
	}
	return particles
}

func fraction(x float32) float32 { return x - float32(math.Floor(float64(x))) }
