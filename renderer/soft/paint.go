package soft

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/soft/internal/span"
	"github.com/q2vk/q2vk/world/mesh"
)

// paint is how the polygons of one face, or one part of a model, get their colours.
type paint struct {
	texture, second *texture // the first is nil for a plain colour, and for the sky
	color           uint32
	blend           mesh.Blend
	opacity         uint32 // up to span.Opaque
	lighting        lighting
	lightmap        *span.Sampler
	ambient         mgl32.Vec3 // of a model
	limit, gain     float32    // of the light
	lights          []pointLight
	lens            *lens
	depthScale      float64 // depth is this over distance
	face            *shownFace
}

// lighting says what a polygon's light gradients hold.
type lighting uint8

const (
	unlit      lighting = iota
	byLightmap          // two coordinates
	byVertex            // a colour
	byNormal            // one number, which scales the ambient and dynamic lights
)

const (
	// The view weapon is in front of every wall.
	weaponDepthScale = 1 << 12
	// Quake 2's sky hides nothing, and its maps put ships and scenery behind it.
	skyDepthScale = 1e-9
	// No number of dynamic lights makes a wall brighter than this.
	brightestLight = 64
)

// pointLight is a dynamic light.
type pointLight struct {
	center mgl32.Vec3 // in the space of what it lights
	viewed mgl32.Vec3 // as camera.Local has it
	reach  float32
	color  mgl32.Vec3 // for each unit of reach that is left
}

func opacityOf(alpha float32) uint32 {
	if alpha > 0 {
		return uint32(min(alpha, 1)*span.Opaque + 0.5)
	}
	return 0
}

func (p *polygon) depth(x, y float64) span.Ramp {
	scale := p.paint.depthScale
	return span.Ramp{Start: float32(p.w.at(x, y) * scale), Step: float32(p.w.dx * scale)}
}

// shade replaces pixels with a piece's colours.
func (p *painter) shade(pixels []uint32, piece *piece) {
	shape, paint := piece.polygon, piece.polygon.paint
	switch {
	case paint.blend == mesh.Sky:
		p.shadeSky(pixels, float64(piece.from), float64(piece.y))
		return
	case paint.texture == nil:
		span.Fill(pixels, paint.color)
		return
	}
	x, y := float64(piece.from), float64(piece.y)
	ray := span.Ray{U: shape.u.ramp(x, y), V: shape.v.ramp(x, y), W: shape.w.ramp(x, y), Phase: p.wavePhase}
	if paint.face != nil {
		if here, next, ok := paint.face.surfacesFor(piece); ok {
			p.sample(pixels, here, next, piece, &ray)
			return
		}
	}
	levels := paint.texture.levels
	p.sample(pixels, &levels[piece.level].sampler, &levels[min(int(piece.level)+1, len(levels)-1)].sampler, piece, &ray)
	if paint.second != nil {
		levels, others := paint.second.levels, p.others[:len(pixels)]
		p.loops.Sample(others, &levels[min(int(piece.level), len(levels)-1)].sampler, &ray)
		p.loops.Mix(pixels, others, shape.straighten(&shape.share, piece))
	}
	if paint.lighting != unlit {
		p.illuminate(pixels, piece, ray.W)
	}
}

func (p *painter) sample(pixels []uint32, here, next *span.Sampler, piece *piece, ray *span.Ray) {
	p.loops.Sample(pixels, here, ray)
	if piece.blendsLevels() {
		others := p.others[:len(pixels)]
		p.loops.Sample(others, next, ray)
		p.loops.Mix(pixels, others, piece.next)
	}
}

// straighten returns a ramp that agrees with one of a polygon's values at both ends of a piece.
func (p *polygon) straighten(value *gradient, piece *piece) span.Ramp {
	x, y, steps := float64(piece.from), float64(piece.y), float64(max(piece.to-piece.from-1, 1))
	over, w := value.at(x, y), p.w.at(x, y)
	first, last := over/w, (over+value.dx*steps)/(w+p.w.dx*steps)
	return span.Ramp{Start: float32(first), Step: float32((last - first) / steps)}
}

func (p *painter) illuminate(pixels []uint32, piece *piece, w span.Ramp) {
	shape, paint, count := piece.polygon, piece.polygon.paint, len(pixels)
	x, y := float64(piece.from), float64(piece.y)
	weight := span.Ramp{Start: 1}
	var ramps [3]span.Ramp
	switch paint.lighting {
	case byLightmap:
		p.sampleLightmap(&p.light, count, paint.lightmap, &span.Ray{U: shape.light[0].ramp(x, y), V: shape.light[1].ramp(x, y), W: w})
	case byVertex:
		for i := range ramps {
			ramps[i] = shape.straighten(&shape.light[i], piece)
		}
		p.loops.Shade(&p.light, count, &ramps)
	default:
		weight = shape.straighten(&shape.light[0], piece)
		for i, ambient := range paint.ambient {
			ramps[i] = span.Ramp{Start: weight.Start * ambient, Step: weight.Step * ambient}
		}
		p.loops.Shade(&p.light, count, &ramps)
	}
	for i := range paint.lights {
		light := &paint.lights[i]
		point := span.PointLight{W: w, Weight: weight, Reach: light.reach, Color: light.color}
		for axis, place := range [3]span.Ramp{paint.lens.across.ramp(x, y), paint.lens.down.ramp(x, y), {Start: 1}} {
			point.Offset[axis] = span.Ramp{Start: place.Start - light.viewed[axis]*w.Start, Step: place.Step - light.viewed[axis]*w.Step}
		}
		p.loops.AddPointLight(&p.light, count, &point)
	}
	p.loops.Illuminate(pixels, &p.light, paint.limit, paint.gain)
}

func (p *painter) sampleLightmap(light *span.Light, count int, lightmap *span.Sampler, ray *span.Ray) {
	luxels := p.others[:count]
	p.loops.Sample(luxels, lightmap, ray)
	p.loops.Unpack(light, luxels)
}
