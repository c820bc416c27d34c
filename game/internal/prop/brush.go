package prop

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// appearsLater is the spawn flag of a brush that is not there until it is used.
const appearsLater entity.SpawnFlags = 1

// stand makes e a still brush, there or not.
func stand(w *entity.World, e *entity.Entity, there bool) {
	e.Movement = entity.Pusher
	if there {
		w.Show(e, server.ShapeBrush)
	} else {
		w.Hide(e)
	}
}

// appear brings a brush into the level, through whoever is in the way.
func appear(w *entity.World, e *entity.Entity) {
	w.Show(e, server.ShapeBrush)
	damage.MakeRoom(w, e)
}

// wall is a brush that appears when it is used, and if it toggles, goes again.
type wall struct{ Toggle bool }

func (*wall) Kind() string { return "wall" }

func spawnWall(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const toggle, startOn, animated, animatedFast entity.SpawnFlags = 2, 4, 8, 16
	if !keys.Brush() {
		return
	}
	switched := keys.Flags.Has(appearsLater | toggle | startOn)
	if switched {
		entity.Attach[wall](w, e).Toggle = keys.Flags.Has(toggle | startOn)
	}
	keys.Animate(animated, animatedFast)
	stand(w, e, !switched || keys.Flags.Has(startOn))
}

func (l *wall) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	if e.Hidden {
		appear(w, e)
	} else if l.Toggle {
		w.Hide(e)
	}
}

// spawnConveyor makes a plain brush. It is the current in its contents that carries
// players along, and as in Quake 2 nothing switches that off.
func spawnConveyor(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if keys.Brush() {
		stand(w, e, true)
	}
}

// object is a brush that falls when nothing holds it up, and crushes what it lands on.
type object struct{ Damage int }

func (*object) Kind() string { return "falling object" }

func spawnObject(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const animated, animatedFast entity.SpawnFlags = 2, 4
	if !keys.Brush() {
		return
	}
	entity.Attach[object](w, e).Damage = keys.Int("dmg", 100)
	e.Box, e.Clip = w.Map.Models[e.Brush].Bounds, world.BlocksMonster
	keys.Animate(animated, animatedFast)
	stand(w, e, !keys.Flags.Has(appearsLater))
	if !e.Hidden {
		w.After(e, 2*entity.Frame)
	}
}

func (*object) Think(_ *entity.World, e *entity.Entity) { e.Movement = entity.Toss }

func (o *object) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	if e.Hidden {
		appear(w, e)
		o.Think(w, e)
	}
}

func (o *object) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	if contact.Normal[2] == 1 {
		damage.Deal(w, contact.Other, damage.Blow{Amount: o.Damage, Knockback: 1, Cause: damage.Crush, Inflictor: e})
	}
}

// breakable is a brush that goes to pieces when it is used or, if nothing can use it, shot.
type breakable struct {
	Targets entity.Targets
	Damage  int
	Mass    int // decides how much debris there is
	Shot    bool
	Broken  bool
}

func (*breakable) Kind() string { return "breakable" }

func spawnBreakable(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const animated, animatedFast entity.SpawnFlags = 2, 4
	if !keys.Brush() {
		return
	}
	b := entity.Attach[breakable](w, e)
	*b = breakable{Targets: keys.Targets(), Damage: keys.Int("dmg", 0), Mass: keys.Int("mass", 75), Shot: e.Name == "" || keys.Flags.Has(appearsLater)}
	e.Health = keys.Int("health", 100)
	e.Set(entity.Vulnerable, b.Shot)
	w.Preload(damage.LargeDebris, damage.SmallDebris)
	keys.Animate(animated, animatedFast)
	stand(w, e, !keys.Flags.Has(appearsLater))
}

func (b *breakable) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	if e.Hidden {
		appear(w, e)
	} else if !b.Shot {
		b.Die(w, e, damage.Blow{Inflictor: e, Attacker: signal.Activator})
	}
}

func (b *breakable) Die(w *entity.World, e *entity.Entity, blow damage.Blow) {
	const massOfLarge, mostLarge, massOfSmall, mostSmall, driftSpeed = 100, 8, 25, 16, 150
	if b.Broken {
		return
	}
	center, reach := e.Center(), exact.Scale(e.Size(), 0.25)
	away, _ := exact.Normalize(center.Sub(blow.Inflictor.Center()))
	w.Hide(e)
	b.Broken, e.State.Origin = true, center
	e.Set(entity.Vulnerable, false)
	damage.Blast{Amount: b.Damage, Cause: damage.Explosion, Inflictor: e, Attacker: blow.Attacker}.Deal(w)
	scatter(w, damage.LargeDebris, min(b.Mass/massOfLarge, mostLarge), center, reach, exact.Scale(away, driftSpeed), 1)
	scatter(w, damage.SmallDebris, min(b.Mass/massOfSmall, mostSmall), center, reach, exact.Scale(away, driftSpeed), 2)
	b.Targets.Fire(w, e, blow.Attacker)
	if b.Damage > 0 {
		damage.Explode(w, e, protocol.TempExplosion1)
	}
	w.Remove(e)
}

// scatter throws some chunks from random places around a point.
func scatter(w *entity.World, model string, count int, center, reach, drift mgl32.Vec3, vigour float32) {
	for range count {
		damage.ThrowDebris(w, model, center.Add(w.Random.Scatter(reach)), drift, vigour)
	}
}

// killbox kills all that is in it when it is used.
type killbox struct{}

func (*killbox) Kind() string { return "killbox" }

func spawnKillbox(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if keys.Brush() {
		entity.Attach[killbox](w, e)
	}
}

func (*killbox) Use(w *entity.World, e *entity.Entity, _ entity.Signal) { damage.MakeRoom(w, e) }
