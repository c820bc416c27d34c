package protocol

import (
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
	fragments       reassembly
}

// NewChannel returns one end of a new connection. The client picks the qport, which
// tells it from others behind the same router.
func NewChannel(sender event.Sender, peer netip.AddrPort, version Version, end End, qport uint16) *Channel {
	framing := version.dialect().Framing
	limits := framing.Server
	if end == ClientEnd {
		limits = framing.Client
	} else if !peer.IsValid() {
		limits = framing.InMemoryServer
	}
	return &Channel{Address: peer, sender: sender, framing: framing, limits: limits, end: end, qport: qport, sequence: 1}
}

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
	for count < len(c.backlogSizes) && size+c.backlogSizes[count] <= c.limits.Reliable {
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

	c.packet = binary.LittleEndian.AppendUint32(c.packet[:0], c.sequence|bitIf[uint32](reliable, reliableBit))
	c.packet = binary.LittleEndian.AppendUint32(c.packet, c.received|bitIf[uint32](c.receivedBit, reliableBit))
	if c.end == ClientEnd {
		c.packet = binary.LittleEndian.AppendUint16(c.packet, c.qport)
	}
	c.sequence++
	if c.framing.Fragmented && c.end == ServerEnd {
		return c.sendFragments()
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
	header := coder{reading: true, data: packet}
	first, second := header.u32(0), header.u32(0)
	if c.end == ServerEnd && header.u16(0) != c.qport {
		return Arrival{}, false
	}
	sequence, acknowledged := first&^reliableBit, second&^reliableBit
	if header.err != nil || len(packet) > MaxPacket || sequence <= c.received || sequence-c.received > maxGap ||
		acknowledged >= c.sequence || acknowledged < c.acknowledged {
		return Arrival{}, false
	}
	arrival := Arrival{Payload: header.data, Lost: int(sequence - c.received - 1), Reliable: first&reliableBit != 0}
	if c.framing.Fragmented && c.end == ClientEnd {
		var whole bool
		arrival.Payload, whole = c.fragments.add(sequence, header.data)
		if !whole {
			return Arrival{}, false
		}
	}
	c.received, c.acknowledged = sequence, acknowledged
	if (second&reliableBit != 0) == c.sentBit {
		c.inFlight = c.inFlight[:0]
	}
	c.receivedBit = c.receivedBit != arrival.Reliable
	return arrival, true
}

// Qport returns the qport in a packet from a client.
func Qport(packet []byte) (qport uint16, ok bool) {
	const offset = 8
	if len(packet) < offset+2 {
		return 0, false
	}
	return binary.LittleEndian.Uint16(packet[offset:]), true
}
