package soft

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/mesh"
)

// shape is what lets a face be drawn faster than triangle by triangle.
type shape struct {
	outline []uint32  // its vertices in turn, if it is flat and convex
	largest [3]uint32 // of its triangles
	mapping *mapping  // if it is flat and lightmapped
}

// mapping gives the place of each point of a flat face's texture.
type mapping struct {
	low, high    mgl32.Vec2  // of the face's texture coordinates
	position     [3]gradient // across U and V
	lightUV      [2]gradient
	across, down float64 // the units in a repeat
}

const (
	// How far a flat face's vertices may be from where its largest triangle would put them:
	positionSlack = 0.05        // in units
	textureSlack  = 1.0 / 1024  // in repeats
	lightSlack    = 1.0 / 16384 // in pages
	// An outline is not sought among more triangles than this.
	mostOutlined = 64
)

// shaper finds shapes, in memory that it reuses.
type shaper struct {
	edges [][2]uint32
}

func (s *shaper) of(m *mesh.Mesh, face *mesh.Face) (found shape) {
	indices, vertices := m.Indices[face.Indices.First:][:face.Indices.Count], m.Vertices[face.Vertices.First:][:face.Vertices.Count]
	var normal mgl32.Vec3
	for triangle := range slices.Chunk(indices, 3) {
		a, b, c := m.Vertices[triangle[0]].Position, m.Vertices[triangle[1]].Position, m.Vertices[triangle[2]].Position
		if n := b.Sub(a).Cross(c.Sub(a)); n.LenSqr() > normal.LenSqr() {
			normal, found.largest = n, [3]uint32(triangle)
		}
	}
	corners := [3]*mesh.Vertex{&m.Vertices[found.largest[0]], &m.Vertices[found.largest[1]], &m.Vertices[found.largest[2]]}
	if normal.LenSqr() == 0 || !isFlat(vertices, corners, normal) {
		return found
	}
	if outline := s.outline(indices); isConvex(m.Vertices, outline, normal.Normalize()) {
		found.outline = outline
	}
	if face.Page != mesh.NoPage {
		found.mapping = newMapping(vertices, corners)
	}
	return found
}

// isFlat reports whether one triangle predicts all that is in some vertices.
func isFlat(vertices []mesh.Vertex, corners [3]*mesh.Vertex, normal mgl32.Vec3) bool {
	a, b, c := corners[0], corners[1], corners[2]
	towardB := c.Position.Sub(a.Position).Cross(normal).Mul(1 / normal.LenSqr())
	towardC := normal.Cross(b.Position.Sub(a.Position)).Mul(1 / normal.LenSqr())
	for i := range vertices {
		v := &vertices[i]
		offset := v.Position.Sub(a.Position)
		ofB, ofC := offset.Dot(towardB), offset.Dot(towardC)
		miss := func(here, a, b, c mgl32.Vec2) float32 {
			return here.Sub(a).Sub(b.Sub(a).Mul(ofB)).Sub(c.Sub(a).Mul(ofC)).Len()
		}
		if mgl32.Abs(offset.Dot(normal)) > positionSlack*normal.Len() || v.Color != a.Color ||
			miss(v.UV, a.UV, b.UV, c.UV) > textureSlack || miss(v.LightUV, a.LightUV, b.LightUV, c.LightUV) > lightSlack {
			return false
		}
	}
	return true
}

// outline returns the edges that belong to only one triangle, if they make one loop.
func (s *shaper) outline(indices []uint32) []uint32 {
	if len(indices) > 3*mostOutlined {
		return nil
	}
	s.edges = s.edges[:0]
	for triangle := range slices.Chunk(indices, 3) {
		for i, from := range triangle {
			to := triangle[(i+1)%3]
			if twin := slices.Index(s.edges, [2]uint32{to, from}); twin >= 0 {
				s.edges = slices.Delete(s.edges, twin, twin+1)
			} else {
				s.edges = append(s.edges, [2]uint32{from, to})
			}
		}
	}
	if len(s.edges) == 0 {
		return nil
	}
	loop, at := make([]uint32, 0, len(s.edges)), s.edges[0][0]
	for len(s.edges) > 0 {
		next := slices.IndexFunc(s.edges, func(e [2]uint32) bool { return e[0] == at })
		if next < 0 {
			return nil
		}
		loop, at = append(loop, at), s.edges[next][1]
		s.edges = slices.Delete(s.edges, next, next+1)
	}
	return loop
}

// isConvex reports whether every vertex of a loop is inside every edge.
func isConvex(vertices []mesh.Vertex, loop []uint32, normal mgl32.Vec3) bool {
	for i, index := range loop {
		from := vertices[index].Position
		inward := normal.Cross(vertices[loop[(i+1)%len(loop)]].Position.Sub(from))
		for _, other := range loop {
			// A short edge's direction is too uncertain to judge a far vertex by.
			offset := vertices[other].Position.Sub(from)
			if inward.Dot(offset) < -positionSlack*max(inward.Len(), offset.Len()/16) {
				return false
			}
		}
	}
	return len(loop) >= 3
}

func newMapping(vertices []mesh.Vertex, corners [3]*mesh.Vertex) *mapping {
	var points [3]point
	for i, corner := range corners {
		points[i] = point{float64(corner.UV[0]), float64(corner.UV[1]), 1}
	}
	var b basis
	b.set(&points[0], &points[1], &points[2])
	m := &mapping{low: vertices[0].UV, high: vertices[0].UV}
	var across, down float64
	for axis := range m.position {
		g := b.interpolate(corners[0].Position[axis], corners[1].Position[axis], corners[2].Position[axis])
		m.position[axis], across, down = g, across+g.dx*g.dx, down+g.dy*g.dy
	}
	for axis := range 2 {
		m.lightUV[axis] = b.interpolate(corners[0].LightUV[axis], corners[1].LightUV[axis], corners[2].LightUV[axis])
		for i := range vertices {
			m.low[axis], m.high[axis] = min(m.low[axis], vertices[i].UV[axis]), max(m.high[axis], vertices[i].UV[axis])
		}
	}
	m.across, m.down = math.Sqrt(across), math.Sqrt(down)
	return m
}

// texelWidth is in units. It is infinite, or not a number, if the texture's coordinates lie along a line.
func (m *mapping) texelWidth(t *texture) float64 { return max(m.across/t.width, m.down/t.height) }
