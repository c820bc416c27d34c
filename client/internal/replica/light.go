package replica

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

var (
	white = mgl32.Vec3{1, 1, 1}
	red   = mgl32.Vec3{1, 0, 0}
	green = mgl32.Vec3{0, 1, 0}
)

const leastLight = 0.1

// A probe is a sample of light, kept because most things lie still for many frames.
type probe struct {
	at     mgl32.Vec3
	styles uint64
	steady float32 // the brightness of style 0
	sample world.LightSample
}

// probeAt samples the light again only if it may have changed.
func (s *Replica) probeAt(point mgl32.Vec3, last *probe) *world.LightSample {
	steady := s.lightStyles()[0]
	sameLight := last.styles == s.stylesSerial || last.sample.Steady && last.steady == steady
	if last.at != point || !sameLight {
		*last = probe{point, s.stylesSerial, steady, s.lightAt(point)}
	}
	return &last.sample
}

// illuminate gives a model the light of the floor below it, as its flags change that.
func (s *Replica) illuminate(e *renderer.Entity, flags sim.RenderFlags, last *probe) {
	switch {
	case flags&sim.RenderInfraredVisible != 0 && s.self.state.ViewFlags&sim.ViewInfrared != 0:
		e.Light, e.Flags = red, renderer.Fullbright
		return
	case flags&sim.RenderFullbright != 0:
		e.Light, e.Flags = white, renderer.Fullbright
		return
	}
	sample := s.probeAt(e.Origin, last)
	e.Light, e.GroundZ = s.models.light(sample.Color), sample.GroundZ
	if sample.OK && e.Alpha == 1 {
		e.Flags = renderer.Shadow
	}
	if lack := leastLight - max(e.Light[0], e.Light[1], e.Light[2]); flags&sim.RenderMinLight != 0 && lack > 0 {
		e.Light = e.Light.Add(white.Mul(lack))
	}
	if flags&sim.RenderGlow != 0 && !s.models.NoGlow {
		pulse := 0.1 * float32(math.Sin(7*s.now.Seconds()))
		for i, light := range e.Light {
			e.Light[i] = max(light+pulse, 0.8*light)
		}
	}
}

// LightLevel is how easy a player whose eye is at a point is to see.
func (s *Replica) LightLevel(eye mgl32.Vec3) uint8 {
	light := s.LightAt(eye)
	return uint8(min(150*max(light[0], light[1], light[2]), 255))
}
