package netchan

import (
	"encoding/binary"
	"slices"

	"github.com/q2vk/q2vk/internal/engine/dialect"
)

// sendIndexed sends c.payload in pieces, each after the header in c.packet.
func (c *Channel) sendIndexed() (bytes int) {
	header := len(c.packet)
	count := max(1, (len(c.payload)+dialect.FragmentSize-1)/dialect.FragmentSize)
	for i := range count {
		piece := c.payload[i*dialect.FragmentSize : min((i+1)*dialect.FragmentSize, len(c.payload))]
		c.packet = append(append(c.packet[:header], uint8(i), uint8(count)), piece...)
		c.sender.Send(c.Address, c.packet)
		bytes += len(c.packet)
	}
	return bytes
}

// indexedFragments collects the fragments of the newest payload, in any order.
type indexedFragments struct {
	sequence       uint32
	count, missing int
	size           int
	have           [dialect.MaxFragments]bool
	payload        []byte
}

func (r *indexedFragments) add(sequence uint32, fragment []byte) (payload []byte, whole bool) {
	if len(fragment) < 2 {
		return nil, false
	}
	index, count, piece := int(fragment[0]), int(fragment[1]), fragment[2:]
	last := index == count-1
	switch {
	case index >= count || len(piece) > dialect.FragmentSize || !last && len(piece) < dialect.FragmentSize:
		return nil, false
	case count == 1:
		return piece, true
	case sequence > r.sequence:
		size := count * dialect.FragmentSize
		*r = indexedFragments{sequence: sequence, count: count, missing: count, payload: slices.Grow(r.payload[:0], size)[:size]}
	case sequence < r.sequence || count != r.count || r.have[index]:
		return nil, false
	}
	copy(r.payload[index*dialect.FragmentSize:], piece)
	r.have[index] = true
	r.missing--
	r.size += len(piece)
	return r.payload[:r.size], r.missing == 0
}

// moreFragments is set in the offset of all but a payload's last fragment.
const moreFragments = 1 << 15

// sendWithOffsets is sendIndexed for dialect.OffsetFragments.
func (c *Channel) sendWithOffsets() (bytes int) {
	binary.LittleEndian.PutUint32(c.packet, binary.LittleEndian.Uint32(c.packet)|fragmentBit)
	header := len(c.packet)
	for start := 0; start < len(c.payload); start += c.framing.Piece {
		end, offset := min(start+c.framing.Piece, len(c.payload)), uint16(start)
		if end < len(c.payload) {
			offset |= moreFragments
		}
		c.packet = append(binary.LittleEndian.AppendUint16(c.packet[:header], offset), c.payload[start:end]...)
		c.sender.Send(c.Address, c.packet)
		bytes += len(c.packet)
	}
	return bytes
}

// offsetFragments collects the fragments of the newest payload. Q2PRO needs them in order,
// but nothing in them does.
type offsetFragments struct {
	header   header // of the fragment at offset 0, once that has come
	reliable bool   // as the last fragment says, which is all that Q2PRO gets right
	spans    []span
	size     int // of the whole, once the last has come
	gathered int
	payload  []byte
}

type span struct{ start, end int }

// add leaves in h the whole payload's header. That acknowledges what the first fragment
// did: a server may send the others later, and the payload shows no command run since.
func (r *offsetFragments) add(h *header, fragment []byte) (payload []byte, whole bool) {
	if len(fragment) < 2 || h.sequence < r.header.sequence {
		return nil, false
	}
	if h.sequence > r.header.sequence {
		*r = offsetFragments{header: *h, spans: r.spans[:0], size: -1, payload: slices.Grow(r.payload[:0], dialect.MaxMessage)}
	}
	offset, piece := binary.LittleEndian.Uint16(fragment), fragment[2:]
	start := int(offset &^ moreFragments)
	end := start + len(piece)
	overlaps := func(s span) bool { return s.start < end && start < s.end }
	if end > dialect.MaxMessage || len(r.spans) == dialect.MaxFragments || slices.ContainsFunc(r.spans, overlaps) {
		return nil, false
	}
	copy(r.payload[start:end], piece)
	r.spans, r.gathered = append(r.spans, span{start, end}), r.gathered+len(piece)
	if start == 0 {
		r.header = *h
	}
	if offset&moreFragments == 0 {
		r.size, r.reliable = end, h.reliable
	}
	if r.gathered != r.size || slices.ContainsFunc(r.spans, func(s span) bool { return s.end > r.size }) {
		return nil, false
	}
	*h, h.reliable = r.header, r.reliable
	return r.payload[:r.size], true
}
