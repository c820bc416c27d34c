package soft

import (
	"math"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/place"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
	"github.com/q2vk/q2vk/world/mesh"
)

// flat is an unlit parallelogram: a sprite, a beam or a shadow.
type flat struct {
	corners [4]point // down from the top left, and round
	paint   paint
}

// newFlat takes a texture, which is shown in its own colours, or nil.
func (f *frame) newFlat(from place.Flat, t *texture) (to flat) {
	bottomLeft, topRight := from.Corner.Add(from.Down), from.Corner.Add(from.Across)
	bottomRight := topRight.Add(from.Down)
	to.corners = [4]point{f.eye.apply(&from.Corner), f.eye.apply(&bottomLeft), f.eye.apply(&bottomRight), f.eye.apply(&topRight)}
	to.paint = paint{
		texture: t, color: pixelOf(from.Color) | 0xff000000, blend: mesh.Translucent, opacity: opacityOf(float32(from.Color.A) / 255),
		lens: &f.eye, depthScale: 1,
	}
	f.triangles += 2
	return to
}

func (f *frame) findFlats() {
	f.shadows, f.beams = f.shadows[:0], f.beams[:0]
	for i := 0; f.settings.Shadows && i < len(f.scene.Entities); i++ {
		if shadow, shown := place.Shadow(&f.eye.Camera, &f.scene.Entities[i]); shown {
			f.shadows = append(f.shadows, f.newFlat(shadow, f.assets.shadow))
		}
	}
	for i := range f.scene.Beams {
		if beam, shown := place.Beam(&f.eye.Camera, &f.scene.Beams[i]); shown {
			f.beams = append(f.beams, f.newFlat(beam, nil))
		}
	}
}

func (p *painter) drawFlat(flat *flat) {
	shape := &p.triangle
	p.edges = shape.outline(&p.eye, flat.corners[:], p.edges[:0])
	if shape.rows.within(p.rows).empty() {
		return
	}
	var weights basis
	weights.set(&flat.corners[0], &flat.corners[1], &flat.corners[3])
	shape.paint, shape.w, shape.u, shape.v = &flat.paint, weights.interpolate(1, 1, 1), weights.interpolate(0, 0, 1), weights.interpolate(0, 1, 0)
	shape.detail = varying
	p.drawPolygon(shape)
}

// dot is a particle in the picture.
type dot struct {
	x, y, depth   float32
	scaleX        float32 // from pixels to radii
	scaleY        float32
	color         uint32
	rows, columns interval
}

// findParticles lists each in the bands that it touches.
func (f *frame) findParticles(particles []renderer.Particle) {
	eye := &f.eye
	for i := range particles {
		radius, shown := place.Particle(&eye.Camera, &particles[i])
		if !shown {
			continue
		}
		at := eye.apply(&particles[i].Origin)
		depth := 1 / at.distance
		x, y, across, down := at.x*depth, at.y*depth, float64(radius)*depth/eye.across.dx, float64(radius)*depth/eye.down.dy
		d := dot{
			x: float32(x), y: float32(y), depth: float32(depth), scaleX: float32(1 / across), scaleY: float32(1 / down), color: pixelOf(particles[i].Color),
			rows: between(y-down, y+down, eye.Size.Y), columns: between(x-across, x+across, eye.Size.X),
		}
		if d.rows.empty() || d.columns.empty() {
			continue
		}
		for b := int(d.rows.from) / f.bandRows; b*f.bandRows < int(d.rows.to); b++ {
			f.bands[b].particles = append(f.bands[b].particles, int32(len(f.particles)))
		}
		f.particles = append(f.particles, d)
	}
}

// drawParticle draws a disc whose outer quarter, by area, fades.
func (p *painter) drawParticle(d *dot) {
	rows, opacity := d.rows.within(p.rows), float32(d.color>>24)*(span.Opaque/255.0)
	for y := rows.from; y < rows.to; y++ {
		to, down := p.target(y, d.columns), (float32(y)-d.y)*d.scaleY
		left, depths := 1-down*down, to.Depths[:len(to.Pixels)]
		for i, under := range to.Pixels {
			across := (float32(int(d.columns.from)+i) - d.x) * d.scaleX
			if cover := 4 * (left - across*across); cover > 0 && d.depth > depths[i] {
				if cover > 1 {
					cover = 1
				}
				to.Pixels[i] = span.Blend(under, d.color, uint32(int32(cover*opacity+0.5)))
			}
		}
	}
}

// drawLine draws a pixel in each row or in each column, whichever it crosses more of.
func (p *painter) drawLine(line *renderer.Line) {
	eye := &p.eye
	a, b := eye.apply(&line.Start), eye.apply(&line.End)
	if a.distance < b.distance {
		a, b = b, a
	}
	if a.distance < eye.near {
		return
	}
	if b.distance < eye.near {
		b = eye.clipNear(a, b)
	}
	from, to := [2]float64{a.x / a.distance, a.y / a.distance}, [2]float64{b.x / b.distance, b.y / b.distance}
	major, limits := 0, [2]interval{{0, int32(p.width)}, p.rows}
	if math.Abs(to[1]-from[1]) > math.Abs(to[0]-from[0]) {
		major = 1
	}
	minor := 1 - major
	slope, share := (to[minor]-from[minor])/(to[major]-from[major]), opacityOf(float32(line.Color.A)/255)
	steps := between(min(from[major], to[major]), max(from[major], to[major]), mostSide).within(limits[major])
	for step := steps.from; step < steps.to; step++ {
		aside := math.Floor(from[minor] + (float64(step)-from[major])*slope + 0.5)
		if aside >= float64(limits[minor].from) && aside < float64(limits[minor].to) {
			var at [2]int32
			at[major], at[minor] = step, int32(aside)
			pixel := &p.row(at[1]).Pixels[at[0]]
			*pixel = span.Blend(*pixel, pixelOf(line.Color), share)
		}
	}
}
