package gameapi

import (
	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// nearbyMargin covers the traces of a player's move after the first: a stair up, or a command's run.
const nearbyMargin = sim.StepHeight + 2

// nearby remembers the solids around the latest query, until an entity is linked. A move
// makes about eight queries in one place, and so searches the server's index once.
type nearby struct {
	valid  bool
	bounds world.Box
	solids []sim.EntityID
}

// findSolids sets l.found to the solid entities that touch a box, in the order of their numbers.
func (l *level[P]) findSolids(box *world.Box) {
	near := &l.nearby
	if !near.valid || !collide.Encloses(&near.bounds, box) {
		near.valid, near.bounds = true, box.Grow(nearbyMargin)
		near.solids = l.engine.Solids(near.solids[:0], near.bounds)
	}
	l.found = l.found[:0]
	for _, id := range near.solids {
		if collide.Touch(&l.bodies[id].Bounds, box) {
			l.found = append(l.found, id)
		}
	}
}
