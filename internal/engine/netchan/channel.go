// Package netchan carries the payloads of a connection in packets, in any dialect's framing.
package netchan

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"net/netip"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/dialect"
)

// End is the side of a connection that a [Channel] is on.
type End uint8

// The two ends.
const (
	ClientEnd End = iota
	ServerEnd
)

// Sizes in bytes.
const (
	// MaxPacket is the largest packet that is accepted. None over 1,400 is sent.
	MaxPacket = 4096
	// MaxBacklog bounds the reliable messages that wait for a slow peer.
	MaxBacklog = 1 << 20
)

const (
	reliableBit = 1 << 31
	fragmentBit = 1 << 30 // only with dialect.OffsetFragments
	// maxGap is the most packets in a row that can be lost. A sequence number
	// further ahead is taken for a forgery, which would shut the real peer out.
	maxGap = 1 << 14
)

// Channel numbers the packets between a client and a server. It drops those that
// come late or twice, and repeats reliable messages until they arrive, in order.
//
// One run of reliable messages is in flight at a time. Each end echoes a bit that
// flips with every run that it receives.
type Channel struct {
	// Address is the peer's. A server changes it when a router moves the client's port.
	Address netip.AddrPort

	sender  event.Sender
	framing dialect.Framing
	limits  dialect.Limits // of this end
	end     End
	qport   uint16

	sequence     uint32 // of the next packet
	received     uint32
	acknowledged uint32

	backlog        []byte // the reliable messages that wait
	backlogSizes   []int
	inFlight       []byte
	inFlightSentIn uint32 // the latest packet that carried it
	sentBit        bool
	receivedBit    bool

	payload, packet []byte
	indexed         indexedFragments
	offsets         offsetFragments
}

// New returns one end of a new connection. The client picks the qport, which
// tells it from others behind the same router.
func New(sender event.Sender, peer netip.AddrPort, framing dialect.Framing, end End, qport uint16) *Channel {
	limits := framing.Server
	if end == ClientEnd {
		limits = framing.Client
	} else if !peer.IsValid() {
		limits = framing.InMemoryServer
	}
	if framing.QportBytes == 1 {
		qport &= 0xff
		framing.QportBytes = min(int(qport), 1)
	}
	return &Channel{Address: peer, sender: sender, framing: framing, limits: limits, end: end, qport: qport, sequence: 1}
}

// Deflated reports whether the client takes compressed messages.
func (c *Channel) Deflated() bool { return c.framing.Deflated }

// HasQport reports whether the client can be told by more than its address and port.
func (c *Channel) HasQport() bool { return c.framing.QportBytes > 0 }

// Backlog is the number of reliable bytes that have not yet arrived.
func (c *Channel) Backlog() int { return len(c.backlog) + len(c.inFlight) }

// Sequence is the number of the next packet to be sent.
func (c *Channel) Sequence() uint32 { return c.sequence }

// Received is the number of the peer's latest packet.
func (c *Channel) Received() uint32 { return c.received }

// Acknowledged is the number of the latest packet that the peer is known to have.
func (c *Channel) Acknowledged() uint32 { return c.acknowledged }

// ReliableLimit is the most bytes that one call of [Channel.Queue] takes.
func (c *Channel) ReliableLimit() int { return c.limits.Reliable }

// Queue adds whole messages to those that must arrive.
func (c *Channel) Queue(messages []byte) error {
	switch {
	case len(messages) > c.limits.Reliable:
		return fmt.Errorf("a reliable message of %d bytes is over the limit of %d", len(messages), c.limits.Reliable)
	case len(c.backlog)+len(messages) > MaxBacklog:
		return fmt.Errorf("the reliable messages that wait are over the limit of %d bytes", MaxBacklog)
	case len(messages) > 0:
		c.backlog, c.backlogSizes = append(c.backlog, messages...), append(c.backlogSizes, len(messages))
	}
	return nil
}

// ReliableDue reports whether the next packet will carry reliable messages.
func (c *Channel) ReliableDue() bool {
	if len(c.inFlight) == 0 {
		return len(c.backlog) > 0
	}
	// The peer has a packet as late as the one that carried the run, and yet not the run.
	return c.acknowledged >= c.inFlightSentIn
}

// Room is how many unreliable bytes the next packet can carry.
func (c *Channel) Room() int {
	if !c.ReliableDue() {
		return c.limits.Payload
	}
	c.startRun()
	return c.limits.Payload - len(c.inFlight)
}

