package soft

import "github.com/q2vk/q2vk/renderer/soft/internal/span"

const (
	// Light is worked out in rows about this many units apart, a quarter of a luxel, and interpolated between.
	lightSpacing = 4
	// The most rows of texels from one such row to the next.
	mostLightStep = 8
)

// fillSurface lights some rows of a surface.
func (f *frame) fillSurface(worker, index int) {
	p, job := f.painters[worker], f.cache.fills[index]
	s := job.surface
	m, mip := f.level.faces[s.face].mapping, &s.texture.levels[s.level]
	step := int32(mostLightStep)
	for step > 1 && m.texelWidth(s.texture)*float64(step<<s.level) > lightSpacing*1.01 {
		step /= 2
	}
	above, below := &p.lightRows[0], &p.lightRows[1]
	p.lightRow(below, s, m, job.rows.from)
	for y := job.rows.from; y < job.rows.to; y++ {
		light, row := &p.light, s.image.Texels[int(y)*s.image.Stride:][:s.image.Width]
		if into := y % step; into == 0 {
			above, below = below, above
			light = above
			p.lightRow(below, s, m, y+step)
		} else {
			p.loops.Between(light, above, below, len(row), float32(into)/float32(step))
		}
		repeatRow(row, &mip.Image, s.area.Min.X, s.area.Min.Y+int(y))
		p.loops.Illuminate(row, light, s.usedBy.paint.limit, s.usedBy.paint.gain)
	}
}

// lightRow works out the light on a row of a surface's texels.
func (p *painter) lightRow(light *span.Light, s *surface, m *mapping, row int32) {
	mip, count := &s.texture.levels[s.level], s.image.Width
	perTexel := 1 / float64(mip.Width)
	u, v := (float64(s.area.Min.X)+0.5)*perTexel, (float64(s.area.Min.Y+int(row))+0.5)/float64(mip.Height)
	along := func(g *gradient, from float32) span.Ramp {
		return span.Ramp{Start: float32(g.at(u, v)) - from, Step: float32(g.dx * perTexel)}
	}
	one := span.Ramp{Start: 1}
	p.sampleLightmap(light, count, &s.usedBy.lightmap, &span.Ray{U: along(&m.lightUV[0], 0), V: along(&m.lightUV[1], 0), W: one})
	for i := range s.usedBy.paint.lights {
		source := &s.usedBy.paint.lights[i]
		point := span.PointLight{W: one, Weight: one, Reach: source.reach, Color: source.color}
		for axis := range point.Offset {
			point.Offset[axis] = along(&m.position[axis], source.center[axis])
		}
		p.loops.AddPointLight(light, count, &point)
	}
}

// repeatRow copies texels from a place in an image that repeats without end.
func repeatRow(to []uint32, from *span.Image, x, y int) {
	wrap := func(at, side int) int { return (at%side + side) % side }
	row := from.Texels[wrap(y, from.Height)*from.Stride:][:from.Width]
	for to = to[copy(to, row[wrap(x, from.Width):]):]; len(to) > 0; {
		to = to[copy(to, row):]
	}
}
