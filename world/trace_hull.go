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

// toward returns the point that lies the given share of the way to q.
func (p point) toward(q point, share float32) point {
	return point{p.x + float32(share*(q.x-p.x)), p.y + float32(share*(q.y-p.y)), p.z + float32(share*(q.z-p.z))}
}

// hull is a level's tree and brushes laid out for sweeps: planes are copied to where
// they are used, and every brush has bounds that turn most sweeps away.
type hull struct {
	nodes       []hullNode
	leaves      []hullLeaf
	leafBrushes []int32
	brushes     []hullBrush
	sides       []hullSide
}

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
	contents Contents
	brushes  Span
}

type hullBrush struct {
	low, high point // infinite where the brush has no axial side
	contents  Contents
	sides     Span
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
	for i, leaf := range l.Leaves {
		h.leaves[i] = hullLeaf{leaf.Contents, leaf.brushes}
	}
	for i, side := range l.BrushSides {
		h.sides[i] = newHullSide(l.Planes[side.Plane], side.Surface)
	}
	for i, brush := range l.Brushes {
		h.brushes[i] = newHullBrush(brush, h.sides[brush.Sides.First:][:brush.Sides.Count])
	}
	return h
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
	const far = math.MaxFloat32
	// Compilers put the six axial sides first, so a few more than that find them,
	// and a file whose brushes all share a huge run of sides still loads quickly.
	const searched = 64
	low, high := mgl32.Vec3{-far, -far, -far}, mgl32.Vec3{far, far, far}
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
	return hullBrush{pointOf(&low), pointOf(&high), brush.Contents, brush.Sides}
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
