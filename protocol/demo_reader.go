package protocol

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// maxDemoBlock bounds one block of a demo, in bytes.
const maxDemoBlock = 1 << 20

// demoEnd stands in place of a block's length at the end of a demo.
const demoEnd = 0xffffffff

// ErrCutShort is wrapped by the error for a demo that ends without its end mark.
// All that came before is sound.
var ErrCutShort = errors.New("the demo is cut short")

// DemoReader reads the messages of a .dm2 file. Decoding is fast enough that seeking
// back is [DemoReader.Rewind] and reading on.
type DemoReader struct {
	data    []byte
	block   int // where the block that is being decoded starts
	next    int
	decoder *Decoder
	refusal error // why none of it can be read
	opened  bool  // a ServerData has been read
	err     error // why there is no more to read
}

// NewDemoReader returns a reader of a demo's content, which it reads in place unless
// it is gzipped.
func NewDemoReader(data []byte) *DemoReader {
	data, err := unpackDemo(data)
	err = cmp.Or(err, refuseMultiView(data))
	return &DemoReader{data: data, decoder: NewDecoder(Classic), refusal: err, err: err}
}

// Rewind goes back to the start.
func (r *DemoReader) Rewind() {
	*r = DemoReader{data: r.data, decoder: r.decoder, refusal: r.refusal, err: r.refusal}
	r.decoder.Feed(nil)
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
	rest := r.data[r.block:]
	if len(rest) < 4 {
		return fmt.Errorf("%w at byte %d", ErrCutShort, len(r.data))
	}
	size := binary.LittleEndian.Uint32(rest)
	switch {
	case size == demoEnd && !r.opened:
		return errors.New("the demo holds no level")
	case size == demoEnd:
		r.next += 4
		return io.EOF
	case size > maxDemoBlock && r.block == 0:
		return errors.New("not a Quake 2 demo")
	case size > maxDemoBlock:
		return fmt.Errorf("block at byte %d: %d bytes are over the limit of %d", r.block, size, maxDemoBlock)
	case int(size) > len(rest)-4:
		return fmt.Errorf("%w at byte %d", ErrCutShort, len(r.data))
	}
	r.next += 4 + int(size)
	r.decoder.Feed(rest[4:][:size])
	return nil
}
