package mover

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/waypoint"
	"github.com/q2vk/q2vk/sim"
)

// Train follows path_corners, with the low corner of its box on each. A ship is a
// train that is unseen until it is used.
type Train struct {
	Drive     Drive
	Next      string        // the name of the corner after Corner
	Corner    entity.Handle // the one that it makes for, or last reached
	Wait      time.Duration // there
	Running   bool
	Toggle    bool
	Sounds    Sounds
	Crusher   Crusher
	Activator entity.Handle
}

// Kind implements [entity.Behaviour].
func (*Train) Kind() string { return "train" }

func newTrain(w *entity.World, e *entity.Entity, keys *entity.Keys, speed float32) *Train {
	const startOn, toggle entity.SpawnFlags = 1, 2
	t := entity.Attach[Train](w, e)
	t.Next, t.Drive.Pace = keys.Reference("target"), steady(keys.Positive("speed", speed))
	t.Running, t.Toggle = keys.Flags.Has(startOn) || e.Name == "", keys.Flags.Has(toggle)
	return t
}

func spawnTrain(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const blockStops entity.SpawnFlags = 4
	if !keys.Brush() {
		return
	}
	t := newTrain(w, e, keys, 100)
	t.Sounds = Sounds{Loop: keys.Word("noise")}.preload(w)
	if !keys.Flags.Has(blockStops) {
		t.Crusher.Damage = keys.Int("dmg", 100)
	}
	if t.Next == "" {
		w.Warnf(e, "it has no target to go to")
	}
	e.State.Angles = mgl32.Vec3{}
	place(w, e, entity.Pusher)
}

func ship(model string) entity.Spawner {
	return func(w *entity.World, e *entity.Entity, keys *entity.Keys) {
		if newTrain(w, e, keys, 300).Next == "" {
			keys.Reject("it has no target to fly to")
			return
		}
		e.Movement, e.Box, e.State.Models[0] = entity.Pusher, entity.Column(16, 0, 32), w.Model(model)
		w.Hide(e)
	}
}

// Start puts the train on its first corner.
func (t *Train) Start(w *entity.World, e *entity.Entity) {
	corner := w.Pick(t.Next)
	if corner == nil {
		t.Running = false
		return
	}
	t.jump(w, e, corner)
	if t.Running {
		w.After(e, 2*entity.Frame)
	}
}

func (t *Train) jump(w *entity.World, e, corner *entity.Entity) {
	t.Next = waypoint.Of(corner).Next
	e.State.Origin, e.Carry = corner.State.Origin.Sub(e.Box.Mins), mgl32.Vec3{}
	e.State.OldOrigin = e.State.Origin
	w.Link(e)
}

// proceed sets off for the next corner, if there is one.
func (t *Train) proceed(w *entity.World, e *entity.Entity, start start) {
	corner := w.Pick(t.Next)
	if corner != nil && waypoint.Of(corner).Teleport {
		t.jump(w, e, corner)
		e.State.Event = sim.EventOtherTeleport
		corner = w.Pick(t.Next)
		if corner != nil && waypoint.Of(corner).Teleport {
			w.Warnf(corner, "it teleports, and so does the corner before it")
			return
		}
	}
	if corner == nil {
		t.Sounds.end(w, e)
		return
	}
	point := waypoint.Of(corner)
	t.Next, t.Wait = point.Next, point.Wait
	t.makeFor(w, e, corner, start)
}

func (t *Train) makeFor(w *entity.World, e, corner *entity.Entity, start start) {
	t.Corner, t.Running = corner.Handle(), true
	t.Sounds.begin(w, e)
	t.Drive.head(w, e, corner.State.Origin.Sub(e.Box.Mins), start)
}

func (t *Train) stop(w *entity.World, e *entity.Entity) {
	t.Running = false
	t.Drive.halt(e)
	t.Sounds.end(w, e)
}

// Think moves the train on, or sets it off after a wait.
func (t *Train) Think(w *entity.World, e *entity.Entity) {
	if !t.Drive.Moving {
		t.proceed(w, e, atOnce)
	} else if t.Drive.advance(w, e) {
		t.arrive(w, e)
	}
}

func (t *Train) arrive(w *entity.World, e *entity.Entity) {
	if corner := w.Get(t.Corner); corner != nil {
		point := waypoint.Of(corner)
		point.Arrive(w, corner, w.GetOr(t.Activator, e))
	}
	switch {
	case !e.Present():
	case t.Wait == 0:
		t.proceed(w, e, atOnce)
	case t.Wait > 0:
		t.Sounds.end(w, e)
		w.After(e, t.Wait)
	case t.Toggle:
		t.proceed(w, e, atOnce) // to know where to go when it is next used
		t.stop(w, e)
	default:
		t.Sounds.end(w, e)
	}
}

// Use starts the train, or stops it if it toggles.
func (t *Train) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	t.Activator, e.Hidden = signal.Activator.Handle(), false
	switch corner := w.Get(t.Corner); {
	case t.Running && t.Toggle:
		t.stop(w, e)
	case t.Running:
	case corner != nil:
		t.makeFor(w, e, corner, nextFrame)
	default:
		t.proceed(w, e, nextFrame)
	}
}

// Blocked hurts the obstacle.
func (t *Train) Blocked(w *entity.World, e, obstacle *entity.Entity) {
	t.Crusher.crush(w, e, obstacle, time.Second/2)
}

// elevator sends a train to the corner that the pathtarget of a button names.
type elevator struct{ Train string }

func (*elevator) Kind() string { return "elevator" }

func spawnElevator(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	entity.Attach[elevator](w, e).Train = keys.Reference("target")
}

func (l *elevator) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	car, floor := w.First(l.Train), w.Pick(signal.Path)
	if car == nil || floor == nil {
		w.Warnf(e, "it needs a train as its target, and a corner as its user's pathtarget")
	} else if train, ok := car.Behaviour.(*Train); !ok {
		w.Warnf(e, "its target is not a func_train")
	} else if car.ThinkAt == 0 {
		train.makeFor(w, car, floor, nextFrame)
	}
}
