package bsp

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// maxTexel bounds texture and lightmap coordinates, so that what is computed from
// them stays finite.
const maxTexel = 1 << 31

func (p *Projection) finite() bool {
	for _, axis := range p {
		for _, x := range axis {
			if !within(x, maxTexel) {
				return false
			}
		}
	}
	return true
}

// ErrTooManyVertices refuses a map that passes MaxVertices.
var ErrTooManyVertices = fmt.Errorf("the faces pass the limit of %d vertices", MaxVertices)

// CheckPolygons is the part of Check after which the corners of faces can be followed.
func (m *Map) CheckPolygons() error {
	for i, point := range m.Points {
		if !InRange(point) {
			return fmt.Errorf("vertex %d lies at %v, past the limit of %d units", i, point, MaxCoordinate)
		}
	}
	if err := checkIndices("face edge", "vertex", m.Corners, len(m.Points)); err != nil {
		return err
	}
	for i := range m.Projections {
		// Editors write NaN for a texture scale of zero.
		if !m.Projections[i].finite() {
			m.Projections[i] = Projection{}
		}
	}
	total := 0
	for i := range m.Faces {
		face := &m.Faces[i]
		if !isIndex(face.Surface, len(m.Surfaces)) {
			return badIndex("face", i, "texinfo", face.Surface, len(m.Surfaces))
		}
		if err := checkSpan("face", i, "edges", &face.Corners, len(m.Corners)); err != nil {
			return err
		}
		if face.Corners.Count > 0 && int(face.Surface) >= len(m.Projections) {
			return badIndex("face", i, "texinfo", face.Surface, len(m.Projections))
		}
		if face.Corners.Count > MaxFaceCorners {
			return fmt.Errorf("face %d has %d corners, and the limit is %d", i, face.Corners.Count, MaxFaceCorners)
		}
		total += int(face.Corners.Count)
		if total > MaxVertices {
			return ErrTooManyVertices
		}
	}
	return nil
}

func (m *Map) checkTriangles() error {
	for i := range m.Vertices {
		v := &m.Vertices[i]
		if !InRange(v.Position) {
			return fmt.Errorf("vertex %d lies at %v, past the limit of %d units", i, v.Position, MaxCoordinate)
		}
		v.mend()
	}
	vertices, indices := 0, 0
	for i := range m.Faces {
		face := &m.Faces[i]
		if err := checkSpan("face", i, "vertices", &face.Vertices, len(m.Vertices)); err != nil {
			return err
		}
		if err := checkSpan("face", i, "indices", &face.Triangles, len(m.Triangles)); err != nil {
			return err
		}
		vertices, indices = vertices+int(face.Vertices.Count), indices+int(face.Triangles.Count)
		if vertices > MaxVertices || indices > 3*MaxVertices {
			return ErrTooManyVertices
		}
		face.Triangles.Count -= face.Triangles.Count % 3
		if face.Triangles.Count == 0 {
			face.Vertices = Span{}
		}
		for _, index := range Slice(m.Triangles, face.Triangles) {
			if !isIndex(index, int(face.Vertices.Count)) {
				return badIndex("face", i, "its vertex", index, int(face.Vertices.Count))
			}
		}
	}
	return nil
}

// mend clears attributes that are not numbers, as real maps have where one is unused.
func (v *Vertex) mend() {
	if !within(v.UV[0], maxTexel) || !within(v.UV[1], maxTexel) {
		v.UV = mgl32.Vec2{}
	}
	if !within(v.Luxel[0], maxTexel) || !within(v.Luxel[1], maxTexel) {
		v.Luxel = mgl32.Vec2{}
	}
	if !InRange(v.Normal) {
		v.Normal = mgl32.Vec3{}
	}
}

func (m *Map) checkLightmaps() error {
	dropped, first, luxels := 0, 0, 0
	for i := range m.Faces {
		light := &m.Faces[i].Light
		switch {
		case light.Width == 0 || len(m.Light) == 0:
			*light = Lightmap{}
		case light.Layers() == 0:
			*light = Black()
		case !light.fits(len(m.Light)) || !light.Projection.finite():
			dropped++
			if dropped == 1 {
				first = i
			}
			*light = Lightmap{}
		}
		luxels += int(light.Width) * int(light.Height)
		if luxels > MaxLuxels {
			return fmt.Errorf("the lightmaps pass the limit of %d luxels", MaxLuxels)
		}
	}
	if dropped > 0 {
		m.Warnf("%d faces, from face %d, are left unlit: their lightmaps lie outside the lighting lump or pass the limit of %d luxels a side",
			dropped, first, MaxLightmapSide)
	}
	return nil
}
