package quake3

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

type faceKind int32

const (
	flat faceKind = iota + 1
	patch
	triangles
)

// record is a face as the file has it.
type record struct {
	shader            int32
	kind              faceKind
	vertices, indices bsp.Span
	page              int32
	normal            mgl32.Vec3
	width, height     int // of a patch, in control points
}

func readRecord(r *bsp.Reader) (f record) {
	f.shader = r.Int32()
	r.Skip(4) // fog
	f.kind, f.vertices, f.indices, f.page = faceKind(r.Int32()), r.Span(), r.Span(), r.Int32()
	r.Skip(52) // where the compiler put the lightmap, which the vertices also say
	f.normal, f.width, f.height = r.Vec3(), int(r.Int32()), int(r.Int32())
	return f
}

func readVertex(r *bsp.Reader) bsp.Vertex {
	v := bsp.Vertex{Position: r.Vec3(), UV: r.Vec2(), Luxel: r.Vec2(), Normal: r.Vec3(), Color: r.Quad()}
	*(*[3]uint8)(v.Color[:]) = doubled(v.Color[:])
	return v
}

func (d *decoder) readFaces() {
	vertices := bsp.Records(d.file, d.lumps["vertices"], 44, readVertex)
	indices := bsp.Records(d.file, d.lumps["indices"], 4, (*bsp.Reader).Int32)
	records := bsp.Records(d.file, d.lumps["faces"], 104, readRecord)
	if err := d.reserve(records, vertices, len(indices)); err != nil {
		d.file.Failf("%w", err)
		return
	}
	d.Faces = make([]bsp.Face, len(records))
	for i := range records {
		d.Faces[i] = d.makeFace(&records[i], vertices, indices)
	}
}

// reserve checks every record, and makes room for the triangles of them all.
func (d *decoder) reserve(records []record, vertices []bsp.Vertex, indices int) error {
	needVertices, needIndices := 0, 0
	for i := range records {
		f := &records[i]
		if f.kind < flat || f.kind > triangles || f.vertices.Count == 0 {
			*f = record{shader: f.shader} // a flare, which has no surface
			continue
		}
		if !f.vertices.Within(len(vertices)) {
			return fmt.Errorf("face %d names %d vertices from number %d, and there are %d", i, f.vertices.Count, f.vertices.First, len(vertices))
		}
		if f.kind == patch {
			if min(f.width, f.height) < 3 || f.width%2 == 0 || f.height%2 == 0 || int64(f.width)*int64(f.height) != int64(f.vertices.Count) {
				return fmt.Errorf("face %d is a patch of %dx%d with %d control points", i, f.width, f.height, f.vertices.Count)
			}
			columns, rows := controlNet{bsp.Slice(vertices, f.vertices), f.width, f.height}.steps()
			needVertices, needIndices = needVertices+len(columns)*len(rows), needIndices+6*(len(columns)-1)*(len(rows)-1)
		} else {
			if !f.indices.Within(indices) {
				return fmt.Errorf("face %d names %d indices from number %d, and there are %d", i, f.indices.Count, f.indices.First, indices)
			}
			needVertices, needIndices = needVertices+int(f.vertices.Count), needIndices+int(f.indices.Count)
		}
		if needVertices > bsp.MaxVertices || needIndices > 3*bsp.MaxVertices {
			return bsp.ErrTooManyVertices
		}
	}
	d.Vertices, d.Triangles = make([]bsp.Vertex, 0, needVertices), make([]int32, 0, needIndices)
	return nil
}

func (d *decoder) makeFace(f *record, vertices []bsp.Vertex, indices []int32) bsp.Face {
	face := bsp.Face{Surface: f.shader}
	firstVertex, firstIndex := len(d.Vertices), len(d.Triangles)
	vertices = bsp.Slice(vertices, f.vertices)
	if f.kind == patch {
		d.tessellate(controlNet{vertices, f.width, f.height})
		if f.shader >= 0 && int(f.shader) < len(d.contents) {
			face.Contents = d.contents[f.shader] & (bsp.Solid | bsp.PlayerClip)
		}
	} else {
		d.Vertices = append(d.Vertices, vertices...)
		for clockwise := bsp.Slice(indices, f.indices); len(clockwise) >= 3; clockwise = clockwise[3:] {
			d.Triangles = append(d.Triangles, clockwise[0], clockwise[2], clockwise[1])
		}
	}
	face.Vertices = bsp.Span{First: int32(firstVertex), Count: int32(len(d.Vertices) - firstVertex)}
	face.Triangles = bsp.Span{First: int32(firstIndex), Count: int32(len(d.Triangles) - firstIndex)}
	if f.kind == flat {
		face.Plane = planeThrough(vertices, f.normal)
	}
	if f.page >= 0 && int(f.page) < len(d.pages) && face.Vertices.Count > 0 {
		face.Light = d.pages[f.page].cut(d.Vertices[firstVertex:])
	} else {
		// The colours of a map that was never lit mean nothing.
		face.VertexLit = len(d.pages) > 0 || len(d.lumps["light grid"].Data) > 0
	}
	return face
}

// planeThrough returns the zero plane unless every vertex lies on one with the normal.
// Compilers merge faces that are only nearly flat.
func planeThrough(vertices []bsp.Vertex, normal mgl32.Vec3) bsp.Plane {
	plane := bsp.Plane{Normal: normal, Dist: normal.Dot(vertices[0].Position)}
	for i := range vertices {
		if !(mgl32.Abs(normal.Dot(vertices[i].Position)-plane.Dist) < 0.5 && mgl32.Abs(normal.Len()-1) < 0.01) {
			return bsp.Plane{}
		}
	}
	return plane
}
