package server

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/server/internal/grid"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// nearby lists the solids round the latest move. A player's move asks a dozen times
// about one small place, and so needs to search the grid only once.
type nearby struct {
	valid  bool
	bounds world.Box
	solids []sim.EntityID // in order
}

// forget follows any change to the solids.
func (n *nearby) forget() { n.valid = false }

// solidsIn returns the solids that a query in a region may meet. The list lasts until the
// next call. With more, other queries are likely to follow close by.
func (s *space) solidsIn(region *grid.Region, more bool) []sim.EntityID {
	n := &s.nearby
	bounds, short := region.Bounds()
	known := short && n.valid && collide.Encloses(&n.bounds, bounds)
	if short && !known && more {
		s.gatherNearby(bounds)
		known = true
	}
	s.candidates = s.candidates[:0]
	if !known {
		s.candidates = s.find(s.candidates, &s.solids, region)
		return s.candidates
	}
	for _, id := range n.solids {
		if p := &s.places[id]; collide.Touch(&p.bounds, bounds) && s.gridFor(p.body.Shape) == &s.solids {
			s.candidates = append(s.candidates, id)
		}
	}
	return s.candidates
}

func (s *space) gatherNearby(around *world.Box) {
	const reach = sim.StepHeight + 2 // a stair up, or a command's run
	n := &s.nearby
	n.bounds, n.valid = around.Grow(reach), true
	region := grid.Around(n.bounds)
	n.solids = slices.DeleteFunc(s.solids.Find(n.solids[:0], &region), s.isHollowNearby)
	slices.Sort(n.solids)
}

// isHollowNearby reports whether a brush model is sure to have nothing in the nearby box,
// as is usual for one that is made of scattered parts.
func (s *space) isHollowNearby(id sim.EntityID) bool {
	body, box := s.places[id].body, &s.nearby.bounds
	if body.Shape != ShapeBrush || body.State.Angles != (mgl32.Vec3{}) { // the box would turn with it
		return false
	}
	middle := exact.Lerp(box.Mins, box.Maxs, 0.5)
	probe := world.Sweep{Start: middle, End: middle, Box: box.Shift(exact.Scale(middle, -1)).Grow(1), Mask: world.AnyContents}
	return !s.traceBody(body, probe).StartSolid
}
