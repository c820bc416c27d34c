package world

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

// heightOf returns how far a position is in front of the plane.
func (p *Plane) heightOf(position mgl32.Vec3) float32 {
	return exact.Dot(p.Normal, position) - p.Dist
}

// worldRoot is leaf 0 in a level that was built by hand without models.
func (l *Level) worldRoot() Child {
	if len(l.Models) == 0 {
		return ^0
	}
	return l.Models[0].Root
}

// LeafAt returns the index of the world's leaf that holds a position.
func (l *Level) LeafAt(position mgl32.Vec3) int32 {
	child := l.worldRoot()
	for child >= 0 {
		node := &l.Nodes[child]
		child = node.Children[0]
		if l.Planes[node.Plane].heightOf(position) < 0 {
			child = node.Children[1]
		}
	}
	return int32(^child)
}

// BoxLeaves appends to list the indices of the world's leaves that a box touches.
func (l *Level) BoxLeaves(list []int32, box Box) []int32 {
	return l.appendLeaves(list, l.worldRoot(), &box)
}

func (l *Level) appendLeaves(list []int32, child Child, box *Box) []int32 {
	for child >= 0 {
		node := &l.Nodes[child]
		plane := &l.Planes[node.Plane]
		lowest, highest := box.Mins, box.Maxs
		for axis, component := range plane.Normal {
			if component < 0 {
				lowest[axis], highest[axis] = highest[axis], lowest[axis]
			}
		}
		switch {
		case plane.heightOf(lowest) >= 0:
			child = node.Children[0]
		case plane.heightOf(highest) < 0:
			child = node.Children[1]
		default:
			list = l.appendLeaves(list, node.Children[0], box)
			child = node.Children[1]
		}
	}
	return append(list, int32(^child))
}

// ModelBrushes returns the indices of a model's brushes, in order.
func (l *Level) ModelBrushes(model int32) []int32 {
	var brushes []int32
	seen := make(map[Child]bool) // nodes may share a leaf
	for pending := []Child{l.Models[model].Root}; len(pending) > 0; {
		child := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if child >= 0 {
			pending = append(pending, l.Nodes[child].Children[:]...)
		} else if span := l.Leaves[^child].brushes; !seen[child] {
			seen[child], brushes = true, append(brushes, l.leafBrushes[span.First:][:span.Count]...)
		}
	}
	slices.Sort(brushes)
	return slices.Compact(brushes)
}
