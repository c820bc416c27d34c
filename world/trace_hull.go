package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// point is a Vec3 that the compiler can keep in registers, which it never does with
// an array.
type point struct{ x, y, z float32 }

func pointOf(v *mgl32.Vec3) point { return point{v[0], v[1], v[2]} }

func (p point) store(v *mgl32.Vec3) { v[0], v[1], v[2] = p.x, p.y, p.z }

func (p point) add(q point) point { return point{p.x + q.x, p.y + q.y, p.z + q.z} }

func (p point) dot(q point) float32 { return float32(p.x*q.x) + float32(p.y*q.y) + float32(p.z*q.z) }

func (p point) least(q point) point {
	return point{min(p.x, q.x), min(p.y, q.y), min(p.z, q.z)}
}

func (p point) most(q point) point {
	return point{max(p.x, q.x), max(p.y, q.y), max(p.z, q.z)}
}

// toward returns the point that lies the given share of the way to q.
func (p point) toward(q point, share float32) point {
	return point{p.x + float32(share*(q.x-p.x)), p.y + float32(share*(q.y-p.y)), p.z + float32(share*(q.z-p.z))}
}

// extent is a box's minimum and maximum.
type extent [2]mgl32.Vec3

// corner has a bit for each axis, x lowest, that is set for the maximum.
type corner uint8

func (e *extent) at(c corner) point { return point{e[c&1][0], e[c>>1&1][1], e[c>>2&1][2]} }

// hull is a level's tree and brushes laid out for sweeps: planes are copied to where
// they are used, and every brush and branch has a summary that turns most sweeps away.
type hull struct {
	nodes       []hullNode
	branches    [][2]hullSummary // of each node's children
	leaves      []hullLeaf
	leafBrushes []int32
	brushes     []hullBrush
	sides       []hullSide
}

const hullFar = math.MaxFloat32

// hullAxis is the axis that a plane's normal lies on.
type hullAxis uint8

const (
	hullX hullAxis = iota
	hullY
	hullZ
	hullSlanted
)

type hullPlane struct {
	normal point
	dist   float32
	sign   float32 // of the normal on its axis, if it has one
	axis   hullAxis
	corner corner // of a box: the one farthest behind the plane
}

type hullNode struct {
	hullPlane
	children [2]Child
}

type hullLeaf struct {
	contents Contents // of all that a sweep can meet in it
	filling  Contents // of all that fills it whole
	brushes  Span
}

// hullSummary is the bounds and contents of a brush, or of all those under a node. A
// sweep that misses it cannot be changed by any of them.
type hullSummary struct {
	low, high point // infinite where a brush has no axial side
	contents  Contents
}

type hullBrush struct {
	hullSummary
	sides Span
}

type hullSide struct {
	hullPlane
	surface int32
}

func newHull(l *Level) hull {
	h := hull{
		nodes:       make([]hullNode, len(l.Nodes)),
		branches:    make([][2]hullSummary, len(l.Nodes)),
		leaves:      make([]hullLeaf, len(l.Leaves)),
		leafBrushes: l.leafBrushes,
		brushes:     make([]hullBrush, len(l.Brushes)),
		sides:       make([]hullSide, len(l.BrushSides)),
	}
	for i, node := range l.Nodes {
		h.nodes[i] = hullNode{newHullPlane(l.Planes[node.Plane]), node.Children}
		if h.nodes[i].sign < 0 { // rare, so the searches save a product by not looking
			h.nodes[i].axis = hullSlanted
		}
	}
	for i, side := range l.BrushSides {
		h.sides[i] = hullSide{newHullPlane(l.Planes[side.Plane]), side.Surface}
	}
	for i, brush := range l.Brushes {
		h.brushes[i] = newHullBrush(brush, h.sidesIn(brush.Sides))
	}
	for i, leaf := range l.Leaves {
		h.leaves[i] = hullLeaf{leaf.Contents, leaf.Contents, leaf.brushes}
		// Later compilers let a brush take up only a part of a leaf.
		if (l.Family == Quake3 || l.Family == Source) && leaf.brushes.Count > 0 {
			h.leaves[i].contents = AnyContents
		}
	}
	done := make([]bool, len(l.Nodes))
	for _, model := range l.Models {
		h.summarize(model.Root, done)
	}
	return h
}

func (h *hull) sidesIn(s Span) []hullSide { return h.sides[s.First:][:s.Count] }

func (h *hull) brushesIn(s Span) []int32 { return h.leafBrushes[s.First:][:s.Count] }

// summarize fills in the branches under child, and returns their sum.
func (h *hull) summarize(child Child, done []bool) (sum hullSummary) {
	if child >= 0 {
		branches := &h.branches[child]
		if !done[child] { // models may share a tree
			done[child] = true
			for side, next := range h.nodes[child].children {
				branches[side] = h.summarize(next, done)
			}
		}
		return branches[0].union(branches[1])
	}
	// Many leaves may share one long list, which must not make loading slow.
	const longestList = 256
	leaf := h.leaves[^child]
	if leaf.brushes.Count > longestList {
		return hullSummary{point{-hullFar, -hullFar, -hullFar}, point{hullFar, hullFar, hullFar}, leaf.contents}
	}
	for _, index := range h.brushesIn(leaf.brushes) {
		sum = sum.union(h.brushes[index].hullSummary)
	}
	return sum
}

func (s hullSummary) union(t hullSummary) hullSummary {
	switch {
	case s.contents == 0:
		return t
	case t.contents == 0:
		return s
	}
	return hullSummary{s.low.least(t.low), s.high.most(t.high), s.contents | t.contents}
}

func newHullPlane(plane Plane) hullPlane {
	p := hullPlane{normal: pointOf(&plane.Normal), dist: plane.Dist, axis: hullSlanted}
	for axis, component := range plane.Normal {
		if component < 0 {
			p.corner |= 1 << axis
		}
		if mgl32.Abs(component) == 1 && plane.Normal[(axis+1)%3] == 0 && plane.Normal[(axis+2)%3] == 0 {
			p.axis, p.sign = hullAxis(axis), component
		}
	}
	return p
}

func newHullBrush(brush Brush, sides []hullSide) hullBrush {
	// Compilers put the six axial sides first, so a few more than that find them,
	// and a file whose brushes all share a huge run of sides still loads quickly.
	const searched = 64
	low, high := mgl32.Vec3{-hullFar, -hullFar, -hullFar}, mgl32.Vec3{hullFar, hullFar, hullFar}
	for _, side := range sides[:min(len(sides), searched)] {
		if side.sign > 0 {
			high[side.axis] = side.dist
		} else if side.sign < 0 {
			low[side.axis] = -side.dist
		}
	}
	if len(sides) == 0 {
		brush.Contents = 0
	}
	return hullBrush{hullSummary{pointOf(&low), pointOf(&high), brush.Contents}, brush.Sides}
}

// leafAt returns the leaf under root that holds p.
func (h *hull) leafAt(root Child, p point) *hullLeaf {
	for root >= 0 {
		node := &h.nodes[root]
		if node.normal.dot(p) < node.dist {
			root = node.children[1]
		} else {
			root = node.children[0]
		}
	}
	return &h.leaves[^root]
}
