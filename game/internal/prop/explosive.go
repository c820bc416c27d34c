package prop

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/mover"
	"github.com/q2vk/q2vk/game/internal/physics"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// barrel can be pushed about, and explodes a moment after it is destroyed.
type barrel struct {
	Damage   int
	Attacker entity.Handle
}

func (*barrel) Kind() string { return "barrel" }

func spawnBarrel(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	entity.Attach[barrel](w, e).Damage = keys.Int("dmg", 150)
	e.State.Models[0], e.Box = w.Model(classes.Model("misc_explobox")), entity.Column(16, 0, 40)
	e.Movement, e.Clip, e.Mass = entity.Stepper, world.BlocksMonster, keys.Positive("mass", 400)
	e.Flags, e.Health = entity.Vulnerable|entity.Explosive|entity.NoStairs, keys.Int("health", 10)
	w.Preload(damage.LargeDebris, damage.SmallDebris, damage.CornerDebris)
	w.Show(e, server.ShapeBox)
}

func (*barrel) Start(w *entity.World, e *entity.Entity) { physics.DropToFloor(w, e) }

func (*barrel) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	if pusher := contact.Other; pusher.OnGround() && pusher.Ground != e.Handle() {
		physics.Walk(w, e, exact.VectorAngles(e.State.Origin.Sub(pusher.State.Origin))[1], 2*pusher.Mass/e.Mass)
	}
}

func (b *barrel) Die(w *entity.World, e *entity.Entity, blow damage.Blow) {
	b.Attacker = blow.Attacker.Handle()
	e.Set(entity.Vulnerable, false)
	w.After(e, 2*entity.Frame)
}

func (b *barrel) Think(w *entity.World, e *entity.Entity) {
	damage.Blast{Amount: b.Damage, Cause: damage.Barrel, Inflictor: e, Attacker: w.Get(b.Attacker)}.Deal(w)
	vigour := float32(b.Damage) / 200
	scatter(w, damage.LargeDebris, 2, e.Center(), e.Size(), e.Velocity, 1.5*vigour)
	scatter(w, damage.CornerDebris, 4, e.State.Origin, mgl32.Vec3{16, 16, 0}, e.Velocity, 1.75*vigour)
	scatter(w, damage.SmallDebris, 8, e.Center(), e.Size(), e.Velocity, 2*vigour)
	if e.OnGround() {
		damage.Explode(w, e, protocol.TempExplosion2)
	} else {
		damage.Explode(w, e, protocol.TempExplosion1)
	}
}

// bomb drops, when it is used, at the speed of the level's viper.
type bomb struct {
	Targets   entity.Targets
	Damage    int
	Heading   mgl32.Vec3
	Dropped   time.Duration
	Activator entity.Handle
}

func (*bomb) Kind() string { return "bomb" }

func spawnBomb(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	*entity.Attach[bomb](w, e) = bomb{Targets: keys.Targets(), Damage: keys.Int("dmg", 1000)}
	e.State.Models[0], e.State.Effects, e.Box = w.Model("models/objects/bomb/tris.md2"), sim.EffectRocket, entity.Cube(8)
	w.Hide(e)
}

func (b *bomb) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	if !e.Hidden {
		return
	}
	for viper := range w.OfClass("misc_viper") {
		if train, ok := viper.Behaviour.(*mover.Train); ok {
			b.Heading = train.Drive.Heading
			e.Velocity = exact.Scale(b.Heading, train.Drive.Pace.Top/entity.Seconds(entity.Frame))
			break
		}
	}
	b.Dropped, b.Activator, e.Movement = w.Now, signal.Activator.Handle(), entity.Toss
	w.Show(e, server.ShapeBox)
}

// Tick tips the nose down during the first second, and rolls.
func (b *bomb) Tick(w *entity.World, e *entity.Entity) {
	if !e.Hidden {
		tip := min(entity.Seconds(w.Now-b.Dropped), 1)
		nose := exact.Scale(b.Heading, 1-tip)
		nose[2] = -tip
		e.State.Angles = exact.VectorAngles(nose)
		e.State.Angles[2] = 100 * entity.Seconds(w.Now-b.Dropped)
	}
}

func (b *bomb) Touch(w *entity.World, e *entity.Entity, _ entity.Contact) {
	b.Targets.Fire(w, e, w.Get(b.Activator))
	e.State.Origin[2] += e.Box.Mins[2] + 1
	damage.Blast{Amount: b.Damage, Cause: damage.Bomb, Inflictor: e}.Deal(w)
	damage.Explode(w, e, protocol.TempExplosion2)
}
