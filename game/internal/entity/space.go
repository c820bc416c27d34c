package entity

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Link puts e in the level. Call it after every change of place or shape.
func (w *World) Link(e *Entity) {
	if e.present && e.ID() != sim.World {
		e.Linked = true
		w.engine.Link(&e.Body)
	}
}

// Unlink takes e out of sight and out of the way.
func (w *World) Unlink(e *Entity) {
	if e.Linked {
		e.Linked = false
		w.engine.Unlink(&e.Body)
	}
}

// Show makes e visible, with a shape.
func (w *World) Show(e *Entity, shape server.Shape) {
	e.Shape, e.Hidden = shape, false
	w.Link(e)
}

// Hide makes e invisible and intangible.
func (w *World) Hide(e *Entity) {
	e.Shape, e.Hidden = server.ShapeNone, true
	w.Link(e)
}

// Hit is a trace and what stopped it.
type Hit struct {
	world.Trace
	Entity *Entity // the terrain when nothing did
}

// Trace sweeps through the level and all entities but one, which may be nil.
func (w *World) Trace(sweep world.Sweep, ignore *Entity) Hit {
	skip := sim.NoEntity
	if ignore.Present() {
		skip = ignore.ID()
	}
	hit := w.engine.Trace(sweep, skip)
	return Hit{hit.Trace, w.slots.all[hit.Entity]}
}

// Ray is a trace with no thickness.
func (w *World) Ray(start, end mgl32.Vec3, mask world.Contents, ignore *Entity) Hit {
	return w.Trace(world.Sweep{Start: start, End: end, Mask: mask}, ignore)
}

// Sweep is a trace with e's own box and clip mask.
func (w *World) Sweep(e *Entity, start, end mgl32.Vec3) Hit {
	return w.Trace(world.Sweep{Start: start, End: end, Box: e.Box, Mask: e.Clip}, e)
}

// Contents returns what fills a point.
func (w *World) Contents(point mgl32.Vec3) world.Contents { return w.engine.Contents(point) }

// Space gives the server's own view of the level, for visibility and for moving players.
func (w *World) Space() server.Space { return w.engine }

// found is a stack of query results, since a query's caller often starts another.
type found []sim.EntityID

// Solids yields the entities that can be collided with and whose bounds touch a box.
func (w *World) Solids(box world.Box) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) { w.visit(w.engine.Solids(w.found, box), yield) }
}

// Triggers yields the triggers and items whose bounds touch a box.
func (w *World) Triggers(box world.Box) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) { w.visit(w.engine.Triggers(w.found, box), yield) }
}

func (w *World) visit(extended found, yield func(*Entity) bool) {
	first := len(w.found)
	w.found = extended
	for _, slot := range extended[first:] {
		if e := w.slots.all[slot]; e.Linked && e.Shape != server.ShapeNone && !yield(e) {
			break
		}
	}
	w.found = w.found[:first]
}

// Near yields the solid entities whose centres are within a radius of a point.
func (w *World) Near(point mgl32.Vec3, radius float32) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) { w.near(point, radius, yield) }
}

func (w *World) near(point mgl32.Vec3, radius float32, yield func(*Entity) bool) {
	for e := range w.Solids(Cube(radius).Shift(point)) {
		if exact.Distance(e.Center(), point) <= radius && !yield(e) {
			return
		}
	}
}

// TouchTriggers tells the triggers that e is in. Dead creatures set none off.
func (w *World) TouchTriggers(e *Entity) {
	if !e.Linked || e.Is(Creature) && e.Health <= 0 {
		return
	}
	for trigger := range w.Triggers(e.Bounds) {
		if trigger != e {
			w.Touch(trigger, Contact{Other: e})
		}
	}
}

// Sees reports whether nothing opaque lies between a's eye and a point.
func (w *World) Sees(a *Entity, point mgl32.Vec3) bool {
	return w.Ray(a.Eye(), point, world.BlocksSight, a).Fraction == 1
}
