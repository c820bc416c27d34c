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

// space implements [Space].
type space struct {
	world            *world.Level
	areas            *world.Areas
	places           []place        // by entity
	events           []entityEvents // by entity
	solids, triggers grid.Grid

	nearby     nearby
	candidates []sim.EntityID
	leaves     []int32
}

// place is what the server remembers about one slot's body.
type place struct {
	body   *Body      // kept when it is unlinked: it may still make a sound
	index  *grid.Grid // that it is in, if any
	bounds world.Box
	footprint
}

func newSpace(level *world.Level) space {
	return space{world: level, areas: world.NewAreas(level), places: make([]place, 0, 1024), events: make([]entityEvents, 0, 1024)}
}

// body returns the body that a slot had last, or nil.
func (s *space) body(id sim.EntityID) *Body {
	if int(id) >= len(s.places) {
		return nil
	}
	return s.places[id].body
}

func (s *space) Link(body *Body) {
	id := body.State.Number
	if id == sim.World || id >= sim.MaxEntities {
		return
	}
	if missing := int(id) + 1 - len(s.places); missing > 0 {
		s.places = append(s.places, make([]place, missing)...)
		s.events = append(s.events, make([]entityEvents, missing)...)
	}
	body.Bounds, body.State.Solid = boundsOf(body), solidOf(body)
	p := &s.places[id]
	p.current = p.current && p.bounds == body.Bounds
	p.body, p.bounds, s.events[id].body = body, body.Bounds, body
	s.nearby.forget()
	p.changeIndex(id, s.gridFor(body.Shape))
	if p.index != nil {
		p.index.Place(id, body.Bounds)
	}
}

func (p *place) changeIndex(id sim.EntityID, to *grid.Grid) {
	if p.index != nil && p.index != to {
		p.index.Remove(id)
	}
	p.index = to
}

func (s *space) Unlink(body *Body) {
	if id := body.State.Number; s.body(id) == body {
		s.nearby.forget()
		s.places[id].changeIndex(id, nil)
		s.events[id] = entityEvents{}
	}
}

func (s *space) gridFor(shape Shape) *grid.Grid {
	switch shape {
	case ShapeNone:
		return nil
	case ShapeTrigger:
		return &s.triggers
	}
	return &s.solids
}

// boundsOf returns all that a body can touch, with room for the margin of a sweep.
func boundsOf(body *Body) world.Box {
	box := body.Box
	if (body.Shape == ShapeBrush || body.Brush != 0) && body.State.Angles != (mgl32.Vec3{}) {
		var farthest mgl32.Vec3
		for axis := range farthest {
			farthest[axis] = max(mgl32.Abs(box.Mins[axis]), mgl32.Abs(box.Maxs[axis]))
		}
		box = world.Box{}.Grow(exact.Len(farthest))
	}
	return grid.Bounded(box.Shift(body.State.Origin).Grow(1))
}

func solidOf(body *Body) sim.Solid {
	switch {
	case body.Shape == ShapeBrush:
		return sim.SolidBrush
	case body.Shape == ShapeBox && body.Contents&world.BlocksPlayer != 0:
		return sim.PackSolid(body.Box)
	}
	return 0
}

func (s *space) Solids(list []sim.EntityID, box world.Box) []sim.EntityID {
	region := grid.Around(box)
	return s.find(list, &s.solids, &region)
}

func (s *space) Triggers(list []sim.EntityID, box world.Box) []sim.EntityID {
	region := grid.Around(box)
	return s.find(list, &s.triggers, &region)
}

// find sorts its results, so that play never depends on the order of linking.
func (s *space) find(list []sim.EntityID, index *grid.Grid, region *grid.Region) []sim.EntityID {
	start := len(list)
	touching := index.Find(list, region)
	list = touching[:start]
	for _, id := range touching[start:] {
		if s.gridFor(s.places[id].body.Shape) == index { // it may have changed shape since it was linked
			list = append(list, id)
		}
	}
	slices.Sort(list[start:])
	return list
}

func (s *space) Trace(sweep world.Sweep, ignore sim.EntityID) sim.Hit {
	hit := sim.Hit{Trace: s.world.Trace(sweep)}
	if hit.Fraction == 0 {
		return hit
	}
	free := grid.Along(sweep.Start, hit.End, sweep.Box)
	for _, id := range s.solidsIn(&free, sweep.Mask&world.PlayerClip != 0) {
		if s.exempt(id, ignore) {
			continue
		}
		trace := s.traceBody(s.places[id].body, sweep)
		collide.Merge(&hit, &trace, id)
		if trace.AllSolid {
			break
		}
	}
	return hit
}

// exempt reports whether a body lets a mover through: one is the other, or owns it.
func (s *space) exempt(id, mover sim.EntityID) bool {
	if id == mover || mover != sim.World && s.places[id].body.Owner == mover {
		return true
	}
	moving := s.body(mover)
	return moving != nil && moving.Owner == id
}

func (s *space) traceBody(body *Body, sweep world.Sweep) world.Trace {
	if body.Shape == ShapeBrush {
		return s.world.TraceModel(body.Brush, body.State.Origin, body.State.Angles, sweep)
	}
	return world.TraceBox(body.absoluteBox(), body.Contents, sweep)
}

func (b *Body) absoluteBox() world.Box {
	return b.Box.Shift(b.State.Origin)
}

func (s *space) Contents(point mgl32.Vec3) world.Contents {
	contents := s.world.Contents(point)
	region := grid.Around(world.Box{Mins: point, Maxs: point})
	for _, id := range s.solidsIn(&region, false) {
		body := s.places[id].body
		if box := body.absoluteBox(); body.Shape == ShapeBrush {
			contents |= s.world.ModelContents(body.Brush, body.State.Origin, body.State.Angles, point)
		} else if region.Touches(&box) {
			contents |= body.Contents
		}
	}
	return contents
}

func (s *space) SetPortal(portal int, open bool) { s.areas.SetPortal(portal, open) }

func (s *space) MaySee(a, b mgl32.Vec3) bool {
	return s.reaches(ReachSight, s.leafAt(a), s.leafAt(b))
}

func (s *space) MayHear(a, b mgl32.Vec3) bool {
	return s.reaches(ReachHearing, s.leafAt(a), s.leafAt(b))
}

func (s *space) leafAt(point mgl32.Vec3) *world.Leaf { return &s.world.Leaves[s.world.LeafAt(point)] }

func (s *space) reaches(reach Reach, from, to *world.Leaf) bool {
	switch reach {
	case ReachSight:
		return s.world.PVS(from.Cluster).Has(to.Cluster) && s.areas.Connected(from.Area, to.Area)
	case ReachHearing:
		return s.world.PHS(from.Cluster).Has(to.Cluster) && s.areas.Connected(from.Area, to.Area)
	}
	return true
}
