package cull

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// outline is a face as a [Occlusion] takes it.
type outline struct {
	corners []mgl32.Vec3 // nil unless the face is a convex polygon
	solid   bool         // nothing shows through it
}

// cornerSlack is how far a corner may lie from a line, or a plane, and count as on it.
const cornerSlack = 0.002

// UseOcclusion lets the tree leave out faces that nearer ones hide, in views that have a [Occlusion].
func (t *Tree) UseOcclusion(m *mesh.Mesh) {
	t.outlines, t.waiting = make([]outline, len(m.Faces)), make([][2]int32, len(t.nodes))
	var shape world.Shape
	var corners []mgl32.Vec3
	for _, n := range t.nodes {
		for _, face := range t.nodeFaces[n.first:n.end] {
			// Only on its node is a face's place in the order exact.
			if n.isLeaf() || t.faces[face].Plane.Normal == (mgl32.Vec3{}) {
				continue
			}
			m.Level.Shape(face, &shape)
			if len(shape.Triangles) > 0 {
				continue
			}
			corners = appendTurns(corners[:0], shape.Corners)
			if isConvexOn(corners, t.faces[face].Plane.Normal, &n.plane) {
				t.outlines[face] = outline{slices.Clone(corners), m.Materials[m.Faces[face].Material].Blend == mesh.Opaque}
			}
		}
	}
}

// appendTurns leaves out the corners that only mend T-junctions.
func appendTurns(turns []mgl32.Vec3, corners []world.Corner) []mgl32.Vec3 {
	for i := range corners {
		before, here, after := corners[(i+len(corners)-1)%len(corners)].Position, corners[i].Position, corners[(i+1)%len(corners)].Position
		if chord := after.Sub(before); here == after || here.Sub(before).Cross(chord).Len() > cornerSlack*chord.Len() {
			turns = append(turns, here)
		}
	}
	return turns
}

func isConvexOn(corners []mgl32.Vec3, normal mgl32.Vec3, plane *world.Plane) bool {
	for i := range corners {
		before, after := corners[(i+len(corners)-1)%len(corners)], corners[(i+1)%len(corners)]
		if abs(Height(plane, &corners[i])) > 0.25 || corners[i].Sub(before).Cross(after.Sub(corners[i])).Dot(normal) < 0 {
			return false
		}
	}
	return len(corners) >= 3
}
