// Package collide has the rules of collision among entities that the server, the game
// and the client share. See docs/collision.md.
package collide

import (
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Touch reports whether two boxes share a point, if only on their surfaces.
func Touch(a, b *world.Box) bool {
	return a.Mins[0] <= b.Maxs[0] && b.Mins[0] <= a.Maxs[0] &&
		a.Mins[1] <= b.Maxs[1] && b.Mins[1] <= a.Maxs[1] &&
		a.Mins[2] <= b.Maxs[2] && b.Mins[2] <= a.Maxs[2]
}

// Overlap reports whether two boxes reach into each other. Contact is not enough.
func Overlap(a, b world.Box) bool {
	return a.Mins[0] < b.Maxs[0] && b.Mins[0] < a.Maxs[0] &&
		a.Mins[1] < b.Maxs[1] && b.Mins[1] < a.Maxs[1] &&
		a.Mins[2] < b.Maxs[2] && b.Mins[2] < a.Maxs[2]
}

// Encloses reports whether a box holds all of another, clear of its surface.
func Encloses(outer, inner *world.Box) bool {
	return outer.Mins[0] < inner.Mins[0] && inner.Maxs[0] < outer.Maxs[0] &&
		outer.Mins[1] < inner.Mins[1] && inner.Maxs[1] < outer.Maxs[1] &&
		outer.Mins[2] < inner.Mins[2] && inner.Maxs[2] < outer.Maxs[2]
}

// Merge folds one entity's answer to a sweep into the answer so far.
func Merge(hit *sim.Hit, trace *world.Trace, entity sim.EntityID) {
	startSolid := hit.StartSolid || trace.StartSolid
	if trace.AllSolid || trace.Fraction < hit.Fraction || trace.Fraction == hit.Fraction && trace.StartSolid {
		*hit = sim.Hit{Trace: *trace, Entity: entity}
	}
	hit.StartSolid = startSolid
}
