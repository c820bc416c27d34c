package mover

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/world/exact"
)

// Rotor is a brush that spins while it is switched on.
type Rotor struct {
	Spin    mgl32.Vec3
	Damage  int
	Sharp   bool // it hurts to touch
	Hurting entity.Throttle
}

// Kind implements [entity.Behaviour].
func (*Rotor) Kind() string { return "rotor" }

func spawnRotor(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const (
		startOn entity.SpawnFlags = 1 << iota
		reverse
		aboutX
		aboutY
		sharp
		stops
		animated
		animatedFast
	)
	if !keys.Brush() {
		return
	}
	r := entity.Attach[Rotor](w, e)
	r.Spin = exact.Scale(classes.Axis(keys.Flags.Has(reverse), keys.Flags.Has(aboutX), keys.Flags.Has(aboutY)), keys.Float("speed", 100))
	r.Damage, r.Sharp = keys.Int("dmg", 2), keys.Flags.Has(sharp)
	if keys.Flags.Has(startOn) {
		e.Spin = r.Spin
	}
	keys.Animate(animated, animatedFast)
	if keys.Flags.Has(stops) {
		place(w, e, entity.Stopper)
	} else {
		place(w, e, entity.Pusher)
	}
}

// Tick keeps the angles small, where a float32 can still add a tick's turn to them.
func (*Rotor) Tick(_ *entity.World, e *entity.Entity) {
	for axis, angle := range e.State.Angles {
		e.State.Angles[axis] = exact.WrapAngle(angle)
	}
}

// Use switches the rotor on or off.
func (r *Rotor) Use(_ *entity.World, e *entity.Entity, _ entity.Signal) {
	if e.Spin == (mgl32.Vec3{}) {
		e.Spin = r.Spin
	} else {
		e.Spin = mgl32.Vec3{}
	}
}

// Touch hurts whatever touches a sharp rotor that is on.
func (r *Rotor) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	if r.Sharp && e.Spin != (mgl32.Vec3{}) {
		r.Blocked(w, e, contact.Other)
	}
}

// Blocked hurts the obstacle.
func (r *Rotor) Blocked(w *entity.World, e, obstacle *entity.Entity) {
	if obstacle.Is(entity.Vulnerable) && r.Hurting.Allow(w, entity.Frame) {
		damage.Deal(w, obstacle, damage.Blow{Amount: r.Damage, Knockback: 1, Cause: damage.Crush, Inflictor: e})
	}
}
