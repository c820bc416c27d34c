// Package merge undoes the cuts that a map's compiler made: faces that lie in one plane and
// continue one another's texture become one polygon, with one lightmap.
package merge

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/mesh"
)

// Face is one of a merged mesh.
type Face struct {
	Origin   int32      // one of the faces that it was made from
	Polygons [][]uint32 // the outlines of its triangles
}

// Mesh returns some faces of a mesh, merged where they are of one kind. Its light is that of
// lights, which may be nil, in one layer. Its faces are not those of its level.
func Mesh(m *mesh.Mesh, lights *bake.Lightmaps, faces []int32, kind func(face int32) int) (*mesh.Mesh, []Face) {
	g := &merger{source: m, lights: lights, points: map[place]int32{}, owners: map[edge]*polygon{}, groups: map[group]int32{}}
	g.out = &mesh.Mesh{Level: m.Level, Materials: m.Materials, Props: m.Props, LeftOut: m.LeftOut}
	var polygons []*polygon
	var others []int32
	for _, face := range faces {
		if p := g.polygonOf(face, kind(face)); p != nil {
			polygons = append(polygons, p)
		} else {
			others = append(others, face)
		}
	}
	for _, p := range polygons {
		g.grow(p)
	}
	polygons = slices.DeleteFunc(polygons, func(p *polygon) bool { return p.ring == nil })
	needed := g.neededPoints(polygons, others)
	for _, p := range polygons {
		p.ring = slices.DeleteFunc(slices.Clone(p.ring), func(point int32) bool { return !needed[point] })
		if !g.addPolygon(p) {
			for _, part := range p.parts {
				g.copyFace(part.face)
			}
		}
	}
	for _, face := range others {
		g.copyFace(face)
	}
	g.packLight()
	return g.out, g.faces
}

type merger struct {
	source *mesh.Mesh
	lights *bake.Lightmaps

	positions []mgl32.Vec3
	points    map[place]int32
	groups    map[group]int32
	owners    map[edge]*polygon

	out   *mesh.Mesh
	faces []Face
	tiles []tile
}

// place tells points apart. Models move, so they share none.
type place struct {
	position mgl32.Vec3
	model    int32
}

// group is all that faces must have in common.
type group struct {
	plane           [4]float64
	model, material int32
	kind            int
	lit             bool
}

// edge runs from one point to another, in one group's plane.
type edge struct{ group, from, to int32 }

func (g *merger) point(face *mesh.Face, vertex uint32) int32 {
	key := place{g.source.Vertices[vertex].Position, face.Model}
	if _, known := g.points[key]; !known {
		g.points[key], g.positions = int32(len(g.positions)), append(g.positions, key.position)
	}
	return g.points[key]
}

func (g *merger) indices(face *mesh.Face) []uint32 {
	return g.source.Indices[face.Indices.First:][:face.Indices.Count]
}

func (g *merger) isLit(face *mesh.Face) bool { return g.lights != nil && face.Page != mesh.NoPage }

// polygonOf returns nil for a face that is curved, is coloured by vertex, or has holes.
func (g *merger) polygonOf(index int32, kind int) *polygon {
	face, plane := &g.source.Faces[index], g.source.Level.Faces[index].Plane
	material := &g.source.Materials[face.Material]
	if plane.Normal == (mgl32.Vec3{}) || material.Second != nil || material.Flags&mesh.VertexLit != 0 {
		return nil
	}
	p := &polygon{flat: flatOf(plane.Normal), ring: g.outline(face)}
	if p.ring == nil || !g.measure(p, index) {
		return nil
	}
	key := group{model: face.Model, material: face.Material, kind: kind, lit: g.isLit(face)}
	for i, value := range plane.Normal.Mul(1024).Vec4(plane.Dist * 16) {
		key.plane[i] = math.Round(float64(value))
	}
	if _, known := g.groups[key]; !known {
		g.groups[key] = int32(len(g.groups))
	}
	p.group = g.groups[key]
	g.own(p)
	return p
}

// outline returns the edges that only one of a face's triangles has, or nil unless they are one loop.
func (g *merger) outline(face *mesh.Face) []int32 {
	if face.Indices.Count > 3*maxCorners {
		return nil
	}
	var edges []edge
	for corners := range slices.Chunk(g.indices(face), 3) {
		for i := range corners {
			edges = append(edges, edge{from: g.point(face, corners[i]), to: g.point(face, corners[(i+1)%3])})
		}
	}
	return loopOf(edges)
}

// loopOf cancels the edges that run both ways, and returns nil unless the rest is one simple loop.
func loopOf(edges []edge) (ring []int32) {
	present, next := make(map[edge]bool, len(edges)), map[int32]int32{}
	for _, e := range edges {
		present[e] = true
	}
	var start int32
	for _, e := range slices.Backward(edges) {
		if present[edge{e.group, e.to, e.from}] {
			continue
		}
		if _, forks := next[e.from]; forks {
			return nil
		}
		next[e.from], start = e.to, e.from
	}
	for at, found := start, true; found && len(ring) < len(next); at, found = next[at] {
		ring = append(ring, at)
		if next[at] == start {
			break
		}
	}
	if len(ring) < 3 || len(ring) < len(next) || next[ring[len(ring)-1]] != start {
		return nil
	}
	return ring
}

func (p *polygon) edges() []edge {
	edges := make([]edge, len(p.ring))
	for i, from := range p.ring {
		edges[i] = edge{p.group, from, p.ring[(i+1)%len(p.ring)]}
	}
	return edges
}

