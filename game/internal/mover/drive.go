package mover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/world/exact"
)

const framesPerSecond = 10

// Drive takes a brush to a goal in legs of one frame each. Maps are timed to Quake
// 2, where even a short last leg takes a whole frame, so a trip takes equally long
// at every tick rate.
type Drive struct {
	Pace    Pace
	Turning bool // the goal is angles, not an origin
	Moving  bool
	Goal    mgl32.Vec3
	Heading mgl32.Vec3 // of unit length
	Left    float32    // after the present leg
	Stride  float32    // the present leg's length
	LastLeg bool
}

// Pace is how a drive goes, in units or degrees and frames.
type Pace struct {
	Top        float32 // the longest leg
	Gain, Loss float32 // from one leg to the next; zero for a steady pace
}

func steady(speed float32) Pace { return Pace{Top: speed / framesPerSecond} }

// paceOf reads the keys of a door or button. Given an accel or decel, Quake 2 takes
// all three numbers to be per frame rather than per second, and maps rely on it.
func paceOf(keys *entity.Keys, speed float32) Pace {
	accel, decel := keys.Positive("accel", speed), keys.Positive("decel", speed)
	if accel == speed && decel == speed {
		return steady(speed)
	}
	return Pace{speed, accel, decel}
}

// next returns the length of the leg after one, with some way left to go.
func (p Pace) next(stride, left float32) float32 {
	if p.Gain == 0 || p.Loss == 0 {
		return p.Top
	}
	// Legs that shrink by Loss from length v add up to v(v/Loss+1)/2.
	stoppable := p.Loss * (exact.Sqrt(1+8*left/p.Loss) - 1) / 2
	return min(p.Top, stride+p.Gain, max(stoppable, p.Loss))
}

// start is when a trip begins.
type start bool

const (
	// atOnce is for a mover that decides to go by itself, in step with its team.
	atOnce start = true
	// nextFrame is for one that is set off from outside, as in Quake 2.
	nextFrame start = false
)

func (d *Drive) position(e *entity.Entity) mgl32.Vec3 {
	if d.Turning {
		return e.State.Angles
	}
	return e.State.Origin.Add(e.Carry)
}

func (d *Drive) setVelocity(e *entity.Entity, velocity mgl32.Vec3) {
	if d.Turning {
		e.Spin = velocity
	} else {
		e.Velocity = velocity
	}
}

func (d *Drive) head(w *entity.World, e *entity.Entity, goal mgl32.Vec3, start start) {
	d.halt(e)
	d.Moving, d.Goal, d.Stride, d.LastLeg = true, goal, 0, false
	d.Heading, d.Left = exact.Normalize(goal.Sub(d.position(e)))
	if start == atOnce && d.Pace.Gain == 0 {
		d.advance(w, e)
	} else {
		w.After(e, entity.Frame)
	}
}

func (d *Drive) halt(e *entity.Entity) {
	d.Moving, e.ThinkAt = false, 0
	d.setVelocity(e, mgl32.Vec3{})
}

// advance begins the next leg, or reports that the goal is reached.
func (d *Drive) advance(w *entity.World, e *entity.Entity) (arrived bool) {
	const rounding = 0.01
	if d.LastLeg {
		d.halt(e)
		return true
	}
	d.Stride = d.Pace.next(d.Stride, d.Left)
	d.Left -= d.Stride
	d.LastLeg = d.Left < rounding
	if d.LastLeg {
		d.setVelocity(e, exact.Scale(d.Goal.Sub(d.position(e)), framesPerSecond))
	} else {
		d.setVelocity(e, exact.Scale(d.Heading, d.Stride*framesPerSecond))
	}
	w.After(e, entity.Frame)
	return false
}
