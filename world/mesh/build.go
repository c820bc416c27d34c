package mesh

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
)

// Build makes the mesh of a level, with textures from a library. A texture that is
// missing gets a stand-in. The only errors are limits that the level passes.
func Build(level *world.Level, library *asset.Library) (*Mesh, error) {
	b := builder{
		Mesh:      &Mesh{Level: level, Faces: make([]Face, len(level.Faces))},
		materials: newMaterialTable(level, library),
	}
	if err := b.chooseFaces(); err != nil {
		return nil, fmt.Errorf("map %s: %w", level.Name, err)
	}

	// The three jobs write to different fields, and textures usually take longest.
	var jobs sync.WaitGroup
	var err error
	jobs.Go(func() { b.Materials = b.materials.load() })
	jobs.Go(func() { b.Pages, err = buildAtlas(level, b.Faces, b.lit()) })
	b.seams = findSeams(level, b.Faces, b.drawn)
	jobs.Wait()
	if err != nil {
		return nil, fmt.Errorf("map %s: %w", level.Name, err)
	}

	b.Vertices = make([]Vertex, 0, b.seams.vertices)
	b.Indices = make([]uint32, 0, 3*b.seams.triangles)
	for _, face := range b.drawn {
		b.addFace(face)
	}
	return b.Mesh, nil
}

// MissingTextures returns the sorted names of the textures that got a stand-in.
func (m *Mesh) MissingTextures() []string {
	names := []string{}
	for _, material := range m.Materials {
		for _, texture := range []*asset.Texture{material.Texture, material.Second} {
			if texture != nil && texture.Missing {
				names = append(names, texture.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

type builder struct {
	*Mesh
	materials *materialTable
	drawn     []int32 // faces, in the order of their triangles
	seams     *seams

	// Reused from face to face.
	shape   world.Shape
	outline []uint32
}

// chooseFaces gives each face its model and material, and lists those that are drawn.
func (b *builder) chooseFaces() error {
	for i := range b.Faces {
		b.Faces[i] = Face{Page: NoPage, Styles: [4]uint8{NoStyle, NoStyle, NoStyle, NoStyle}}
	}
	b.drawn = make([]int32, 0, len(b.Faces))
	claimed := make([]bool, len(b.Faces))
	for model, info := range b.Level.Models {
		for i := info.Faces.First; i < info.Faces.First+info.Faces.Count; i++ {
			if claimed[i] {
				continue
			}
			claimed[i], b.Faces[i].Model = true, int32(model)
			if material := b.materials.forFace(i, int32(model)); material != undrawn {
				b.Faces[i].Material, b.drawn = material, append(b.drawn, i)
			}
			if len(b.materials.looks) > maxMaterials {
				return fmt.Errorf("the materials pass the limit of %d", maxMaterials)
			}
		}
	}
	slices.SortFunc(b.drawn, func(i, j int32) int {
		one, other := &b.Faces[i], &b.Faces[j]
		return cmp.Or(int(one.Model-other.Model), int(one.Material-other.Material), int(i-j))
	})
	return nil
}

// lit lists the drawn faces whose materials take a lightmap.
func (b *builder) lit() []int32 {
	return slices.DeleteFunc(slices.Clone(b.drawn), func(face int32) bool {
		return b.materials.looks[b.Faces[face].Material].lighting != byLightmap
	})
}

func (b *builder) addFace(index int32) {
	face := &b.Faces[index]
	b.Level.Shape(index, &b.shape)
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
		corner := &b.shape.Corners[i]
		vertex := Vertex{
			Position: b.seams.positions[points[i]],
			UV:       mgl32.Vec2{float32(corner.UV[0]*scale[0] - shift[0]), float32(corner.UV[1]*scale[1] - shift[1])},
			Normal:   corner.Normal,
			Color:    corner.Color,
		}
		if face.Page != NoPage {
			vertex.LightUV = lightUV(corner.Luxel, face.Light, b.Pages[face.Page].Layers[0].Rect.Max)
		}
		b.Vertices = append(b.Vertices, vertex)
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