func (g *merger) own(p *polygon) {
	for _, e := range p.edges() {
		g.owners[e] = p
	}
}

// grow takes in neighbours until none fits. One that would close a ring around a hole does not.
func (g *merger) grow(p *polygon) {
	for grown := p.ring != nil; grown; {
		grown = false
		refused := map[*polygon]bool{p: true}
		for _, e := range p.edges() {
			if other := g.owners[edge{e.group, e.to, e.from}]; other != nil && other.ring != nil && !refused[other] {
				refused[other] = true
				grown = g.join(p, other) || grown
			}
		}
	}
}

func (g *merger) join(p, other *polygon) bool {
	if len(p.ring)+len(other.ring) > maxCorners || !g.continues(p, other) || !p.compactWith(other) {
		return false
	}
	ring := loopOf(append(p.edges(), other.edges()...))
	if ring == nil {
		return false
	}
	p.absorb(other)
	p.ring, other.ring = ring, nil
	g.own(p)
	return true
}

// neededPoints marks those where some outline turns. The others lie in a line in every polygon
// that has them, so leaving them out opens no crack.
func (g *merger) neededPoints(polygons []*polygon, others []int32) map[int32]bool {
	const straight = 0.02
	needed := map[int32]bool{}
	for _, p := range polygons {
		for i, point := range p.ring {
			before, after := g.positions[p.ring[(i+len(p.ring)-1)%len(p.ring)]], g.positions[p.ring[(i+1)%len(p.ring)]]
			in, out := g.positions[point].Sub(before), after.Sub(g.positions[point])
			if in.Dot(out) <= 0 || in.Cross(out).Len() > straight*min(in.Len(), out.Len(), 1)*in.Add(out).Len()/4 {
				needed[point] = true
			}
		}
	}
	for _, index := range others {
		face := &g.source.Faces[index]
		for _, vertex := range g.indices(face) {
			needed[g.point(face, vertex)] = true
		}
	}
	return needed
}

// addPolygon reports false if the polygon cannot be cut into triangles.
func (g *merger) addPolygon(p *polygon) bool {
	corners := g.flatten(p, p.ring)
	triangles := triangulate(corners)
	if triangles == nil {
		return false
	}
	vertices, outline := make([]mesh.Vertex, len(p.ring)), make([]uint32, len(p.ring))
	for i, point := range p.ring {
		uv := p.texture.at(corners[i])
		vertices[i] = mesh.Vertex{Position: g.positions[point], Normal: p.normal, UV: uv.narrow(), Color: [4]uint8{255, 255, 255, 0}}
		outline[i] = uint32(i)
	}
	origin := p.parts[0].face
	g.addFace(origin, vertices, triangles, [][]uint32{outline})
	if g.isLit(&g.source.Faces[origin]) {
		g.resampleLight(p, corners)
	}
	return true
}

func (g *merger) copyFace(index int32) {
	face := &g.source.Faces[index]
	vertices, triangles := g.source.Vertices[face.Vertices.First:][:face.Vertices.Count], slices.Clone(g.indices(face))
	for i := range triangles {
		triangles[i] -= uint32(face.Vertices.First)
	}
	g.addFace(index, vertices, triangles, pairUp(vertices, triangles))
	if g.isLit(face) {
		g.copyLight(face)
	}
}

// addFace takes triangles and polygons that count from the face's first vertex.
func (g *merger) addFace(origin int32, vertices []mesh.Vertex, triangles []uint32, polygons [][]uint32) {
	out, face := g.out, g.source.Faces[origin]
	face.Vertices = world.Span{First: int32(len(out.Vertices)), Count: int32(len(vertices))}
	face.Indices = world.Span{First: int32(len(out.Indices)), Count: int32(len(triangles))}
	face.Page = mesh.NoPage
	face.Bounds = world.Box{Mins: vertices[0].Position, Maxs: vertices[0].Position}
	for _, v := range vertices {
		face.Bounds = face.Bounds.Union(world.Box{Mins: v.Position, Maxs: v.Position})
	}
	for _, corner := range triangles {
		out.Indices = append(out.Indices, corner+uint32(face.Vertices.First))
	}
	for _, outline := range polygons {
		for i := range outline {
			outline[i] += uint32(face.Vertices.First)
		}
	}
	out.Vertices, out.Faces, g.faces = append(out.Vertices, vertices...), append(out.Faces, face), append(g.faces, Face{origin, polygons})
}

// pairUp makes a quad of each two triangles in a row that share an edge and nearly a plane.
func pairUp(vertices []mesh.Vertex, triangles []uint32) (polygons [][]uint32) {
	const flatEnough = 0.9999
	facing := func(t []uint32) mgl32.Vec3 {
		return vertices[t[1]].Position.Sub(vertices[t[0]].Position).Cross(vertices[t[2]].Position.Sub(vertices[t[0]].Position)).Normalize()
	}
	for len(triangles) > 0 {
		outline, taken := slices.Clone(triangles[:3]), 3
		if len(triangles) >= 6 && facing(triangles).Dot(facing(triangles[3:])) > flatEnough {
			for i := range 9 {
				ours, theirs, next := i/3, i%3, triangles[3:6]
				if taken == 3 && outline[ours] == next[(theirs+1)%3] && outline[(ours+1)%3] == next[theirs] {
					outline, taken = slices.Insert(outline, ours+1, next[(theirs+2)%3]), 6
				}
			}
		}
		polygons, triangles = append(polygons, outline), triangles[taken:]
	}
	return polygons
}
