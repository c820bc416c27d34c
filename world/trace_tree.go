package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// waypoint is a point of a sweep's line, and the fraction that it stands for.
type waypoint struct {
	at       mgl32.Vec3
	fraction float32
}

// between sets w to a share of the way from one waypoint to another, and beyond neither.
func (w *waypoint) between(from, to *waypoint, share float64) {
	s := float32(share)
	if s <= 0 {
		*w = *from
		return
	}
	if s > 1 {
		s = 1
	}
	pointOf(&from.at).toward(pointOf(&to.at), s).store(&w.at)
	w.fraction = from.fraction + float32(s*(to.fraction-from.fraction))
}

// searchAlong clips a moving sweep to the brushes that a piece of its line passes,
// nearest leaf first.
func (t *tracer) searchAlong(h *hull, child Child, from, to *waypoint) {
	child, first, last, radius := t.descend(h.nodes, child, from, to)
	if child < 0 {
		t.clipToLeaf(h, child)
		return
	}
	children, branches := &h.nodes[child].children, &h.branches[child]
	near, nearEnds, farBegins := split(first, last, radius)
	var cut waypoint
	if t.mayMeet(&branches[near]) {
		cut.between(from, to, nearEnds)
		t.searchAlong(h, children[near], from, &cut)
	}
	if far := near ^ 1; t.mayMeet(&branches[far]) {
		cut.between(from, to, farBegins)
		if cut.fraction < t.fraction {
			t.searchAlong(h, children[far], &cut, to)
		}
	}
}

// descend follows a piece of line down to a leaf, or to a node that it straddles. For a
// node it also returns the heights of the two ends over the plane, and the box's radius.
// Most of a sweep's time is spent here, and a loop without calls stays in registers.
func (t *tracer) descend(nodes []hullNode, child Child, from, to *waypoint) (_ Child, first, last, radius float32) {
	for child >= 0 {
		node := &nodes[child]
		if axis := node.axis; axis < hullSlanted {
			first, last, radius = from.at[axis]-node.dist, to.at[axis]-node.dist, t.halfSize[axis]
		} else {
			n, half := node.normal, &t.halfSize
			first, last = n.dot(pointOf(&from.at))-node.dist, n.dot(pointOf(&to.at))-node.dist
			radius = float32(magnitude(half[0]*n.x) + magnitude(half[1]*n.y) + magnitude(half[2]*n.z))
		}
		switch {
		case first >= radius && last >= radius:
			child = node.children[0]
		case first < -radius && last < -radius:
			child = node.children[1]
		default:
			return child, first, last, radius
		}
	}
	return child, 0, 0, 0
}

func magnitude(x float32) float64 { return math.Abs(float64(x)) }

// split shares out a piece of line whose ends have the given heights over a plane. The
// near child's part and the far child's overlap.
func split(first, last, radius float32) (near int, nearEnds, farBegins float64) {
	scale := float64(1 / (first - last))
	switch {
	case first > last:
		return 0, (float64(first+radius) + margin) * scale, (float64(first-radius) - margin) * scale
	case first < last:
		return 1, (float64(first-radius) + margin) * scale, (float64(first+radius) + margin) * scale
	}
	return 0, 1, 0
}

// searchAround tests a box at rest against the brushes around it, until one holds it.
func (t *tracer) searchAround(h *hull, child Child) {
	for child >= 0 {
		node := &h.nodes[child]
		var rear, fore float32
		if axis := node.axis; axis < hullSlanted {
			rear, fore = t.reach[0][axis], t.reach[1][axis]
		} else {
			rear, fore = node.normal.dot(t.reach.at(node.corner)), node.normal.dot(t.reach.at(^node.corner))
		}
		if rear >= node.dist {
			child = node.children[0]
			continue
		}
		if fore > node.dist {
			branches := &h.branches[child]
			if t.mayMeet(&branches[0]) {
				t.searchAround(h, node.children[0])
			}
			if !t.mayMeet(&branches[1]) {
				return
			}
		}
		child = node.children[1]
	}
	t.clipToLeaf(h, child)
}

func (t *tracer) clipToLeaf(h *hull, child Child) {
	leaf := &h.leaves[^child]
	if leaf.contents&t.Mask == 0 {
		return
	}
	for _, index := range h.brushesIn(leaf.brushes) {
		met := &t.met[uint(index)%uint(len(t.met))]
		if *met == ^index {
			continue
		}
		*met = ^index
		if brush := &h.brushes[index]; t.mayMeet(&brush.hullSummary) && t.fraction > 0 {
			t.clip(brush.contents, h.sidesIn(brush.sides))
		}
	}
}

func (t *tracer) mayMeet(s *hullSummary) bool {
	return s.contents&t.Mask != 0 &&
		s.low.x <= t.reach[1][0] && s.high.x >= t.reach[0][0] &&
		s.low.y <= t.reach[1][1] && s.high.y >= t.reach[0][1] &&
		s.low.z <= t.reach[1][2] && s.high.z >= t.reach[0][2]
}

// nears stands in for the tree when a moving sweep is tried on an entity's box.
func (t *tracer) nears(box *Box) bool {
	for axis, half := range &t.halfSize {
		start, end := t.Start[axis], t.End[axis]
		if min(start, end)-box.Maxs[axis] >= half || max(start, end)-box.Mins[axis] < -half {
			return false
		}
	}
	return true
}
