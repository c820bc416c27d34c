package cull

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// Face is what culling knows of a face.
type Face struct {
	Plane world.Plane // zero for a face that is seen from all sides
	Box   Box
}

// Faces describes each face of a mesh.
func Faces(m *mesh.Mesh) []Face {
	faces := make([]Face, len(m.Faces))
	for i := range faces {
		face := &m.Faces[i]
		faces[i].Box = BoxOf(face.Bounds)
		if face.Indices.Count > 0 && m.Materials[face.Material].Flags&mesh.TwoSided == 0 {
			faces[i].Plane = m.Level.Faces[i].Plane
		}
	}
	return faces
}

const none = -1

// Tree is a level's BSP tree, cut down to the branches that hold some chosen faces of
// the world. Its bounds are those of the faces, so a face shows exactly when it is in
// the frustum, faces the eye and touches a leaf that may be seen.
type Tree struct {
	faces     []Face
	nodes     []node
	nodeFaces []int32
	root      int32
	loose     []int32 // faces that no leaf names
	pvs       pvs

	outlines []outline  // by face; nil until UseOcclusion
	waiting  [][2]int32 // by node and moment: 1 more than the index of the first query that waits, or 0
	offered  []uint32   // by face: the last walk in which a leaf offered it
	walk     uint32
	view     *View
	sides    [4]side
	list     []int32
}

// node holds the faces that lie on its plane, where their place in the order is exact. Faces that
// lie on none are held by leaves, which have no plane. A node fills one cache line.
type node struct {
	box      Box
	plane    world.Plane
	children [2]int32 // or none
	// In nodeFaces: those seen only from the front, then from either side, then only from behind.
	first, either, behind, end int32
}

func (n *node) isLeaf() bool { return n.plane.Normal == mgl32.Vec3{} }

// from returns the child that is nearer to a point, and the faces that may be turned to it.
func (n *node) from(eye *mgl32.Vec3) (near int, first, end int32) {
	height := Height(&n.plane, eye)
	first, end = n.first, n.end
	if height < 0 {
		near = 1
	}
	if height > BackSlack {
		end = n.behind
	}
	if height < -BackSlack {
		first = n.either
	}
	return near, first, end
}

// NewTree builds the tree of the world's faces that keep accepts.
func NewTree(m *mesh.Mesh, faces []Face, keep func(face int32) bool) *Tree {
	level := m.Level
	t := &Tree{faces: faces, offered: make([]uint32, len(faces))}
	b := builder{Tree: t, mesh: m, places: make([]place, len(faces)), holders: make([]int32, len(faces)), leaves: map[int32]int32{}}
	for i := range faces {
		if m.Faces[i].Model == 0 && m.Faces[i].Indices.Count > 0 && keep(int32(i)) {
			b.places[i] = inNoLeaf
		}
	}
	b.findPlaces(level.Models[0].Root)
	t.root, _ = b.add(level.Models[0].Root)
	for i, place := range b.places {
		if place == inNoLeaf {
			t.loose = append(t.loose, int32(i))
		}
	}
	t.pvs = b.newPVS()
	return t
}

// place is where the tree holds a face.
type place uint8

const (
	leftOut place = iota
	inNoLeaf
	inLeaves
	onNode
)

type builder struct {
	*Tree
	mesh    *mesh.Mesh
	places  []place         // by face
	holders []int32         // by face that is onNode
	leaves  map[int32]int32 // for each of the world's leaves that has been added, its node or none
}

func facesOfLeaf(level *world.Level, index int32) []int32 {
	span := level.Leaves[index].Faces
	return level.LeafFaces[span.First:][:span.Count]
}

// findPlaces notes the faces of a branch's leaves, and which of them lie on its nodes.
func (b *builder) findPlaces(child world.Child) {
	if child < 0 {
		for _, face := range facesOfLeaf(b.mesh.Level, int32(^child)) {
			if b.places[face] == inNoLeaf {
				b.places[face] = inLeaves
			}
		}
		return
	}
	source := &b.mesh.Level.Nodes[child]
	b.findPlaces(source.Children[0])
	b.findPlaces(source.Children[1])
	for face := source.Faces.First; face < source.Faces.First+source.Faces.Count; face++ {
		if b.places[face] == inLeaves {
			b.places[face], b.holders[face] = onNode, none
		}
	}
}

// add copies a branch, and returns none if it holds no face.
func (b *builder) add(child world.Child) (int32, world.Box) {
	if child < 0 {
		return b.addLeaf(int32(^child))
	}
	source := &b.mesh.Level.Nodes[child]
	front, frontBox := b.add(source.Children[0])
	back, backBox := b.add(source.Children[1])
	first := len(b.nodeFaces)
	for face := source.Faces.First; face < source.Faces.First+source.Faces.Count; face++ {
		if b.places[face] == onNode && b.holders[face] == none {
			b.nodeFaces, b.holders[face] = append(b.nodeFaces, face), int32(len(b.nodes))
		}
	}
	if len(b.nodeFaces) == first && front == none {
		return back, backBox
	}
	if len(b.nodeFaces) == first && back == none {
		return front, frontBox
	}
	var boxes []world.Box
	if front != none {
		boxes = append(boxes, frontBox)
	}
	if back != none {
		boxes = append(boxes, backBox)
	}
	return b.addNode(node{plane: b.mesh.Level.Planes[source.Plane], children: [2]int32{front, back}}, first, boxes)
}

func (b *builder) addLeaf(index int32) (int32, world.Box) {
	if _, seen := b.leaves[index]; seen {
		return none, world.Box{}
	}
	first := len(b.nodeFaces)
	for _, face := range facesOfLeaf(b.mesh.Level, index) {
		if b.places[face] == inLeaves {
			b.nodeFaces = append(b.nodeFaces, face)
		}
	}
	if len(b.nodeFaces) == first {
		b.leaves[index] = none
		return none, world.Box{}
	}
	b.leaves[index] = int32(len(b.nodes))
	return b.addNode(node{children: [2]int32{none, none}}, first, nil)
}

func (b *builder) sortBySide(n *node) {
	side := func(face int32) int {
		switch b.faces[face].Plane {
		case n.plane:
			return -1
		case world.Plane{Normal: n.plane.Normal.Mul(-1), Dist: -n.plane.Dist}:
			return 1
		default:
			return 0
		}
	}
	faces := b.nodeFaces[n.first:n.end]
	if !n.isLeaf() {
		slices.SortStableFunc(faces, func(x, y int32) int { return side(x) - side(y) })
	}
	n.either, n.behind = n.first, n.end
	for _, face := range faces {
		n.either, n.behind = n.either+int32(max(-side(face), 0)), n.behind-int32(max(side(face), 0))
	}
}

// addNode gives a node the faces from first on, and bounds them and its children's boxes.
func (b *builder) addNode(n node, first int, boxes []world.Box) (int32, world.Box) {
	for _, face := range b.nodeFaces[first:] {
		boxes = append(boxes, b.mesh.Faces[face].Bounds)
	}
	box := boxes[0]
	for _, other := range boxes[1:] {
		box = box.Union(other)
	}
	n.box, n.first, n.end = BoxOf(box), int32(first), int32(len(b.nodeFaces))
	b.sortBySide(&n)
	b.nodes = append(b.nodes, n)
	return int32(len(b.nodes) - 1), box
}
