//go:build cgo

package vk

// particlesPerInstance is PER_INSTANCE in shaders/particle.vert.
const particlesPerInstance = 32

// A particle grows with distance, as Quake 2's do, so that far sparks stay visible.
const (
	particleRadius = 0.55
	particleGrowth = 0.003 // for each unit of distance
)

var particleStyle = style{program: particleProgram, traits: translucent}

func (f *frame) listParticles() {
	c, count := &f.camera, uint32(0)
	f.uniforms.particles = f.here()
	for i := range f.scene.Particles {
		p := &f.scene.Particles[i]
		distance := p.Origin.Sub(c.eye).Dot(c.forward)
		radius := particleRadius * p.Size * (1 + particleGrowth*distance)
		if distance < nearPlane || p.Color.A == 0 || !c.frustum.HoldsSphere(p.Origin, radius) {
			continue
		}
		f.writeFloats(p.Origin[0], p.Origin[1], p.Origin[2], max(radius, 0.6*c.unitsPerPixel*distance))
		f.stream = append(f.stream, uint32(p.Color.R)|uint32(p.Color.G)<<8|uint32(p.Color.B)<<16|uint32(p.Color.A)<<24)
		count++
	}
	if f.uniforms.particleCount = count; count > 0 {
		f.add(draw{
			style: particleStyle, count: 3 * min(count, particlesPerInstance),
			instances: (count + particlesPerInstance - 1) / particlesPerInstance,
		})
	}
}
