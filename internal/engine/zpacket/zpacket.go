// Package zpacket compresses a server's messages, as protocols 35 and 36 allow.
package zpacket

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/q2vk/q2vk/internal/engine/dialect"
)

// Opcode starts a message that holds others: their two sizes follow, and then raw deflate.
const Opcode = 21

// Packer compresses messages. Its zero value is ready, and takes memory when first used.
type Packer struct {
	writer *flate.Writer
	packed bytes.Buffer
}

// Pack returns whole messages as one compressed message, valid until the next call, or
// as they are if that would gain too little.
func (p *Packer) Pack(messages []byte) []byte {
	const header, leastWorthwhile = 5, 200
	if len(messages) < leastWorthwhile || len(messages) > dialect.MaxMessage {
		return messages
	}
	if p.writer == nil {
		p.writer, _ = flate.NewWriter(nil, flate.DefaultCompression) // only a bad level fails
	}
	p.packed.Reset()
	p.packed.Write([]byte{Opcode, header - 1: 0})
	p.writer.Reset(&p.packed)
	_, _ = p.writer.Write(messages) // writing to memory cannot fail
	_ = p.writer.Close()
	packed := p.packed.Bytes()
	if len(packed) >= len(messages) {
		return messages
	}
	binary.LittleEndian.PutUint16(packed[1:], uint16(len(packed)-header))
	binary.LittleEndian.PutUint16(packed[3:], uint16(len(messages)))
	return packed
}

// Inflater undoes raw deflate. Its zero value is ready.
type Inflater struct {
	reader  io.Reader
	source  bytes.Reader
	limited io.LimitedReader
	plain   bytes.Buffer
}

// ErrTooLarge is wrapped by the error for data that inflates to more than its limit.
var ErrTooLarge = errors.New("compressed data holds more than it may")

// Inflate returns what a whole stream holds, which is valid until the next call.
func (f *Inflater) Inflate(stream []byte, limit int) ([]byte, error) {
	f.source.Reset(stream)
	if f.reader == nil {
		f.reader = flate.NewReader(&f.source)
	} else if err := f.reader.(flate.Resetter).Reset(&f.source, nil); err != nil {
		return nil, err
	}
	f.plain.Reset()
	f.limited = io.LimitedReader{R: f.reader, N: int64(limit) + 1}
	if _, err := f.plain.ReadFrom(&f.limited); err != nil {
		return nil, fmt.Errorf("compressed data is damaged: %w", err)
	}
	if f.plain.Len() > limit {
		return nil, fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, limit)
	}
	return f.plain.Bytes(), nil
}
