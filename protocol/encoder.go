package protocol

import (
	"slices"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/sim"
)

// SnapshotEncoder writes one client's snapshots of one level, each as a delta from
// the latest that the client has acknowledged.
type SnapshotEncoder struct {
	dialect      *dialect.Dialect
	gamestate    *Gamestate
	acknowledged int32
	sent         []*Snapshot // as the client will have them, oldest first
	spare        []*Snapshot
	deltas       []entityDelta
	ranking      []ranked
}

// entityDelta is what a snapshot says about one entity.
type entityDelta struct {
	from, to *sim.EntityState // from is nil for one that appears, to for one that goes
	size     int
	withheld bool
}

// NewSnapshotEncoder returns an encoder for a client that knows a level's baselines.
func NewSnapshotEncoder(version Version, gamestate *Gamestate) *SnapshotEncoder {
	return &SnapshotEncoder{dialect: version.dialect(), gamestate: gamestate, acknowledged: NoFrame}
}

// Acknowledge notes the latest snapshot that the client has, or [NoFrame].
func (e *SnapshotEncoder) Acknowledge(frame int32) { e.acknowledged = frame }

// Last returns the latest snapshot as it was sent. It is empty before the first.
func (e *SnapshotEncoder) Last() *Snapshot {
	if len(e.sent) == 0 {
		return &noSnapshot
	}
	return e.sent[len(e.sent)-1]
}

// minSnapshotRoom is the room in which any snapshot fits, if only without entities.
const minSnapshotRoom = 450

// Append adds a snapshot to data, in at most room bytes or 450, whichever is more. When
// that is too little, the entities that matter least keep their old state until a
// later snapshot. Frames must rise, from 1.
func (e *SnapshotEncoder) Append(data []byte, snapshot *Snapshot, room int) []byte {
	const endMark = 2
	limit := len(data) + max(room, minSnapshotRoom) - endMark
	base := e.base(snapshot.Frame)
	next := e.remember(snapshot)

	c := coder{dialect: e.dialect, data: data}
	header := frameHeader{base: NoFrame}
	if base != &noSnapshot {
		header.base = base.Frame
	}
	changes := c.playerChanges(&base.PlayerState, &next.PlayerState)
	if e.dialect.ShortFrames {
		header.extra = changes&extraBits | bitIf(e.dialect.ViewerBits > 0 && next.Viewer != c.baseViewer(base), playerViewer)
	}
	c.u8(uint8(opSnapshot) | uint8(header.extra>>(extraShift+4))<<opcodeBits)
	c.snapshotHeader(next, &header)
	c.expect(opPlayerState)
	c.playerState(changes, &base.PlayerState, &next.PlayerState)
	c.viewer(next, &header)
	c.expect(opEntities)
	start := len(c.data)
	e.writeEntities(&c, base.Entities, next.Entities)
	if len(c.data) > limit {
		c.data = c.data[:start+e.trim(c.data[start:], limit-start, next)]
	}
	c.u16(0)
	return c.data
}

// base forgets the snapshots that no delta can start from any more, and returns the
// one that the next does start from.
func (e *SnapshotEncoder) base(frame int32) *Snapshot {
	const margin = 3 // protocol 34 clients overwrite their oldest snapshots early
	oldest := max(e.acknowledged, frame-e.dialect.History+margin)
	stale := 0
	for stale < len(e.sent) && e.sent[stale].Frame < oldest {
		stale++
	}
	e.spare = append(e.spare, e.sent[:stale]...)
	e.sent = slices.Delete(e.sent, 0, stale)
	if len(e.sent) > 0 && e.sent[0].Frame == e.acknowledged && e.acknowledged > 0 {
		return e.sent[0]
	}
	return &noSnapshot
}

// remember keeps a copy of a snapshot, without the entities that the dialect cannot hold.
func (e *SnapshotEncoder) remember(snapshot *Snapshot) *Snapshot {
	if len(e.spare) == 0 {
		e.spare = append(e.spare, new(Snapshot))
	}
	kept := e.spare[len(e.spare)-1]
	e.spare, e.sent = e.spare[:len(e.spare)-1], append(e.sent, kept)
	kept.CopyFrom(snapshot)
	for n := len(kept.Entities); n > 0 && kept.Entities[n-1].Number >= e.dialect.Entities; n-- {
		kept.Entities = kept.Entities[:n-1]
	}
	if len(kept.Entities) > e.dialect.VisibleEntities {
		e.keepMostImportant(kept, e.dialect.VisibleEntities)
	}
	return kept
}

// writeEntities writes the difference between two lists, and notes it in e.deltas.
func (e *SnapshotEncoder) writeEntities(c *coder, base, next []sim.EntityState) {
	e.deltas = e.deltas[:0]
	for len(base) > 0 || len(next) > 0 {
		var delta entityDelta
		switch {
		case len(next) == 0 || len(base) > 0 && base[0].Number < next[0].Number:
			delta.from, base = &base[0], base[1:]
		case len(base) == 0 || next[0].Number < base[0].Number:
			delta.to, next = &next[0], next[1:]
		default:
			delta.from, delta.to, base, next = &base[0], &next[0], base[1:], next[1:]
		}
		start := len(c.data)
		e.writeEntity(c, delta.from, delta.to)
		delta.size = len(c.data) - start
		if delta.size > 0 {
			e.deltas = append(e.deltas, delta)
		}
	}
}

func (e *SnapshotEncoder) writeEntity(c *coder, from, to *sim.EntityState) {
	var changes entityBits
	switch {
	case to == nil:
		c.entityHeader(entityRemoved, from.Number)
		return
	case from == nil:
		from = e.gamestate.baseline(to.Number)
		changes = c.entityChanges(from, to)
		changes |= bitIf(changes == 0 || to.OldOrigin != from.Origin, entityOldOrigin)
	default:
		changes = c.entityChanges(from, to)
		// A client takes the base's origin for the old one, and draws from it in these cases.
		drawsFromOld := to.Render&sim.RenderFrameLerp != 0 && to.Origin != from.Origin ||
			to.Event == sim.EventPlayerTeleport || to.Models != from.Models
		changes |= bitIf(drawsFromOld && to.OldOrigin != from.Origin, entityOldOrigin)
	}
	if changes != 0 {
		c.entityHeader(changes, to.Number)
		c.entityFields(changes, to)
	}
}
