package cull

import (
	"bytes"
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/q2vk/q2vk/world"
)

// pvs is the potentially visible set: the faces of the leaves that may be seen from some
// clusters through open areas, and the nodes on the way to them.
type pvs struct {
	level         *world.Level
	leaves        []pvsLeaf // by cluster, after those that are in every PVS
	clusterStarts []int32   // in leaves, and then the end
	faces         []int32   // of each leaf in turn
	holders       []int32   // the nodes that hold them, for each leaf in turn
	parents       []int32   // by node

	hasFace, hasNode []bool
	marked           bool
	clusters         [2]int32
	areas            world.Bits
	allAreas         bool
}

type pvsLeaf struct {
	cluster, area  int32
	faces, holders world.Span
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
	for _, index := range slices.Sorted(maps.Keys(b.leaves)) {
		p.addLeaf(b, index)
	}
	slices.SortStableFunc(p.leaves, func(x, y pvsLeaf) int { return cmp.Compare(x.cluster, y.cluster) })
	for cluster := range int32(level.Clusters) + 1 {
		start, _ := slices.BinarySearchFunc(p.leaves, cluster, func(leaf pvsLeaf, cluster int32) int { return cmp.Compare(leaf.cluster, cluster) })
		p.clusterStarts = append(p.clusterStarts, int32(start))
	}
	return p
}

func (p *pvs) addLeaf(b *builder, index int32) {
	source := &p.level.Leaves[index]
	leaf := pvsLeaf{cluster: source.Cluster, area: source.Area, faces: world.Span{First: int32(len(p.faces))}}
	if p.level.Clusters == 0 {
		leaf.cluster = none
	}
	var holders []int32
	for _, face := range facesOfLeaf(p.level, index) {
		switch b.places[face] {
		case onNode:
			p.faces, holders = append(p.faces, face), append(holders, b.holders[face])
			leaf.faces.Count++
		case inLeaves:
			holders = append(holders, b.leaves[index])
		case leftOut, inNoLeaf:
		}
	}
	if holders != nil {
		slices.Sort(holders)
		holders = slices.Compact(holders)
		leaf.holders = world.Span{First: int32(len(p.holders)), Count: int32(len(holders))}
		p.holders, p.leaves = append(p.holders, holders...), append(p.leaves, leaf)
	}
}

// update does nothing while a view stays in its clusters and no door opens.
func (p *pvs) update(view *View) {
	if p.marked && view.Clusters == p.clusters && (view.Areas == nil) == p.allAreas && bytes.Equal(view.Areas, p.areas) {
		return
	}
	p.marked, p.clusters, p.allAreas, p.areas = true, view.Clusters, view.Areas == nil, append(p.areas[:0], view.Areas...)
	clear(p.hasFace)
	clear(p.hasNode)
	p.mark(p.leaves[:p.clusterStarts[0]])
	near, across := p.level.PVS(view.Clusters[0]), p.level.PVS(view.Clusters[1])
	for i := range min(len(near), len(across)) {
		for set := near[i] | across[i]; set != 0; set &= set - 1 {
			if cluster := 8*i + bits.TrailingZeros8(set); cluster+1 < len(p.clusterStarts) {
				p.mark(p.leaves[p.clusterStarts[cluster]:p.clusterStarts[cluster+1]])
			}
		}
	}
}

func (p *pvs) mark(leaves []pvsLeaf) {
	hasFace, hasNode := p.hasFace, p.hasNode
	for i := range leaves {
		leaf := &leaves[i]
		if !p.allAreas && !p.areas.Has(leaf.area) {
			continue
		}
		for _, face := range p.faces[leaf.faces.First:][:leaf.faces.Count] {
			hasFace[face] = true
		}
		for _, at := range p.holders[leaf.holders.First:][:leaf.holders.Count] {
			for ; at != none && !hasNode[at]; at = p.parents[at] {
				hasNode[at] = true
			}
		}
	}
}

func (p *pvs) reaches(node int32) bool { return node != none && p.hasNode[node] }
