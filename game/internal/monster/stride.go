package monster

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/physics"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// Stride is what is left of a frame's step and turn.
//
// A monster decides on a whole step, and acts from the end of it, so that it gets round
// a level alike at every tick rate. Then it is put back, and covers the same ground a
// tick at a time. Each part is checked again, as something may have come in the way.
type Stride struct {
	Step mgl32.Vec3
	Turn float32
	Left time.Duration
}

// pose is where a monster was when its frame began.
type pose struct {
	origin mgl32.Vec3
	yaw    float32
	ground entity.Handle
}

func (m beast) pose() pose { return pose{m.e.State.Origin, m.e.State.Angles[1], m.e.Ground} }

// spread turns the way that the monster has come since a pose into a stride.
func (m beast) spread(before pose) {
	e := m.e
	if m.w.Tick >= entity.Frame || e.Movement != entity.Stepper || e.State.Event != sim.EventNone {
		return
	}
	m.Stride = Stride{Turn: exact.WrapAngle(e.State.Angles[1] - before.yaw), Left: entity.Frame}
	e.State.Angles[1] = before.yaw
	if e.State.Origin != before.origin && physics.CanStep(e) { // a jump starts from where it was meant to
		m.Stride.Step = e.State.Origin.Sub(before.origin)
		if e.OnGround() {
			m.Stride.Step[2] = 0 // the stairs see to that
		}
		e.State.Origin, e.Ground = before.origin, before.ground
		m.w.Link(e)
	}
	m.Tick(m.w, e)
}

// Tick takes a tick's share of the stride. What cannot be taken is left for the next.
func (s *Monster) Tick(w *entity.World, e *entity.Entity) {
	stride := &s.Stride
	if stride.Left <= 0 {
		return
	}
	share := min(float32(w.Tick)/float32(stride.Left), 1)
	turn := exact.Mul(stride.Turn, share)
	e.State.Angles[1], stride.Turn = e.State.Angles[1]+turn, stride.Turn-turn
	if part := exact.Scale(stride.Step, share); part != (mgl32.Vec3{}) && physics.CanStep(e) && physics.Step(w, e, part) {
		stride.Step = stride.Step.Sub(part)
		w.Link(e)
	}
	stride.Left -= w.Tick
	if stride.Left <= 0 {
		*stride = Stride{}
	}
}
