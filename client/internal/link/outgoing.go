package link

import (
	"time"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/netchan"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// outgoing remembers the latest packets, by sequence number.
type outgoing struct {
	packets [256]sentPacket
	waiting []sim.Command // for the next packet
	move    protocol.Request
	data    []byte
}

type sentPacket struct {
	commands []sim.Command
	latest   sim.Command // as of this packet; of no duration, if it had none
	sentAt   time.Duration
}

func (o *outgoing) packet(sequence uint32) *sentPacket {
	return &o.packets[sequence%uint32(len(o.packets))]
}

// SendCommand sends a movement command, while the link is [Active]. It returns the
// number by which [Link.Acknowledged] will name it. Numbers rise, but may skip, and
// commands that share a packet share their number.
func (l *Link) SendCommand(command sim.Command) (sequence uint32) {
	if l.state != Active {
		return 0
	}
	o := &l.outgoing
	sequence = l.channel.Sequence()
	o.waiting = append(o.waiting, command)
	if !l.mayHold(&command) {
		l.transmit()
	}
	return sequence
}

// mayHold reports whether a command can wait to share a packet with the next. A shot cannot.
func (l *Link) mayHold(command *sim.Command) bool {
	const mostInPacket = 8
	o, rate := &l.outgoing, l.vars.maxPackets.Int()
	pressed := command.Buttons &^ o.packet(l.channel.Sequence()-1).latest.Buttons
	return l.dialect.BatchedMoves && rate > 0 && l.now-l.sentAt < time.Second/time.Duration(rate) &&
		len(o.waiting) < mostInPacket && pressed&(sim.ButtonAttack|sim.ButtonUse) == 0 && !l.channel.ReliableDue()
}

// idleInterval is the time between packets that hold no command. Once its rate allows the
// next piece of a file, Q2PRO's server sends that on its next tick or on the next packet.
func (l *Link) idleInterval() time.Duration {
	if l.state == Loading && l.now < l.fetchingUntil {
		return 8 * time.Millisecond
	}
	return protocol.ClassicTick
}

// transmit sends a packet, with the commands that wait, if any.
func (l *Link) transmit() {
	o, sequence := &l.outgoing, l.channel.Sequence()
	sent := o.packet(sequence)
	*sent = sentPacket{commands: append(sent.commands[:0], o.waiting...), latest: o.packet(sequence - 1).latest, sentAt: l.now}
	sent.latest.Msec = 0
	o.data = o.data[:0]
	if len(o.waiting) > 0 {
		sent.latest = o.waiting[len(o.waiting)-1]
		l.composeMove(sequence)
		o.data = l.version.AppendRequest(o.data, &o.move, sequence)
	}
	l.channel.Transmit(o.data)
	o.waiting, l.sentAt = o.waiting[:0], l.now
}

// composeMove repeats the commands of some earlier packets, in case they were lost.
func (l *Link) composeMove(sequence uint32) {
	o := &l.outgoing
	count := uint32(l.dialect.MoveCommands)
	if l.dialect.CountedMoves || l.dialect.BatchedMoves {
		count = min(count, sequence-l.channel.Acknowledged())
	}
	o.move = protocol.Request{Kind: protocol.RequestMove, LastFrame: l.decoder.LastFrame(), Commands: o.move.Commands[:0], Batches: o.move.Batches[:0]}
	for age := count; age > 0; age-- {
		sent := o.packet(sequence + 1 - age)
		if l.dialect.BatchedMoves {
			o.move.Commands, o.move.Batches = append(o.move.Commands, sent.commands...), append(o.move.Batches, uint8(len(sent.commands)))
		} else {
			o.move.Commands = append(o.move.Commands, sent.latest)
		}
	}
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
	l.queueRequest(&protocol.Request{Kind: kind, Text: text})
}

func (l *Link) queueRequest(request *protocol.Request) {
	if err := l.channel.Queue(l.version.AppendRequest(nil, request, 0)); err != nil {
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

func (l *Link) noteArrival(arrival netchan.Arrival) {
	l.traffic.Packets++
	l.traffic.Lost += arrival.Lost
	if acknowledged := l.channel.Acknowledged(); acknowledged > 0 && int(l.channel.Sequence()-acknowledged) < len(l.outgoing.packets) {
		l.traffic.RoundTrip = l.now - l.outgoing.packet(acknowledged).sentAt
	}
}
