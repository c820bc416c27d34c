package mover

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/world/exact"
)

// The spawn flags of doors, beside those that place them.
const (
	doorCrusher entity.SpawnFlags = 4 << iota
	doorNoMonsters
	doorAnimated
	doorToggle
	doorAnimatedFast // only of a sliding door
)

// doorSensorReach is how near a visitor must come.
const doorSensorReach = 60

// Door is a sliding or rotating door, or a body of water that rises. Home is shut.
type Door struct {
	Shuttle
	Crusher Crusher
	Hint    Hint
	Targets entity.Targets
	Wait    time.Duration // before it shuts; negative for never

	Automatic  bool // it opens for whoever comes near
	Toggle     bool
	Relentless bool // it does not turn back for what it crushes
	NoMonsters bool
	StartOpen  bool
	Water      bool
	Sensing    entity.Throttle
}

// Kind implements [entity.Behaviour].
func (*Door) Kind() string { return "door" }

// Hint is what a locked door tells a player who bumps into it.
type Hint struct {
	Text  string
	Pause entity.Throttle
}

func (h *Hint) tell(w *entity.World, visitor *entity.Entity) {
	if h.Text != "" && visitor.Is(entity.Player) && h.Pause.Allow(w, 5*time.Second) {
		w.Notify(visitor, h.Text, "misc/talk1.wav")
	}
}

func doorSounds(w *entity.World, keys *entity.Keys) Sounds {
	if keys.Int("sounds", 0) == 1 {
		return Sounds{}
	}
	return Sounds{"doors/dr1_strt.wav", "doors/dr1_mid.wav", "doors/dr1_end.wav"}.preload(w)
}

func newDoor(w *entity.World, e *entity.Entity, keys *entity.Keys, home, away mgl32.Vec3) *Door {
	d := entity.Attach[Door](w, e)
	d.Home, d.Away = home, away
	d.StartOpen = keys.Flags.Has(classes.DoorStartOpen)
	if d.StartOpen {
		d.Home, d.Away = away, home
	}
	d.Targets = keys.Targets()
	if e.Name != "" {
		d.Hint.Text = d.Targets.Message
	}
	d.Targets.Message, d.Targets.Door = "", true
	return d
}

// fit reads the keys that real doors have and water has not.
func (d *Door) fit(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	d.Sounds, d.Wait, d.Crusher.Damage = doorSounds(w, keys), keys.Duration("wait", 3*time.Second), keys.Int("dmg", 2)
	d.Toggle, d.Relentless, d.NoMonsters = keys.Flags.Has(doorToggle), keys.Flags.Has(doorCrusher), keys.Flags.Has(doorNoMonsters)
	e.MaxHealth = keys.Int("health", 0)
	d.Automatic = e.MaxHealth == 0 && e.Name == ""
	mend(e)
	place(w, e, entity.Pusher)
}

// mend lets a door or button that opens when shot be shot again.
func mend(e *entity.Entity) {
	e.Health = e.MaxHealth
	e.Set(entity.Vulnerable, e.MaxHealth != 0)
}

func spawnDoor(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if !keys.Brush() {
		return
	}
	speed := keys.Positive("speed", 100)
	if w.FastDoors {
		speed *= 2
	}
	d := newDoor(w, e, keys, e.State.Origin, classes.Slide(e.State.Origin, e.Size(), keys.Direction(), keys.Float("lip", classes.Lip)))
	e.State.Origin, d.Drive.Pace = d.Home, paceOf(keys, speed)
	keys.Animate(doorAnimated, doorAnimatedFast)
	d.fit(w, e, keys)
}

func spawnRotatingDoor(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if !keys.Brush() {
		return
	}
	swing := classes.Swing(uint32(keys.Flags), keys.Float("distance", 0))
	d := newDoor(w, e, keys, mgl32.Vec3{}, swing)
	e.State.Angles, d.Drive = d.Home, Drive{Turning: true, Pace: steady(keys.Positive("speed", 100))}
	keys.Animate(doorAnimated, 0)
	d.fit(w, e, keys)
}

func spawnWater(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if !keys.Brush() {
		return
	}
	d := newDoor(w, e, keys, e.State.Origin, classes.Slide(e.State.Origin, e.Size(), keys.Direction(), keys.Float("lip", 0)))
	e.State.Origin, d.Drive.Pace = d.Home, steady(keys.Positive("speed", 25))
	d.Wait, d.Water, d.Hint.Text = keys.Duration("wait", -1), true, ""
	d.Toggle = d.Wait < 0
	if sounds := keys.Int("sounds", 0); sounds == 1 || sounds == 2 {
		d.Sounds = Sounds{Start: "world/mov_watr.wav", Stop: "world/stp_watr.wav"}.preload(w)
	}
	place(w, e, entity.Pusher)
}

