package cull

import (
	"bytes"
	"slices"

	"github.com/q2vk/q2vk/world"
)

// pvs is the potentially visible set: the faces of the leaves that may be seen from some
// clusters through open areas, and the nodes on the way to them.
type pvs struct {
	level   *world.Level
	leaves  []pvsLeaf
	faces   []int32 // of each leaf in turn
	holders []int32 // the nodes that hold them, for each leaf in turn
	parents []int32 // by node

	hasFace, hasNode []bool
	marked           bool
	clusters         [2]int32
	areas            world.Bits
	allAreas         bool
}

type pvsLeaf struct {
	cluster, area        int32
	facesEnd, holdersEnd int32
}

func (b *builder) newPVS() pvs {
	level := b.mesh.Level
	p := pvs{level: level, parents: slices.Repeat([]int32{none}, len(b.nodes)), hasFace: make([]bool, len(b.faces)), hasNode: make([]bool, len(b.nodes))}
	for i := range b.nodes {
		for _, child := range b.nodes[i].children {
			if child != none {
				p.parents[child] = int32(i)
			}
		}
	}
	for i := range int32(len(level.Leaves)) {
		own, inWorld := b.leaves[i]
		if !inWorld {
			continue
		}
		var holders []int32
		for _, face := range facesOfLeaf(level, i) {
			switch b.places[face] {
			case onNode:
				p.faces, holders = append(p.faces, face), append(holders, b.holders[face])
			case inLeaves:
				holders = append(holders, own)
			case leftOut, inNoLeaf:
			}
		}
		if holders != nil {
			slices.Sort(holders)
			p.holders = append(p.holders, slices.Compact(holders)...)
			p.leaves = append(p.leaves, pvsLeaf{level.Leaves[i].Cluster, level.Leaves[i].Area, int32(len(p.faces)), int32(len(p.holders))})
		}
	}
	return p
}

// update does nothing while a view stays in its clusters and no door opens.
func (p *pvs) update(view *View) {
	if p.marked && view.Clusters == p.clusters && (view.Areas == nil) == p.allAreas && bytes.Equal(view.Areas, p.areas) {
		return
	}
	p.marked, p.clusters, p.allAreas, p.areas = true, view.Clusters, view.Areas == nil, append(p.areas[:0], view.Areas...)
	clear(p.hasFace)
	clear(p.hasNode)
	near, across, hasVis := p.level.PVS(view.Clusters[0]), p.level.PVS(view.Clusters[1]), p.level.Clusters > 0
	var firstFace, firstHolder int32
	for _, leaf := range p.leaves {
		inPVS := near.Has(leaf.cluster) || across.Has(leaf.cluster) || leaf.cluster < 0 || !hasVis
		if inPVS && (p.allAreas || p.areas.Has(leaf.area)) {
			p.mark(p.faces[firstFace:leaf.facesEnd], p.holders[firstHolder:leaf.holdersEnd])
		}
		firstFace, firstHolder = leaf.facesEnd, leaf.holdersEnd
	}
}

func (p *pvs) mark(faces, holders []int32) {
	hasFace, hasNode := p.hasFace, p.hasNode
	for _, face := range faces {
		hasFace[face] = true
	}
	for _, at := range holders {
		for ; at != none && !hasNode[at]; at = p.parents[at] {
			hasNode[at] = true
		}
	}
}

func (p *pvs) reaches(node int32) bool { return node != none && p.hasNode[node] }
