package surfcache

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/mesh"
)

// chart says where each texture coordinate of a flat face lies, in space and in its lightmap.
type chart struct {
	position  affine
	luxel     affine // X and Y from the corner of the face's lightmap, where luxels' centres are whole
	low, high mgl32.Vec2
}

// affine is a linear function of two coordinates, plus a constant.
type affine struct{ origin, across, down mgl32.Vec3 }

func (a *affine) at(u, v float32) mgl32.Vec3 {
	return mgl32.Vec3{
		a.origin[0] + u*a.across[0] + v*a.down[0],
		a.origin[1] + u*a.across[1] + v*a.down[1],
		a.origin[2] + u*a.across[2] + v*a.down[2],
	}
}

// perTexel is the same function of texels, given how many make a unit of each coordinate.
func (a *affine) perTexel(size mgl32.Vec2) affine {
	return affine{a.origin, a.across.Mul(1 / size[0]), a.down.Mul(1 / size[1])}
}

// longestStep is the most that a unit of either coordinate changes the function.
func (a *affine) longestStep() float32 { return max(a.across.Len(), a.down.Len()) }

// How far a vertex may lie from where a chart puts it.
const (
	positionSlack = 0.25 // in units
	luxelSlack    = 0.05
	mostRepeats   = 1 << 10 // of a texture, past which coordinates lose their precision
)

// newChart fails for a face that is curved, or whose texture or lightmap is not laid on evenly.
func newChart(m *mesh.Mesh, face *mesh.Face) (c chart, ok bool) {
	page := m.Pages[face.Page].Layers[0].Rect.Size()
	position := func(v *mesh.Vertex) mgl32.Vec3 { return v.Position }
	luxel := func(v *mesh.Vertex) mgl32.Vec3 {
		return mgl32.Vec3{v.LightUV[0]*float32(page.X) - float32(face.Light.Min.X) - 0.5, v.LightUV[1]*float32(page.Y) - float32(face.Light.Min.Y) - 0.5}
	}
	corners, ok := largestTriangle(m, face)
	if !ok {
		return c, false
	}
	c = chart{fit(corners, position), fit(corners, luxel), corners[0].UV, corners[0].UV}
	for i := range face.Vertices.Count {
		v := &m.Vertices[face.Vertices.First+i]
		ok = ok && c.position.at(v.UV.Elem()).Sub(v.Position).Len() < positionSlack && c.luxel.at(v.UV.Elem()).Sub(luxel(v)).Len() < luxelSlack
		for axis, value := range v.UV {
			c.low[axis], c.high[axis] = min(c.low[axis], value), max(c.high[axis], value)
			ok = ok && mgl32.Abs(value) < mostRepeats
		}
	}
	return c, ok
}

// largestTriangle is the one that covers most of the texture, if any covers some.
func largestTriangle(m *mesh.Mesh, face *mesh.Face) (best [3]*mesh.Vertex, ok bool) {
	var largest float64
	for rest := m.Indices[face.Indices.First:][:face.Indices.Count]; len(rest) >= 3; rest = rest[3:] {
		corners := [3]*mesh.Vertex{&m.Vertices[rest[0]], &m.Vertices[rest[1]], &m.Vertices[rest[2]]}
		if area := math.Abs(float64(cross(corners[1].UV.Sub(corners[0].UV), corners[2].UV.Sub(corners[0].UV)))); area > largest {
			best, largest = corners, area
		}
	}
	return best, largest > 0
}

func cross(a, b mgl32.Vec2) float32 { return a[0]*b[1] - a[1]*b[0] }

// fit finds the function of texture coordinates that has a triangle's values at its corners.
func fit(corners [3]*mesh.Vertex, value func(*mesh.Vertex) mgl32.Vec3) (a affine) {
	first, uv := value(corners[0]), corners[0].UV
	p, q := corners[1].UV.Sub(uv), corners[2].UV.Sub(uv)
	alongP, alongQ := value(corners[1]).Sub(first), value(corners[2]).Sub(first)
	a.across = alongP.Mul(q[1]).Sub(alongQ.Mul(p[1])).Mul(1 / cross(p, q))
	a.down = alongQ.Mul(p[0]).Sub(alongP.Mul(q[0])).Mul(1 / cross(p, q))
	a.origin = first.Sub(a.across.Mul(uv[0])).Sub(a.down.Mul(uv[1]))
	return a
}
