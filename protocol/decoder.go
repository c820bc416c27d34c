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
	messages  messageSet
	inflation inflation
	list      opcode // of the list that is being read, or zero

	narrowEffects bool // see dialect.NarrowEffects
	inDemo        bool // which holds no downloads, so none is worth inflating
}

// messageSet holds the latest message of each kind that has a layout of its own.
type messageSet [opSetting + 1]Message

func newMessageSet() messageSet {
	return messageSet{
		opMuzzleFlash: new(MuzzleFlash), opMonsterFlash: new(MonsterFlash), opTempEntity: new(TempEntity),
		opLayout: new(Layout), opInventory: new(Inventory), opDisconnect: new(Disconnect),
		opReconnect: new(Reconnect), opSound: new(Sound), opPrint: new(Print), opStuffText: new(StuffText),
		opServerData: new(ServerData), opConfigString: new(ConfigString), opBaseline: new(Baseline),
		opCenterPrint: new(CenterPrint), opDownload: new(Download), opSetting: new(TickRate),
	}
}

var errNoSuchMessage = errors.New("there is no such message")

// read returns nil for a message that means nothing to a client.
func (s *messageSet) read(c *coder, op opcode) Message {
	if int(op) >= len(s) || s[op] == nil {
		c.fail(errNoSuchMessage)
		return nil
	}
	c.message(s[op])
	if rate, ok := s[op].(*TickRate); ok && rate.Tick == 0 {
		return nil
	}
	if effect, ok := s[op].(*TempEntity); ok && effect.Kind == tempUnseen {
		return nil
	}
	return s[op]
}

type pastSnapshot struct {
	Snapshot
	valid bool
}

// NewDecoder returns a decoder that expects a version, until a [ServerData] names another.
func NewDecoder(version Version) *Decoder {
	return &Decoder{coder: version.coder(nil, true), lastFrame: NoFrame, messages: newMessageSet()}
}

// Feed gives the decoder a packet's payload or a demo's block, in place of what is
// left of the one before. The decoder reads it in place.
func (d *Decoder) Feed(block []byte) {
	d.coder.data, d.coder.err, d.list = block, nil, 0
	d.inflation.inside, d.inflation.total = false, 0
}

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
	for d.inflation.more(c) {
		op := d.list
		if op == 0 {
			op = opcode(c.u8(0))
		}
		message := d.read(op)
		if c.err != nil {
			return nil, fmt.Errorf("message %d: %w", op, c.err)
		}
		if message != nil {
			d.gamestate.Apply(message)
			return message, nil
		}
	}
	return nil, io.EOF
}

// read returns nil if there is nothing to tell yet.
func (d *Decoder) read(op opcode) Message {
	c := &d.coder
	switch {
	case op == opNothing:
	case op == opSnapshot || op&opcodeMask == opSnapshot && c.dialect.ShortFrames:
		if snapshot := d.readSnapshot(playerBits(op>>opcodeBits) << (extraShift + 4)); snapshot != nil {
			return snapshot
		}
	case op == opDeflated && c.dialect.Deflated:
		d.inflation.enter(c)
	case op == opDeflatedDownload && c.dialect.Deflated && !d.inDemo:
		d.inflation.readDownload(c, d.messages[opDownload].(*Download))
		return d.messages[opDownload]
	case (op == opGamestate || op == opConfigList || op == opBaselineList) && c.dialect.GamestateLists:
		return d.readListed(op)
	case (op == opTempEntity || op == opSound) && d.narrowEffects:
		claimed := c.dialect
		c.dialect = dialect.NarrowEffects
		defer func() { c.dialect = claimed }()
		return d.messages.read(c, op)
	default:
		if op == opServerData {
			d.forgetSnapshots()
		}
		if op == opServerData || op == opDownload {
			d.inflation.endDownload()
		}
		return d.messages.read(c, op)
	}
	return nil
}

// readListed reads the next config string or baseline of a list, or its end.
func (d *Decoder) readListed(list opcode) Message {
	c := &d.coder
	d.list = list
	switch {
	case list == opBaselineList && c.takeMark(0):
		d.list = 0
	case list == opBaselineList:
		return d.messages.read(c, opBaseline)
	case c.takeMark(uint16(c.dialect.Configs())):
		d.list = bitIf(list == opGamestate, opBaselineList)
	default:
		return d.messages.read(c, opConfigString)
	}
	return nil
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

func (d *Decoder) readSnapshot(extra playerBits) *Snapshot {
	c, next := &d.coder, &d.next
	header := frameHeader{extra: extra}
	c.snapshotHeader(next, &header)
	base, whole := &noSnapshot, true
	if header.base > 0 {
		past := d.slot(header.base)
		whole = past.valid && past.Frame == header.base
		if whole {
			base = &past.Snapshot
		}
	}
	c.expect(opPlayerState)
	next.PlayerState, next.Viewer = base.PlayerState, c.baseViewer(base)
	c.playerState(header.extra, &base.PlayerState, &next.PlayerState)
	c.viewer(next, &header)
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
			list, base = append(list, base[0]), base[1:]
			c.age(&list[len(list)-1])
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
			list = append(list, *from)
			entity := &list[len(list)-1]
			entity.Number = number
			c.readEntity(changes, entity)
		}
	}
}
