package merge

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	maxCorners = 256
	// maxLuxels limits a side of a polygon's lightmap.
	maxLuxels = 256
	// mostWaste limits the rectangle around a polygon, as a multiple of its area. Atlases pay for the rest.
	mostWaste = 5
	// sameTexel is how far, in repeats, two faces' textures may be out of line.
	sameTexel = 1.0 / 1024
)

// point is a place in a plane or in a picture.
type point struct{ x, y float64 }

func (p point) sub(q point) point     { return point{p.x - q.x, p.y - q.y} }
func (p point) dot(q point) float64   { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }
func (p point) narrow() mgl32.Vec2    { return mgl32.Vec2{float32(p.x), float32(p.y)} }

func widen(v mgl32.Vec2) point { return point{float64(v[0]), float64(v[1])} }

type rectangle struct{ low, high point }

func boundsOf(points ...point) rectangle {
	r := rectangle{points[0], points[0]}
	for _, p := range points {
		r = rectangle{point{min(r.low.x, p.x), min(r.low.y, p.y)}, point{max(r.high.x, p.x), max(r.high.y, p.y)}}
	}
	return r
}

// affine maps one plane to another.
type affine struct{ from, to, alongX, alongY point }

// affineThrough needs from to have an area.
func affineThrough(from, to [3]point) affine {
	a, b, u, v := from[1].sub(from[0]), from[2].sub(from[0]), to[1].sub(to[0]), to[2].sub(to[0])
	det := a.cross(b)
	return affine{
		from: from[0], to: to[0],
		alongX: point{(u.x*b.y - v.x*a.y) / det, (u.y*b.y - v.y*a.y) / det},
		alongY: point{(v.x*a.x - u.x*b.x) / det, (v.y*a.x - u.y*b.x) / det},
	}
}

func (a *affine) at(p point) point {
	p = p.sub(a.from)
	return point{a.to.x + a.alongX.x*p.x + a.alongY.x*p.y, a.to.y + a.alongX.y*p.x + a.alongY.y*p.y}
}

// density is the factor by which areas grow.
func (a *affine) density() float64 { return math.Abs(a.alongX.cross(a.alongY)) }

func (a *affine) inverse() affine {
	from := [3]point{a.from, {a.from.x + 1, a.from.y}, {a.from.x, a.from.y + 1}}
	return affineThrough([3]point{a.at(from[0]), a.at(from[1]), a.at(from[2])}, from)
}

// flat lays a plane flat by dropping an axis, and keeps outlines counter-clockwise.
type flat struct {
	normal mgl32.Vec3
	x, y   int
}

func flatOf(normal mgl32.Vec3) flat {
	steepest := 0
	for axis := range normal {
		if mgl32.Abs(normal[axis]) > mgl32.Abs(normal[steepest]) {
			steepest = axis
		}
	}
	if normal[steepest] < 0 {
		return flat{normal, (steepest + 2) % 3, (steepest + 1) % 3}
	}
	return flat{normal, (steepest + 1) % 3, (steepest + 2) % 3}
}

func (f flat) of(position mgl32.Vec3) point {
	return point{float64(position[f.x]), float64(position[f.y])}
}

// polygon is some faces, and the outline around them. Its ring is nil once another has absorbed it.
type polygon struct {
	flat
	group int32
	ring  []int32
	parts []part

	texture affine
	surest  float64 // the area of the triangle that texture was taken from
	light   affine  // of the part with the finest lightmap
	area    float64
	extent  rectangle
}

// part is one of the faces in a polygon.
type part struct {
	face    int32
	corners []point
	light   affine // into the picture of all lightmaps, in pixels
}

func (g *merger) flatten(p *polygon, ring []int32) []point {
	corners := make([]point, len(ring))
	for i, number := range ring {
		corners[i] = p.of(g.positions[number])
	}
	return corners
}

// measure makes a face the polygon's only part. It reports false unless texture, light and
// normals are as even as a single polygon would make them.
func (g *merger) measure(p *polygon, index int32) bool {
	const leastArea, sameLuxel, sameNormal = 0.01, 0.05, 0.999
	face := &g.source.Faces[index]
	coordinates := func(vertex uint32) (at, uv, luxel point) {
		v := &g.source.Vertices[vertex]
		if g.isLit(face) {
			luxel = g.luxel(face, v)
		}
		return p.of(v.Position), widen(v.UV), luxel
	}
	for corners := range slices.Chunk(g.indices(face), 3) {
		var at, uv, luxel [3]point
		for i, vertex := range corners {
			at[i], uv[i], luxel[i] = coordinates(vertex)
		}
		area := at[1].sub(at[0]).cross(at[2].sub(at[0])) / 2
		p.area += area
		if area > max(p.surest, leastArea) {
			p.surest, p.texture, p.light = area, affineThrough(at, uv), affineThrough(at, luxel)
		}
	}
	p.parts = []part{{index, g.flatten(p, p.ring), p.light}}
	p.extent = boundsOf(p.parts[0].corners...)
	return p.surest > 0 && !slices.ContainsFunc(g.indices(face), func(vertex uint32) bool {
		at, uv, luxel := coordinates(vertex)
		return !within(p.texture.at(at).sub(uv), sameTexel) || !within(p.light.at(at).sub(luxel), sameLuxel) ||
			g.source.Vertices[vertex].Normal.Dot(p.normal) < sameNormal
	})
}

