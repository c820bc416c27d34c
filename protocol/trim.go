package protocol

import (
	"cmp"
	"slices"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// ranked is a place in some list, and how little the thing there matters.
type ranked struct {
	index int
	rank  float32
}

// rank is low for what is near the player, and for what can block or hurt it.
func rank(entity *sim.EntityState, viewer *sim.PlayerState) float32 {
	if entity.Solid == sim.SolidBrush {
		return 1 // its origin says nothing of where it is
	}
	distance := exact.Distance(entity.Origin, viewer.Motion.Position())
	if entity.Solid != 0 {
		return distance / 8
	}
	return distance
}

func sortByRank(list []ranked) {
	slices.SortFunc(list, func(a, b ranked) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), a.index-b.index)
	})
}

func (e *SnapshotEncoder) keepMostImportant(s *Snapshot, count int) {
	e.ranking = e.ranking[:0]
	for i := range s.Entities {
		e.ranking = append(e.ranking, ranked{i, rank(&s.Entities[i], &s.PlayerState)})
	}
	sortByRank(e.ranking)
	for _, dropped := range e.ranking[count:] {
		s.Entities[dropped.index].Number = sim.World
	}
	s.Entities = slices.DeleteFunc(s.Entities, isErased)
}

func isErased(entity sim.EntityState) bool { return entity.Number == sim.World }

// trim withholds the least important of the encoded deltas until the rest fit in
// room. It returns their size, and makes next what the client will then have.
func (e *SnapshotEncoder) trim(encoded []byte, room int, next *Snapshot) int {
	e.ranking = e.ranking[:0]
	for i, delta := range e.deltas {
		entry := ranked{index: i, rank: 2} // a removal is cheap, and the entity stays in view while it waits
		if delta.to != nil {
			entry.rank = rank(delta.to, &next.PlayerState)
		}
		e.ranking = append(e.ranking, entry)
	}
	sortByRank(e.ranking)
	for _, entry := range e.ranking {
		delta := &e.deltas[entry.index]
		delta.withheld = delta.size > room
		if !delta.withheld {
			room -= delta.size
		}
	}

	read, written := 0, 0
	for _, delta := range e.deltas {
		switch {
		case !delta.withheld:
			written += copy(encoded[written:], encoded[read:read+delta.size])
		case delta.from == nil:
			delta.to.Number = sim.World
		case delta.to != nil:
			*delta.to = *delta.from
		}
		read += delta.size
	}
	next.Entities = slices.DeleteFunc(next.Entities, isErased)
	e.restoreWithheldRemovals(next)
	return written
}

func (e *SnapshotEncoder) restoreWithheldRemovals(next *Snapshot) {
	count := len(next.Entities)
	for _, delta := range e.deltas {
		if delta.withheld && delta.to == nil {
			next.Entities = append(next.Entities, *delta.from)
		}
	}
	if len(next.Entities) > count {
		slices.SortFunc(next.Entities, func(a, b sim.EntityState) int { return cmp.Compare(a.Number, b.Number) })
	}
}
