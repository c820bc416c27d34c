//go:build cgo

package vk

import (
	"math"

	"github.com/q2vk/q2vk/renderer/internal/place"
)

// particlesPerInstance is PER_INSTANCE in shaders/particle.glsl.
const particlesPerInstance = 32

const particleWords = 5

var particleVariant = variant{program: particleProgram, traits: translucent}

func (f *frame) listParticles() {
	room, start := f.reserve(particleWords * len(f.scene.Particles))
	var count uint32
	for i := range f.scene.Particles {
		p := &f.scene.Particles[i]
		if radius, shown := place.Particle(&f.eye.Camera, p); shown {
			to := (*[particleWords]uint32)(room[particleWords*count:])
			to[0], to[1], to[2] = math.Float32bits(p.Origin[0]), math.Float32bits(p.Origin[1]), math.Float32bits(p.Origin[2])
			to[3], to[4] = math.Float32bits(radius), packColor(p.Color)
			count++
		}
	}
	f.words, f.uniforms.particles = f.words[:start+particleWords*count], start
	f.uniforms.particleCount = count
	if count > 0 {
		f.add(particleDraw(particleVariant, count))
	}
}

func particleDraw(v variant, count uint32) draw {
	return draw{variant: v, count: 3 * min(count, particlesPerInstance), instances: uint32(groupsFor(int(count), particlesPerInstance))}
}
