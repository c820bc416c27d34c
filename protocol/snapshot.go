package protocol

import (
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Snapshot is all that one player can see at one moment. On the wire it is a
// delta; here it is always whole.
type Snapshot struct {
	// Frame counts from the level's start, in steps of the [ServerData]'s Tick.
	Frame int32
	// Suppressed is how many snapshots before this one the rate limit held back.
	Suppressed  uint8
	Areas       world.Bits // those not hidden behind closed portals
	PlayerState sim.PlayerState
	Entities    []sim.EntityState // in order of Number
}

// NoFrame stands where a client has no snapshot that a delta could start from.
const NoFrame int32 = -1

// CopyFrom makes s a copy of another snapshot, reusing its own memory.
func (s *Snapshot) CopyFrom(other *Snapshot) {
	areas, entities := append(s.Areas[:0], other.Areas...), append(s.Entities[:0], other.Entities...)
	*s = *other
	s.Areas, s.Entities = areas, entities
}

// Entity returns an entity's state, or nil if it is not in the snapshot.
func (s *Snapshot) Entity(number sim.EntityID) *sim.EntityState {
	low, high := 0, len(s.Entities)
	for low < high {
		if middle := (low + high) / 2; s.Entities[middle].Number < number {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == len(s.Entities) || s.Entities[low].Number != number {
		return nil
	}
	return &s.Entities[low]
}
