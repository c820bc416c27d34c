//go:build cgo

package vk

import "slices"

// groups is the state of a counting sort of faces by what they need bound.
type groups struct {
	indexOf []int32 // by batch and lighting: 1 more than the group's index, or 0
	list    []group
}

type group struct {
	first item
	size  uint32 // in indices
	next  uint32 // where its next face's indices go
}

func (it item) groupKey() int { return int(it.batch)*int(culledLights) + int(it.lighting) }

// drawGrouped makes one draw for all the faces that need the same things bound. Faces
// keep their order within a group, and groups come in the order of their first faces.
func (l *level) drawGrouped(f *frame, items []item) {
	g := &l.groups
	if keys := len(l.materials.batches) * int(culledLights); len(g.indexOf) < keys {
		g.indexOf, g.list = make([]int32, keys), make([]group, 0, keys)
	}
	g.list = g.list[:0]
	for i, it := range items {
		if it.instance != 0 {
			l.drawRuns(f, items[i:i+1])
			continue
		}
		index := &g.indexOf[it.groupKey()]
		if *index == 0 {
			g.list = append(g.list, group{first: it})
			*index = int32(len(g.list))
		}
		g.list[*index-1].size += uint32(l.drawn[it.face].indices.Count)
	}

	end := uint32(len(f.indices))
	for i := range g.list {
		g.list[i].next, end = end, end+g.list[i].size
	}
	f.indices = slices.Grow(f.indices, int(end)-len(f.indices))[:end]
	for _, it := range items {
		if it.instance == 0 {
			into := &g.list[g.indexOf[it.groupKey()]-1]
			into.next += uint32(copy(f.indices[into.next:], l.indicesOf(it.face)))
		}
	}

	// The sky is behind everything, however near its faces are.
	for _, skies := range [...]bool{false, true} {
		for _, group := range g.list {
			if d := l.drawOf(group.first); d.variant.traits.has(atInfinity) == skies {
				d.first, d.count = group.next-group.size, group.size
				f.add(d)
				g.indexOf[group.first.groupKey()] = 0
			}
		}
	}
}

// drawRuns keeps the faces' order, and joins neighbours that need the same things bound.
func (l *level) drawRuns(f *frame, items []item) {
	for len(items) > 0 {
		first, d := items[0], l.drawOf(items[0])
		d.first = uint32(len(f.indices))
		for ; len(items) > 0 && items[0].groupKey() == first.groupKey() && items[0].instance == first.instance; items = items[1:] {
			f.indices = append(f.indices, l.indicesOf(items[0].face)...)
		}
		d.count = uint32(len(f.indices)) - d.first
		f.add(d)
	}
}
