package world

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// point is a Vec3 that the compiler can keep in registers, which it never does with
// an array.
type point struct{ x, y, z float32 }

func pointOf(v *mgl32.Vec3) point { return point{v[0], v[1], v[2]} }

func (p point) add(q point) point { return point{p.x + q.x, p.y + q.y, p.z + q.z} }

func (p point) dot(q point) float32 { return float32(p.x*q.x) + float32(p.y*q.y) + float32(p.z*q.z) }

func (p point) least(q point) point { return point{min(p.x, q.x), min(p.y, q.y), min(p.z, q.z)} }

func (p point) most(q point) point { return point{max(p.x, q.x), max(p.y, q.y), max(p.z, q.z)} }

// toward returns the point that lies the given share of the way to q.
func (p point) toward(q point, share float32) point {
	return point{p.x + float32(share*(q.x-p.x)), p.y + float32(share*(q.y-p.y)), p.z + float32(share*(q.z-p.z))}
}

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

// hullAxis says which way a node's plane faces.
type hullAxis uint8

const (
	hullX hullAxis = iota
	hullY
	hullZ
	hullSlanted
)

type hullNode struct {
	normal   point
	dist     float32
	children [2]Child
	axis     hullAxis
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
	normal  point
	dist    float32
	surface int32
	corner  uint8 // of a box: the one that meets this side first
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
		plane := &l.Planes[node.Plane]
		normal := pointOf(&plane.Normal)
		h.nodes[i] = hullNode{normal, plane.Dist, node.Children, hullAxisOf(normal)}
	}
	for i, side := range l.BrushSides {
		h.sides[i] = newHullSide(l.Planes[side.Plane], side.Surface)
	}
	for i, brush := range l.Brushes {
		h.brushes[i] = newHullBrush(brush, h.sides[brush.Sides.First:][:brush.Sides.Count])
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
	for _, index := range h.leafBrushes[leaf.brushes.First:][:leaf.brushes.Count] {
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

func hullAxisOf(normal point) hullAxis {
	switch normal {
	case point{x: 1}:
		return hullX
	case point{y: 1}:
		return hullY
	case point{z: 1}:
		return hullZ
	}
	return hullSlanted
}

func newHullSide(plane Plane, surface int32) hullSide {
	side := hullSide{normal: pointOf(&plane.Normal), dist: plane.Dist, surface: surface}
	for axis, component := range plane.Normal {
		if component < 0 {
			side.corner |= 1 << axis
		}
	}
	return side
}

func newHullBrush(brush Brush, sides []hullSide) hullBrush {
	// Compilers put the six axial sides first, so a few more than that find them,
	// and a file whose brushes all share a huge run of sides still loads quickly.
	const searched = 64
	low, high := mgl32.Vec3{-hullFar, -hullFar, -hullFar}, mgl32.Vec3{hullFar, hullFar, hullFar}
	for _, side := range sides[:min(len(sides), searched)] {
		n := side.normal
		if axis := hullAxisOf(n); axis != hullSlanted {
			high[axis] = side.dist
		} else if axis := hullAxisOf(point{-n.x, -n.y, -n.z}); axis != hullSlanted {
			low[axis] = -side.dist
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
