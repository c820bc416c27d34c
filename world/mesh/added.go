package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
)

// addedFace is one that the level lacks. It lies on, or was moved from, one that the level
// has, and gets a copy of its lightmap.
type addedFace struct {
	base  int32
	shape world.Shape
}

// add appends a face of the world to the mesh and to its own copy of the level.
func (b *builder) add(role Role, material, base int32, shape world.Shape) {
	if len(shape.Triangles) == 0 {
		return
	}
	if b.Level == b.level {
		b.Level = extensible(b.level)
	}
	b.added, b.drawn = append(b.added, addedFace{base, shape}), append(b.drawn, int32(len(b.Faces)))
	b.Level.Faces = append(b.Level.Faces, world.Face{Surface: b.level.Faces[base].Surface})
	b.Faces = append(b.Faces, Face{Role: role, Material: material, Page: NoPage, Styles: noStyles})
}

// extensible returns a copy of a level that can be given more faces.
func extensible(level *world.Level) *world.Level {
	extended := *level
	extended.Faces, extended.Surfaces = slices.Clip(level.Faces), slices.Clip(level.Surfaces)
	return &extended
}

func (b *builder) shapeOf(face int32, shape *world.Shape) {
	if n := int(face) - len(b.level.Faces); n >= 0 {
		*shape = world.Shape{Corners: append(shape.Corners[:0], b.added[n].shape.Corners...), Triangles: b.added[n].shape.Triangles}
		return
	}
	b.level.Shape(face, shape)
}

func (b *builder) lightOf(face int32) world.FaceLight {
	if n := int(face) - len(b.level.Faces); n >= 0 {
		face = b.added[n].base
	}
	return b.level.FaceLight(face)
}

// seamGroup is the same for faces whose edges should meet.
func (b *builder) seamGroup(face int32) int32 {
	if b.Faces[face].Role != OfMap {
		return int32(len(b.level.Models)) + face
	}
	return b.Faces[face].Model
}

// listInLeaves names the faces from some first one on from the open leaves that they touch, so
// that they are culled like the rest. No leaf names the 3D sky box, which is seen from everywhere.
func (m *Mesh) listInLeaves(first int) {
	const mostLeaves = 1024
	level := m.Level
	added := make([][]int32, len(level.Leaves))
	var touched []int32
	for i := first; i < len(m.Faces); i++ {
		touched = level.BoxLeaves(touched[:0], m.Faces[i].Bounds.Grow(1))
		if m.Faces[i].Role == OfSkybox || len(touched) > mostLeaves {
			continue
		}
		for _, leaf := range touched {
			if level.Leaves[leaf].Contents&world.Solid == 0 {
				added[leaf] = append(added[leaf], int32(i))
			}
		}
	}
	level.Leaves, level.LeafFaces = slices.Clone(level.Leaves), slices.Clip(level.LeafFaces)
	for i, faces := range added {
		if leaf, start := &level.Leaves[i], len(level.LeafFaces); len(faces) > 0 {
			level.LeafFaces = append(append(level.LeafFaces, level.LeafFaces[leaf.Faces.First:][:leaf.Faces.Count]...), faces...)
			leaf.Faces = world.Span{First: int32(start), Count: int32(len(level.LeafFaces) - start)}
		}
	}
}

// piece is a convex part of a face.
type piece []world.Corner

func piecesOf(shape *world.Shape) (pieces []piece) {
	for outline := range outlines(shape) {
		p := make(piece, len(outline))
		for i, corner := range outline {
			p[i] = shape.Corners[corner]
		}
		pieces = append(pieces, p)
	}
	return pieces
}

// addTo appends the piece to a shape, as a fan.
func (p piece) addTo(shape *world.Shape) {
	if len(p) < 3 {
		return
	}
	first := int32(len(shape.Corners))
	shape.Corners = append(shape.Corners, p...)
	for i := int32(2); i < int32(len(p)); i++ {
		shape.Triangles = append(shape.Triangles, first, first+i-1, first+i)
	}
}

// inFront returns the part of the piece that is not behind a plane.
func (p piece) inFront(plane world.Plane) (kept piece) {
	const onPlane = 0.01
	for i := range p {
		from, to := &p[i], &p[(i+1)%len(p)]
		start, end := from.Position.Dot(plane.Normal)-plane.Dist, to.Position.Dot(plane.Normal)-plane.Dist
		if start >= -onPlane {
			kept = append(kept, *from)
		}
		if min(start, end) < -onPlane && max(start, end) > onPlane {
			kept = append(kept, between(from, to, start/(start-end)))
		}
	}
	if len(kept) < 3 {
		return nil
	}
	return kept
}

func between(from, to *world.Corner, share float32) world.Corner {
	corner := world.Corner{
		Position: from.Position.Add(to.Position.Sub(from.Position).Mul(share)),
		Normal:   from.Normal.Add(to.Normal.Sub(from.Normal).Mul(share)).Normalize(),
		Luxel:    from.Luxel.Add(to.Luxel.Sub(from.Luxel).Mul(share)),
	}
	for axis := range corner.UV {
		corner.UV[axis] = from.UV[axis] + (to.UV[axis]-from.UV[axis])*float64(share)
	}
	for i := range corner.Color {
		corner.Color[i] = uint8(float32(from.Color[i])*(1-share) + float32(to.Color[i])*share + 0.5)
	}
	return corner
}

func planeThrough(point, normal mgl32.Vec3) world.Plane {
	return world.Plane{Normal: normal, Dist: normal.Dot(point)}
}

// turn returns the matrix of a pitch, a yaw and a roll in degrees.
func turn(angles mgl32.Vec3) mgl32.Mat3 {
	angles = angles.Mul(mgl32.DegToRad(1))
	return mgl32.Rotate3DZ(angles[1]).Mul3(mgl32.Rotate3DY(angles[0])).Mul3(mgl32.Rotate3DX(angles[2]))
}
