package world

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// Shape is the geometry of one face, as its map has it.
type Shape struct {
	Corners []Corner
	// Triangles holds indices into Corners. Without any, the corners outline a convex
	// polygon. Both run counter-clockwise seen from the front.
	Triangles []int32
}

// Corner is a vertex of a [Shape].
type Corner struct {
	Position mgl32.Vec3
	Normal   mgl32.Vec3
	// UV counts texels in Quake 2, whose maps do not record the sizes of textures, and
	// repeats in the other families.
	UV    [2]float64
	Luxel mgl32.Vec2 // in the lightmap, where the centres of luxels are whole numbers
	Color [4]uint8
}

// FaceLight is the light on a face: a lightmap for each of up to four light styles.
// With a zero Width the face has none, and with a size but no layers it is black.
// Light of 128 leaves a texture as bright as it is.
type FaceLight struct {
	Width, Height int
	Stride        int       // bytes from one row to the next
	Layers        [4][]byte // RGB, up to the first that is nil
	Styles        [4]uint8
	ByVertex      bool // the colours of the face's corners are its light
}

// Shape fills in the shape of a face, reusing the memory of shape.Corners. The caller
// must not change the triangles. A level built by hand has empty shapes.
func (l *Level) Shape(face int32, shape *Shape) {
	g := &l.geometry
	if int(face) >= len(g.Faces) {
		*shape = Shape{Corners: shape.Corners[:0]}
		return
	}
	f := &g.Faces[face]
	count := int(f.Vertices.Count + f.Corners.Count) // it has one kind or the other
	shape.Corners, shape.Triangles = slices.Grow(shape.Corners[:0], count)[:count], bsp.Slice(g.Triangles, f.Triangles)
	for i, v := range bsp.Slice(g.Vertices, f.Vertices) {
		shape.Corners[i] = Corner{v.Position, v.Normal, [2]float64{float64(v.UV[0]), float64(v.UV[1])}, v.Luxel, v.Color}
	}
	if f.Corners.Count > 0 {
		l.project(f, shape.Corners)
	}
}

// project fills in the corners of a polygon, which the map has clockwise.
func (l *Level) project(face *bsp.Face, corners []Corner) {
	g := &l.geometry
	texture := g.Projections[face.Surface]
	if l.Family == Quake2 && l.Surfaces[face.Surface].Flags&SurfaceWarp != 0 {
		texture[0][3], texture[1][3] = 0, 0 // id's renderer does not shift liquids
	}
	for i, point := range bsp.Slice(g.Corners, face.Corners) {
		corner, position := &corners[len(corners)-1-i], &g.Points[point]
		corner.Position, corner.Normal, corner.Color = *position, face.Plane.Normal, [4]uint8{255, 255, 255, 0}
		for axis := range 2 {
			corner.UV[axis] = texture.Along(axis, position)
			corner.Luxel[axis] = float32(face.Light.Projection.Along(axis, position))
		}
	}
}

// FaceLight returns the light on a face. The caller must not change its layers.
func (l *Level) FaceLight(face int32) (light FaceLight) {
	if int(face) >= len(l.geometry.Faces) {
		return light
	}
	f := &l.geometry.Faces[face]
	light.ByVertex = f.VertexLit
	if f.Light.Width == 0 {
		return light
	}
	light.Width, light.Height, light.Stride = int(f.Light.Width), int(f.Light.Height), int(f.Light.RowStep)
	for layer := range f.Light.Layers() {
		light.Layers[layer] = l.geometry.Light[int(f.Light.Offset)+layer*int(f.Light.LayerStep):]
		light.Styles[layer] = f.Light.Styles[layer]
	}
	return light
}
