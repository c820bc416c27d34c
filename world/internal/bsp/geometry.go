package bsp

import "github.com/go-gl/mathgl/mgl32"

// Geometry is the shape and light of a map's faces.
type Geometry struct {
	Faces []Face

	Points      []mgl32.Vec3
	Corners     []int32      // indices into Points
	Projections []Projection // of the texture, one for each Surface that polygons use

	Vertices  []Vertex
	Triangles []int32 // counted from a face's first vertex, counter-clockwise

	// Light holds RGB luxels, and is empty in a map without lighting. In it and in the
	// colours of vertices, 128 leaves a texture as bright as it is.
	Light []byte
}

// Face is either a convex polygon, whose texture and light are projected onto it,
// or a set of triangles whose vertices say everything.
type Face struct {
	Surface   int32
	Plane     Plane
	Corners   Span // clockwise seen from the front
	Vertices  Span
	Triangles Span
	Light     Lightmap
	VertexLit bool
	Contents  uint32 // of a patch or a displacement
}

// Vertex is a corner of a face's triangles.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV, Luxel        mgl32.Vec2
	Color            [4]uint8
}

// Projection maps a position to two coordinates: a direction and an offset for each.
type Projection [2]mgl32.Vec4

// Along returns one coordinate of a position. Products of float32 values are exact in
// float64, so fused multiply-add cannot change the result.
func (p *Projection) Along(axis int, v *mgl32.Vec3) float64 {
	a := &p[axis]
	return float64(v[0])*float64(a[0]) + float64(v[1])*float64(a[1]) + float64(v[2])*float64(a[2]) + float64(a[3])
}

// At returns both coordinates of a position.
func (p *Projection) At(v mgl32.Vec3) [2]float64 { return [2]float64{p.Along(0, &v), p.Along(1, &v)} }

// Fit turns light into bytes. A colour that is too bright is dimmed as a whole, which
// keeps its hue.
func Fit(red, green, blue int) [3]uint8 {
	if peak := max(red, green, blue); peak > 255 {
		red, green, blue = red*255/peak, green*255/peak, blue*255/peak
	}
	return [3]uint8{uint8(red), uint8(green), uint8(blue)}
}

// NoStyle ends a list of light styles.
const NoStyle = 255

// Lightmap locates a face's luxels in Geometry.Light. With a zero Width the face has
// none; with a size but no style it is black.
type Lightmap struct {
	Offset             int32 // in bytes, as the strides are
	Width, Height      int32
	RowStep, LayerStep int32
	Styles             [4]uint8
	Projection         Projection // to luxels, whose centres are whole numbers
}

// Black is the lightmap of a face that no light reaches.
func Black() Lightmap {
	return Lightmap{Width: 1, Height: 1, Styles: [4]uint8{NoStyle, NoStyle, NoStyle, NoStyle}}
}

// Layers returns how many styles light the face.
func (l *Lightmap) Layers() int {
	for i, style := range l.Styles {
		if style == NoStyle {
			return i
		}
	}
	return len(l.Styles)
}

// SetSize describes luxels that are stored row after row and layer after layer.
func (l *Lightmap) SetSize(width, height int32) {
	l.Width, l.Height = width, height
	l.RowStep, l.LayerStep = 3*width, 3*width*height
}

// fits reports whether every luxel lies in a lump of size bytes.
func (l *Lightmap) fits(size int) bool {
	if l.Width < 1 || l.Height < 1 || l.Width > MaxLightmapSide || l.Height > MaxLightmapSide {
		return false
	}
	lastRow := int64(l.Offset) + int64(l.Layers()-1)*int64(l.LayerStep) + int64(l.Height-1)*int64(l.RowStep)
	return l.Layers() == 0 || l.Offset >= 0 && lastRow+3*int64(l.Width) <= int64(size)
}
