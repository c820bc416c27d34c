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
	// Viewer is the player whose view this is, as when a spectator follows one. It is
	// sim.World where the protocol does not say, and the view is then the client's own.
	Viewer sim.EntityID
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

// frameHeader is what a snapshot's start says besides the snapshot's own fields.
type frameHeader struct {
	base  int32      // the frame that it is a delta from
	extra playerBits // those beyond the 16 that the player's state starts with
}

// snapshotHeader codes what comes between the opcode and the player.
func (c *coder) snapshotHeader(s *Snapshot, h *frameHeader) {
	if c.dialect.ShortFrames {
		c.shortHeader(s, h)
	} else {
		code32(c, &s.Frame)
		code32(c, &h.base)
		if !c.dialect.NoSuppressedCount {
			code8(c, &s.Suppressed)
		}
	}
	if c.reading {
		s.Areas = append(s.Areas[:0], c.take(int(c.u8(0)))...)
		return
	}
	size := min(len(s.Areas), c.dialect.AreaBytes)
	c.u8(uint8(size))
	c.data = append(c.data, s.Areas[:size]...)
}

// shortHeader codes the low four of the extra bits. The opcode holds the rest.
func (c *coder) shortHeader(s *Snapshot, h *frameHeader) {
	const frameBits, noBase = 27, 31
	age := uint32(noBase)
	if h.base > 0 {
		age = uint32(s.Frame - h.base)
	}
	word := c.u32(uint32(s.Frame)%(1<<frameBits) | age<<frameBits)
	mostSuppressed := uint8(15)
	if c.dialect.FrameFlags {
		mostSuppressed = 1 // the other flags tell of the client's lost packets
	}
	flags := c.u8(min(s.Suppressed, mostSuppressed) | uint8(h.extra>>extraShift)<<4)
	if c.reading {
		s.Frame, s.Suppressed = int32(word%(1<<frameBits)), flags&mostSuppressed
		h.base, h.extra = s.Frame-int32(word>>frameBits), h.extra|playerBits(flags>>4)<<extraShift
		if word>>frameBits == noBase {
			h.base = NoFrame
		}
	}
}

// viewer codes whose view it is.
func (c *coder) viewer(s *Snapshot, h *frameHeader) {
	switch {
	case h.extra&playerViewer == 0:
	case c.dialect.ViewerBits == 8:
		set(c, &s.Viewer, sim.EntityID(c.u8(uint8(s.Viewer-1)))+1)
	case c.dialect.ViewerBits == 16:
		set(c, &s.Viewer, sim.EntityID(c.u16(uint16(s.Viewer-1))+1)%c.dialect.Entities)
	}
}

// baseViewer is the Viewer of a snapshot that does not mention one.
func (c *coder) baseViewer(base *Snapshot) sim.EntityID {
	if base == &noSnapshot && c.dialect.ViewerBits > 0 {
		return 1
	}
	return base.Viewer
}

// expect codes the mark of a snapshot's next part.
func (c *coder) expect(part opcode) {
	if c.dialect.ShortFrames {
		return
	}
	if found := opcode(c.u8(uint8(part))); found != part {
		c.fail(fmt.Errorf("a snapshot has part %d where %d belongs", found, part))
	}
}
