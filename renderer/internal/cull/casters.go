package cull

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// Casters finds the faces that cast shadows: the opaque ones that are not liquid. It has a
// hierarchy of boxes of its own, since a light's view meets many more leaves of the BSP tree than faces.
type Casters struct {
	mesh    *mesh.Mesh
	nodes   []casterNode // each before its children
	casters []caster     // the world's, by node
	indices []uint32     // theirs, in that order
	sides   [4]side      // of the latest view
}

type casterNode struct {
	box        Box
	first, end int32 // of the casters below it
	second     int32 // its second child, or none; the first follows it
}

type caster struct {
	Face
	indices world.Span
}

const castersPerLeaf = 6

// NewCasters takes a mesh and its [Faces].
func NewCasters(m *mesh.Mesh, faces []Face) *Casters {
	c := &Casters{mesh: m}
	for i := range faces {
		if m.Faces[i].Model == 0 && c.Casts(int32(i)) {
			c.casters = append(c.casters, caster{faces[i], m.Faces[i].Indices})
		}
	}
	if len(c.casters) > 0 {
		c.addNode(0, len(c.casters))
	}
	for i := range c.casters {
		span := &c.casters[i].indices
		c.indices = append(c.indices, m.Indices[span.First:][:span.Count]...)
		span.First = int32(len(c.indices)) - span.Count
	}
	return c
}

// addNode halves some casters across their longest side, until few are left.
func (c *Casters) addNode(first, end int) {
	own, index := c.casters[first:end], len(c.nodes)
	bounds := world.Box{Mins: own[0].Box.Center, Maxs: own[0].Box.Center}
	centers := bounds
	for i := range own {
		box := &own[i].Box
		bounds = bounds.Union(world.Box{Mins: box.Center.Sub(box.Extent), Maxs: box.Center.Add(box.Extent)})
		centers = centers.Union(world.Box{Mins: box.Center, Maxs: box.Center})
	}
	c.nodes = append(c.nodes, casterNode{BoxOf(bounds), int32(first), int32(end), none})
	if len(own) <= castersPerLeaf {
		return
	}
	size := centers.Maxs.Sub(centers.Mins)
	axis := max(slices.Index(size[:], slices.Max(size[:])), 0)
	slices.SortFunc(own, func(a, b caster) int { return cmp.Compare(a.Box.Center[axis], b.Box.Center[axis]) })
	c.addNode(first, (first+end)/2)
	c.nodes[index].second = int32(len(c.nodes))
	c.addNode((first+end)/2, end)
}

// Casts reports whether a face does.
func (c *Casters) Casts(index int32) bool {
	face := &c.mesh.Faces[index]
	return face.Indices.Count > 0 && c.mesh.Materials[face.Material].Blend == mesh.Opaque && c.mesh.Materials[face.Material].Flags&mesh.Warp == 0
}

// LightView is what a light sees of a sphere.
type LightView struct {
	Light   mgl32.Vec3
	Frustum Frustum
	Center  mgl32.Vec3
	Radius  float32
}

// AppendIndices adds those of the world's faces that are in a light's view, and stand in its way.
func (c *Casters) AppendIndices(indices []uint32, v *LightView) []uint32 {
	if len(c.nodes) == 0 {
		return indices
	}
	c.sides = sidesOf(&v.Frustum)
	return c.appendNode(indices, v, 0, allSides)
}

func (c *Casters) appendNode(indices []uint32, v *LightView, index int32, crossed sideSet) []uint32 {
	n := &c.nodes[index]
	crossed = clip(&c.sides, &n.box, crossed)
	if crossed == outside || !n.box.Touches(&v.Center, v.Radius) {
		return indices
	}
	if n.second != none {
		return c.appendNode(c.appendNode(indices, v, index+1, crossed), v, n.second, crossed)
	}
	for i := n.first; i < n.end; i++ {
		face := &c.casters[i]
		if blocks(&face.Face, &v.Light) && clip(&c.sides, &face.Box, crossed) != outside && face.Box.Touches(&v.Center, v.Radius) {
			indices = append(indices, c.indices[face.indices.First:][:face.indices.Count]...)
		}
	}
	return indices
}

// Indices returns those of all the world's casters, neighbours with neighbours.
func (c *Casters) Indices() []uint32 { return c.indices }

// AppendRuns adds runs of [Casters.Indices] that hold all that [Casters.AppendIndices] would add, and
// more: it does not look among fewer than some number of indices, nor leave out so few.
func (c *Casters) AppendRuns(runs []world.Span, v *LightView, least int32) []world.Span {
	if len(c.nodes) == 0 {
		return runs
	}
	c.sides = sidesOf(&v.Frustum)
	return c.appendRuns(runs, v, least, 0, allSides)
}

func (c *Casters) appendRuns(runs []world.Span, v *LightView, least, index int32, crossed sideSet) []world.Span {
	n := &c.nodes[index]
	crossed = clip(&c.sides, &n.box, crossed)
	if crossed == outside || !n.box.Touches(&v.Center, v.Radius) {
		return runs
	}
	first, last := c.casters[n.first].indices.First, c.casters[n.end-1].indices
	end := last.First + last.Count
	if n.second != none && end-first > least {
		return c.appendRuns(c.appendRuns(runs, v, least, index+1, crossed), v, least, n.second, crossed)
	}
	if i := len(runs) - 1; i >= 0 && first-(runs[i].First+runs[i].Count) < least {
		first, runs = runs[i].First, runs[:i]
	}
	return append(runs, world.Span{First: first, Count: end - first})
}

// blocks passes over the surface that an impact's light lies in. The far side of that wall stops it instead.
// shaders/shadow.vert has the same rule.
func blocks(face *Face, light *mgl32.Vec3) bool {
	height := Height(&face.Plane, light)
	return height > 2 || height < -9 && height > -48 || face.Plane.Normal == mgl32.Vec3{}
}
