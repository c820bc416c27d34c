package entity

import (
	"iter"
	"slices"
	"time"

	"github.com/q2vk/q2vk/sim"
)

// Usable reacts when an entity that targets it fires.
type Usable interface {
	Use(w *World, e *Entity, signal Signal)
}

// Signal is what a target learns when it is used.
type Signal struct {
	Source    *Entity // the entity that fired
	Activator *Entity // who began it all, often a player; never nil
	Path      string  // the source's pathtarget, which tells an elevator where to go
	FromDoor  bool    // a door works its area portals itself
}

// Targets is what an entity does to others when it fires.
type Targets struct {
	Target  string // the name of those to use
	Kill    string // the name of those to remove
	Path    string
	Delay   time.Duration
	Message string // for the activator
	Sound   string // played with the message, instead of the usual beep
	Door    bool
}

// Limits on what one firing may set off. Only a faulty map comes near them.
const (
	maxChainDepth = 128
	maxChainUses  = 1 << 16
	maxDelays     = 4096
)

// chain is the uses that are under way.
type chain struct {
	inUse []*Entity
	uses  int
}

// Fire acts on the targets of source, now or after their delay.
func (t Targets) Fire(w *World, source, activator *Entity) {
	if activator == nil {
		activator = source
	}
	if t.Delay != 0 {
		t.postpone(w, source, activator)
		return
	}
	if t.Message != "" {
		if t.Sound == "" {
			t.Sound = "misc/talk1.wav"
		}
		w.Notify(activator, t.Message, t.Sound)
	}
	for victim := range w.Named(t.Kill) {
		w.Remove(victim)
	}
	for target := range w.Named(t.Target) {
		if !source.Present() {
			return
		}
		w.Use(target, Signal{Source: source, Activator: activator, Path: t.Path, FromDoor: t.Door})
	}
}

// Use uses an entity, unless that would go on for ever.
func (w *World) Use(e *Entity, signal Signal) {
	usable, ok := e.Behaviour.(Usable)
	if !ok {
		return
	}
	firing := &w.firing
	if len(firing.inUse) == 0 {
		firing.uses = 0
	}
	firing.uses++
	switch {
	case firing.uses == maxChainUses:
		w.Warnf(firing.inUse[0], "its targets set off over %d others, so the rest are skipped", maxChainUses)
	case firing.uses > maxChainUses:
	case e == signal.Source || slices.Contains(firing.inUse, e):
		w.Warnf(e, "its targets loop back to it")
	case len(firing.inUse) == maxChainDepth:
		w.Warnf(e, "it ends a chain of over %d targets", maxChainDepth)
	default:
		firing.inUse = append(firing.inUse, e)
		usable.Use(w, e, signal)
		firing.inUse = firing.inUse[:len(firing.inUse)-1]
	}
}

// delayed fires targets on behalf of an entity that may be gone by then.
type delayed struct {
	Targets   Targets
	Activator Handle
}

func (*delayed) Kind() string { return "delayed" }

func (t Targets) postpone(w *World, source, activator *Entity) {
	if w.Delays >= maxDelays {
		w.Warnf(source, "over %d delayed targets are waiting, so its own are skipped", maxDelays)
		return
	}
	e := w.Create("delayed_use")
	if !e.Present() {
		return
	}
	w.Delays++
	e.State.Origin = source.State.Origin
	w.After(e, max(t.Delay, 1)) // a later tick, or a loop would never let this one end
	t.Delay = 0
	*Attach[delayed](w, e) = delayed{t, activator.Handle()}
}

func (d *delayed) Think(w *World, e *Entity) {
	w.Delays--
	d.Targets.Fire(w, e, w.Get(d.Activator))
	w.Remove(e)
}

// SetName gives e the name that others target it by.
func (w *World) SetName(e *Entity, name string) {
	e.Name = name
	if name != "" && e.present {
		// In slot order, which a load can reproduce.
		place, _ := slices.BinarySearchFunc(w.named[name], e.ID(), func(h Handle, slot sim.EntityID) int { return int(h.Slot) - int(slot) })
		w.named[name] = slices.Insert(w.named[name], place, e.Handle())
	}
}

// Named yields the entities with a name, in slot order. None has the empty name.
func (w *World) Named(name string) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for _, handle := range w.named[name] {
			if e := w.Get(handle); e != nil && e.Name == name && !yield(e) {
				return
			}
		}
	}
}

// First returns the first entity with a name, or nil.
func (w *World) First(name string) *Entity {
	for e := range w.Named(name) {
		return e
	}
	return nil
}

// Pick returns an entity with a name, at random if there are several, or nil.
func (w *World) Pick(name string) *Entity { return w.Choose(w.Named(name)) }

// Choose returns one of some entities at random, or nil.
func (w *World) Choose(entities iter.Seq[*Entity]) (chosen *Entity) {
	count := 0
	for e := range entities {
		count++
		if count == 1 || w.Random.Intn(count) == 0 {
			chosen = e
		}
	}
	return chosen
}
