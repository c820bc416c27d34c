package protocol

import (
	"errors"

	"github.com/q2vk/q2vk/sim"
)

// A batch is protocol 36's move: the commands of several packets, as a stream of bits.
const (
	opBatchWithoutFrame = 10
	opBatch             = 11

	maxBatches    = 4
	batchSizeBits = 5
)

var errBatch = errors.New("a move's batches do not add up")

func (c *coder) isBatch(r *Request) bool {
	if !c.reading {
		return c.dialect.BatchedMoves && r.Kind == RequestMove && len(r.Batches) > 0
	}
	return c.dialect.BatchedMoves && len(c.data) > 0 && (c.data[0]&opcodeMask == opBatch || c.data[0]&opcodeMask == opBatchWithoutFrame)
}

func (c *coder) batch(r *Request) {
	op := c.u8(opBatchWithoutFrame + bitIf[uint8](r.LastFrame != NoFrame, 1) | uint8(len(r.Batches)-1)<<opcodeBits)
	if c.reading {
		r.Kind, r.LastFrame, r.Commands, r.Batches = RequestMove, NoFrame, r.Commands[:0], extend(r.Batches[:0], int(op>>opcodeBits)+1)
	}
	if op&opcodeMask == opBatch {
		code32(c, &r.LastFrame)
	}
	var previous sim.Command
	if len(r.Commands) > 0 {
		previous.LightLevel = r.Commands[len(r.Commands)-1].LightLevel
	}
	previous.LightLevel = c.u8(previous.LightLevel)

	stream, end := bitCoder{bytes: *c}, 0
	for i, size := range r.Batches {
		set(c, &r.Batches[i], uint8(stream.bits(uint32(size), batchSizeBits)))
		start := end
		end += int(r.Batches[i])
		set(c, &r.Commands, extend(r.Commands, end))
		if i == maxBatches || size >= 1<<batchSizeBits || end > len(r.Commands) {
			c.fail(errBatch)
			return
		}
		for j := start; j < end; j++ {
			set(c, &r.Commands[j], previous)
			stream.command(&previous, &r.Commands[j])
			previous = r.Commands[j]
		}
	}
	*c = stream.finish()
}

// A bitCoder is a coder of fields that need not fill bytes. The lowest bits come first.
type bitCoder struct {
	bytes coder
	held  uint32 // read and not yet taken, or not yet written
	count int
}

func (b *bitCoder) bits(v uint32, size int) uint32 {
	mask := uint32(1)<<size - 1
	if b.bytes.reading {
		for ; b.count < size; b.count += 8 {
			b.held |= uint32(b.bytes.u8(0)) << b.count
		}
		v, b.held, b.count = b.held, b.held>>size, b.count-size
		return v & mask
	}
	b.held |= v & mask << b.count
	for b.count += size; b.count >= 8; b.count -= 8 {
		b.bytes.u8(uint8(b.held))
		b.held >>= 8
	}
	return v & mask
}

func (b *bitCoder) flag(on bool) bool { return b.bits(bitIf[uint32](on, 1), 1) != 0 }

func (b *bitCoder) signed(v int16, size int) int16 {
	return int16(b.bits(uint32(v), size)) << (16 - size) >> (16 - size)
}

// finish pads the last byte, and returns the coder for what follows.
func (b *bitCoder) finish() coder {
	if !b.bytes.reading && b.count > 0 {
		b.bytes.u8(uint8(b.held))
	}
	return b.bytes
}

// command is [coder.command] for a batch, which has no impulse and speeds of 10 bits.
func (b *bitCoder) command(from, to *sim.Command) {
	const roll, speedBits, topSpeed = 2, 10, 1<<9 - 1
	c := &b.bytes
	changes := commandChanges(from, to) | bitIf(from.Msec != to.Msec, commandLast)
	if !b.flag(changes != 0) {
		return
	}
	changes = uint8(b.bits(uint32(changes), 8))
	old := commandWords(from)
	for i, field := range commandWords(to) {
		switch turn := *field - *old[i]; {
		case changes&(1<<i) == 0:
		case i > roll:
			set(c, field, b.signed(min(max(*field, -topSpeed-1), topSpeed), speedBits))
		case i < roll && b.flag(turn == int16(int8(turn))):
			set(c, field, *old[i]+b.signed(turn, 8))
		default:
			set(c, field, b.signed(*field, 16))
		}
	}
	if changes&commandButtons != 0 {
		const low, anyKey = sim.ButtonAttack | sim.ButtonUse, 4
		packed := sim.Buttons(b.bits(uint32(to.Buttons&low|bitIf[sim.Buttons](to.Buttons&sim.ButtonAny != 0, anyKey)), 3))
		set(c, &to.Buttons, packed&low|bitIf(packed&anyKey != 0, sim.ButtonAny))
	}
	if changes&commandLast != 0 {
		set(c, &to.Msec, uint8(b.bits(uint32(to.Msec), 8)))
	}
}
