package bsptest

import "github.com/go-gl/mathgl/mgl32"

// PatchFace is the face that is a patch in a Quake 3 map, and a displacement in a
// Source map that has one. Its middle is raised by Bulge.
const (
	PatchFace = 2
	Bulge     = 8
)

const pageSide = 128

// Quake3 returns the scene as IBSP 46. A face without styles is lit by its vertices.
// The room must reach no further than 128 units, to fit one page of light.
func (s *Scene) Quake3() *File {
	f, t := &File{magic: Pack("IBSP", 46), wide: true}, s.tree()
	var shaders, planes, nodes, leaves, brushes, sides, vertices, faces, visibility Lump
	page := make(Lump, 3*pageSide*pageSide)
	for i := range s.Faces {
		shaders.Put(padded("textures/"+s.Faces[i].Texture, 64), s.Faces[i].Flags, 1)
		s.addQuake3Face(i, &faces, &vertices, page)
	}
	planes.Put(t.planes)
	for _, n := range t.nodes[:t.models[1].root] {
		nodes.Put(n.plane, n.children[0], n.children[1], f.indices(wholeNumbers(n.bounds)...))
	}
	for _, leaf := range t.leaves {
		leaves.Put(leaf.cluster, leaf.area, f.indices(wholeNumbers(leaf.bounds)...), leaf.faces, leaf.brushes)
	}
	for i, brush := range t.brushes {
		brushes.Put(6*i, 6, 0)
		for _, plane := range brush {
			sides.Put(plane, 0)
		}
	}
	models := Pack(t.models[0].bounds, t.models[0].faces, 0, 6, t.models[1].bounds, t.models[1].faces, 6, 1)
	if !s.NoVis {
		visibility = Pack(2, 4, 0b11, 0b10)
	}
	if s.Unlit {
		page = nil
	}
	f.Lumps = []Lump{
		Pack(s.Entities, "\x00"), shaders, planes, nodes, leaves, f.indices(t.leafFaces...), f.indices(0, 1, 2, 3, 4, 5, 6),
		models, brushes, sides, vertices, f.indices(0, 1, 2, 0, 2, 3), nil, faces, page, nil, visibility,
	}
	return f
}

func (s *Scene) addQuake3Face(index int, faces, vertices *Lump, page Lump) {
	const flat, patch, byVertex, vertexSize, cell = 1, 2, -3, 44, 20
	face := &s.Faces[index]
	first, size := face.extent()
	at, pageNumber := [2]int{index % 6 * cell, index / 6 * cell}, 0
	for i, luxel := range s.luxels(face, 0) {
		copy(page[3*((at[1]+i/size[0])*pageSide+at[0]+i%size[0]):], rgb(luxel.Mul(0.5)))
	}
	if face.Styles == nil {
		pageNumber = byVertex
	}

	corners := face.corners()
	points, kind := corners[:], flat
	if index == PatchFace {
		points, kind = nil, patch
		for i := range 9 {
			points = append(points, onQuad(corners, float32(i%3)/2, float32(i/3)/2))
		}
		points[4][2] += 4 * Bulge
	}
	faces.Put(index, -1, kind, len(*vertices)/vertexSize, len(points), 0, 6, pageNumber, [13]int32{}, face.normal(), 3, 3)
	for _, p := range points {
		var uv, luxel mgl32.Vec2
		for i, axis := range face.projection(1) {
			uv[i] = axis.Dot(p.Vec4(1)) / TextureSide
			luxel[i] = (axis.Dot(p.Vec4(1))/luxelSize - float32(first[i]) + float32(at[i]) + 0.5) / pageSide
		}
		vertices.Put(p, uv, luxel, face.normal(), rgb(s.Light(p).Mul(0.5)), uint8(255))
	}
}

// onQuad measures across toward the last corner and down toward the second.
func onQuad(corners [4]mgl32.Vec3, across, down float32) mgl32.Vec3 {
	return corners[0].Add(corners[3].Sub(corners[0]).Mul(across)).Add(corners[1].Sub(corners[0]).Mul(down))
}
