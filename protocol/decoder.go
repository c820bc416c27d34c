package protocol

import (
	"errors"
	"fmt"
	"io"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/sim"
)

// Decoder turns a server's blocks of bytes into messages. Only text that differs
// from the last of its kind allocates.
type Decoder struct {
	coder     coder
	gamestate Gamestate
	past      [dialect.MaxHistory]pastSnapshot
	next      Snapshot // is swapped into past once it is whole
	lastFrame int32
	messages  [opSnapshot]Message
}

type pastSnapshot struct {
	Snapshot
	valid bool
}

// NewDecoder returns a decoder that expects a version, until a [ServerData] names another.
func NewDecoder(version Version) *Decoder {
	return &Decoder{
		coder:     version.coder(nil, true),
		lastFrame: NoFrame,
		messages: [opSnapshot]Message{
			opMuzzleFlash: new(MuzzleFlash), opMonsterFlash: new(MonsterFlash), opTempEntity: new(TempEntity),
			opLayout: new(Layout), opInventory: new(Inventory), opDisconnect: new(Disconnect),
			opReconnect: new(Reconnect), opSound: new(Sound), opPrint: new(Print), opStuffText: new(StuffText),
			opServerData: new(ServerData), opConfigString: new(ConfigString), opBaseline: new(Baseline),
			opCenterPrint: new(CenterPrint), opDownload: new(Download),
		},
	}
}

// Feed gives the decoder a packet's payload or a demo's block, in place of what is
// left of the one before. The decoder reads it in place.
func (d *Decoder) Feed(block []byte) { d.coder.data, d.coder.err = block, nil }

// Gamestate is what the messages so far have said about the level.
func (d *Decoder) Gamestate() *Gamestate { return &d.gamestate }

// LastFrame is the snapshot that a client should acknowledge: the latest, or
// [NoFrame] when that one was a delta from a snapshot that the decoder lacks.
func (d *Decoder) LastFrame() int32 { return d.lastFrame }

// Next returns the block's next message, which is valid until the next call and must
// not be changed. It returns [io.EOF] at the block's end. A snapshot that cannot be
// made whole is skipped.
func (d *Decoder) Next() (Message, error) {
	c := &d.coder
	for len(c.data) > 0 {
		var message Message
		op := opcode(c.u8(0))
		switch {
		case op == opNothing:
		case op == opSnapshot:
			if snapshot := d.readSnapshot(); snapshot != nil {
				message = snapshot
			}
		case int(op) < len(d.messages) && d.messages[op] != nil:
			message = d.messages[op]
			c.message(message)
		default:
			c.fail(errors.New("there is no such message"))
		}
		if c.err != nil {
			return nil, fmt.Errorf("message %d: %w", op, c.err)
		}
		if op == opServerData {
			d.forgetSnapshots()
		}
		if message != nil {
			d.gamestate.Apply(message)
			return message, nil
		}
	}
	return nil, io.EOF
}

func (d *Decoder) forgetSnapshots() {
	for i := range d.past {
		d.past[i].valid = false
	}
	d.lastFrame = NoFrame
}

func (d *Decoder) slot(frame int32) *pastSnapshot {
	return &d.past[frame&(d.coder.dialect.History-1)]
}

var noSnapshot Snapshot

func (d *Decoder) readSnapshot() *Snapshot {
	c, next := &d.coder, &d.next
	baseFrame := c.snapshotHeader(next, 0)
	base, whole := &noSnapshot, true
	if baseFrame > 0 {
		past := d.slot(baseFrame)
		whole = past.valid && past.Frame == baseFrame
		if whole {
			base = &past.Snapshot
		}
	}
	c.expect(opPlayerState)
	next.PlayerState = base.PlayerState
	c.playerState(&base.PlayerState, &next.PlayerState)
	c.expect(opEntities)
	next.Entities = d.readEntities(next.Entities[:0], base.Entities)
	if c.err != nil || !whole {
		d.lastFrame = NoFrame
		return nil
	}
	slot := d.slot(next.Frame)
	slot.Snapshot, *next, slot.valid = *next, slot.Snapshot, true
	d.lastFrame = slot.Frame
	return &slot.Snapshot
}

// readEntities merges the changes on the wire into the entities of the base.
func (d *Decoder) readEntities(list, base []sim.EntityState) []sim.EntityState {
	c := &d.coder
	for previous := sim.World; ; {
		changes, number := c.entityHeader(0, 0)
		end := number == sim.World
		for len(base) > 0 && (end || base[0].Number < number) {
			list, base = appendUnchanged(list, &base[0]), base[1:]
		}
		if end {
			return list
		}
		if number <= previous {
			c.fail(fmt.Errorf("entity %d follows entity %d", number, previous))
			return list
		}
		previous = number
		from := d.gamestate.baseline(number)
		if len(base) > 0 && base[0].Number == number {
			from, base = &base[0], base[1:]
		}
		if changes&entityRemoved == 0 {
			list = appendUnchanged(list, from)
			entity := &list[len(list)-1]
			entity.Number = number
			c.entityFields(changes, entity)
		}
	}
}

// appendUnchanged adds what an entity becomes when nothing is said about it.
func appendUnchanged(list []sim.EntityState, from *sim.EntityState) []sim.EntityState {
	list = append(list, *from)
	entity := &list[len(list)-1]
	entity.OldOrigin, entity.Event = entity.Origin, sim.EventNone
	return list
}
