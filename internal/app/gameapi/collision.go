package gameapi

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/collide"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// The server's own traces see an entity as it was linked. Mods count on more: they change
// an entity's solid, owner or flags, and expect the next trace to know. So only the search
// for candidates is the server's, and the rest is read from the mod's memory.

// trace sweeps through the level and its entities, and writes the result to the mod's memory.
func (m *mod[P]) trace(sweep *world.Sweep, pass, result Address) {
	l, all := m.level, m.edicts()
	hit := sim.Hit{Trace: l.world.Trace(*sweep)}
	if hit.Fraction > 0 {
		m.clipToEntities(&all, &hit, sweep, pass)
	}
	to := at[traceResult[P]](m.code, result)
	*to = traceResult[P]{
		allSolid: truth(hit.AllSolid), startSolid: truth(hit.StartSolid), fraction: hit.Fraction, end: hit.End,
		plane: hit.Plane, surface: l.noSurface, contents: hit.Contents, entity: P(all.address(hit.Entity)),
	}
	if hit.Surface != nil {
		to.surface = l.surfaceAddress(hit.Surface)
	}
	if hit.Fraction < 1 {
		to.planeType, to.signBits = classify(hit.Plane.Normal)
	}
}

func (m *mod[P]) clipToEntities(all *edicts[P], hit *sim.Hit, sweep *world.Sweep, pass Address) {
	l := m.level
	swept := sweep.Box.Shift(sweep.Start).Union(sweep.Box.Shift(hit.End)).Grow(1)
	l.findSolids(&swept)
	if len(l.found) == 0 {
		return
	}
	var passOwner Address
	if pass != 0 {
		passOwner = Address(at[edict[P]](m.code, pass).owner)
	}
	for _, id := range l.found {
		address, e := all.address(id), all.get(id)
		exempt := pass != 0 && (address == pass || address == passOwner || Address(e.owner) == pass)
		if exempt || e.solid == solidNot || e.flags&flagDeadMonster != 0 && sweep.Mask&world.Corpse == 0 {
			continue
		}
		var trace world.Trace
		if origin := finite(e.state.origin); e.solid == solidBrush {
			trace = l.world.TraceModel(l.brushOf(id, e), origin, finite(e.state.angles), *sweep)
		} else {
			trace = world.TraceBox(finiteBox(e.box).Shift(origin), world.Monster, *sweep)
		}
		collide.Merge(hit, &trace, id)
		if trace.AllSolid {
			return
		}
	}
}

// brushOf returns the brush model of an entity that is solid as one, or -1 if it has none.
func (l *level[P]) brushOf(id sim.EntityID, e *edict[P]) int32 {
	if body := l.bodies[id]; body.Brush != 0 && int32(body.State.Models[0]) == e.state.models[0] {
		return body.Brush
	}
	if brush, ok := l.brushes[e.state.models[0]]; ok {
		return brush
	}
	return -1
}

// classify returns the axis that a plane faces along, or 3 more than the nearest, and the signs of its normal.
func classify(normal mgl32.Vec3) (planeType, signBits uint8) {
	var largest float32
	for axis, part := range normal {
		if part < 0 {
			signBits |= 1 << axis
		}
		if mgl32.Abs(part) > largest {
			largest, planeType = mgl32.Abs(part), uint8(axis)
		}
	}
	if largest < 1 {
		planeType += 3
	}
	return planeType, signBits
}

func (m *mod[P]) contents(point mgl32.Vec3) world.Contents {
	l, spot := m.level, world.Box{Mins: point, Maxs: point}
	contents := l.world.Contents(point)
	l.findSolids(&spot)
	if len(l.found) == 0 {
		return contents
	}
	all := m.edicts()
	for _, id := range l.found {
		e := all.get(id)
		origin := finite(e.state.origin)
		if box := e.box.Shift(origin); e.solid == solidBrush {
			contents |= l.world.ModelContents(l.brushOf(id, e), origin, finite(e.state.angles), point)
		} else if e.solid != solidNot && collide.Touch(&box, &spot) {
			contents |= world.Monster
		}
	}
	return contents
}

// boxEdicts lists the solid entities or the triggers that touch a box, and returns how many there are.
func (m *mod[P]) boxEdicts(box world.Box, list Address, capacity int, kind int32) (count int) {
	const solids = 1
	l, all := m.level, m.edicts()
	if kind == solids {
		l.found = l.engine.Solids(l.found[:0], box)
	} else {
		l.found = l.engine.Triggers(l.found[:0], box)
	}
	for _, id := range l.found {
		if e := all.get(id); count < capacity && e.solid != solidNot && collide.Touch(&e.bounds, &box) {
			*at[P](m.code, list+Address(count*sizeOf[P]())) = P(all.address(id))
			count++
		}
	}
	return count
}
