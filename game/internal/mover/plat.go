package mover

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Plat is a lift that rises when a player steps on it. Home is the bottom.
type Plat struct {
	Shuttle
	Crusher Crusher
	Locked  bool // it stays at the top until it is used
}

// Kind implements [entity.Behaviour].
func (*Plat) Kind() string { return "plat" }

func spawnPlat(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const lowSensor entity.SpawnFlags = 1
	if !keys.Brush() {
		return
	}
	lip := keys.Float("lip", classes.Lip)
	height := classes.LiftTravel(keys.Float("height", 0), e.Size(), lip)
	p := entity.Attach[Plat](w, e)
	p.Home, p.Away = e.State.Origin.Sub(mgl32.Vec3{0, 0, height}), e.State.Origin
	p.Drive.Pace = Pace{keys.Positive("speed", 200) / framesPerSecond, keys.Positive("accel", 50) / framesPerSecond, keys.Positive("decel", 50) / framesPerSecond}
	p.Sounds = Sounds{"plats/pt1_strt.wav", "plats/pt1_mid.wav", "plats/pt1_end.wav"}.preload(w)
	p.Crusher.Damage = keys.Int("dmg", 2)
	addSensor(w, e, shaft(e.Box.Shift(p.Away), height+lip, keys.Flags.Has(lowSensor)))

	p.Locked = e.Name != ""
	if p.Locked {
		p.Phase = AtAway
	} else {
		e.State.Origin = p.Home
	}
	e.State.Angles = mgl32.Vec3{}
	place(w, e, entity.Pusher)
}

// shaft returns the space that a rider passes through, given the lift at the top.
func shaft(lift world.Box, depth float32, onlyBottom bool) world.Box {
	const margin, slack = 25, 8
	for axis := range 2 {
		middle := exact.Mul(lift.Mins[axis]+lift.Maxs[axis], 0.5)
		lift.Mins[axis], lift.Maxs[axis] = min(lift.Mins[axis]+margin, middle), max(lift.Maxs[axis]-margin, middle+1)
	}
	lift.Maxs[2] += slack
	lift.Mins[2] = lift.Maxs[2] - depth
	if onlyBottom {
		lift.Maxs[2] = lift.Mins[2] + slack
	}
	return lift
}

func (p *Plat) sense(w *entity.World, e, visitor *entity.Entity) {
	switch {
	case !visitor.Is(entity.Player) || p.Locked:
	case p.Phase == AtHome:
		p.leave(w, e, nextFrame)
	case p.Phase == AtAway:
		w.After(e, time.Second)
	}
}

// Use releases a locked lift.
func (p *Plat) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	if p.Locked {
		p.Locked = false
		p.comeBack(w, e, nextFrame)
	}
}

// Think moves the lift on, or sends it down after its wait.
func (p *Plat) Think(w *entity.World, e *entity.Entity) {
	if !p.Drive.Moving {
		p.comeBack(w, e, atOnce)
	} else if p.travel(w, e) && p.Phase == AtAway {
		w.After(e, 3*time.Second)
	}
}

// Blocked hurts the obstacle and turns back.
func (p *Plat) Blocked(w *entity.World, e, obstacle *entity.Entity) {
	switch {
	case !p.Crusher.crush(w, e, obstacle, entity.Frame):
	case p.Phase == Leaving:
		p.comeBack(w, e, atOnce)
	case p.Phase == Returning:
		p.leave(w, e, atOnce)
	}
}
