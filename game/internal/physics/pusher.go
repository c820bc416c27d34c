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

// Blockable is the behaviour of a pusher that reacts to what it cannot move.
type Blockable interface {
	// Blocked is called on every tick that the obstacle holds it up.
	Blocked(w *entity.World, e, obstacle *entity.Entity)
}

// placement is where an entity was before a push that may have to be undone.
type placement struct {
	entity                *entity.Entity
	origin, angles, carry mgl32.Vec3
}

func pushes(e *entity.Entity) bool {
	return e.Movement == entity.Pusher || e.Movement == entity.Stopper
}

// firstPusher is the member of e's team whose turn moves them all.
func firstPusher(w *entity.World, e *entity.Entity) *entity.Entity {
	for member := range w.Team(e) {
		if pushes(member) {
			return member
		}
	}
	return e
}

// runPusher moves a team of pushers, all or none. A team that is held up loses the
// tick, so its thinking waits as long.
func (s *Simulator) runPusher(w *entity.World, e *entity.Entity) {
	if e != firstPusher(w, e) {
		return
	}
	s.moved = s.moved[:0]
	var stuck, obstacle *entity.Entity
	for member := range w.Team(e) {
		if obstacle = s.push(w, member); obstacle != nil {
			stuck = member
			break
		}
	}
	if stuck != nil {
		s.undo(w)
	}
	for _, moved := range s.moved {
		if !pushes(moved.entity) {
			w.TouchTriggers(moved.entity)
		}
	}
	for member := range w.Team(e) {
		if !pushes(member) {
			continue
		}
		if stuck == nil {
			w.Think(member)
		} else if member.ThinkAt != 0 {
			member.ThinkAt += w.Tick
		}
	}
	if stuck != nil {
		if blockable, ok := stuck.Behaviour.(Blockable); ok {
			blockable.Blocked(w, stuck, obstacle)
		}
	}
}

func (s *Simulator) remember(e *entity.Entity) {
	s.moved = append(s.moved, placement{e, e.State.Origin, e.State.Angles, e.Carry})
}

func (s *Simulator) undo(w *entity.World) {
	for _, moved := range slices.Backward(s.moved) {
		e := moved.entity
		e.State.Origin, e.State.Angles, e.Carry = moved.origin, moved.angles, moved.carry
		w.Link(e)
	}
	s.moved = s.moved[:0]
}

// push moves one pusher by a tick, with its riders and whatever is in its way. It
// returns what would not give way, if anything.
func (s *Simulator) push(w *entity.World, pusher *entity.Entity) (obstacle *entity.Entity) {
	if !pushes(pusher) {
		return nil
	}
	pusher.State.OldOrigin = pusher.State.Origin
	if pusher.Velocity == (mgl32.Vec3{}) && pusher.Spin == (mgl32.Vec3{}) {
		return nil
	}
	s.remember(pusher)
	before, seconds := pusher.Bounds, entity.Seconds(w.Tick)
	move, spin := snappedMove(pusher, seconds), exact.Scale(pusher.Spin, seconds)
	pusher.State.Origin, pusher.State.Angles = pusher.State.Origin.Add(move), pusher.State.Angles.Add(spin)
	w.Link(pusher)

	swept := before.Union(pusher.Bounds)
	s.obstacles = s.obstacles[:0]
	for e := range w.Solids(swept) {
		s.obstacles = append(s.obstacles, e)
	}
	for e := range w.Triggers(swept) {
		s.obstacles = append(s.obstacles, e)
	}
	for _, e := range s.obstacles {
		if e.Movement == entity.Fixed || e.Movement == entity.Noclip || pushes(e) {
			continue
		}
		_, litter := e.Behaviour.(*entity.Litter) // holds nothing up
		if !s.shove(w, pusher, e, move, spin) && !litter {
			return e
		}
	}
	return nil
}

// snappedMove is a pusher's move in the eighths of a unit that players move in. What
// rounding takes from one tick is given back in later ones.
func snappedMove(pusher *entity.Entity, seconds float32) (move mgl32.Vec3) {
	wanted := exact.MulAdd(pusher.Carry, seconds, pusher.Velocity)
	for axis, distance := range wanted {
		move[axis] = float32(math.Round(float64(distance)*8) / 8)
	}
	pusher.Carry = wanted.Sub(move)
	return move
}

// shove takes e along with a pusher that has just moved, if it rides on it or is in
// its way, and reports whether e ends up in the clear.
func (s *Simulator) shove(w *entity.World, pusher, e *entity.Entity, move, spin mgl32.Vec3) bool {
	rides := e.Ground == pusher.Handle()
	if !rides && !overlaps(w, e, pusher) {
		return true
	}
	if !rides && pusher.Movement == entity.Stopper {
		return false
	}
	to := e.State.Origin.Add(move)
	if spin != (mgl32.Vec3{}) {
		forward, right, up := exact.AngleVectors(exact.Scale(spin, -1))
		arm := to.Sub(pusher.State.Origin)
		to = pusher.State.Origin.Add(mgl32.Vec3{exact.Dot(arm, forward), -exact.Dot(arm, right), exact.Dot(arm, up)})
	}
	if w.Sweep(e, to, to).StartSolid {
		// A rider that is held back by a wall lets the pusher slide on beneath it.
		return !overlaps(w, e, pusher)
	}
	s.remember(e)
	e.State.Origin = to
	if !rides {
		e.Ground = entity.Handle{}
	}
	w.Link(e)
	return true
}

// overlaps reports whether e is inside a pusher's brushes.
func overlaps(w *entity.World, e, pusher *entity.Entity) bool {
	if pusher.Shape != server.ShapeBrush {
		return false
	}
	still := world.Sweep{Start: e.State.Origin, End: e.State.Origin, Box: e.Box, Mask: e.Clip}
	return w.Map.TraceModel(pusher.Brush, pusher.State.Origin, pusher.State.Angles, still).StartSolid
}
