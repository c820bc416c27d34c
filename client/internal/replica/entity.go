package replica

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/effects"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	// MaxExtrapolation is how long things keep moving when the next snapshot is late.
	MaxExtrapolation = 100 * time.Millisecond
	// jumpDistance is a move on one axis, in one snapshot, that can only be a teleport.
	jumpDistance = 512
)

// An interval is the time over which something changes.
type interval struct{ start, end time.Duration }

// progress is 0 up to the start and 1 at the end, and goes on for overrun after it.
func (i interval) progress(now, overrun time.Duration) float32 {
	if i.end <= i.start {
		return 1
	}
	return float32(min(max(now, i.start), i.end+overrun)-i.start) / float32(i.end-i.start)
}

type pose struct{ origin, angles mgl32.Vec3 }

func (p pose) toward(to pose, t float32) pose {
	return pose{exact.Lerp(p.origin, to.origin, t), turnToward(p.angles, to.angles, t)}
}

// turnToward takes the short way round.
func turnToward(from, to mgl32.Vec3, t float32) mgl32.Vec3 {
	if from == to {
		return to
	}
	for i := range to {
		to[i] -= exact.Mul(exact.WrapAngle(to[i]-from[i]), 1-t)
	}
	return to
}

// An animation blends each frame in over an animation tick, however often snapshots come.
type animation struct {
	from, to uint16
	start    time.Duration
}

func (a *animation) show(frame uint16, start time.Duration) {
	if frame != a.to {
		*a = animation{a.to, frame, start}
	}
}

func (a animation) at(now time.Duration) (frame, oldFrame int32, back float32) {
	back = 1 - (interval{a.start, a.start + animationTick}).progress(now, 0)
	if back == 0 || a.from == a.to {
		return int32(a.to), int32(a.to), 0
	}
	return int32(a.to), int32(a.from), back
}

// A lerpEntity is an entity on its way from where it was shown to where a snapshot has it.
type lerpEntity struct {
	sim.EntityState
	from       pose
	moving     interval
	animation  animation
	trailState effects.TrailState
	shown      pose
	light      probe
}

func (a *lerpEntity) target() pose { return pose{a.Origin, a.Angles} }

// steps reports whether the entity is a monster, which may move only once an animation tick.
func (a *lerpEntity) steps() bool { return a.Render&sim.RenderFrameLerp != 0 }

func (a *lerpEntity) at(now time.Duration) pose {
	if a.from.origin == a.Origin && a.from.angles == a.Angles {
		return a.from
	}
	overrun := MaxExtrapolation
	if a.steps() || a.Solid == sim.SolidBrush {
		overrun = 0 // they stop dead, and a door that overshoots shows the void
	}
	return a.from.toward(a.target(), a.moving.progress(now, overrun))
}

// enter starts an entity that was not in the last snapshot, or not as the same thing.
func enter(state *sim.EntityState, span interval) lerpEntity {
	a := lerpEntity{EntityState: *state, moving: span, animation: animation{from: state.Frame, to: state.Frame}}
	a.from = a.target()
	// A new missile comes from its launcher. A beam's old origin is its far end.
	if state.Render&sim.RenderBeam == 0 && !teleported(state) && !far(state.OldOrigin, state.Origin, jumpDistance) {
		a.from.origin = state.OldOrigin
	}
	a.trailState = effects.NewTrailState(a.from.origin)
	return a
}

func teleported(state *sim.EntityState) bool {
	return state.Event == sim.EventPlayerTeleport || state.Event == sim.EventOtherTeleport
}

func far(a, b mgl32.Vec3, limit float32) bool {
	d := a.Sub(b)
	return max(d[0], -d[0], d[1], -d[1], d[2], -d[2]) > limit
}

func (a *lerpEntity) continuesAs(state *sim.EntityState) bool {
	return a.Models[0] == state.Models[0] && !teleported(state) && !far(a.Origin, state.Origin, jumpDistance)
}

// retarget sends the entity on to its next state.
func (a *lerpEntity) retarget(state *sim.EntityState, span interval) {
	a.animation.show(state.Frame, span.start)
	if moved := a.target() != (pose{state.Origin, state.Angles}); moved || !a.steps() {
		if a.steps() {
			// A step lasts as long as the wait for it did.
			span.end = max(span.end, span.start+min(span.start-a.moving.start, animationTick))
		}
		a.from, a.moving = a.at(span.start), span
	}
	a.EntityState = *state
}
