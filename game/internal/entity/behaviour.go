package entity

import (
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
)

// Behaviour is what sets one sort of entity apart: a pointer to a struct of plain
// data, whose methods are any of [Thinker], [Ticker], [Toucher], [Usable], [Starter]
// and those that packages physics and damage define.
//
// Saves hold its exported fields by name. It may contain numbers, strings, arrays,
// slices and structs, but no pointers, maps, functions or interfaces; a field that
// is unexported or tagged `save:"-"` is lost in a load.
type Behaviour interface {
	// Kind names the type in saves, and so never changes.
	Kind() string
}

// Thinker acts when the entity's ThinkAt has come.
type Thinker interface {
	Think(w *World, e *Entity)
}

// Ticker acts on every tick, before the entity moves.
type Ticker interface {
	Tick(w *World, e *Entity)
}

// Starter acts once, when all of the map's entities exist and have their teams.
type Starter interface {
	Start(w *World, e *Entity)
}

// Reenterer acts when players come back to a level that they had left.
type Reenterer interface {
	Reenter(w *World, e *Entity)
}

// Toucher reacts to contact.
type Toucher interface {
	Touch(w *World, e *Entity, contact Contact)
}

// Contact is what an entity touched. Only the one that moved learns of the surface.
type Contact struct {
	Other   *Entity
	Normal  mgl32.Vec3
	Surface world.SurfaceFlags
}

// Touch tells e of a contact.
func (w *World) Touch(e *Entity, contact Contact) {
	if toucher, ok := e.Behaviour.(Toucher); ok && contact.Other.Present() {
		toucher.Touch(w, e, contact)
	}
}

// Attach gives e a zeroed behaviour of type T in place of any that it had. Behaviours
// are recycled, so one must not be kept past the tick in which it is replaced or its
// entity removed.
func Attach[T any, P interface {
	*T
	Behaviour
}](w *World, e *Entity) P {
	w.detach(e)
	var behaviour P
	key := reflect.TypeFor[P]()
	if spare := w.spare[key]; len(spare) > 0 {
		behaviour, w.spare[key] = spare[len(spare)-1].(P), spare[:len(spare)-1]
		*behaviour = *new(T)
	} else {
		behaviour = new(T)
	}
	e.Behaviour = behaviour
	return behaviour
}

// detach sets a behaviour aside. One of its methods may still be running, so it
// becomes spare only when the next tick begins.
func (w *World) detach(e *Entity) {
	if e.Behaviour != nil {
		w.retired = append(w.retired, e.Behaviour)
		e.Behaviour = nil
	}
}

func (w *World) recycle() {
	for _, behaviour := range w.retired {
		key := reflect.TypeOf(behaviour)
		w.spare[key] = append(w.spare[key], behaviour)
	}
	w.retired = w.retired[:0]
}

// Litter is the behaviour of something that only waits to be removed.
type Litter struct{}

// Kind implements [Behaviour].
func (*Litter) Kind() string { return "litter" }

// Think removes the entity.
func (*Litter) Think(w *World, e *Entity) { w.Remove(e) }
