package mesh

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsp"
)

// vector has the precision to tell a thin triangle from a line.
type vector struct{ x, y, z float64 }

func precise(v mgl32.Vec3) vector { return vector{float64(v[0]), float64(v[1]), float64(v[2])} }

func (a vector) add(b vector) vector    { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) sub(b vector) vector    { return vector{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vector) scale(s float64) vector { return vector{a.x * s, a.y * s, a.z * s} }
func (a vector) dot(b vector) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) length() float64        { return math.Sqrt(a.dot(a)) }
func (a vector) cross(b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// inOrder counts from zero, as the corners of a polygon do.
var inOrder = func() (numbers [bsp.MaxFaceCorners]int32) {
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}()

// outlines yields the corners of each convex piece of a shape.
func outlines(shape *world.Shape) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		if len(shape.Triangles) == 0 && len(shape.Corners) >= 3 {
			yield(inOrder[:len(shape.Corners)])
		}
		for i := 0; i < len(shape.Triangles); i += 3 {
			if !yield(shape.Triangles[i : i+3]) {
				return
			}
		}
	}
}

// thinnest is the least height, in units, of a triangle that is not degenerate.
const thinnest = 1.0 / 8192

// triangulate appends the triangles of a convex outline, which it uses up.
//
// A fan would not do: where corners lie in a line it has triangles without area, and
// leaving those out would bring back the T-junctions that the corners are there to
// mend. So ears are cut, the well-shaped ones first.
func triangulate(indices []uint32, vertices []Vertex, outline []uint32) []uint32 {
	p := polygon{vertices: vertices, ring: withoutSpikes(outline, vertices)}
	if len(p.ring) < 3 || !p.findNormal() {
		return indices
	}
	p.mendNormals()
	for _, margin := range [...]float64{2.5 * seamTolerance, 0.01, thinnest} {
		indices = p.cutEars(indices, margin, margin)
	}
	// Only an outline that is not convex has anything left.
	return p.cutEars(indices, thinnest, math.Inf(-1))
}

// withoutSpikes removes each place where an outline goes out to a point and straight
// back. id's compiler leaves some, and ears cut there would overlap the next face.
func withoutSpikes(outline []uint32, vertices []Vertex) []uint32 {
	same := func(i, j uint32) bool { return vertices[i].Position == vertices[j].Position }
	kept := outline[:0]
	for _, corner := range outline {
		if n := len(kept); n >= 2 && same(kept[n-2], corner) {
			kept = kept[:n-1]
		} else {
			kept = append(kept, corner)
		}
	}
	// There may be more where the ends join.
	for n := len(kept); n >= 3; n = len(kept) {
		switch {
		case same(kept[n-2], kept[0]):
			kept = kept[:n-2]
		case same(kept[n-1], kept[1]):
			kept = kept[2:]
		default:
			return kept
		}
	}
	return kept
}

type polygon struct {
	vertices []Vertex
	ring     []uint32
	normal   vector
}

// index takes any i from -len(p.ring) up to twice that length.
func (p *polygon) index(i int) uint32 {
	if i < 0 {
		i += len(p.ring)
	} else if i >= len(p.ring) {
		i -= len(p.ring)
	}
	return p.ring[i]
}

func (p *polygon) at(i int) vector { return precise(p.vertices[p.index(i)].Position) }

// findNormal reports whether the polygon has an area.
func (p *polygon) findNormal() bool {
	origin := p.at(0)
	for i := 2; i < len(p.ring); i++ {
		p.normal = p.normal.add(p.at(i - 1).sub(origin).cross(p.at(i).sub(origin)))
	}
	twiceArea := p.normal.length()
	p.normal = p.normal.scale(1 / twiceArea)
	return twiceArea > thinnest*thinnest
}

// mendNormals replaces those that are missing or that point behind the polygon.
func (p *polygon) mendNormals() {
	for _, i := range p.ring {
		if normal := p.vertices[i].Normal; !isUnit(normal) || precise(normal).dot(p.normal) <= 0 {
			p.vertices[i].Normal = mgl32.Vec3{float32(p.normal.x), float32(p.normal.y), float32(p.normal.z)}
		}
	}
}

func isUnit(v mgl32.Vec3) bool { return mgl32.Abs(v.Dot(v)-1) < 1e-3 }

// cutEars cuts off every corner that stands out by more than height and whose cut
// passes the corners beyond its neighbours by more than clearance.
func (p *polygon) cutEars(indices []uint32, height, clearance float64) []uint32 {
	for i, refused := 0, 0; len(p.ring) >= 3 && refused < len(p.ring); {
		if i >= len(p.ring) {
			i -= len(p.ring)
		}
		if !p.isEar(i, height, clearance) {
			i, refused = i+1, refused+1
			continue
		}
		indices = append(indices, p.index(i-1), p.index(i), p.index(i+1))
		p.ring, refused = slices.Delete(p.ring, i, i+1), 0
		// Taking every other corner gives fatter triangles, but needs many laps.
		if len(p.ring) <= 32 {
			i++
		}
	}
	return indices
}

func (p *polygon) isEar(i int, height, clearance float64) bool {
	before := p.at(i - 1)
	cut := p.at(i + 1).sub(before)
	outward, length := cut.cross(p.normal), cut.length()
	if p.at(i).sub(before).dot(outward) <= height*length {
		return false
	}
	return len(p.ring) == 3 ||
		before.sub(p.at(i+2)).dot(outward) > clearance*length && before.sub(p.at(i-2)).dot(outward) > clearance*length
}
