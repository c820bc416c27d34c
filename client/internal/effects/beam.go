package effects

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// Laser returns a beam in one of the four palette colours packed in a word.
func (s *System) Laser(start, end mgl32.Vec3, width float32, colors uint32) renderer.Beam {
	paint := s.palette[uint8(colors>>(8*s.random.UintN(4)))]
	paint.A = 77
	return renderer.Beam{Start: start, End: end, Width: width, Color: paint}
}

type laser struct {
	beam renderer.Beam
	end  time.Duration
}

func (s *System) drawLasers(scene *renderer.Scene) {
	s.lasers = slices.DeleteFunc(s.lasers, func(l laser) bool { return s.now > l.end })
	for _, l := range s.lasers {
		scene.Beams = append(scene.Beams, l.beam)
	}
}

// A cableStyle is a model that is repeated along a line.
type cableStyle struct {
	model    string
	link     float32 // its length
	glowing  bool    // and modelled pointing backward
	fromGun  bool    // leaves the viewer's weapon and follows the aim
	plasma   bool    // has a ball of sparks at its source
	shortage float32 // how far before its end it stops
}

var (
	tongue          = cableStyle{model: tongueModel, link: 30}
	grapple         = cableStyle{model: grappleModel, link: 30}
	lightning       = cableStyle{model: lightningModel, link: 35, glowing: true, shortage: 20}
	heatBeam        = cableStyle{model: heatBeamModel, link: 32, glowing: true, fromGun: true}
	monsterHeatBeam = cableStyle{model: heatBeamModel, link: 32, glowing: true, plasma: true}
)

const maxCableLinks = 256

type cable struct {
	style              *cableStyle
	model              *asset.Model
	owner, target      sim.EntityID
	start, end, offset mgl32.Vec3
	until              time.Duration
}

// startCable replaces the cable between the same entities.
func (s *System) startCable(c cable) {
	c.model, c.until = s.level.Model(c.style.model), s.now+2*animationTick
	s.cables = slices.DeleteFunc(s.cables, func(old cable) bool { return old.owner == c.owner && old.target == c.target })
	if c.model != nil {
		s.cables = push(s.cables, c)
	}
}

func (s *System) drawCables(scene *renderer.Scene) {
	s.cables = slices.DeleteFunc(s.cables, func(c cable) bool { return s.now > c.until })
	for i := range s.cables {
		s.drawCable(scene, &s.cables[i])
	}
}

func (s *System) drawCable(scene *renderer.Scene, c *cable) {
	e := renderer.Entity{Model: c.model, Alpha: 1, Light: whiteLight, Flags: renderer.Fullbright}
	start, end, v := c.start.Add(c.offset), c.end, &s.viewer
	switch own := c.owner == v.Entity; {
	case own && c.style.fromGun:
		start = v.Eye.Add(v.Right.Mul(2 * v.Hand)).Add(v.Forward.Mul(7)).Add(v.Up.Mul(-3))
		end = start.Add(v.Forward.Mul(end.Sub(start).Len()))
		e.Frame = 1
		s.heatRings(scene, start)
	case own:
		const eyeHeight = 22
		start = v.Eye.Sub(up.Mul(eyeHeight)).Add(c.offset)
	case c.style.model == heatBeamModel:
		e.Frame = 2
	}
	if c.style.plasma {
		s.sphere(scene, start, 10, 40, yellow.first)
	}

	direction, length := span(start, end)
	length -= c.style.shortage
	e.Angles = aim(direction.Mul(-1))
	if !c.style.glowing {
		e.Angles, e.Light, e.Flags = aim(direction), s.level.LightAt(start), 0
	}
	links := min(max(int(math.Ceil(float64(length/c.style.link))), 1), maxCableLinks)
	stride := (length - c.style.link) / float32(max(links-1, 1))
	if c.style == &lightning && length <= c.style.link { // one link would poke out of its victim
		start, e.Angles = end, aim(direction)
	}
	for i := range links {
		e.Origin, e.Angles[2] = start.Add(direction.Mul(stride*float32(i))), s.upTo(360)
		if c.style.model == heatBeamModel { // it turns as one, where the others writhe
			e.Angles[2] = float32(s.now.Milliseconds() % 360)
		}
		scene.Entities = append(scene.Entities, e)
	}
}

// heatRings run away from the viewer along the beam.
func (s *System) heatRings(scene *renderer.Scene, start mgl32.Vec3) {
	const rings, gap, dots = 5, 32, 20
	lead, v := float32(math.Mod(s.now.Seconds()*96, gap)), &s.viewer
	for ring := range rings {
		along := lead + float32(ring*gap)
		centre, radius := start.Add(v.Forward.Mul(along)), 1.5*min(along/10, 1)
		for i := range dots {
			sin, cos := exact.Sincos(float32(i) * 2 * math.Pi / dots)
			s.dot(scene, centre.Add(v.Right.Mul(cos*radius)).Add(v.Up.Mul(sin*radius)), s.pick(shades{216, 8}), 0.5, 0)
		}
	}
}
