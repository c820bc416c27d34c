package meshlet

import (
	"maps"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// anyMesh has faces from one triangle to several meshlets' worth, with corners in any order.
func anyMesh(t *rapid.T) *mesh.Mesh {
	m := &mesh.Mesh{}
	for range rapid.IntRange(0, 80).Draw(t, "faces") {
		vertices := rapid.SampledFrom([]int{1, 1, 3, 4, 25, 64, 65, 150}).Draw(t, "vertices")
		triangles := rapid.SampledFrom([]int{1, 1, 2, 32, 64, 65}).Draw(t, "triangles")
		face := mesh.Face{Vertices: world.Span{First: int32(len(m.Vertices)), Count: int32(vertices)}, Indices: world.Span{First: int32(len(m.Indices)), Count: int32(3 * triangles)}}
		stride := rapid.IntRange(1, 50).Draw(t, "stride")
		for i := range 3 * triangles {
			m.Indices = append(m.Indices, uint32(len(m.Vertices)+i*stride%vertices))
		}
		face.Bounds.Mins[0] = float32(rapid.IntRange(-5000, 5000).Draw(t, "place"))
		for i := range vertices {
			m.Vertices = append(m.Vertices, mesh.Vertex{Position: face.Bounds.Mins.Add(mgl32.Vec3{float32(i), float32(i % 7), 0})})
		}
		m.Faces = append(m.Faces, face)
	}
	return m
}

func TestMeshletsHoldEachFacesTrianglesInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyMesh(t)
		want, groups := map[int32][]uint32{}, [2][]int32{}
		for i, face := range m.Faces {
			want[int32(i)], groups[i%2] = m.Indices[face.Indices.First:][:face.Indices.Count], append(groups[i%2], int32(i))
		}
		s := NewSet(m)
		s.Add(groups[0])
		s.Add(groups[1])

		got := map[int32][]uint32{}
		for _, meshlet := range s.Meshlets {
			if meshlet.VertexCount > MaxVertices || meshlet.TriangleCount > MaxTriangles || meshlet.FaceCount > MaxFaces {
				t.Fatalf("too large: %+v", meshlet)
			}
			faces, vertices := s.Faces[meshlet.FirstFace:][:meshlet.FaceCount], s.Data[meshlet.Data:][:meshlet.VertexCount]
			for _, word := range s.Data[meshlet.Data+meshlet.VertexCount:][:meshlet.TriangleCount] {
				face := faces[word>>24]
				got[face] = append(got[face], vertices[word&0xff], vertices[word>>8&0xff], vertices[word>>16&0xff])
			}
			for _, face := range faces {
				if face%2 != faces[0]%2 || len(faces) > 1 && len(got[face]) != len(want[face]) {
					t.Fatalf("face %d is with another group's, or is split and not alone: %v", face, faces)
				}
			}
			for _, vertex := range vertices {
				if !meshlet.Bounds.Touches(&m.Vertices[vertex].Position, 0.01) {
					t.Fatalf("vertex %d is outside %+v", vertex, meshlet.Bounds)
				}
			}
		}
		if !maps.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
