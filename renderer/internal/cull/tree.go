package cull

import (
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
	level *world.Level
	faces []Face
	nodes []node // leaves too
	root  int32
	loose []int32 // faces that no leaf names

	outlines []outline // by face; nil until UseOcclusion
	owner    []int32   // the node that each face lies on, or none
	wanted   []uint32  // the last walk in which a leaf asked for each face
	walk     uint32
	marking  uint32
	clusters [2]int32
	view     *View
	list     []int32
}

type node struct {
	box      Box
	marking  uint32 // equals the tree's when a leaf below is in the PVS
	open     bool   // the walk is on this node's near side
	plane    world.Plane
	children [2]int32 // or none
	parent   int32
	leaf     *world.Leaf
	faces    []int32
	queries  [2]int32 // by moment: 1 more than the index of the first that waits, or 0
}

func (n *node) nearSide(eye *mgl32.Vec3) int {
	if Height(&n.plane, eye) < 0 {
		return 1
	}
	return 0
}

// NewTree builds the tree of the world's faces that keep accepts.
func NewTree(m *mesh.Mesh, faces []Face, keep func(face int32) bool) *Tree {
	t := &Tree{level: m.Level, faces: faces, owner: make([]int32, len(faces)), wanted: make([]uint32, len(faces))}
	b := builder{Tree: t, mesh: m, kept: make([]bool, len(faces)), named: make([]bool, len(faces)), seen: make([]bool, len(m.Level.Leaves))}
	for i := range faces {
		t.owner[i] = none
		b.kept[i] = m.Faces[i].Model == 0 && m.Faces[i].Indices.Count > 0 && keep(int32(i))
	}
	t.root, _ = b.add(m.Level.Models[0].Root)
	for i := range faces {
		if b.kept[i] && !b.named[i] {
			t.loose, t.owner[i] = append(t.loose, int32(i)), none
		}
	}
	return t
}

type builder struct {
	*Tree
	mesh        *mesh.Mesh
	kept, named []bool
	seen        []bool // leaves
}

// add copies a branch, and returns none if it holds no face.
func (b *builder) add(child world.Child) (int32, world.Box) {
	if child < 0 {
		return b.addLeaf(int32(^child))
	}
	source := &b.level.Nodes[child]
	front, frontBox := b.add(source.Children[0])
	back, backBox := b.add(source.Children[1])
	box := frontBox.Union(backBox)
	switch {
	case front == none && back == none:
		return none, box
	case front == none:
		box = backBox
	case back == none:
		box = frontBox
	}
	index := int32(len(b.nodes))
	n := node{box: BoxOf(box), plane: b.level.Planes[source.Plane], children: [2]int32{front, back}, parent: none}
	for face := source.Faces.First; face < source.Faces.First+source.Faces.Count; face++ {
		if b.kept[face] && b.owner[face] == none {
			n.faces, b.owner[face] = append(n.faces, face), index
		}
	}
	for _, child := range n.children {
		if child != none {
			b.nodes[child].parent = index
		}
	}
	b.nodes = append(b.nodes, n)
	return index, box
}

func (b *builder) addLeaf(index int32) (int32, world.Box) {
	leaf := &b.level.Leaves[index]
	n := node{leaf: leaf, parent: none}
	var box world.Box
	if b.seen[index] {
		return none, box
	}
	b.seen[index] = true
	for _, face := range b.level.LeafFaces[leaf.Faces.First:][:leaf.Faces.Count] {
		if !b.kept[face] {
			continue
		}
		if bounds := b.mesh.Faces[face].Bounds; n.faces == nil {
			box = bounds
		} else {
			box = box.Union(bounds)
		}
		n.faces, b.named[face] = append(n.faces, face), true
	}
	if n.faces == nil {
		return none, box
	}
	n.box = BoxOf(box)
	b.nodes = append(b.nodes, n)
	return int32(len(b.nodes) - 1), box
}
