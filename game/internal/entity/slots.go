package entity

import (
	"iter"
	"time"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// slotRest is how long a slot stays empty, so that clients do not blend a new
// entity with the one that was there.
const slotRest = 500 * time.Millisecond

// slotsPerBlock is how many entities are allocated together.
const slotsPerBlock = 256

// Vacancy is an empty slot.
type Vacancy struct {
	Slot  sim.EntityID
	Until time.Duration // when it may be filled
}

// slots holds a level's entities at addresses that never change.
type slots struct {
	all      []*Entity
	block    []Entity  // not yet in all
	vacant   []Vacancy // oldest first, from firstVacant
	overflow Entity    // stands in for entities that there is no room for

	firstVacant int
}

func (s *slots) grow() *Entity {
	if len(s.block) == 0 {
		s.block = make([]Entity, slotsPerBlock)
	}
	e := &s.block[0]
	s.block = s.block[1:]
	e.State.Number = sim.EntityID(len(s.all))
	s.all = append(s.all, e)
	return e
}

// take finds an empty slot, or nil.
func (s *slots) take(now time.Duration) *Entity {
	full := len(s.all) == sim.MaxEntities
	if s.firstVacant < len(s.vacant) && (s.vacant[s.firstVacant].Until <= now) {
		e := s.all[s.vacant[s.firstVacant].Slot]
		s.firstVacant++
		if s.firstVacant > len(s.vacant)/2 {
			s.vacant, s.firstVacant = append(s.vacant[:0], s.vacant[s.firstVacant:]...), 0
		}
		return e
	}
	if full {
		return nil
	}
	return s.grow()
}

func (e *Entity) reset(class string) {
	slot, generation := e.ID(), e.Generation
	*e = Entity{Generation: generation + 1, Class: class, present: true}
	e.State.Number, e.Contents, e.Clip, e.Gravity = slot, world.Monster, world.BlocksAll, 1
}

// Create makes an entity. When the level is full, the result is not Present: it
// can be set up like any other, but never appears.
func (w *World) Create(class string) *Entity {
	e := w.slots.take(w.Now)
	if e == nil {
		w.Warnf(nil, "the level has reached its limit of %d entities", sim.MaxEntities)
		w.detach(&w.slots.overflow)
		w.slots.overflow = Entity{}
		return &w.slots.overflow
	}
	e.reset(class)
	return e
}

// CreatePlayer makes the entity in a player's slot anew.
func (w *World) CreatePlayer(slot sim.EntityID) *Entity {
	e := w.slots.all[slot]
	w.Vacate(e)
	e.reset("player")
	e.Flags = Player
	return e
}

// Remove takes an entity out of the level. The world and players stay.
func (w *World) Remove(e *Entity) {
	if !e.Present() || int(e.ID()) <= w.MaxPlayers {
		return
	}
	w.leaveTeam(e)
	w.Vacate(e)
	vacancy := Vacancy{Slot: e.ID(), Until: w.Now + slotRest}
	if w.loading {
		vacancy.Until = 0 // no client has seen it
	}
	w.slots.vacant = append(w.slots.vacant, vacancy)
}

// Vacate empties a slot without offering it to other entities, as befits a player's.
func (w *World) Vacate(e *Entity) {
	w.Unlink(e)
	w.detach(e)
	e.present, e.Flags, e.ThinkAt = false, 0, 0
}

// Forget is Vacate for a level that has ended, whose server is no longer to be told.
func (w *World) Forget(e *Entity) {
	e.Linked = false
	w.Vacate(e)
}

// SwapPlayers exchanges what is in two players' slots. Neither may be linked.
func (w *World) SwapPlayers(first, second sim.EntityID) {
	a, b := w.slots.all[first], w.slots.all[second]
	*a, *b = *b, *a
	a.State.Number, b.State.Number = first, second
	a.Generation, b.Generation = b.Generation+1, a.Generation+1
}

// Get returns the entity that a handle names, or nil if it is gone.
func (w *World) Get(handle Handle) *Entity {
	if e := w.At(handle.Slot); e != nil && e.Generation == handle.Generation {
		return e
	}
	return nil
}

// GetOr is Get with a stand-in for an entity that is gone.
func (w *World) GetOr(handle Handle, standIn *Entity) *Entity {
	if e := w.Get(handle); e != nil {
		return e
	}
	return standIn
}

// At returns the entity in a slot, or nil.
func (w *World) At(slot sim.EntityID) *Entity {
	if int(slot) >= len(w.slots.all) || !w.slots.all[slot].present {
		return nil
	}
	return w.slots.all[slot]
}

// Terrain is the entity of the level itself, which takes the blame for falls and lava.
func (w *World) Terrain() *Entity { return w.slots.all[sim.World] }

// All yields the entities in slot order, with those made on the way.
func (w *World) All() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for slot := 0; slot < len(w.slots.all); slot++ { //nolint:intrange // the list grows meanwhile
			if e := w.slots.all[slot]; e.present && !yield(e) {
				return
			}
		}
	}
}

// Players yields the players who are in the level, whether alive, dead or watching.
func (w *World) Players() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for _, e := range w.slots.all[1 : w.MaxPlayers+1] {
			if e.Linked && !yield(e) {
				return
			}
		}
	}
}

// OfClass yields the entities with a classname. It looks at every slot.
func (w *World) OfClass(class string) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for e := range w.All() {
			if e.Class == class && !yield(e) {
				return
			}
		}
	}
}

// Team yields e's team from its leader on, or e alone.
func (w *World) Team(e *Entity) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for member := w.GetOr(e.Leader, e); member != nil; {
			next := member.Teammate
			if !yield(member) {
				return
			}
			member = w.Get(next)
		}
	}
}

// leaveTeam closes the gap that e is about to leave.
func (w *World) leaveTeam(e *Entity) {
	if e.Leader == (Handle{}) {
		return
	}
	self := e.Handle()
	for member := range w.Team(e) {
		if member.Teammate == self {
			member.Teammate = e.Teammate
		}
		if member.Leader == self {
			member.Leader = e.Teammate
		}
	}
}
