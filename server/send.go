package server

import (
	"cmp"
	"slices"
	"time"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/protocol"
)

// deliver queues a message. Of unreliable ones, those from furthest away are dropped first.
func (c *client) deliver(m *encodedMessage, delivery Delivery, distance float32) {
	if text, ok := m.message.(*protocol.Print); ok && text.Level < c.printLevel {
		return
	}
	if encoded := c.pack(m.bytesFor(c)); delivery == Reliable {
		c.queue(encoded)
	} else if c.state == playing {
		c.outbox.add(encoded, distance)
	}
}

func (c *client) queue(encoded []byte) {
	if err := c.channel.Queue(encoded); err != nil {
		c.fault = err
	}
}

// tell queues a reliable message of the server's own.
func (c *client) tell(message protocol.Message) {
	c.encoded = c.version.Append(c.encoded[:0], message)
	c.queue(c.pack(c.encoded))
}

// pack compresses long messages, if the client takes that. The result is valid until the
// next call for any client.
func (c *client) pack(messages []byte) []byte {
	if !c.channel.Deflated() || c.settings[dialect.SettingRecording] != 0 && !c.dialect.RecordsDeflated {
		return messages
	}
	return c.packer.Pack(messages)
}

func (c *client) print(text string) { c.tell(&protocol.Print{Level: protocol.PrintHigh, Text: text}) }

func (c *client) transmit(now time.Duration, unreliable []byte) {
	c.bandwidth.credit -= c.channel.Transmit(unreliable)
	c.sentAt = now
}

// keepAlive serves a client that gets no snapshots.
func (c *client) keepAlive(now time.Duration) {
	if c.channel.ReliableDue() || c.channel.Received() > 0 && now-c.sentAt >= protocol.ClassicTick {
		c.transmit(now, nil)
	}
}

// sendSnapshots serves every client after a tick. Only some ticks are protocol 34's.
func (s *Server) sendSnapshots(classicToo bool) {
	for c := range s.roster.connected() {
		switch {
		case c.state != playing:
			c.keepAlive(s.now)
		case c.everyTick:
			s.sendSnapshot(c, s.match.tick)
		case classicToo:
			s.sendSnapshot(c, protocol.ClassicTick)
		}
	}
}

func (s *Server) sendSnapshot(c *client, interval time.Duration) {
	allowance := c.bandwidth.earn(interval, s.vars.maxRate.Int())
	if c.local() {
		allowance = protocol.MaxBacklog
	}
	if allowance <= 0 {
		c.bandwidth.suppressed++
		return
	}
	const onePacket = 1200
	if c.channel.ReliableDue() && c.channel.Room() < onePacket-200 {
		c.transmit(s.now, nil) // long reliable messages get a packet of their own
	}
	snapshot := s.level.view(c.id, c.everyTick)
	c.tailor(snapshot, s.level)
	snapshot.Suppressed, c.bandwidth.suppressed = uint8(min(c.bandwidth.suppressed, 255)), 0
	c.ping.sent(snapshot.Frame, s.now)

	room := min(c.channel.Room(), max(allowance, onePacket))
	s.datagram = c.snapshots.Append(s.datagram[:0], snapshot, room-min(len(c.outbox.data), room/3))
	s.datagram = c.outbox.take(s.datagram, room)
	c.transmit(s.now, s.datagram)
	if len(c.outbox.items) > 0 && c.bandwidth.credit > 0 {
		s.datagram = c.outbox.take(s.datagram[:0], onePacket)
		c.transmit(s.now, s.datagram)
	}
	c.outbox.clear()
}

// bandwidth holds a client to the rate that it asked for, in bytes a second.
type bandwidth struct {
	wanted     int
	credit     int
	suppressed int
}

// earn adds an interval's share of the rate, and returns the bytes that may be sent.
func (b *bandwidth) earn(interval time.Duration, limit int) int {
	const least, usual = 2000, 25000
	rate := max(min(cmp.Or(b.wanted, usual), limit), least)
	// Downloads and loading are not counted against the game that follows.
	b.credit = min(max(b.credit, -rate)+int(int64(rate)*interval.Milliseconds()/1000), rate/4)
	return b.credit
}

// outbox holds the unreliable messages that wait for the next snapshot.
type outbox struct {
	data  []byte
	items []outboxItem
}

type outboxItem struct {
	start, end int
	distance   float32
}

func (o *outbox) add(encoded []byte, distance float32) {
	const limit = 64 << 10
	if len(encoded) > 0 && len(o.data) < limit {
		o.items = append(o.items, outboxItem{len(o.data), len(o.data) + len(encoded), distance})
		o.data = append(o.data, encoded...)
	}
}

// take moves messages to a datagram until it reaches a size, the nearest first if not all fit.
func (o *outbox) take(datagram []byte, size int) []byte {
	if len(datagram)+len(o.data) > size {
		slices.SortStableFunc(o.items, func(a, b outboxItem) int { return cmp.Compare(a.distance, b.distance) })
	}
	left := o.items[:0]
	for _, item := range o.items {
		if len(datagram)+item.end-item.start <= size {
			datagram = append(datagram, o.data[item.start:item.end]...)
		} else {
			left = append(left, item)
		}
	}
	o.items = left
	return datagram
}

func (o *outbox) clear() { o.data, o.items = o.data[:0], o.items[:0] }
