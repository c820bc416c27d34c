package entity

import (
	"errors"
	"fmt"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Snapshot is the whole state of a level.
type Snapshot struct {
	Map         string
	Checksum    uint32
	Brushes     int // how many models the map has
	State       State
	Generations []uint32 // of every slot
	Vacant      []Vacancy
	Entities    []Entity
}

// Snapshot returns the level's state. It shares memory with the level, so it must be
// encoded before the level goes on.
func (w *World) Snapshot() Snapshot {
	s := Snapshot{
		Map: w.Map.Name, Checksum: w.Map.Checksum, Brushes: len(w.Map.Models), State: w.State,
		Generations: make([]uint32, len(w.slots.all)), Vacant: w.slots.vacant[w.slots.firstVacant:],
		Entities: make([]Entity, 0, len(w.slots.all)),
	}
	for slot, e := range w.slots.all {
		s.Generations[slot] = e.Generation
		if e.present {
			s.Entities = append(s.Entities, *e)
		}
	}
	return s
}

// Fits reports why the snapshot cannot be played on a map, if it cannot.
func (s *Snapshot) Fits(level *world.Level) error {
	if s.Brushes != len(level.Models) {
		return fmt.Errorf("it was made on another version of the map %s", s.Map)
	}
	return nil
}

// Check reports what would keep a snapshot from a file from running.
func (s *Snapshot) Check(maxPlayers int) error {
	slots := len(s.Generations)
	if slots <= maxPlayers || slots > sim.MaxEntities || len(s.Entities) == 0 || s.Entities[0].ID() != sim.World {
		return errors.New("its slots do not add up")
	}
	taken := make([]bool, slots)
	for i := range s.Entities {
		e := &s.Entities[i]
		switch slot := int(e.ID()); {
		case slot >= slots || taken[slot] || e.Generation != s.Generations[slot] || e.Generation == 0:
			return fmt.Errorf("entity %d is in the wrong slot", slot)
		case e.Brush < 0 || int(e.Brush) >= s.Brushes:
			return fmt.Errorf("entity %d has brush model %d, which the map has not", slot, e.Brush)
		case e.Is(Player) != (slot >= 1 && slot <= maxPlayers):
			return fmt.Errorf("entity %d is confused with a player", slot)
		}
		taken[e.ID()] = true
	}
	for _, vacancy := range s.Vacant {
		if slot := int(vacancy.Slot); slot <= maxPlayers || slot >= slots || taken[slot] {
			return fmt.Errorf("slot %d is not vacant", slot)
		}
		taken[vacancy.Slot] = true
	}
	return s.checkTeams()
}

// checkTeams makes sure that no team is a ring. It is none if no entity comes after two
// others, and its leader after none.
func (s *Snapshot) checkTeams() error {
	follows, exists := map[Handle]bool{}, map[Handle]bool{}
	for i := range s.Entities {
		e := &s.Entities[i]
		exists[Handle{e.ID(), e.Generation}] = true
		if follows[e.Teammate] {
			return fmt.Errorf("entity %d has a tangled team", e.ID())
		}
		follows[e.Teammate] = e.Teammate != Handle{}
	}
	for i := range s.Entities {
		if e := &s.Entities[i]; (e.Leader != Handle{} || e.Teammate != Handle{}) && (follows[e.Leader] || !exists[e.Leader]) {
			return fmt.Errorf("entity %d has a tangled team", e.ID())
		}
	}
	return nil
}

// Restore fills a new level from a snapshot, instead of from its map. The level takes
// over the snapshot's memory.
func (w *World) Restore(s *Snapshot) error {
	if s.Checksum != w.Map.Checksum {
		w.Warnf(nil, "the map has changed since the game was saved")
	}
	w.State, w.slots.vacant = s.State, s.Vacant
	for len(w.slots.all) < len(s.Generations) {
		w.slots.grow()
	}
	for slot, generation := range s.Generations {
		w.slots.all[slot].Generation = generation
	}
	err := w.announceAgain()
	for i := range s.Entities {
		e := w.slots.all[s.Entities[i].ID()]
		*e = s.Entities[i]
		e.present = true
		w.SetName(e, e.Name)
		if e.Linked {
			w.Link(e)
		}
	}
	return err
}

// Reenter readies a restored level for players who come back to it.
func (w *World) Reenter() {
	w.Exit = Exit{}
	for e := range w.All() {
		if reenterer, ok := e.Behaviour.(Reenterer); ok {
			reenterer.Reenter(w, e)
		}
	}
}
