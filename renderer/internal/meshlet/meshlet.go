// Package meshlet packs a level's faces into the small meshes that mesh shaders draw.
package meshlet

import (
	"cmp"
	"slices"

	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// The most that a meshlet holds, as in shaders/meshlet.glsl.
const (
	MaxVertices, MaxTriangles = 64, 64
	MaxFaces                  = 32
)

// Meshlet is some whole faces, or a part of one.
type Meshlet struct {
	Bounds               cull.Box
	FirstFace, FaceCount uint32 // in the set's Faces
	// Its data is its vertices' numbers in the mesh, and then a word for each triangle:
	// three corners among those vertices and which of its faces it is in, a byte each.
	Data, VertexCount, TriangleCount uint32
}

// Set is the meshlets of one mesh.
type Set struct {
	Meshlets []Meshlet
	Faces    []int32
	Data     []uint32

	mesh *mesh.Mesh
	// Of the meshlet that is being filled:
	firstFace           int
	vertices, triangles []uint32
	slots               []uint8 // by vertex of the mesh: its place in vertices, if it is there
}

// NewSet returns an empty set.
func NewSet(m *mesh.Mesh) *Set { return &Set{mesh: m, slots: make([]uint8, len(m.Vertices))} }

// Add packs faces that can be drawn together, neighbours with neighbours. They share no meshlet with earlier ones.
func (s *Set) Add(faces []int32) {
	for _, placed := range s.byPlace(faces) {
		face := &s.mesh.Faces[placed.index]
		indices := s.mesh.Indices[face.Indices.First:][:face.Indices.Count]
		if len(s.Faces)-s.firstFace == MaxFaces || !s.hasRoom(int(face.Vertices.Count), len(indices)/3) {
			s.close(len(s.Faces))
		}
		s.Faces = append(s.Faces, placed.index)
		split := false
		for corners := range slices.Chunk(indices, 3) {
			if !s.hasRoom(s.missing(corners), 1) {
				s.close(len(s.Faces) - 1)
				split = true
			}
			s.addTriangle(corners)
		}
		if split {
			s.close(len(s.Faces))
		}
	}
	s.close(len(s.Faces))
}

func (s *Set) hasRoom(vertices, triangles int) bool {
	return len(s.vertices)+vertices <= MaxVertices && len(s.triangles)+triangles <= MaxTriangles
}

func (s *Set) holds(vertex uint32) bool {
	slot := int(s.slots[vertex])
	return slot < len(s.vertices) && s.vertices[slot] == vertex
}

func (s *Set) missing(vertices []uint32) (count int) {
	for _, vertex := range vertices {
		if !s.holds(vertex) {
			count++
		}
	}
	return count
}

func (s *Set) addTriangle(corners []uint32) {
	word := uint32(len(s.Faces)-1-s.firstFace) << 24
	for i, vertex := range corners {
		if !s.holds(vertex) {
			s.slots[vertex], s.vertices = uint8(len(s.vertices)), append(s.vertices, vertex)
		}
		word |= uint32(s.slots[vertex]) << (8 * i)
	}
	s.triangles = append(s.triangles, word)
}

// close ends the meshlet, if it holds anything, and starts another at one of the set's faces.
func (s *Set) close(nextFace int) {
	if len(s.triangles) > 0 {
		corner := s.mesh.Vertices[s.vertices[0]].Position
		bounds := world.Box{Mins: corner, Maxs: corner}
		for _, vertex := range s.vertices {
			corner = s.mesh.Vertices[vertex].Position
			bounds = bounds.Union(world.Box{Mins: corner, Maxs: corner})
		}
		s.Meshlets = append(s.Meshlets, Meshlet{
			cull.BoxOf(bounds), uint32(s.firstFace), uint32(len(s.Faces) - s.firstFace),
			uint32(len(s.Data)), uint32(len(s.vertices)), uint32(len(s.triangles)),
		})
		s.Data = append(append(s.Data, s.vertices...), s.triangles...)
	}
	s.firstFace, s.vertices, s.triangles = nextFace, s.vertices[:0], s.triangles[:0]
}

type placedFace struct {
	code  uint64
	index int32
}

// byPlace orders faces along a Morton curve through their centres.
func (s *Set) byPlace(faces []int32) []placedFace {
	const unitsPerCell, bitsPerAxis = 4, 16
	placed := make([]placedFace, len(faces))
	for i, face := range faces {
		placed[i].index = face
		for axis, place := range s.mesh.Faces[face].Bounds.Center() {
			cell := uint64(int64(place/unitsPerCell) + 1<<(bitsPerAxis-1))
			for bit := range bitsPerAxis {
				placed[i].code |= (cell >> bit & 1) << (3*bit + axis)
			}
		}
	}
	slices.SortFunc(placed, func(a, b placedFace) int { return cmp.Or(cmp.Compare(a.code, b.code), cmp.Compare(a.index, b.index)) })
	return placed
}
