package mover

import (
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/sim"
)

// Button fires its targets once it has been pressed all the way in. Home is out.
type Button struct {
	Shuttle
	Targets   entity.Targets
	Wait      time.Duration // before it comes out; negative for never
	Click     string
	ByTouch   bool // rather than by a shot or another entity
	Activator entity.Handle
}

// Kind implements [entity.Behaviour].
func (*Button) Kind() string { return "button" }

func spawnButton(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if !keys.Brush() {
		return
	}
	b := entity.Attach[Button](w, e)
	b.Home, b.Away = e.State.Origin, classes.Slide(e.State.Origin, e.Size(), keys.Direction(), keys.Float("lip", 4))
	b.Drive.Pace = paceOf(keys, keys.Positive("speed", 40))
	b.Targets, b.Wait = keys.Targets(), keys.Duration("wait", 3*time.Second)
	if keys.Int("sounds", 0) != 1 {
		b.Click = "switches/butn2.wav"
		w.Sound(b.Click)
	}
	e.MaxHealth, e.State.Effects = keys.Int("health", 0), sim.EffectAnim01
	b.ByTouch = e.MaxHealth == 0 && e.Name == ""
	mend(e)
	place(w, e, entity.Stopper)
}

func (b *Button) press(w *entity.World, e, activator *entity.Entity) {
	if b.Phase == AtHome || b.Phase == Returning {
		b.Activator = activator.Handle()
		sound(w, e, b.Click, "")
		b.leave(w, e, nextFrame)
	}
}

// Use presses the button.
func (b *Button) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	b.press(w, e, signal.Activator)
}

// Touch presses the button for a living player.
func (b *Button) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	if b.ByTouch && contact.Other.Is(entity.Player) && contact.Other.Health > 0 {
		b.press(w, e, contact.Other)
	}
}

// Die presses a button that has been shot.
func (b *Button) Die(w *entity.World, e *entity.Entity, blow damage.Blow) {
	e.Health = e.MaxHealth
	e.Set(entity.Vulnerable, false)
	b.press(w, e, blow.Attacker)
}

// Think moves the button on, or lets it out after its wait.
func (b *Button) Think(w *entity.World, e *entity.Entity) {
	switch {
	case !b.Drive.Moving:
		e.State.Frame = 0
		mend(e)
		b.comeBack(w, e, atOnce)
	case !b.travel(w, e):
	case b.Phase == AtHome:
		e.State.Effects = sim.EffectAnim01
	default:
		e.State.Frame, e.State.Effects = 1, sim.EffectAnim23
		if b.Wait >= 0 {
			w.After(e, b.Wait)
		}
		b.Targets.Fire(w, e, w.Get(b.Activator))
	}
}
