package replica

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/collide"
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

// passesThroughPlayers is a flag that only the extended limits have.
const passesThroughPlayers sim.MoveFlags = 1 << 7

func (s *Replica) listSolids() {
	s.solids = s.solids[:0]
	if !s.Ready() {
		return
	}
	latest := s.Latest()
	entities, lastGhost := latest.Entities, sim.World
	if s.dialect.ExtendedLimits && latest.PlayerState.Motion.Flags&passesThroughPlayers != 0 {
		lastGhost = sim.EntityID(number(s.Config(protocol.ConfigMaxPlayers)))
	}
	for i := range entities {
		e := &entities[i]
		if e.Solid == 0 || e.Number == s.Server().Player || e.Number == latest.Viewer || e.Number <= lastGhost {
			continue
		}
		it := solid{number: e.Number, pose: pose{e.Origin, e.Angles}, bounds: e.Box()}
		if e.Solid == sim.SolidBrush {
			it.brush = s.modelRef(e.Models[0]).brush
			if it.brush == 0 {
				continue
			}
			it.bounds = s.loaded.Level.Models[it.brush].Bounds
			if e.Angles != (mgl32.Vec3{}) {
				radius := it.bounds.Mins.Len() + it.bounds.Maxs.Len()
				it.bounds = world.Box{}.Grow(radius)
			}
		}
		it.bounds = it.bounds.Shift(e.Origin)
		s.solids = append(s.solids, it)
	}
}

// vicinity returns the box that holds every solid that a sweep might meet.
func vicinity(sweep world.Sweep) world.Box {
	return sweep.Box.Shift(sweep.Start).Union(sweep.Box.Shift(sweep.End)).Grow(2)
}

// Trace sweeps through the level and the solids of the latest snapshot.
func (s *Replica) Trace(sweep world.Sweep) sim.Hit {
	hit, near := sim.Hit{Trace: s.loaded.Level.Trace(sweep)}, vicinity(sweep)
	for i := 0; i < len(s.solids) && !hit.AllSolid; i++ {
		it := &s.solids[i]
		if !collide.Touch(&near, &it.bounds) {
			continue
		}
		var trace world.Trace
		if it.brush != 0 {
			trace = s.loaded.Level.TraceModel(it.brush, it.origin, it.angles, sweep)
		} else {
			trace = world.TraceBox(it.bounds, world.Monster, sweep)
		}
		collide.Merge(&hit, &trace, it.number)
	}
	return hit
}

// Contents is what a server would find at a point near the player.
func (s *Replica) Contents(point mgl32.Vec3) world.Contents {
	contents, spot := s.loaded.Level.Contents(point), world.Sweep{Start: point, End: point, Mask: world.Monster}
	near := vicinity(spot)
	for i := range s.solids {
		switch it := &s.solids[i]; {
		case !collide.Touch(&near, &it.bounds):
		case it.brush != 0:
			contents |= s.loaded.Level.ModelContents(it.brush, it.origin, it.angles, point)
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
func (s *Replica) Rules() sim.Rules {
	return sim.Rules{AirAccelerate: number(s.Config(protocol.ConfigAirAccelerate)), Tweaks: s.Server().Tweaks}
}
