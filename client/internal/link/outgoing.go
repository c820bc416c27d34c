package link

import (
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// outgoing remembers the latest packets, by sequence number.
type outgoing struct {
	packets [256]sentPacket
	move    protocol.Request
	data    []byte
}

type sentPacket struct {
	command sim.Command // of no duration, if the packet had none
	sentAt  time.Duration
}

func (o *outgoing) packet(sequence uint32) *sentPacket {
	return &o.packets[sequence%uint32(len(o.packets))]
}

// SendCommand sends a movement command, while the link is [Active]. It returns the
// number by which [Link.Acknowledged] will name it. Numbers rise, but may skip.
func (l *Link) SendCommand(command sim.Command) (sequence uint32) {
	if l.state != Active {
		return 0
	}
	o := &l.outgoing
	sequence = l.channel.Sequence()
	*o.packet(sequence) = sentPacket{command, l.now}
	count := uint32(l.dialect.MoveCommands)
	if l.dialect.CountedMoves {
		count = min(count, sequence-l.channel.Acknowledged())
	}
	o.move.Kind, o.move.LastFrame, o.move.Commands = protocol.RequestMove, l.decoder.LastFrame(), o.move.Commands[:0]
	for age := count; age > 0; age-- {
		o.move.Commands = append(o.move.Commands, o.packet(sequence+1-age).command)
	}
	o.data = l.version.AppendRequest(o.data[:0], &o.move, sequence)
	l.channel.Transmit(o.data)
	l.sentAt = l.now
	return sequence
}

// transmitIdle sends a packet with no command.
func (l *Link) transmitIdle() {
	sequence := l.channel.Sequence()
	idle := l.outgoing.packet(sequence - 1).command
	idle.Msec = 0
	*l.outgoing.packet(sequence) = sentPacket{idle, l.now}
	l.channel.Transmit(nil)
	l.sentAt = l.now
}

// Acknowledged is the latest command that the server has run. Read it while the
// listener is handed a snapshot, which shows that command's result.
func (l *Link) Acknowledged() uint32 {
	if l.channel == nil {
		return 0
	}
	return l.channel.Acknowledged()
}

// Forward sends a command for the game, and reports whether there is a server to take it.
func (l *Link) Forward(words []string) bool {
	if l.channel == nil {
		return false
	}
	l.queue(protocol.RequestCommand, console.Join(words...))
	return true
}

// ForwardOnArrival is [Link.Forward], but while the client is still joining it holds
// the command, which a server would ignore, until the player is in the game.
func (l *Link) ForwardOnArrival(words []string) bool {
	const mostHeld = 32
	if l.state == Idle || l.arrived {
		return l.Forward(words)
	}
	if len(l.held) < mostHeld {
		l.held = append(l.held, words)
	}
	return true
}

func (l *Link) arrive() {
	l.state, l.arrived = Active, true
	for _, words := range l.held {
		l.Forward(words)
	}
	l.held = nil
}

func (l *Link) queue(kind protocol.RequestKind, text string) {
	if err := l.channel.Queue(l.version.AppendRequest(nil, &protocol.Request{Kind: kind, Text: text}, 0)); err != nil {
		l.console.Printf("Not sent: %v\n", err)
	}
}

// Traffic counts what has come from the server since connecting.
type Traffic struct {
	Packets, Lost, Bytes int
	RoundTrip            time.Duration // of the latest packet that was acknowledged
}

// Traffic returns the connection's counts, for a net graph.
func (l *Link) Traffic() Traffic { return l.traffic }

func (l *Link) noteArrival(arrival protocol.Arrival) {
	l.traffic.Packets++
	l.traffic.Lost += arrival.Lost
	if acknowledged := l.channel.Acknowledged(); acknowledged > 0 && int(l.channel.Sequence()-acknowledged) < len(l.outgoing.packets) {
		l.traffic.RoundTrip = l.now - l.outgoing.packet(acknowledged).sentAt
	}
}
