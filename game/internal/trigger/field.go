package trigger

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world/exact"
)

// Field fires its targets when it is entered or used.
type Field struct {
	Targets entity.Targets
	Wait    time.Duration // before it can fire again; negative for never
	Notices entity.Flags
	Facing  mgl32.Vec3 // a visitor must not face away from this
	Dormant bool       // it does nothing until it is used
	Spent   bool
	Pause   entity.Throttle
}

// Kind implements [entity.Behaviour].
func (*Field) Kind() string { return "trigger field" }

const (
	fieldMonsters entity.SpawnFlags = 1 << iota
	fieldNotPlayers
	fieldDormant
)

func spawnMultiple(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	spawnField(w, e, keys, keys.Duration("wait", 2*entity.Frame))
}

func spawnOnce(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if keys.Flags.Has(fieldMonsters) { // what early maps meant by this bit
		keys.Flags = keys.Flags&^fieldMonsters | fieldDormant
	}
	spawnField(w, e, keys, -1)
}

func spawnField(w *entity.World, e *entity.Entity, keys *entity.Keys, wait time.Duration) {
	// One with no brush can only be used, and some maps have them for that.
	if (keys.Word("model") != "" || e.Name == "") && !keys.Brush() {
		return
	}
	f := entity.Attach[Field](w, e)
	f.Targets, f.Wait, f.Dormant = keys.Targets(), wait, keys.Flags.Has(fieldDormant)
	switch keys.Int("sounds", 0) {
	case 1:
		f.Targets.Sound = "misc/secret.wav"
	case 2:
		f.Targets.Sound = "misc/talk.wav"
	}
	if e.State.Angles != (mgl32.Vec3{}) {
		f.Facing = keys.Direction()
	}
	if keys.Flags.Has(fieldMonsters) {
		f.Notices |= entity.Monster
	}
	if !keys.Flags.Has(fieldNotPlayers) {
		f.Notices |= entity.Player
	}
	arm(w, e, !f.Dormant && e.Brush > 0)
}

// Touch fires the field for a visitor that it notices.
func (f *Field) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	if visitor := contact.Other; visitor.Is(f.Notices) {
		if forward, _, _ := exact.AngleVectors(visitor.State.Angles); exact.Dot(forward, f.Facing) >= 0 {
			f.fire(w, e, visitor)
		}
	}
}

// Use wakes a dormant field, and fires any other.
func (f *Field) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	if f.Dormant {
		f.Dormant = false
		arm(w, e, e.Brush > 0)
	} else {
		f.fire(w, e, signal.Activator)
	}
}

func (f *Field) fire(w *entity.World, e, activator *entity.Entity) {
	if f.Spent || !f.Pause.Allow(w, f.Wait) {
		return
	}
	f.Spent = f.Wait < 0
	f.Targets.Fire(w, e, activator)
	if f.Spent {
		w.Remove(e)
	}
}

// Push throws what enters it.
type Push struct {
	Velocity mgl32.Vec3
	Once     bool
	Wind     entity.Throttle
}

// Kind implements [entity.Behaviour].
func (*Push) Kind() string { return "push field" }

func spawnPush(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if keys.Brush() {
		*entity.Attach[Push](w, e) = Push{Velocity: exact.Scale(keys.Direction(), 10*keys.Float("speed", 1000)), Once: keys.Flags.Has(1)}
		w.Sound("misc/windfly.wav")
		arm(w, e, true)
	}
}

// Touch throws anything alive, and a launcher's grenades.
func (p *Push) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	visitor := contact.Other
	if visitor.Health <= 0 && !visitor.Is(entity.Blown) {
		return
	}
	visitor.Velocity = p.Velocity
	if visitor.Is(entity.Player) && p.Wind.Allow(w, 1500*time.Millisecond) {
		w.Play(visitor, protocol.ChannelAuto, "misc/windfly.wav")
	}
	if p.Once {
		w.Remove(e)
	}
}

// Hurt damages what is in it. It is on while its Shape is not none.
type Hurt struct {
	Damage   int
	Interval time.Duration
	Traits   damage.Traits
	Silent   bool
	Toggle   bool
	Victims  []entity.Handle // of the present interval
	Pause    entity.Throttle
	Buzz     entity.Throttle
}

// Kind implements [entity.Behaviour].
func (*Hurt) Kind() string { return "hurt field" }

func spawnHurt(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const startOff, toggle, silent, unstoppable, slow entity.SpawnFlags = 1, 2, 4, 8, 16
	if !keys.Brush() {
		return
	}
	h := entity.Attach[Hurt](w, e)
	*h = Hurt{Damage: keys.Int("dmg", 5), Interval: entity.Frame, Silent: keys.Flags.Has(silent), Toggle: keys.Flags.Has(toggle)}
	if keys.Flags.Has(slow) {
		h.Interval = time.Second
	}
	if keys.Flags.Has(unstoppable) {
		h.Traits = damage.Unstoppable
	}
	e.State.Angles = mgl32.Vec3{}
	arm(w, e, !keys.Flags.Has(startOff))
}

// Use switches a field that toggles.
func (h *Hurt) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	if h.Toggle {
		arm(w, e, e.Shape == server.ShapeNone)
	}
}

// Touch hurts each visitor once in every interval.
func (h *Hurt) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	victim := contact.Other
	if !victim.Is(entity.Vulnerable) {
		return
	}
	if h.Pause.Allow(w, h.Interval) {
		h.Victims = h.Victims[:0]
	}
	if slices.Contains(h.Victims, victim.Handle()) {
		return
	}
	h.Victims = append(h.Victims, victim.Handle())
	if !h.Silent && h.Buzz.Allow(w, time.Second) {
		w.Play(victim, protocol.ChannelAuto, "world/electro.wav")
	}
	damage.Deal(w, victim, damage.Blow{Amount: h.Damage, Knockback: h.Damage, Cause: damage.Hazard, Traits: h.Traits, Inflictor: e})
}

// gravity changes the weight of what passes through. As in Quake 2, players feel nothing.
type gravity struct{ Share float32 }

func (*gravity) Kind() string { return "gravity field" }

func spawnGravity(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if keys.Word("gravity") == "" {
		keys.Reject("it has no gravity")
	} else if keys.Brush() {
		entity.Attach[gravity](w, e).Share, e.State.Angles = keys.Float("gravity", 0), mgl32.Vec3{}
		arm(w, e, true)
	}
}

func (g *gravity) Touch(_ *entity.World, _ *entity.Entity, contact entity.Contact) {
	contact.Other.Gravity = g.Share
}

// monsterJump makes walking monsters leap.
type monsterJump struct{ Velocity mgl32.Vec3 }

func (*monsterJump) Kind() string { return "monster jump" }

func spawnMonsterJump(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if keys.Brush() {
		jump := entity.Attach[monsterJump](w, e)
		jump.Velocity = exact.Scale(keys.Direction(), keys.Float("speed", 200))
		jump.Velocity[2] = keys.Float("height", 200)
		arm(w, e, true)
	}
}

func (j *monsterJump) Touch(_ *entity.World, _ *entity.Entity, contact entity.Contact) {
	monster := contact.Other
	if !monster.Is(entity.Monster) || monster.Is(entity.Flies|entity.Swims|entity.Dead) {
		return
	}
	// It keeps its forward speed in the air too, to clear a lip.
	monster.Velocity[0], monster.Velocity[1] = j.Velocity[0], j.Velocity[1]
	if monster.OnGround() {
		monster.Velocity[2], monster.Ground = j.Velocity[2], entity.Handle{}
	}
}