func within(p point, limit float64) bool { return math.Abs(p.x) <= limit && math.Abs(p.y) <= limit }

// continues reports whether two polygons' textures differ by whole repeats.
func (g *merger) continues(p, other *polygon) bool {
	if other.surest > p.surest {
		p, other = other, p
	}
	shift := p.texture.at(other.texture.from).sub(other.texture.to)
	shift = point{math.Round(shift.x), math.Round(shift.y)}
	return p.x == other.x && !slices.ContainsFunc(g.flatten(other, other.ring), func(at point) bool {
		return !within(p.texture.at(at).sub(other.texture.at(at)).sub(shift), sameTexel)
	})
}

func (p *polygon) extentWith(other *polygon) rectangle {
	return boundsOf(p.extent.low, p.extent.high, other.extent.low, other.extent.high)
}

// compactWith reports whether one lightmap for both would be of a reasonable size.
func (p *polygon) compactWith(other *polygon) bool {
	extent := p.extentWith(other)
	size, finest := extent.high.sub(extent.low), 0.0
	for _, light := range [...]*affine{&p.light, &other.light} {
		finest = max(finest, light.alongX.dot(light.alongX), light.alongY.dot(light.alongY))
	}
	apart := p.extent.area() + other.extent.area()
	return finest == 0 || max(size.x, size.y)*math.Sqrt(finest) <= maxLuxels && extent.area() <= max(mostWaste*(p.area+other.area), apart)
}

func (r rectangle) area() float64 { return (r.high.x - r.low.x) * (r.high.y - r.low.y) }

func (p *polygon) absorb(other *polygon) {
	if other.surest > p.surest {
		p.surest, p.texture = other.surest, other.texture
	}
	if other.light.density() > 1.01*p.light.density() {
		p.light = other.light
	}
	p.extent, p.area, p.parts = p.extentWith(other), p.area+other.area, append(p.parts, other.parts...)
}

// triangulate cuts the best-shaped ear off a simple polygon until none is left. It returns
// nil for an outline that crosses itself.
func triangulate(corners []point) (triangles []uint32) {
	ring := make([]uint32, len(corners))
	for i := range ring {
		ring[i] = uint32(i)
	}
	ear := func(i int) [3]uint32 {
		return [3]uint32{ring[(i+len(ring)-1)%len(ring)], ring[i], ring[(i+1)%len(ring)]}
	}
	for len(ring) >= 3 {
		best, bestShape := -1, 1e-7
		for i := range ring {
			if shape := shapeOf(corners, ear(i)); shape > bestShape && isEmpty(corners, ear(i), ring) {
				best, bestShape = i, shape
			}
		}
		if best < 0 {
			return nil
		}
		cut := ear(best)
		triangles, ring = append(triangles, cut[:]...), slices.Delete(ring, best, best+1)
	}
	return triangles
}

// shapeOf is greatest for equal sides, and negative for a clockwise triangle.
func shapeOf(corners []point, t [3]uint32) float64 {
	a, b, c := corners[t[1]].sub(corners[t[0]]), corners[t[2]].sub(corners[t[1]]), corners[t[0]].sub(corners[t[2]])
	return a.cross(b) / (a.dot(a) + b.dot(b) + c.dot(c))
}

// isEmpty reports whether no other corner lies in a triangle or on its edge.
func isEmpty(corners []point, t [3]uint32, ring []uint32) bool {
	const onEdge = 0.002
	return !slices.ContainsFunc(ring, func(other uint32) bool {
		for i, corner := range t {
			side := corners[t[(i+1)%3]].sub(corners[corner])
			if height := side.cross(corners[other].sub(corners[corner])); other == corner || height < 0 && height*height > onEdge*onEdge*side.dot(side) {
				return false
			}
		}
		return true
	})
}

// distanceTo is the square of that from a point to a polygon, or 0 inside it.
func distanceTo(corners []point, p point) float64 {
	inside, least := false, math.Inf(1)
	for i, from := range corners {
		side, offset := corners[(i+1)%len(corners)].sub(from), p.sub(from)
		along := min(max(offset.dot(side)/side.dot(side), 0), 1)
		gap := offset.sub(point{side.x * along, side.y * along})
		least = min(least, gap.dot(gap))
		if (offset.y < 0) != (offset.y < side.y) && offset.x < side.x*offset.y/side.y {
			inside = !inside
		}
	}
	if inside {
		return 0
	}
	return least
}
