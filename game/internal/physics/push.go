package physics

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Blockable is the behaviour of a pusher that reacts to being held up.
type Blockable interface {
	// Blocked is called on every tick that the obstacle keeps e from moving.
	Blocked(w *entity.World, e, obstacle *entity.Entity)
}

// undo is where an entity was before a team moved it.
type undo struct {
	e                     *entity.Entity
	origin, angles, carry mgl32.Vec3
}

func pushes(e *entity.Entity) bool {
	return e.Movement == entity.Pusher || e.Movement == entity.Stopper
}

// moveTeam moves all the pushers of first's team or none, unless another of them comes before it.
func (s *Simulator) moveTeam(w *entity.World, first *entity.Entity) {
	s.team, s.moved = s.team[:0], s.moved[:0]
	for member := range w.Team(first) {
		if !pushes(member) {
			continue
		}
		if len(s.team) == 0 && member != first {
			return
		}
		s.team = append(s.team, member)
	}
	for _, member := range s.team {
		member.State.OldOrigin = member.State.Origin
		if obstacle := s.push(w, member); obstacle != nil {
			s.holdTeam(w)
			if blockable, ok := member.Behaviour.(Blockable); ok {
				blockable.Blocked(w, member, obstacle)
			}
			return
		}
	}
	for _, was := range s.moved {
		if !pushes(was.e) {
			w.TouchTriggers(was.e)
		}
	}
	for _, member := range s.team {
		w.Think(member)
	}
}

// holdTeam takes back the team's tick: its moves, and the time until its thoughts.
func (s *Simulator) holdTeam(w *entity.World) {
	for _, was := range slices.Backward(s.moved) {
		was.e.State.Origin, was.e.State.Angles, was.e.Carry = was.origin, was.angles, was.carry
		w.Link(was.e)
	}
	for _, member := range s.team {
		if member.ThinkAt != 0 {
			member.ThinkAt += w.Tick
		}
	}
}

// place moves e in a way that holdTeam can take back.
func (s *Simulator) place(w *entity.World, e *entity.Entity, origin, angles mgl32.Vec3) {
	s.moved = append(s.moved, undo{e, e.State.Origin, e.State.Angles, e.Carry})
	e.State.Origin, e.State.Angles = origin, angles
	w.Link(e)
}

// push moves a pusher, with its riders and what is in its way. It returns what blocks it, or nil.
func (s *Simulator) push(w *entity.World, pusher *entity.Entity) *entity.Entity {
	if !moving(pusher) {
		return nil
	}
	seconds, swept := entity.Seconds(w.Tick), pusher.Bounds
	wanted, rotation := exact.MulAdd(pusher.Carry, seconds, pusher.Velocity), exact.Scale(pusher.Spin, seconds)
	move := toEighths(wanted)
	s.place(w, pusher, pusher.State.Origin.Add(move), pusher.State.Angles.Add(rotation))
	pusher.Carry = wanted.Sub(move)

	swept = swept.Union(pusher.Bounds)
	s.nearby = slices.AppendSeq(s.nearby[:0], w.Solids(swept))
	s.nearby = slices.AppendSeq(s.nearby, w.Triggers(swept))
	for _, e := range s.nearby {
		if e.Movement == entity.Fixed || e.Movement == entity.Noclip || pushes(e) {
			continue
		}
		rides := e.Ground == pusher.Handle()
		if rides || pusher.Movement == entity.Pusher && catches(w, pusher, e) {
			to := orbit(e.State.Origin.Add(move), pusher.State.Origin, rotation)
			if !w.Sweep(e, to, to).StartSolid {
				s.place(w, e, to, e.State.Angles)
				if !rides {
					e.Ground = entity.Handle{}
				}
				continue
			}
		}
		if _, litter := e.Behaviour.(*entity.Litter); !litter && catches(w, pusher, e) {
			return e
		}
	}
	return nil
}

// catches reports whether e is inside a pusher's brushes.
func catches(w *entity.World, pusher, e *entity.Entity) bool {
	atRest := world.Sweep{Start: e.State.Origin, End: e.State.Origin, Box: e.Box, Mask: e.Clip}
	return pusher.Shape == server.ShapeBrush &&
		w.Map.TraceModel(pusher.Brush, pusher.State.Origin, pusher.State.Angles, atRest).StartSolid
}

// toEighths rounds a move to the grid that players are on, so that riders keep their places.
func toEighths(move mgl32.Vec3) mgl32.Vec3 {
	for axis, length := range move {
		move[axis] = float32(math.Round(float64(length)*8) / 8)
	}
	return move
}

// orbit turns a point about a pivot.
func orbit(point, pivot, rotation mgl32.Vec3) mgl32.Vec3 {
	if rotation == (mgl32.Vec3{}) {
		return point
	}
	arm := point.Sub(pivot)
	forward, right, up := exact.AngleVectors(exact.Scale(rotation, -1))
	return pivot.Add(mgl32.Vec3{exact.Dot(arm, forward), -exact.Dot(arm, right), exact.Dot(arm, up)})
}
