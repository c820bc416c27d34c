package mover

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/world/exact"
)

// SecretDoor is a piece of wall that steps aside and then slides away.
type SecretDoor struct {
	Drive   Drive
	Stops   [3]mgl32.Vec3 // shut, aside and open
	Trips   int           // begun since it was shut, of the four that bring it back
	Wait    time.Duration
	Crusher Crusher
	Hint    Hint
	Targets entity.Targets // only its area portals matter
	Shot    bool           // opens when shot
}

// Kind implements [entity.Behaviour].
func (*SecretDoor) Kind() string { return "secret door" }

func spawnSecretDoor(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const alwaysShoot, firstLeft, firstDown entity.SpawnFlags = 1, 2, 4
	if !keys.Brush() {
		return
	}
	forward, aside, up := exact.AngleVectors(e.State.Angles)
	if keys.Flags.Has(firstDown) {
		aside = exact.Scale(up, -1)
	} else if keys.Flags.Has(firstLeft) {
		aside = exact.Scale(aside, -1)
	}
	d := entity.Attach[SecretDoor](w, e)
	d.Stops[0] = e.State.Origin
	d.Stops[1] = exact.MulAdd(d.Stops[0], mgl32.Abs(exact.Dot(aside, e.Size())), aside)
	d.Stops[2] = exact.MulAdd(d.Stops[1], mgl32.Abs(exact.Dot(forward, e.Size())), forward)
	d.Drive.Pace, d.Wait, d.Crusher.Damage = steady(50), keys.Duration("wait", 5*time.Second), keys.Int("dmg", 2)
	d.Targets = keys.Targets()
	if e.Name != "" {
		d.Hint.Text = d.Targets.Message
	}
	d.Shot = e.Name == "" || keys.Flags.Has(alwaysShoot)
	e.State.Angles = mgl32.Vec3{}
	e.Set(entity.Vulnerable, d.Shot)
	place(w, e, entity.Pusher)
}

// Use opens the door if it is shut.
func (d *SecretDoor) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	if d.Trips == 0 {
		e.Set(entity.Vulnerable, false)
		d.setOff(w, e, nextFrame)
		setPortals(w, d.Targets, true)
	}
}

func (d *SecretDoor) setOff(w *entity.World, e *entity.Entity, start start) {
	goals := [...]mgl32.Vec3{d.Stops[1], d.Stops[2], d.Stops[1], d.Stops[0]}
	d.Drive.head(w, e, goals[uint(d.Trips)%uint(len(goals))], start)
	d.Trips++
}

// Think moves the door on, with a pause at each stop.
func (d *SecretDoor) Think(w *entity.World, e *entity.Entity) {
	const open, shut = 2, 4
	switch {
	case !d.Drive.Moving:
		d.setOff(w, e, atOnce)
	case !d.Drive.advance(w, e):
	case d.Trips == shut:
		d.Trips, e.Health = 0, 0
		e.Set(entity.Vulnerable, d.Shot)
		setPortals(w, d.Targets, false)
	case d.Trips != open:
		w.After(e, time.Second)
	case d.Wait >= 0:
		w.After(e, d.Wait)
	}
}

// Touch gives the door's hint.
func (d *SecretDoor) Touch(w *entity.World, _ *entity.Entity, contact entity.Contact) {
	d.Hint.tell(w, contact.Other)
}

// Die opens a door that has been shot.
func (d *SecretDoor) Die(w *entity.World, e *entity.Entity, _ damage.Blow) {
	d.Use(w, e, entity.Signal{})
}

// Blocked hurts the obstacle.
func (d *SecretDoor) Blocked(w *entity.World, e, obstacle *entity.Entity) {
	d.Crusher.crush(w, e, obstacle, time.Second/2)
}
