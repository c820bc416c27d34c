package protocol

import "github.com/q2vk/q2vk/internal/engine/dialect"

// sendFragments sends c.payload in pieces, each after the header in c.packet.
func (c *Channel) sendFragments() (bytes int) {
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

// reassembly collects the fragments of the newest payload, in any order.
type reassembly struct {
	sequence       uint32
	count, missing int
	size           int
	have           [dialect.MaxFragments]bool
	payload        []byte
}

func (r *reassembly) add(sequence uint32, fragment []byte) (payload []byte, whole bool) {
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
		*r = reassembly{sequence: sequence, count: count, missing: count, payload: extend(r.payload, count*dialect.FragmentSize)}
	case sequence < r.sequence || count != r.count || r.have[index]:
		return nil, false
	}
	copy(r.payload[index*dialect.FragmentSize:], piece)
	r.have[index] = true
	r.missing--
	r.size += len(piece)
	return r.payload[:r.size], r.missing == 0
}
