package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
)

// addFace appends the vertices and triangles of the next drawn face.
func (b *builder) addFace(index int32) {
	face := &b.Faces[index]
	b.shapeOf(index, &b.shape)
	firstVertex, firstIndex := len(b.Vertices), len(b.Indices)
	points := b.seams.takePoints(len(b.shape.Corners))
	b.addCorners(face, points)
	for corners := range outlines(&b.shape) {
		b.addOutline(uint32(firstVertex), corners, points)
	}
	if len(b.Indices) == firstIndex {
		b.Vertices = b.Vertices[:firstVertex]
	}
	face.Vertices = world.Span{First: int32(firstVertex), Count: int32(len(b.Vertices) - firstVertex)}
	face.Indices = world.Span{First: int32(firstIndex), Count: int32(len(b.Indices) - firstIndex)}
	b.finish(face)
	face.Bounds = boundsOf(b.Vertices[firstVertex:])
}

// finish does to a face what its material needs.
func (b *builder) finish(face *Face) {
	const decalLift = 0.25 // enough to win the depth test at any usual distance
	look, flags := &b.materials.looks[face.Material], b.Materials[face.Material].Flags
	vertices := b.Vertices[face.Vertices.First:]
	for i := range vertices {
		v := &vertices[i]
		if !isUnit(v.Normal) {
			v.Normal = mgl32.Vec3{0, 0, 1} // no triangle uses this one
		}
		if look.decal {
			v.Position = v.Position.Add(v.Normal.Mul(decalLift))
		}
		if flags&VertexLit == 0 {
			v.Color[0], v.Color[1], v.Color[2] = 255, 255, 255
		} else if flags&Brightened == 0 {
			double(v.Color[:])
		}
	}
	if face.Page != NoPage && flags&Brightened == 0 {
		b.Pages[face.Page].double(face.Light)
	}
}

func (b *builder) addCorners(face *Face, points []int32) {
	if len(points) == 0 {
		return
	}
	material := &b.Materials[face.Material]
	scale := b.materials.uvScale(face.Material, material.Texture)
	first := b.shape.Corners[0].UV
	shift := [2]float64{excess(first[0]*scale[0], material), excess(first[1]*scale[1], material)}
	for i := range b.shape.Corners {
		b.Vertices = append(b.Vertices, Vertex{})
		corner, vertex := &b.shape.Corners[i], &b.Vertices[len(b.Vertices)-1]
		vertex.Position, vertex.Normal, vertex.Color = b.seams.positions[points[i]], corner.Normal, corner.Color
		for axis := range 2 {
			vertex.UV[axis] = float32(corner.UV[axis]*scale[axis] - shift[axis])
		}
		if face.Page != NoPage {
			vertex.LightUV = lightUV(corner.Luxel, face.Light, b.Pages[face.Page].Layers[0].Rect.Max)
		}
	}
}

// excess returns whole repeats to take off a face's texture coordinates, so that a
// huge one does not lose its fraction in a float32. Ordinary faces lose none, and so
// still agree with their neighbours.
func excess(uv float64, material *Material) float64 {
	step := 256.0
	if material.Flags&Warp != 0 {
		step = 8192 // the ripple's period is not a whole repeat, so any step shows as a seam
	}
	return step * math.Round(uv/step)
}

// addOutline triangulates some corners of the current face, with the points of
// neighbouring faces that lie on its edges.
func (b *builder) addOutline(firstVertex uint32, corners []int32, points []int32) {
	b.outline = b.outline[:0]
	for i, corner := range corners {
		next := corners[(i+1)%len(corners)]
		from, to := firstVertex+uint32(corner), firstVertex+uint32(next)
		if b.Vertices[from].Position == b.Vertices[to].Position {
			continue
		}
		b.outline = append(b.outline, from)
		for _, point := range b.seams.between(points[corner], points[next]) {
			position := b.seams.positions[point]
			// In a sliver, the point on an edge is the opposite corner.
			if !slices.ContainsFunc(corners, func(c int32) bool { return b.seams.positions[points[c]] == position }) {
				b.outline = append(b.outline, uint32(len(b.Vertices)))
				b.Vertices = append(b.Vertices, vertexOnEdge(&b.Vertices[from], &b.Vertices[to], position))
			}
		}
	}
	b.Indices = triangulate(b.Indices, b.Vertices, b.outline)
}

func vertexOnEdge(from, to *Vertex, position mgl32.Vec3) Vertex {
	start, end := precise(from.Position), precise(to.Position)
	edge := end.sub(start)
	share := float32(precise(position).sub(start).dot(edge) / edge.dot(edge))
	vertex := Vertex{
		Position: position,
		UV:       from.UV.Add(to.UV.Sub(from.UV).Mul(share)),
		LightUV:  from.LightUV.Add(to.LightUV.Sub(from.LightUV).Mul(share)),
		Normal:   from.Normal,
	}
	if normal := from.Normal.Add(to.Normal.Sub(from.Normal).Mul(share)); from.Normal != to.Normal && normal.Len() > 0.1 {
		vertex.Normal = normal.Normalize()
	}
	for i := range vertex.Color {
		vertex.Color[i] = uint8(float32(from.Color[i])*(1-share) + float32(to.Color[i])*share + 0.5)
	}
	return vertex
}

func boundsOf(vertices []Vertex) (box world.Box) {
	for i := range vertices {
		for axis, x := range vertices[i].Position {
			if i == 0 || x < box.Mins[axis] {
				box.Mins[axis] = x
			}
			if i == 0 || x > box.Maxs[axis] {
				box.Maxs[axis] = x
			}
		}
	}
	return box
}
