package cull

import "github.com/go-gl/mathgl/mgl32"

// Query asks whether walls hide a box. It is tested against the occlusion buffer just before the
// walk reaches the box, when all that is covered lies in front of it.
type Query struct {
	Box    Box
	Hidden bool

	node, next int32 // where it waits, and 1 more than the index of the query that waits with it
}

// The moments of a node's visit at which queries are tested.
const (
	beforeNearSide = iota
	beforeFarSide
)

// placeQueries finds the first part of the tree, from the eye, that each box touches.
func (t *Tree) placeQueries() {
	for i := range t.view.Queries {
		p, moment := &t.view.Queries[i], beforeNearSide
		p.Hidden, p.node = false, none
		for at := t.root; t.pvs.reaches(at) && !t.nodes[at].isLeaf(); {
			n := &t.nodes[at]
			near, _, _ := n.from(&t.view.Eye)
			height := Height(&n.plane, &p.Box.Center)
			if near == 1 {
				height = -height
			}
			p.node, moment = at, beforeNearSide
			if height < -p.Box.radiusAlong(&n.plane.Normal) {
				moment = beforeFarSide
			}
			at = n.children[near^moment]
		}
		if p.node != none {
			first := &t.waiting[p.node][moment]
			p.next, *first = *first, int32(i+1)
		}
	}
}

func (t *Tree) testQueries(first int32) {
	for ; first != 0; first = t.view.Queries[first-1].next {
		p := &t.view.Queries[first-1]
		p.Hidden = t.view.Occlusion.hides(&p.Box)
	}
}

func (t *Tree) removeQueries() {
	for i := range t.view.Queries {
		if at := t.view.Queries[i].node; at != none {
			t.waiting[at] = [2]int32{}
		}
	}
}

// hides reports whether every pixel around a box is covered.
func (c *Occlusion) hides(box *Box) bool {
	var corners [8]mgl32.Vec3
	for i := range corners {
		for axis := range 3 {
			corners[i][axis] = box.Center[axis] + box.Extent[axis]*float32(i>>axis&1*2-1)
		}
	}
	return !c.transform(corners[:]) && !c.anyOpenIn(c.project())
}
