package bsptest

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// tree is the planes, nodes, leaves and brushes of a scene. Planes come in pairs, the
// second facing the other way.
type tree struct {
	planes    []mgl32.Vec4
	nodes     []node
	leaves    []leaf
	leafFaces []int
	brushes   [][6]int // the plane of each side
	models    [2]model
}

type node struct {
	plane    int
	children [2]int
	bounds   box
	faces    span
}

type leaf struct {
	solid          bool
	cluster, area  int
	bounds         box
	faces, brushes span
}

type model struct {
	bounds box
	root   int
	faces  span
}

type span struct{ first, count int }

func (s *Scene) tree() *tree {
	room := s.room()
	t := &tree{leaves: []leaf{{solid: true, cluster: -1}}}
	for cluster, faces := range [][]int{{0, 3, 4, 5, 6}, {1, 2, 3, 4, 5, 7}} {
		half := room
		half[1-cluster][0] = 0
		t.leaves = append(t.leaves, leaf{cluster: cluster, area: cluster + 1, bounds: half, faces: span{len(t.leafFaces), len(faces)}})
		t.leafFaces = append(t.leafFaces, faces...)
	}

	thick := mgl32.Vec3{16, 16, 16}
	outer := box{room[0].Sub(thick), room[1].Add(thick)}
	for side := range 6 {
		wall, faces := outer, span{side + 2, 1}
		wall[1-side%2][axisOf(side)] = room[side%2][axisOf(side)]
		if side == 0 {
			faces = span{0, 3}
		}
		t.addSide(room, side, len(t.nodes)+1, t.addSolid(wall), faces)
	}
	t.nodes = append(t.nodes, node{t.plane(0, 0, false), [2]int{^2, ^1}, room, span{}})
	t.models = [2]model{{room, 0, span{0, WorldFaces}}, {door, len(t.nodes), span{WorldFaces, 6}}}

	t.leaves = append(t.leaves, leaf{cluster: -1})
	outside := ^(len(t.leaves) - 1)
	for side := range 6 {
		inside := len(t.nodes) + 1
		if side == 5 {
			inside = t.addSolid(door)
		}
		t.addSide(door, side, inside, outside, span{WorldFaces + side, 1})
	}
	return t
}

func (t *tree) plane(axis int, dist float32, backward bool) int {
	plane := unit(axis).Vec4(dist)
	index := slices.Index(t.planes, plane)
	if index < 0 {
		index, t.planes = len(t.planes), append(t.planes, plane, plane.Mul(-1))
	}
	if backward {
		index++
	}
	return index
}

func (t *tree) addSide(b box, side, inside, outside int, faces span) {
	children := [2]int{inside, outside}
	if side%2 == 1 {
		children = [2]int{outside, inside}
	}
	t.nodes = append(t.nodes, node{t.plane(axisOf(side), b[side%2][axisOf(side)], false), children, b, faces})
}

// addSolid returns the child that names a new leaf filled by a brush.
func (t *tree) addSolid(b box) int {
	var sides [6]int
	for side := range sides {
		sides[side] = t.plane(axisOf(side), b[side%2][axisOf(side)], side%2 == 0)
	}
	t.leaves = append(t.leaves, leaf{solid: true, cluster: -1, bounds: b, brushes: span{len(t.brushes), 1}})
	t.brushes = append(t.brushes, sides)
	return ^(len(t.leaves) - 1)
}
