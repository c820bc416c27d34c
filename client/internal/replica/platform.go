package replica

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
)

// A PlatformSmoother keeps a player on a lift as it is drawn. Prediction stands the player on
// the lift of the latest snapshot, and snapshots arrive unevenly; the lift on screen
// moves evenly, a little behind.
type PlatformSmoother struct {
	lift sim.EntityID
	grip float32 // from 0 to 1, so that stepping on and off is smooth too
	at   time.Duration
}

// Place returns the origin to draw a predicted player from.
func (r *PlatformSmoother) Place(player *sim.View, s *Replica, now time.Duration) mgl32.Vec3 {
	change := float32(now-r.at) / float32(animationTick)
	r.at = now
	if _, moving := s.lagOf(player.Ground); moving && (player.Ground == r.lift || r.grip == 0) {
		r.lift, r.grip = player.Ground, min(r.grip+change, 1)
	} else {
		r.grip = max(r.grip-change, 0)
	}
	if r.grip == 0 {
		return player.Position
	}
	lag, _ := s.lagOf(r.lift)
	return player.Position.Add(lag.Sub(player.Ride).Mul(r.grip))
}

// lagOf returns where a brush model is shown, from where the latest snapshot has it.
// Moving is false for one that turns, since that carries a rider in other ways.
func (s *Replica) lagOf(number sim.EntityID) (lag mgl32.Vec3, moving bool) {
	i, shown := slices.BinarySearchFunc(s.entities, number, func(a lerpEntity, n sim.EntityID) int { return cmp.Compare(a.Number, n) })
	latest := s.Latest().Entity(number)
	if !shown || latest == nil || latest.Solid != sim.SolidBrush {
		return mgl32.Vec3{}, false
	}
	a := &s.entities[i]
	return a.shown.origin.Sub(latest.Origin), a.from.origin != latest.Origin && a.from.angles == latest.Angles
}
