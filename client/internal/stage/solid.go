package stage

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// A solid is an entity that stops players, where the latest snapshot has it.
type solid struct {
	number sim.EntityID
	brush  int32 // or 0 for a box
	pose
	bounds world.Box // the box itself, or all that the brush model can touch
}

func (s *Stage) listSolids() {
	s.solids = s.solids[:0]
	if !s.Ready() {
		return
	}
	entities := s.Latest().Entities
	for i := range entities {
		e := &entities[i]
		if e.Solid == 0 || e.Number == s.Server().Player {
			continue
		}
		it := solid{number: e.Number, pose: pose{e.Origin, e.Angles}, bounds: e.Solid.Box()}
		if e.Solid == sim.SolidBrush {
			if it.brush = s.prop(e.Models[0]).brush; it.brush == 0 {
				continue
			}
			it.bounds = s.set.Level.Models[it.brush].Bounds
			if e.Angles != (mgl32.Vec3{}) {
				radius := it.bounds.Mins.Len() + it.bounds.Maxs.Len()
				it.bounds = world.Box{Mins: mgl32.Vec3{-radius, -radius, -radius}, Maxs: mgl32.Vec3{radius, radius, radius}}
			}
		}
		it.bounds = world.Box{Mins: it.bounds.Mins.Add(e.Origin), Maxs: it.bounds.Maxs.Add(e.Origin)}
		s.solids = append(s.solids, it)
	}
}

func (it *solid) near(sweep *world.Sweep) bool {
	const margin = 2
	for i := range 3 {
		if min(sweep.Start[i], sweep.End[i])+sweep.Box.Mins[i] > it.bounds.Maxs[i]+margin ||
			max(sweep.Start[i], sweep.End[i])+sweep.Box.Maxs[i] < it.bounds.Mins[i]-margin {
			return false
		}
	}
	return true
}

// Trace sweeps through the level and its doors, lifts, players and monsters.
func (s *Stage) Trace(sweep world.Sweep) sim.Hit {
	level := s.set.Level
	best := sim.Hit{Trace: level.Trace(sweep)}
	for i := range s.solids {
		it := &s.solids[i]
		if best.AllSolid || !it.near(&sweep) {
			continue
		}
		var trace world.Trace
		if it.brush != 0 {
			trace = level.TraceModel(it.brush, it.origin, it.angles, sweep)
		} else {
			trace = world.TraceBox(it.bounds, world.Monster, sweep)
		}
		if trace.StartSolid || trace.Fraction < best.Fraction {
			startSolid := trace.StartSolid || best.StartSolid
			if trace.AllSolid || trace.Fraction <= best.Fraction {
				best = sim.Hit{Trace: trace, Entity: it.number}
			}
			best.StartSolid = startSolid
		}
	}
	return best
}

// Contents is what a server would find at a point near the player.
func (s *Stage) Contents(point mgl32.Vec3) world.Contents {
	contents, spot := s.set.Level.Contents(point), world.Sweep{Start: point, End: point, Mask: world.Monster}
	for i := range s.solids {
		switch it := &s.solids[i]; {
		case !it.near(&spot):
		case it.brush != 0:
			contents |= s.set.Level.ModelContents(it.brush, it.origin, it.angles, point)
		case world.TraceBox(it.bounds, world.Monster, spot).StartSolid:
			contents |= world.Monster
		}
	}
	// A server also finds the swimmer's own body there, and that makes the jump key swim
	// more slowly. Quake 2's client overlooks this, and mispredicts every stroke.
	if contents&world.Liquid != 0 {
		contents |= world.Monster
	}
	return contents
}

// Rules are those that the server moves players by.
func (s *Stage) Rules() sim.Rules {
	return sim.Rules{AirAccelerate: number(s.Config(protocol.ConfigAirAccelerate))}
}
