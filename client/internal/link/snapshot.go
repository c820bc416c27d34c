package link

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// completed holds the latest snapshot of a dialect that leaves out what a client knows.
type completed struct {
	snapshot protocol.Snapshot
	// events has those of the tenth of a second that the snapshot lies in.
	events []entityEvent
	tenth  int32
}

type entityEvent struct {
	entity sim.EntityID
	event  sim.EntityEvent
}

// complete returns a snapshot as protocol 34 would have sent it, so that what shows or
// records it need not know the dialect. The decoder's own must stay as it is, for deltas.
func (l *Link) complete(sent *protocol.Snapshot) *protocol.Snapshot {
	if !l.dialect.OmitsViewAngles || !l.begun {
		return sent
	}
	s := &l.completed.snapshot
	s.CopyFrom(sent)
	if l.dialect.AgreedTick {
		l.completed.dropRepeatedEvents(int32(protocol.ClassicTick / l.Gamestate().ServerData.Tick))
	}
	player := &s.PlayerState
	if player.Motion.Type >= sim.MoveDead {
		return s
	}
	if player.Motion.Flags&sim.NoPrediction == 0 {
		const lowestPitch = 89
		for i, angle := range l.outgoing.packet(l.channel.Acknowledged()).latest.Angles {
			player.ViewAngles[i] = sim.ShortToAngle(angle + player.Motion.DeltaAngles[i])
		}
		player.ViewAngles[0] = mgl32.Clamp(player.ViewAngles[0], -lowestPitch, lowestPitch)
	}
	if own := s.Entity(s.Viewer); own != nil && l.dialect.OmitsOwnEntity {
		own.Origin, own.OldOrigin = player.Motion.Position(), player.Motion.Position()
		own.Angles = mgl32.Vec3{exact.WrapAngle(player.ViewAngles[0]) / 3, player.ViewAngles[1]}
	}
	return s
}

// dropRepeatedEvents keeps the first mention of each. Q2PRO repeats an event until the
// frame that ends its tenth of a second.
func (c *completed) dropRepeatedEvents(framesInTenth int32) {
	if tenth := (c.snapshot.Frame - 1) / framesInTenth; tenth != c.tenth || framesInTenth == 1 {
		c.tenth, c.events = tenth, c.events[:0]
	}
	earlier := c.events
	for i := range c.snapshot.Entities {
		e := &c.snapshot.Entities[i]
		switch happened := (entityEvent{e.Number, e.Event}); {
		case e.Event == sim.EventNone:
		case slices.Contains(earlier, happened):
			e.Event = sim.EventNone
		case len(c.events) < mostEvents:
			c.events = append(c.events, happened)
		}
	}
}

// mostEvents bounds the work that a server can cause.
const mostEvents = 256
