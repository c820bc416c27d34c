package bsp

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// Grid holds light measured at regular points of a level, in blocks under an octree.
type Grid struct {
	Origin, Step mgl32.Vec3

	root    uint32
	nodes   []gridNode
	blocks  []gridBlock
	starts  []int32 // of each point's samples, and then of what follows the last
	samples []Sample
}

// Sample is the light of one style at a point.
type Sample struct {
	Style uint8
	Color [3]uint8
}

type gridNode struct {
	split    [3]int32
	children [8]uint32
}

type gridBlock struct {
	first, size [3]int32
	start       int // in Grid.starts
}

// What the top bits of a reference to a node say.
const (
	gridBlockBit    = 1 << 31
	gridOccludedBit = 1 << 30
	maxGridDepth    = 32
)

// At returns the light at a point of the grid. It is empty inside a wall.
func (g *Grid) At(point [3]int32) []Sample {
	ref := g.root
	for depth := 0; ref&(gridBlockBit|gridOccludedBit) == 0; depth++ {
		if depth == maxGridDepth {
			return nil
		}
		node, octant := &g.nodes[ref], 0
		for axis, split := range node.split {
			if point[axis] >= split {
				octant |= 4 >> axis
			}
		}
		ref = node.children[octant]
	}
	if ref&gridOccludedBit != 0 {
		return nil
	}
	block, index := &g.blocks[ref&^gridBlockBit], 0
	for axis := 2; axis >= 0; axis-- {
		offset := point[axis] - block.first[axis]
		if offset < 0 || offset >= block.size[axis] {
			return nil
		}
		index = index*int(block.size[axis]) + int(offset)
	}
	return g.samples[g.starts[block.start+index]:g.starts[block.start+index+1]]
}

// NewGrid returns a grid of one block and one style. light gives the colour at each
// point, with X running fastest, or false inside a wall.
func NewGrid(origin, step mgl32.Vec3, size [3]int32, light func(point int) ([3]uint8, bool)) *Grid {
	count := int(size[0]) * int(size[1]) * int(size[2])
	g := &Grid{
		Origin: origin, Step: step, root: gridBlockBit,
		blocks: []gridBlock{{size: size}}, starts: make([]int32, count+1),
	}
	for point := range count {
		if color, open := light(point); open {
			g.samples = append(g.samples, Sample{Color: color})
		}
		g.starts[point+1] = int32(len(g.samples))
	}
	return g
}

var errGridShort = errors.New("it is cut short")

// readOctree decodes the BSPX lump LIGHTGRID_OCTREE.
func readOctree(lump []byte) (*Grid, error) {
	const nodeSize, blockHeaderSize = 44, 24
	r := NewReader(lump)
	g := &Grid{Step: r.Vec3(), starts: []int32{0}}
	r.Skip(12) // the size in points
	g.Origin = r.Vec3()
	r.Skip(1) // the most styles at one point
	g.root = r.Uint32()
	if !InRange(g.Origin) || !InRange(g.Step) || min(g.Step[0], g.Step[1], g.Step[2]) < 1 {
		return nil, fmt.Errorf("it starts at %v with a step of %v", g.Origin, g.Step)
	}

	count := r.Uint32()
	if count > uint32(r.Len()/nodeSize) {
		return nil, errGridShort
	}
	g.nodes = make([]gridNode, count)
	for i := range g.nodes {
		g.nodes[i].split = readTriple(r)
		for octant := range 8 {
			g.nodes[i].children[octant] = r.Uint32()
		}
	}

	count = r.Uint32()
	if count > uint32(r.Len()/blockHeaderSize) {
		return nil, errGridShort
	}
	for range count {
		if err := g.readBlock(r); err != nil {
			return nil, err
		}
	}
	if err := g.checkReferences(); err != nil {
		return nil, err
	}
	return g, nil
}

func readTriple(r *Reader) [3]int32 { return [3]int32{r.Int32(), r.Int32(), r.Int32()} }

func (g *Grid) readBlock(r *Reader) error {
	const occluded = 255
	block := gridBlock{first: readTriple(r), size: readTriple(r), start: len(g.starts) - 1}
	points := int64(1)
	for _, side := range block.size {
		points *= int64(side)
		if side < 0 || points > int64(r.Len()) {
			return errGridShort
		}
	}
	for range points {
		switch styles := r.Byte(); styles {
		case occluded:
		case 0: // open, but dark
			g.samples = append(g.samples, Sample{})
		default:
			for i := uint8(0); i < styles && !r.Short(); i++ {
				g.samples = append(g.samples, Sample{r.Byte(), [3]uint8{r.Byte(), r.Byte(), r.Byte()}})
			}
		}
		g.starts = append(g.starts, int32(len(g.samples)))
	}
	if r.Short() {
		return errGridShort
	}
	g.blocks = append(g.blocks, block)
	return nil
}

func (g *Grid) checkReferences() error {
	valid := func(ref uint32) bool {
		if ref&gridBlockBit != 0 {
			return ref&gridOccludedBit != 0 || int(ref&^gridBlockBit) < len(g.blocks)
		}
		return ref&gridOccludedBit != 0 || int(ref) < len(g.nodes)
	}
	if !valid(g.root) {
		return errors.New("its root does not exist")
	}
	for i, node := range g.nodes {
		for _, child := range node.children {
			if !valid(child) {
				return fmt.Errorf("node %d names a child that does not exist", i)
			}
		}
	}
	return nil
}
