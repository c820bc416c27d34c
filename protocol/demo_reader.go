package protocol

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/q2vk/q2vk/sim"
)

// maxDemoBlock bounds one block of a demo, in bytes.
const maxDemoBlock = 1 << 20

// demoEnd stands in place of a block's length at the end of a demo.
const demoEnd = 0xffffffff

// ErrCutShort is wrapped by the error for a demo that ends without its end mark.
// All that came before is sound.
var ErrCutShort = errors.New("the demo is cut short")

// DemoReader reads the messages of a .dm2 or .mvd2 file. Decoding is fast enough that
// seeking back is [DemoReader.Rewind] and reading on.
type DemoReader struct {
	data    []byte
	block   int // where the block that is being decoded starts
	next    int
	decoder blockDecoder
	views   *multiView // the decoder, for a multi-view demo
	refusal error      // why none of it can be read
	opened  bool       // a ServerData has been read
	err     error      // why there is no more to read
}

type blockDecoder interface {
	Feed(block []byte)
	Next() (Message, error)
	Gamestate() *Gamestate
}

// NewDemoReader returns a reader of a demo's content, which it reads in place unless
// it is gzipped.
func NewDemoReader(data []byte) *DemoReader {
	data, err := unpackDemo(data)
	decoder := NewDecoder(Classic)
	decoder.inDemo = true
	r := &DemoReader{data: data, decoder: decoder, refusal: err}
	if bytes.HasPrefix(data, []byte(multiViewMark)) {
		r.views = newMultiView()
		r.decoder = r.views
	}
	r.Rewind()
	_, _ = r.Next() // an error comes again
	if r.views == nil && decoder.coder.dialect.ExtendedPlayer {
		r.findEffectSize(decoder)
	}
	r.Rewind()
	return r
}

// findEffectSize tries dialect.NarrowEffects on a demo that does not read to its end.
func (r *DemoReader) findEffectSize(decoder *Decoder) {
	readAll := func() int {
		for r.Rewind(); r.err == nil; {
			_, _ = r.Next()
		}
		if errors.Is(r.err, io.EOF) || errors.Is(r.err, ErrCutShort) {
			return len(r.data)
		}
		return r.block
	}
	if reached := readAll(); reached < len(r.data) {
		decoder.narrowEffects = true
		further := readAll() > reached
		decoder.narrowEffects = further
	}
}

// Rewind goes back to the start.
func (r *DemoReader) Rewind() {
	*r = DemoReader{data: r.data, decoder: r.decoder, views: r.views, refusal: r.refusal, err: r.refusal}
	r.decoder.Feed(nil)
	if r.views != nil {
		r.next = len(multiViewMark)
	}
}

// Players lists those whose views a multi-view demo has in its latest snapshot. It is
// valid until the next message.
func (r *DemoReader) Players() []sim.EntityID {
	if r.views == nil {
		return nil
	}
	return r.views.playing
}

// Follow has a multi-view demo's next snapshots show a player's view, whenever that
// player is in the game.
func (r *DemoReader) Follow(player sim.EntityID) {
	if r.views != nil {
		r.views.wanted = player
	}
}

// Gamestate is what the messages so far have said about the level.
func (r *DemoReader) Gamestate() *Gamestate { return r.decoder.Gamestate() }

// Offset is how many bytes of the file, unpacked, lie in the blocks read so far.
func (r *DemoReader) Offset() int { return r.next }

// Next returns the next message, as [Decoder.Next] does, and [io.EOF] at the end mark.
// After an error it returns that error again.
func (r *DemoReader) Next() (Message, error) {
	for r.err == nil {
		message, err := r.decoder.Next()
		_, opens := message.(*ServerData)
		switch {
		case errors.Is(err, io.EOF):
			r.err = r.feedBlock()
		case err != nil:
			r.err = fmt.Errorf("block at byte %d: %w", r.block, err)
		case opens || r.opened:
			r.opened = true
			return message, nil
		}
	}
	return nil, r.err
}

func (r *DemoReader) feedBlock() error {
	r.block = r.next
	size, rest, last := r.readLength()
	switch {
	case rest == nil:
		return fmt.Errorf("%w at byte %d", ErrCutShort, len(r.data))
	case last && !r.opened:
		return errors.New("the demo holds no level")
	case last:
		r.next = len(r.data) - len(rest)
		return io.EOF
	case size > maxDemoBlock && r.block == 0:
		return errors.New("not a Quake 2 demo")
	case size > maxDemoBlock:
		return fmt.Errorf("block at byte %d: %d bytes are over the limit of %d", r.block, size, maxDemoBlock)
	case int(size) > len(rest):
		return fmt.Errorf("%w at byte %d", ErrCutShort, len(r.data))
	}
	r.next = len(r.data) - len(rest) + int(size)
	r.decoder.Feed(rest[:size])
	return nil
}

// readLength reads what comes before a block. The rest is nil if the file ends within that.
func (r *DemoReader) readLength() (size uint32, rest []byte, last bool) {
	switch rest := r.data[r.block:]; {
	case r.views != nil && len(rest) >= 2:
		size = uint32(binary.LittleEndian.Uint16(rest))
		return size, rest[2:], size == 0
	case len(rest) >= 4:
		size = binary.LittleEndian.Uint32(rest)
		return size, rest[4:], size == demoEnd
	}
	return 0, nil, false
}
