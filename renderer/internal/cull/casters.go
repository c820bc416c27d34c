package cull

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// Casters finds the faces that cast shadows: the opaque ones that are not liquid.
type Casters struct {
	mesh   *mesh.Mesh
	faces  []Face
	seen   []uint32 // by face: the last search that met it
	search uint32
	leaves []int32
	found  []int32
}

// NewCasters takes a mesh and its [Faces].
func NewCasters(m *mesh.Mesh, faces []Face) *Casters {
	return &Casters{mesh: m, faces: faces, seen: make([]uint32, len(faces)), leaves: make([]int32, 0, 4096), found: make([]int32, 0, 8192)}
}

// Casts reports whether a face does.
func (c *Casters) Casts(index int32) bool {
	face := &c.mesh.Faces[index]
	return face.Indices.Count > 0 && c.mesh.Materials[face.Material].Blend == mesh.Opaque && c.mesh.Materials[face.Material].Flags&mesh.Warp == 0
}

// Near lists those of the world that reach into a sphere and stand in the way of a light.
// The list lasts until the next call.
func (c *Casters) Near(center mgl32.Vec3, radius float32, light mgl32.Vec3) []int32 {
	level := c.mesh.Level
	c.search++
	c.found, c.leaves = c.found[:0], level.BoxLeaves(c.leaves[:0], world.Box{Mins: center, Maxs: center}.Grow(radius))
	for _, leaf := range c.leaves {
		span := level.Leaves[leaf].Faces
		for _, index := range level.LeafFaces[span.First:][:span.Count] {
			face := &c.faces[index]
			if c.seen[index] != c.search && face.Box.Touches(&center, radius) && blocks(face, light) && c.Casts(index) {
				c.found = append(c.found, index)
			}
			c.seen[index] = c.search
		}
	}
	return c.found
}

// blocks passes over the surface that an impact's light lies in. The far side of that wall stops it instead.
func blocks(face *Face, light mgl32.Vec3) bool {
	height := Height(&face.Plane, &light)
	return height > 2 || height < -9 && height > -48 || face.Plane.Normal == mgl32.Vec3{}
}
