package bsptest

import "github.com/go-gl/mathgl/mgl32"

// The lumps of a Quake 2 map.
const (
	Entities = iota
	Planes
	Vertices
	Visibility
	Nodes
	Texinfo
	Faces
	Lighting
	Leaves
	LeafFaces
	LeafBrushes
	Edges
	FaceEdges
	Models
	Brushes
	BrushSides
	_
	Areas
	AreaPortals
)

// Quake2 returns the scene as IBSP 38, or as QBSP if wide.
func (s *Scene) Quake2(wide bool) *File {
	f, t := &File{magic: Pack("IBSP", 38), Lumps: make([]Lump, AreaPortals+1), wide: wide}, s.tree()
	if wide {
		f.magic = Pack("QBSP", 38)
	}
	l := f.Lumps
	l[Entities], l[Visibility] = Pack(s.Entities, "\x00"), s.visibility()
	l[Vertices], l[Edges], l[FaceEdges] = s.edges(f)
	l[Faces], l[Lighting] = s.quakeFaces(f, t, rgb)
	for _, face := range s.Faces {
		l[Texinfo].Put(face.projection(1), face.Flags, 0, padded(face.Texture, 32), face.Next)
	}
	for _, n := range t.nodes {
		l[Nodes].Put(n.plane, n.children[0], n.children[1], f.bounds(n.bounds), f.indices(n.faces.first, n.faces.count))
	}
	l[Leaves], l[LeafFaces], l[Models] = t.leafLump(f, 0), f.indices(t.leafFaces...), t.modelLump()
	l[Planes] = t.planeLump()
	l[LeafBrushes], l[Brushes], l[BrushSides] = t.brushLumps(f, 0)
	l[Areas], l[AreaPortals] = Pack(0, 0, 1, 0, 1, 1), Pack(1, 2, 1, 1)
	return f
}

// Decoupled returns the scene as QBSP with lightmaps that lie their own way, and a
// light grid whose colour is twice the scene's.
func (s *Scene) Decoupled() *File {
	f := s.Quake2(true)
	var lightmaps, light Lump
	for i := range s.Faces {
		face := s.Faces[i]
		face.Shift += luxelSize / 2
		first, size := face.extent()
		projection := face.projection(luxelSize)
		projection[0][3], projection[1][3] = projection[0][3]-float32(first[0]), projection[1][3]-float32(first[1])
		lightmaps.Put(int16(size[0]), int16(size[1]), s.appendLight(&light, &face, rgb), projection)
	}
	f.Lumps[Lighting] = light
	f.Extensions = map[string]Lump{"DECOUPLED_LM": lightmaps, "LIGHTGRID_OCTREE": s.octree()}
	return f
}

// octree has a point at each corner of the room, and a block for each half.
func (s *Scene) octree() Lump {
	const block = 1 << 31
	room := s.room()
	lump := Pack(room[1].Sub(room[0]), 2, 2, 2, room[0], uint8(1), 0)
	lump.Put(1, 1, 0, 0, [8]uint32{block, block, block, block, block + 1, block + 1, block + 1, block + 1}, 2)
	for x := range 2 {
		lump.Put(x, 0, 0, 1, 2, 2)
		for point := range 4 {
			lump.Put(uint8(1), uint8(0), rgb(s.Light(mgl32.Vec3{room[x][0], room[point%2][1], room[point/2][2]}).Mul(2)))
		}
	}
	return lump
}

func (s *Scene) visibility() Lump {
	if s.NoVis {
		return nil
	}
	return Pack(2, 20, 20, 21, 20, []byte{0b11, 0b10})
}

// edges gives every face its own four vertices, and stores every other edge backward.
func (s *Scene) edges(f *File) (vertices, edges, faceEdges Lump) {
	edges = f.indices(0, 0)
	for i := range s.Faces {
		vertices.Put(s.Faces[i].corners())
		first := 4 * i
		edges.Put(f.indices(first, first+1, first+2, first+1, first+2, first+3, first, first+3))
		faceEdges.Put(first+1, -(first + 2), first+3, -(first + 4))
	}
	return vertices, edges, faceEdges
}

// appendLight returns where a face's light begins, or -1.
func (s *Scene) appendLight(light *Lump, face *Face, encode func(mgl32.Vec3) []byte) int {
	if face.Styles == nil || s.Unlit {
		return -1
	}
	start := len(*light)
	for layer := range face.Styles {
		for _, luxel := range s.luxels(face, layer) {
			*light = append(*light, encode(luxel)...)
		}
	}
	return start
}

func (s *Scene) quakeFaces(f *File, t *tree, encode func(mgl32.Vec3) []byte) (faces, light Lump) {
	for i := range s.Faces {
		face := &s.Faces[i]
		plane := t.plane(face.axis, face.mins[face.axis], face.backward)
		faces.Put(f.indices(plane&^1, plane&1), 4*i, f.indices(4, i), face.styles(), s.appendLight(&light, face, encode))
	}
	return faces, light
}

func (t *tree) planeLump() (l Lump) {
	for _, plane := range t.planes {
		l.Put(plane, 0)
	}
	return l
}

func (t *tree) leafLump(f *File, padding int) (l Lump) {
	for _, leaf := range t.leaves {
		l.Put(leaf.solid, [3]byte{}, f.indices(leaf.cluster, leaf.area), f.bounds(leaf.bounds))
		l.Put(f.indices(leaf.faces.first, leaf.faces.count, leaf.brushes.first, leaf.brushes.count), make([]byte, padding))
	}
	return l
}

func (t *tree) modelLump() (l Lump) {
	for _, m := range t.models {
		l.Put(m.bounds, mgl32.Vec3{}, m.root, m.faces)
	}
	return l
}

// brushLumps writes solid brushes whose sides have texinfo 0.
func (t *tree) brushLumps(f *File, sidePadding int) (leafBrushes, brushes, sides Lump) {
	for i, brush := range t.brushes {
		leafBrushes.Put(f.indices(i))
		brushes.Put(6*i, 6, 1)
		for _, plane := range brush {
			sides.Put(f.indices(plane, 0), make([]byte, sidePadding))
		}
	}
	return leafBrushes, brushes, sides
}
