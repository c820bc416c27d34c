//go:build cgo

package vk

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// everything, as a set's size, makes it hold every member; as a member, it is in every set.
const everything = ^uint32(0)

// cullTables are the buffers that shaders/cull.comp reads, for the opaque world.
type cullTables struct {
	faces  []culledFace
	places []place
	drawOf []uint32 // by entry and lightmap

	draws      []gpu.IndirectDraw // each with room for every face that could be in it
	batches    []int32            // of each draw
	indexCount int
}

// culledFace has the layout of Face in shaders/cull.comp.
type culledFace struct {
	plane                  world.Plane
	center                 mgl32.Vec3
	firstIndex             uint32
	extent                 mgl32.Vec3
	indexCount             uint32
	material               materialCode
	firstPlace, placeCount uint32
	number                 uint32
}

// place is where a leaf is, as far as visibility goes.
type place struct{ cluster, area uint32 }

func newCullTables(l *level) *cullTables {
	t, places := &cullTables{}, placesOfFaces(l.mesh.Level)
	room := map[int32]uint32{} // indices, by batch
	for i := range l.mesh.Faces {
		face := &l.mesh.Faces[i]
		if face.Model != 0 || face.Indices.Count == 0 || l.isTranslucent(int32(i)) {
			continue
		}
		code, lit, shape := l.materials.codes[face.Material], face.Page != mesh.NoPage, &l.faces[i]
		t.faces = append(t.faces, culledFace{
			shape.Plane, shape.Box.Center, uint32(face.Indices.First), shape.Box.Extent, uint32(face.Indices.Count),
			code, uint32(len(t.places)), uint32(len(places[i])), 2*uint32(i) + bit(lit),
		})
		t.places = append(t.places, places[i]...)
		var batches []int32
		for frame := range code.frames() {
			if batch := l.materials.batchOf(code.entry(frame), lit); !slices.Contains(batches, batch) {
				batches = append(batches, batch)
				room[batch] += uint32(face.Indices.Count)
			}
		}
	}
	t.layOutDraws(l.materials, room)
	return t
}

// layOutDraws puts the largest batches first, as they hide the most, and the sky last.
func (t *cullTables) layOutDraws(m *materials, room map[int32]uint32) {
	isSky := func(batch int32) uint32 { return bit(m.batches[batch].variant.traits.has(atInfinity)) }
	t.batches = slices.SortedFunc(maps.Keys(room), func(a, b int32) int {
		return cmp.Or(cmp.Compare(isSky(a), isSky(b)), cmp.Compare(room[b], room[a]), cmp.Compare(a, b))
	})
	drawOfBatch := map[int32]uint32{}
	for i, batch := range t.batches {
		t.draws = append(t.draws, gpu.IndirectDraw{Instances: 1, First: uint32(t.indexCount)})
		t.indexCount += int(room[batch])
		drawOfBatch[batch] = uint32(i)
	}
	for _, batch := range m.entryBatches {
		t.drawOf = append(t.drawOf, drawOfBatch[batch])
	}
}

// placesOfFaces lists the places of the world's leaves that name each face.
func placesOfFaces(level *world.Level) [][]place {
	places := make([][]place, len(level.Faces))
	for pending := []world.Child{level.Models[0].Root}; len(pending) > 0; {
		child := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if child >= 0 {
			pending = append(pending, level.Nodes[child].Children[:]...)
			continue
		}
		leaf := &level.Leaves[^child]
		here := place{uint32(leaf.Cluster), uint32(leaf.Area)}
		if leaf.Cluster < 0 || level.Clusters == 0 {
			here.cluster = everything
		}
		for _, face := range level.LeafFaces[leaf.Faces.First:][:leaf.Faces.Count] {
			if known := places[face]; len(known) == 0 || known[len(known)-1] != here {
				places[face] = append(known, here)
			}
		}
	}
	return places
}
