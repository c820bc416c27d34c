package protocol

import (
	"errors"
	"fmt"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/internal/engine/zpacket"
)

// maxInflated bounds what all the compressed messages of one block hold, in bytes.
const maxInflated = 256 << 10

// inflation is a decoder's state for compressed messages and downloads.
type inflation struct {
	messages zpacket.Inflater
	inside   bool   // the coder reads what a compressed message held,
	after    []byte // and this follows it
	total    int    // of this block

	pieces  zpacket.Inflater
	stream  []byte // of the download so far
	percent uint8
}

// enter has the coder read what a compressed message holds.
func (f *inflation) enter(c *coder) {
	packedSize, size := int(c.u16(0)), int(c.u16(0))
	packed := c.take(packedSize)
	f.total += size
	switch {
	case c.err != nil:
	case f.inside:
		c.fail(errors.New("a compressed message holds another"))
	case size > dialect.MaxMessage || f.total > maxInflated:
		c.fail(fmt.Errorf("compressed messages are over the limit of %d KiB each, or %d KiB together", dialect.MaxMessage>>10, maxInflated>>10))
	default:
		plain, err := f.messages.Inflate(packed, size)
		if err != nil {
			c.fail(err)
			return
		}
		f.inside, f.after, c.data = true, c.data, plain
	}
}

// more reports whether the block has more bytes, and leaves a compressed message at its end.
func (f *inflation) more(c *coder) bool {
	if len(c.data) == 0 && f.inside && c.err == nil {
		c.data, f.inside = f.after, false
	}
	return len(c.data) > 0
}

// readDownload reads a compressed piece. Where the whole file is one stream, the pieces
// are empty, and the last holds all of it.
func (f *inflation) readDownload(c *coder, m *Download) {
	size := int(int16(c.u16(0)))
	*m = Download{Refused: size < 0, Percent: c.u8(0)}
	if m.Refused || m.Percent < f.percent {
		f.endDownload()
	}
	var err error
	switch {
	case m.Refused:
	case !c.dialect.DownloadStreams:
		plainSize := int(c.u16(0))
		m.Data, err = f.pieces.Inflate(c.take(size), plainSize)
	case len(f.stream)+size > MaxDownload:
		err = fmt.Errorf("a download is over the limit of %d MiB", MaxDownload>>20)
	case m.Percent < 100:
		f.stream, f.percent = append(f.stream, c.take(size)...), m.Percent
	default:
		m.Data, err = new(zpacket.Inflater).Inflate(append(f.stream, c.take(size)...), MaxDownload)
		f.endDownload()
	}
	if err != nil {
		c.fail(err)
	}
}

func (f *inflation) endDownload() { f.stream, f.percent = nil, 0 }
