package replica

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// View is the player's state between two snapshots.
type View struct {
	Origin, Angles       mgl32.Vec3 // as the server has them
	Offset, Kick         mgl32.Vec3 // added to those, or to predicted ones, for the eye
	GunOffset, GunAngles mgl32.Vec3
	Tint                 mgl32.Vec4
	FOV                  float32
}

func viewOf(p *sim.PlayerState) View {
	return View{p.Motion.Position(), p.ViewAngles, p.ViewOffset, p.KickAngles, p.GunOffset, p.GunAngles, p.Tint, p.FOV}
}

// lerpPlayer is to the player's state what a lerpEntity is to an entity's.
type lerpPlayer struct {
	state  sim.PlayerState
	from   View
	moving interval
	// The offsets and the kick change at their own pace.
	swayFrom, swayTo View
	swaying          interval
	gun              animation
	light            probe
	// A fast server reports a crouch in one short tick, and the eye takes an animation tick over it.
	crouch      float32
	crouchStart time.Duration
}

const (
	viewJumpDistance = 256
	crouchDistance   = 8 // more than any bob
)

func newLerpPlayer(state *sim.PlayerState) lerpPlayer {
	return lerpPlayer{state: *state, from: viewOf(state), swayFrom: viewOf(state), swayTo: viewOf(state), gun: animation{from: state.GunFrame, to: state.GunFrame}}
}

func (v *lerpPlayer) retarget(state *sim.PlayerState, span interval) {
	if far(v.state.Motion.Position(), state.Motion.Position(), viewJumpDistance) {
		*v = newLerpPlayer(state)
		return
	}
	v.from, v.moving = v.at(span.start), span
	if state.Tint[3] > v.from.Tint[3] {
		v.from.Tint = state.Tint // a hit flashes at once, and fades smoothly
	}
	v.gun.show(state.GunFrame, span.start)
	if state.GunModel != v.state.GunModel || state.GunFrame == 0 {
		v.gun.from = v.gun.to
	}
	v.state = *state
}

func (v *lerpPlayer) retargetSway(span interval, tick time.Duration) {
	drop := v.swayTo.Offset[2] - v.state.ViewOffset[2]
	v.swayFrom, v.swayTo, v.swaying = v.at(span.start), viewOf(&v.state), span
	if tick < animationTick && mgl32.Abs(drop) > crouchDistance {
		v.crouch, v.crouchStart = v.crouchLeft(span.start)+drop, span.start
		v.swayFrom.Offset[2] -= drop
	}
}

func (v *lerpPlayer) crouchLeft(now time.Duration) float32 {
	return v.crouch * (1 - interval{v.crouchStart, v.crouchStart + animationTick}.progress(now, 0))
}

func (v *lerpPlayer) at(now time.Duration) View {
	from, to, t := &v.from, viewOf(&v.state), v.moving.progress(now, 0)
	tint := to.Tint
	if tint[3] == 0 {
		tint = from.Tint
	}
	tint[3] = from.Tint[3] + (to.Tint[3]-from.Tint[3])*t
	a, b, swayed := &v.swayFrom, &v.swayTo, v.swaying.progress(now, 0)
	return View{
		Origin: exact.Lerp(from.Origin, to.Origin, t), Angles: turnToward(from.Angles, to.Angles, t),
		Offset: exact.Lerp(a.Offset, b.Offset, swayed), Kick: turnToward(a.Kick, b.Kick, swayed),
		GunOffset: exact.Lerp(a.GunOffset, b.GunOffset, swayed), GunAngles: turnToward(a.GunAngles, b.GunAngles, swayed),
		Tint: tint, FOV: from.FOV + (to.FOV-from.FOV)*t,
	}
}

// View returns the player's state at the replica's time.
func (s *Replica) View() View {
	view := s.self.at(s.now)
	view.Offset[2] += s.self.crouchLeft(s.now)
	return view
}

// PlayerState is the player in the snapshot that is being shown.
func (s *Replica) PlayerState() *sim.PlayerState { return &s.self.state }