func (c *Channel) startRun() {
	if len(c.inFlight) > 0 {
		return
	}
	size, count := 0, 0
	most := min(len(c.backlogSizes), cmp.Or(c.limits.Messages, len(c.backlogSizes)))
	for count < most && size+c.backlogSizes[count] <= c.limits.Reliable {
		size += c.backlogSizes[count]
		count++
	}
	c.inFlight = append(c.inFlight, c.backlog[:size]...)
	c.backlog = append(c.backlog[:0], c.backlog[size:]...)
	c.backlogSizes = append(c.backlogSizes[:0], c.backlogSizes[count:]...)
	c.sentBit, c.inFlightSentIn = !c.sentBit, 0
}

// Transmit sends a packet with the reliable messages that are due, and with the
// unreliable ones if they fit in its [Channel.Room]. It returns the bytes sent.
func (c *Channel) Transmit(unreliable []byte) int {
	reliable := c.ReliableDue()
	c.payload = c.payload[:0]
	if reliable {
		c.startRun()
		c.payload, c.inFlightSentIn = append(c.payload, c.inFlight...), c.sequence
	}
	if len(c.payload)+len(unreliable) <= c.limits.Payload {
		c.payload = append(c.payload, unreliable...)
	}

	c.packet = binary.LittleEndian.AppendUint32(c.packet[:0], mark(c.sequence, reliable))
	c.packet = binary.LittleEndian.AppendUint32(c.packet, mark(c.received, c.receivedBit))
	if c.end == ClientEnd {
		c.packet = binary.LittleEndian.AppendUint16(c.packet, c.qport)[:sequenceBytes+c.framing.QportBytes]
	}
	c.sequence++
	switch {
	case c.framing.Fragments == dialect.IndexedFragments && c.end == ServerEnd:
		return c.sendIndexed()
	case c.framing.Fragments == dialect.OffsetFragments && len(c.payload) > c.framing.Piece:
		return c.sendWithOffsets()
	}
	c.packet = append(c.packet, c.payload...)
	c.sender.Send(c.Address, c.packet)
	return len(c.packet)
}

// Arrival is a packet that a [Channel] accepted.
type Arrival struct {
	Payload  []byte // valid until the next packet, and no longer than its own
	Lost     int    // how many packets before it never came
	Reliable bool   // the peer waits for an answer
}

// Receive takes a packet from the peer. It reports false for one that is late,
// repeated, malformed or only a fragment.
func (c *Channel) Receive(packet []byte) (Arrival, bool) {
	h, payload, ok := c.readHeader(packet)
	if !ok || h.sequence <= c.received || h.sequence-c.received > maxGap || h.acknowledged >= c.sequence || h.acknowledged < c.acknowledged {
		return Arrival{}, false
	}
	if h.fragment {
		payload, ok = c.offsets.add(&h, payload)
	} else if c.framing.Fragments == dialect.IndexedFragments && c.end == ClientEnd {
		payload, ok = c.indexed.add(h.sequence, payload)
	}
	if !ok {
		return Arrival{}, false
	}
	arrival := Arrival{Payload: payload, Lost: int(h.sequence - c.received - 1), Reliable: h.reliable}
	c.received, c.acknowledged = h.sequence, max(c.acknowledged, h.acknowledged)
	if h.echo == c.sentBit {
		c.inFlight = c.inFlight[:0]
	}
	c.receivedBit = c.receivedBit != arrival.Reliable
	return arrival, true
}

// header is what starts every packet.
type header struct {
	sequence, acknowledged   uint32
	reliable, echo, fragment bool
}

const sequenceBytes = 8

func mark(sequence uint32, reliable bool) uint32 {
	if reliable {
		return sequence | reliableBit
	}
	return sequence
}

// readHeader reports false for a packet that cannot be the peer's.
func (c *Channel) readHeader(packet []byte) (h header, payload []byte, ok bool) {
	size := sequenceBytes
	if c.end == ServerEnd {
		size += c.framing.QportBytes
	}
	if len(packet) < size || len(packet) > MaxPacket {
		return header{}, nil, false
	}
	var qport [2]byte
	if copy(qport[:], packet[sequenceBytes:size]) > 0 && binary.LittleEndian.Uint16(qport[:]) != c.qport {
		return header{}, nil, false
	}
	first, second := binary.LittleEndian.Uint32(packet), binary.LittleEndian.Uint32(packet[4:])
	h = header{sequence: first &^ reliableBit, acknowledged: second &^ reliableBit, reliable: first&reliableBit != 0, echo: second&reliableBit != 0}
	if c.framing.Fragments == dialect.OffsetFragments {
		h.sequence, h.fragment = h.sequence&^fragmentBit, first&fragmentBit != 0
	}
	return h, packet[size:], true
}
