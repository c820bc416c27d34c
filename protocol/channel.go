package protocol

import (
	"encoding/binary"
	"net/netip"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/netchan"
)

// End is the side of a connection that a [Channel] is on.
type End uint8

// The two ends.
const (
	ClientEnd = End(netchan.ClientEnd)
	ServerEnd = End(netchan.ServerEnd)
)

// Sizes in bytes.
const (
	// MaxPacket is the largest packet that is accepted. None over 1,400 is sent.
	MaxPacket = netchan.MaxPacket
	// MaxBacklog bounds the reliable messages that wait for a slow peer.
	MaxBacklog = netchan.MaxBacklog
)

// Channel numbers the packets between a client and a server. It drops those that
// come late or twice, and repeats reliable messages until they arrive, in order.
type Channel struct {
	// Address is the peer's. A server changes it when a router moves the client's port.
	Address netip.AddrPort

	inner *netchan.Channel
}

// NewChannel returns one end of a new connection, with the version's usual framing. The
// client picks the qport, which tells it from others behind the same router.
func NewChannel(sender event.Sender, peer netip.AddrPort, version Version, end End, qport uint16) *Channel {
	return &Channel{Address: peer, inner: netchan.New(sender, peer, version.dialect().Framing, netchan.End(end), qport)}
}

// Sequence is the number of the next packet to be sent.
func (c *Channel) Sequence() uint32 { return c.inner.Sequence() }

// Received is the number of the peer's latest packet.
func (c *Channel) Received() uint32 { return c.inner.Received() }

// Acknowledged is the number of the latest packet that the peer is known to have.
func (c *Channel) Acknowledged() uint32 { return c.inner.Acknowledged() }

// ReliableLimit is the most bytes that one call of [Channel.Queue] takes.
func (c *Channel) ReliableLimit() int { return c.inner.ReliableLimit() }

// Queue adds whole messages to those that must arrive.
func (c *Channel) Queue(messages []byte) error { return c.inner.Queue(messages) }

// ReliableDue reports whether the next packet will carry reliable messages.
func (c *Channel) ReliableDue() bool { return c.inner.ReliableDue() }

// Room is how many unreliable bytes the next packet can carry.
func (c *Channel) Room() int { return c.inner.Room() }

// Transmit sends a packet with the reliable messages that are due, and with the
// unreliable ones if they fit in its [Channel.Room]. It returns the bytes sent.
func (c *Channel) Transmit(unreliable []byte) int {
	c.inner.Address = c.Address
	return c.inner.Transmit(unreliable)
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
	arrival, ok := c.inner.Receive(packet)
	return Arrival(arrival), ok
}

// Qport returns the qport in a packet from a client that speaks [Classic] or [Wide].
func Qport(packet []byte) (qport uint16, ok bool) {
	const offset = 8
	if len(packet) < offset+2 {
		return 0, false
	}
	return binary.LittleEndian.Uint16(packet[offset:]), true
}