// leaves calls visit for each door in e's team.
func leaves(w *entity.World, e *entity.Entity, visit func(*entity.Entity, *Door)) {
	for member := range w.Team(e) {
		if door, ok := member.Behaviour.(*Door); ok {
			visit(member, door)
		}
	}
}

// Start makes the leaves of a team arrive together, and gives them one sensor.
func (d *Door) Start(w *entity.World, e *entity.Entity) {
	if e.Follows() || d.Water {
		return
	}
	shortest, bounds := d.span(), e.Bounds
	leaves(w, e, func(leaf *entity.Entity, door *Door) {
		shortest, bounds = min(shortest, door.span()), bounds.Union(leaf.Bounds)
	})
	if frames := shortest / d.Drive.Pace.Top; frames > 0 {
		leaves(w, e, func(_ *entity.Entity, door *Door) {
			if pace := &door.Drive.Pace; (pace.Gain == 0) == (d.Drive.Pace.Gain == 0) {
				ratio := door.span() / frames / pace.Top
				*pace = Pace{pace.Top * ratio, pace.Gain * ratio, pace.Loss * ratio}
			}
		})
	}
	if d.Automatic {
		reach := mgl32.Vec3{doorSensorReach, doorSensorReach, 0}
		bounds.Mins, bounds.Maxs = bounds.Mins.Sub(reach), bounds.Maxs.Add(reach)
		addSensor(w, e, bounds)
		if d.StartOpen {
			setPortals(w, d.Targets, true)
		}
	}
}

func (d *Door) span() float32 { return exact.Distance(d.Home, d.Away) }

func (d *Door) sense(w *entity.World, e, visitor *entity.Entity) {
	welcome := visitor.Is(entity.Player) || visitor.Is(entity.Monster) && !d.NoMonsters
	if welcome && d.Sensing.Allow(w, time.Second) {
		w.Use(e, entity.Signal{Source: visitor, Activator: visitor})
	}
}

// Use opens the whole team, or shuts it if it toggles.
func (d *Door) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	if e.Follows() {
		return
	}
	shut := d.Toggle && (d.Phase == Leaving || d.Phase == AtAway)
	leaves(w, e, func(leaf *entity.Entity, door *Door) {
		door.Hint.Text = ""
		if shut {
			door.shut(w, leaf, nextFrame)
		} else {
			door.open(w, leaf, signal.Activator, nextFrame)
		}
	})
}

func (d *Door) open(w *entity.World, e, activator *entity.Entity, start start) {
	switch d.Phase {
	case AtAway:
		d.linger(w, e)
	case AtHome, Returning:
		d.leave(w, e, start)
		d.Targets.Fire(w, e, activator)
		setPortals(w, d.Targets, true)
	}
}

func (d *Door) shut(w *entity.World, e *entity.Entity, start start) {
	mend(e)
	d.comeBack(w, e, start)
}

func (d *Door) linger(w *entity.World, e *entity.Entity) {
	if d.Wait >= 0 && !d.Toggle {
		w.After(e, d.Wait)
	}
}

// Think moves the door on, or shuts it after its wait.
func (d *Door) Think(w *entity.World, e *entity.Entity) {
	switch {
	case !d.Drive.Moving:
		d.shut(w, e, atOnce)
	case !d.travel(w, e):
	case d.Phase == AtAway:
		d.linger(w, e)
	default:
		setPortals(w, d.Targets, false)
	}
}

// Touch gives the door's hint.
func (d *Door) Touch(w *entity.World, _ *entity.Entity, contact entity.Contact) {
	d.Hint.tell(w, contact.Other)
}

// Die opens a door that has been shot.
func (d *Door) Die(w *entity.World, e *entity.Entity, blow damage.Blow) {
	leaves(w, e, func(leaf *entity.Entity, _ *Door) {
		leaf.Health = leaf.MaxHealth
		leaf.Set(entity.Vulnerable, false)
	})
	w.Use(w.GetOr(e.Leader, e), entity.Signal{Source: blow.Attacker, Activator: blow.Attacker})
}

// Blocked hurts the obstacle and turns back. A door that would never move again
// keeps pressing instead.
func (d *Door) Blocked(w *entity.World, e, obstacle *entity.Entity) {
	if d.Water || !d.Crusher.crush(w, e, obstacle, entity.Frame) || d.Relentless || d.Wait < 0 {
		return
	}
	reopen := d.Phase == Returning
	leaves(w, e, func(leaf *entity.Entity, door *Door) {
		if reopen {
			door.open(w, leaf, leaf, atOnce)
		} else {
			door.shut(w, leaf, atOnce)
		}
	})
}
