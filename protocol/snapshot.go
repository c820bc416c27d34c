package protocol

import (
	"fmt"
	"sort"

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
	i := sort.Search(len(s.Entities), func(i int) bool { return s.Entities[i].Number >= number })
	if i == len(s.Entities) || s.Entities[i].Number != number {
		return nil
	}
	return &s.Entities[i]
}

// snapshotHeader codes what comes before the player, and the frame of the delta's base.
func (c *coder) snapshotHeader(s *Snapshot, baseFrame int32) int32 {
	code32(c, &s.Frame)
	code32(c, &baseFrame)
	if !c.dialect.NoSuppressedCount {
		code8(c, &s.Suppressed)
	}
	if c.reading {
		s.Areas = append(s.Areas[:0], c.take(int(c.u8(0)))...)
		return baseFrame
	}
	size := min(len(s.Areas), c.dialect.AreaBytes)
	c.u8(uint8(size))
	c.data = append(c.data, s.Areas[:size]...)
	return baseFrame
}

// expect codes the mark of a snapshot's next part.
func (c *coder) expect(part opcode) {
	if found := opcode(c.u8(uint8(part))); found != part {
		c.fail(fmt.Errorf("a snapshot has part %d where %d belongs", found, part))
	}
}
