package bake

import (
	"image"
	"math"
	"slices"

	"github.com/q2vk/q2vk/world/mesh"
)

const (
	// A margin is painted around each face, for filtering to read. Every doubling keeps
	// one more mip level free of the neighbours' colours.
	leastMargin, mostMargin = 2, 8
	// leastTexelsPerLuxel keeps shadows sharp on a texture that is stretched.
	leastTexelsPerLuxel = 2
	maxChartSide        = 8192
)

// space is a way to lay a face flat.
type space uint8

const (
	// textureSpace lines the atlas up with the texture, so that texels are copied and
	// not resampled. It needs the light to follow from the texture coordinates.
	textureSpace space = iota
	// lightSpace suits any face, since no two of its points share a luxel.
	lightSpace
)

// chart is one face's rectangle of an atlas.
type chart struct {
	face     *mesh.Face
	material *mesh.Material
	vertices []mesh.Vertex
	indices  []uint32 // into the whole mesh
	lights   *Lightmaps

	space       space
	flat        bool  // one ramp for each quantity covers the whole face
	low, high   point // bounds in space
	fullScale   point // atlas texels for each unit of space, to lose nothing
	worldLength point // of each unit of space

	brightness float32

	margin int
	scale  point
	size   image.Point
	page   int
	at     image.Point
}

func newChart(m *mesh.Mesh, lights *Lightmaps, face *mesh.Face) chart {
	base := chart{
		face: face, material: &m.Materials[face.Material], lights: lights,
		vertices: m.Vertices, indices: m.Indices[face.Indices.First:][:face.Indices.Count],
	}
	base.brightness = lights.brightness(face)
	byLight, byTexture := base.in(lightSpace), base.in(textureSpace)
	// A texture that lies almost edge-on to its face makes a long, slanted sliver.
	const mostWaste = 4
	if byTexture.flat && base.material.Second == nil && byTexture.fullArea() <= mostWaste*byLight.fullArea() {
		return byTexture
	}
	return byLight
}

func (c *chart) fullArea() float64 {
	return ((c.high[0]-c.low[0])*c.fullScale[0] + 2*leastMargin) * ((c.high[1]-c.low[1])*c.fullScale[1] + 2*leastMargin)
}

func (c *chart) coordinates(s space, index uint32) point {
	v := &c.vertices[index]
	if s == lightSpace {
		return c.lights.luxel(c.face, v)
	}
	size := c.material.Texture.Image.Rect.Size()
	return point{float64(v.UV[0]) * float64(size.X), float64(v.UV[1]) * float64(size.Y)}
}

func (c *chart) triangle(s space, corners []uint32) triangle {
	return triangle{c.coordinates(s, corners[0]), c.coordinates(s, corners[1]), c.coordinates(s, corners[2])}
}

// ramps returns the two coordinates of s, across a triangle with the given corners.
func (c *chart) ramps(t *triangle, s space, corners []uint32) [2]ramp {
	values := c.triangle(s, corners)
	return [2]ramp{t.ramp(values[0][0], values[1][0], values[2][0]), t.ramp(values[0][1], values[1][1], values[2][1])}
}

// in returns the chart measured in a space.
func (c chart) in(s space) chart {
	c.space = s
	c.low, c.high = point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}
	other, area := 1-s, 0.0
	var otherLength point // like worldLength, a mean weighted by area
	for corners := range slices.Chunk(c.indices, 3) {
		t := c.triangle(s, corners)
		var world [3]ramp
		for i := range world {
			value := func(corner int) float64 { return float64(c.vertices[corners[corner]].Position[i]) }
			world[i] = t.ramp(value(0), value(1), value(2))
		}
		ramps := c.ramps(&t, other, corners)
		area += t.area()
		for axis := range 2 {
			c.low[axis] = min(c.low[axis], t[0][axis], t[1][axis], t[2][axis])
			c.high[axis] = max(c.high[axis], t[0][axis], t[1][axis], t[2][axis])
			otherLength[axis] += t.area() * math.Hypot(ramps[0].slope[axis], ramps[1].slope[axis])
			c.worldLength[axis] += t.area() * math.Hypot(math.Hypot(world[0].slope[axis], world[1].slope[axis]), world[2].slope[axis])
		}
	}
	for axis := range 2 {
		c.worldLength[axis] /= max(area, leastArea)
		otherLength[axis] /= max(area, leastArea)
		if s == textureSpace {
			c.fullScale[axis] = max(math.Ceil(otherLength[axis]*leastTexelsPerLuxel-0.01), 1)
		} else {
			c.fullScale[axis] = max(otherLength[axis], leastTexelsPerLuxel)
		}
	}
	c.flat = area > leastArea && c.follows(other) && c.material.Second == nil
	return c
}

// largest returns the corners of the triangle that best fixes the face's ramps.
func (c *chart) largest() []uint32 {
	best, most := c.indices[:3], 0.0
	for corners := range slices.Chunk(c.indices, 3) {
		if t := c.triangle(c.space, corners); t.area() > most {
			best, most = corners, t.area()
		}
	}
	return best
}

// follows reports whether the other space's coordinates change evenly across the face.
func (c *chart) follows(other space) bool {
	const tolerance = 0.05 // luxels or texels
	corners := c.largest()
	t := c.triangle(c.space, corners)
	ramps := c.ramps(&t, other, corners)
	return !slices.ContainsFunc(c.indices, func(index uint32) bool {
		here := c.coordinates(c.space, index)
		return point{ramps[0].at(here), ramps[1].at(here)}.sub(c.coordinates(other, index)).length() > tolerance
	})
}

// resize sizes the chart for at most some texels to each unit of the world.
func (c *chart) resize(density float64, margin int) {
	const roundingError = 0.01
	c.margin = margin
	var size [2]int
	for axis := range size {
		scale := min(c.fullScale[axis], (maxChartSide-4*mostMargin)/(c.high[axis]-c.low[axis]))
		if c.worldLength[axis] > 0 {
			scale = min(scale, density*c.worldLength[axis])
		}
		c.scale[axis] = scale
		texels := max(1, int(math.Ceil(c.high[axis]*scale-c.start(axis)-roundingError)))
		size[axis] = (texels+margin-1)/margin*margin + 2*margin // whole margins line up with the mip levels
	}
	c.size = image.Pt(size[0], size[1])
}

// start is a whole number, which keeps the atlas's texels on the texture's.
func (c *chart) start(axis int) float64 { return math.Floor(c.low[axis]*c.scale[axis] + 0.01) }

// place returns where a vertex lies in the chart's rectangle.
func (c *chart) place(index uint32) point {
	p, margin := c.coordinates(c.space, index), float64(c.margin)
	return point{p[0]*c.scale[0] - c.start(0) + margin, p[1]*c.scale[1] - c.start(1) + margin}
}
