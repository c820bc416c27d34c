package world

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// Shape is the geometry and light of one face, as its map has them.
type Shape struct {
	Corners []Corner
	// Triangles holds indices into Corners. Without any, the corners outline a convex
	// polygon. Both run counter-clockwise seen from the front.
	Triangles []int32
	Light     Lightmap
	VertexLit bool // the corners' colours are the face's light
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

// Lightmap is the light on a face, as a picture for each of up to four light styles.
// With a zero Width the face is fully bright; with a size but no layers it is black.
type Lightmap struct {
	Width, Height int
	Stride        int       // bytes from one row to the next
	Layers        [4][]byte // RGB, up to the first that is nil
	Styles        [4]uint8
}

// Shape fills in the shape of a face, reusing the memory of shape.Corners. The caller
// must not change the triangles or the light. A level built by hand has empty shapes.
func (l *Level) Shape(face int32, shape *Shape) {
	g := &l.geometry
	*shape = Shape{Corners: shape.Corners[:0]}
	if int(face) >= len(g.Faces) {
		return
	}
	f := &g.Faces[face]
	shape.Triangles, shape.VertexLit = bsp.Slice(g.Triangles, f.Triangles), f.VertexLit
	for _, v := range bsp.Slice(g.Vertices, f.Vertices) {
		uv := [2]float64{float64(v.UV[0]), float64(v.UV[1])}
		shape.Corners = append(shape.Corners, Corner{v.Position, v.Normal, uv, v.Luxel, v.Color})
	}
	if f.Corners.Count > 0 {
		shape.Corners = l.appendOutline(shape.Corners, f)
	}

	if f.Light.Width == 0 {
		return
	}
	shape.Light = Lightmap{Width: int(f.Light.Width), Height: int(f.Light.Height), Stride: int(f.Light.RowStep)}
	for layer := range f.Light.Layers() {
		shape.Light.Layers[layer] = g.Light[int(f.Light.Offset)+layer*int(f.Light.LayerStep):]
		shape.Light.Styles[layer] = f.Light.Styles[layer]
	}
}

func (l *Level) appendOutline(corners []Corner, face *bsp.Face) []Corner {
	g := &l.geometry
	texture := g.Projections[face.Surface]
	if l.Family == Quake2 && l.Surfaces[face.Surface].Flags&SurfaceWarp != 0 {
		texture[0][3], texture[1][3] = 0, 0 // id's renderer does not shift liquids
	}
	for _, point := range slices.Backward(bsp.Slice(g.Corners, face.Corners)) {
		position := g.Points[point]
		luxel := face.Light.Projection.At(position)
		corners = append(corners, Corner{
			Position: position, Normal: face.Plane.Normal, UV: texture.At(position),
			Luxel: mgl32.Vec2{float32(luxel[0]), float32(luxel[1])}, Color: [4]uint8{255, 255, 255, 0},
		})
	}
	return corners
}
