package quake1

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/internal/bsp"
)

// maxSides bounds the brushes made for one map. Past it, the rest are left out.
const maxSides = 1 << 22

// brushMaker turns every leaf that is not empty into a brush. The format keeps no
// brushes, only trees for two sizes of box, and traces here take a box of any size.
type brushMaker struct {
	*bsp.Map
	planes  map[bsp.Plane]int32
	slanted []bsp.Plane // on the way from the root, facing out of the current cell
}

func (d *decoder) makeBrushes() {
	const margin = 16 // the thickness given to the world's outer walls
	b := brushMaker{Map: &d.Map, planes: make(map[bsp.Plane]int32)}
	done := make(map[int32]bool)
	for _, model := range d.Models {
		if model.Root >= 0 && !done[model.Root] {
			done[model.Root] = true
			pad := mgl32.Vec3{margin, margin, margin}
			b.descend(model.Root, bsp.Box{Mins: model.Bounds.Mins.Sub(pad), Maxs: model.Bounds.Maxs.Add(pad)})
		}
	}
	if len(b.BrushSides) > maxSides {
		d.Warnf("some walls do not stop traces: they pass the limit of %d brush sides", maxSides)
	}
}

// descend visits both cells of a node that lies in a box.
func (b *brushMaker) descend(node int32, box bsp.Box) {
	plane := b.Planes[b.Nodes[node].Plane]
	for side, outward := range [2]bsp.Plane{plane.Flipped(), plane} {
		cell, axial := clipped(box, outward)
		depth := len(b.slanted)
		if !axial {
			b.slanted = append(b.slanted, outward)
		}
		if child := b.Nodes[node].Children[side]; child >= 0 {
			b.descend(child, cell)
		} else if b.Leaves[^child].Contents != 0 && len(b.BrushSides) <= maxSides {
			b.Nodes[node].Children[side] = ^b.fill(^child, cell)
		}
		b.slanted = b.slanted[:depth]
	}
}

// clipped returns the part of a box behind a plane, if the plane faces along an axis.
func clipped(box bsp.Box, plane bsp.Plane) (part bsp.Box, axial bool) {
	for axis, component := range plane.Normal {
		switch component {
		case 1:
			box.Maxs[axis] = min(box.Maxs[axis], plane.Dist)
			return box, true
		case -1:
			box.Mins[axis] = max(box.Mins[axis], -plane.Dist)
			return box, true
		}
	}
	return box, false
}

// fill gives a leaf the brush of its cell. It returns the leaf, or a copy of one that
// stands for many cells.
func (b *brushMaker) fill(leaf int32, cell bsp.Box) int32 {
	if size := cell.Maxs.Sub(cell.Mins); min(size[0], size[1], size[2]) <= 0 {
		return leaf
	}
	first := len(b.BrushSides)
	for axis := range 3 {
		var normal mgl32.Vec3
		normal[axis] = 1
		b.addSide(bsp.Plane{Normal: normal, Dist: cell.Mins[axis]}.Flipped())
		b.addSide(bsp.Plane{Normal: normal, Dist: cell.Maxs[axis]})
	}
	for _, plane := range b.slanted {
		farthest := cell.Mins
		for axis, component := range plane.Normal {
			if component > 0 {
				farthest[axis] = cell.Maxs[axis]
			}
		}
		if plane.Normal.Dot(farthest) > plane.Dist {
			b.addSide(plane)
		}
	}

	if leaf == 0 || b.Leaves[leaf].Brushes.Count > 0 {
		b.Leaves = append(b.Leaves, b.Leaves[leaf])
		leaf = int32(len(b.Leaves) - 1)
		b.Leaves[leaf].Bounds = cell
	}
	b.Leaves[leaf].Brushes = bsp.Span{First: int32(len(b.LeafBrushes)), Count: 1}
	b.LeafBrushes = append(b.LeafBrushes, int32(len(b.Brushes)))
	sides := bsp.Span{First: int32(first), Count: int32(len(b.BrushSides) - first)}
	b.Brushes = append(b.Brushes, bsp.Brush{Contents: b.Leaves[leaf].Contents, Sides: sides})
	return leaf
}

func (b *brushMaker) addSide(plane bsp.Plane) {
	index, known := b.planes[plane]
	if !known {
		index = int32(len(b.Planes))
		b.planes[plane], b.Planes = index, append(b.Planes, plane)
	}
	b.BrushSides = append(b.BrushSides, bsp.BrushSide{Plane: index, Surface: -1})
}
