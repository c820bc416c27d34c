//go:build cgo

package vk

import "github.com/q2vk/q2vk/renderer/internal/camera"

// particlesPerInstance is PER_INSTANCE in shaders/particle.glsl.
const particlesPerInstance = 32

// A particle grows with distance, as Quake 2's do, so that far sparks stay visible.
const (
	particleRadius = 0.55
	particleGrowth = 0.003 // for each unit of distance
)

var particleVariant = variant{program: particleProgram, traits: translucent}

func (f *frame) listParticles() {
	c, count := &f.eye.Camera, uint32(0)
	f.uniforms.particles = f.here()
	for i := range f.scene.Particles {
		p := &f.scene.Particles[i]
		distance := p.Origin.Sub(c.Origin).Dot(c.Forward)
		radius := particleRadius * p.Size * (1 + particleGrowth*distance)
		if distance < camera.Near || p.Color.A == 0 || !c.Frustum.HoldsSphere(p.Origin, radius) {
			continue
		}
		f.writeFloats(p.Origin[0], p.Origin[1], p.Origin[2], max(radius, 0.6*c.UnitsPerPixel()*distance))
		f.words = append(f.words, packColor(p.Color))
		count++
	}
	f.uniforms.particleCount = count
	if count > 0 {
		f.add(particleDraw(particleVariant, count))
	}
}

func particleDraw(v variant, count uint32) draw {
	return draw{variant: v, count: 3 * min(count, particlesPerInstance), instances: uint32(groupsFor(int(count), particlesPerInstance))}
}
