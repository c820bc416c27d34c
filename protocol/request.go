package protocol

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/sim"
)

// Request is something that a client tells a server.
type Request struct {
	Kind RequestKind
	Text string // of a RequestUserinfo, RequestUserinfoKey or RequestCommand
	// A RequestMove acknowledges the snapshot LastFrame. It carries the packet's own
	// command last, after those of the packets before, in case they were lost.
	LastFrame int32
	Commands  []sim.Command
	// Batches, which only protocol 36 can carry, says how many of the Commands belong to each
	// of up to four packets, at most 31. If it is empty, each packet has one.
	Batches []uint8
	// Setting and Value are a RequestSetting's, as docs/protocol.md numbers them.
	Setting, Value int16
}

// RequestKind says what a [Request] is.
type RequestKind uint8

// The kinds of request.
const (
	RequestNothing RequestKind = iota + 1
	RequestMove
	RequestUserinfo
	RequestCommand
	RequestSetting // in protocols 35 and 36
	// RequestUserinfoKey changes one key, in protocol 36. Its Text is `\key\value`.
	RequestUserinfoKey RequestKind = 12
)

// MoveCommands is how many commands a move holds: at most in the wide encoding, and
// otherwise exactly, unless it has Batches.
func (v Version) MoveCommands() int { return v.dialect().MoveCommands }

// AppendRequest adds a request to data. A move must know its packet's sequence number.
func (v Version) AppendRequest(data []byte, request *Request, sequence uint32) []byte {
	c := v.coder(data, false)
	c.request(request, sequence)
	if c.err != nil {
		return data
	}
	return c.data
}

// ReadRequest reads the first request in a packet's payload, and returns the rest.
// It reuses the request's Commands.
func (v Version) ReadRequest(data []byte, request *Request, sequence uint32) (rest []byte, err error) {
	c := v.coder(data, true)
	c.request(request, sequence)
	return c.data, c.err
}

func (c *coder) request(r *Request, sequence uint32) {
	if c.isBatch(r) {
		c.batch(r)
		return
	}
	code8(c, &r.Kind)
	set(c, &r.Batches, r.Batches[:0])
	switch kind := r.Kind; {
	case kind == RequestNothing:
	case kind == RequestMove && c.dialect.UncheckedMoves:
		c.move(r)
	case kind == RequestMove:
		c.checkedMove(r, sequence)
	case kind == RequestSetting && c.dialect.Settings:
		code16(c, &r.Setting)
		code16(c, &r.Value)
	case kind == RequestUserinfoKey && c.dialect.UserinfoKeys:
		key, value, _ := strings.Cut(strings.TrimPrefix(r.Text, `\`), `\`)
		c.text(&key)
		c.text(&value)
		set(c, &r.Text, `\`+infoField(key)+`\`+infoField(value))
	case kind == RequestUserinfo || kind == RequestCommand:
		if c.reading && bytes.IndexByte(c.data, 0) < 0 { // id's client ends its "disconnect" so
			r.Text = string(c.take(len(c.data)))
		} else {
			c.textUpTo(&r.Text, dialect.Classic.TextBytes)
		}
	default:
		c.fail(fmt.Errorf("there is no request %d", r.Kind))
	}
}

var errChecksum = errors.New("a move's checksum is wrong")

func (c *coder) checkedMove(r *Request, sequence uint32) {
	checksum := c.u8(0)
	before := c.data
	c.move(r)
	if !c.reading {
		c.data[len(before)-1] = moveChecksum(c.data[len(before):], sequence)
	} else if checksum != moveChecksum(before[:len(before)-len(c.data)], sequence) {
		c.fail(errChecksum)
	}
}

func (c *coder) move(r *Request) {
	code32(c, &r.LastFrame)
	count := c.dialect.MoveCommands
	if c.dialect.CountedMoves {
		count = int(c.u8(uint8(len(r.Commands))))
	}
	if count == 0 || count > c.dialect.MoveCommands || !c.reading && count != len(r.Commands) {
		c.fail(fmt.Errorf("a move cannot hold %d commands", count))
		return
	}
	if c.reading {
		r.Commands = extend(r.Commands[:0], count)
	}
	var previous sim.Command
	for i := range r.Commands {
		set(c, &r.Commands[i], previous)
		c.command(&previous, &r.Commands[i])
		previous = r.Commands[i]
	}
}

// The bits that say which of a command's fields follow. Those of commandWords come first.
const (
	commandButtons uint8 = 1 << (6 + iota)
	commandLast          // the impulse, or in a batch the milliseconds
)

func commandChanges(from, to *sim.Command) uint8 {
	old, changes := commandWords(from), bitIf(from.Buttons != to.Buttons, commandButtons)
	for i, field := range commandWords(to) {
		changes |= bitIf(*field != *old[i], uint8(1)<<i)
	}
	return changes
}

// command codes a command as a delta. To read, to must start as a copy of from.
func (c *coder) command(from, to *sim.Command) {
	changes := c.u8(commandChanges(from, to) | bitIf(from.Impulse != to.Impulse, commandLast))
	var shortened uint8
	if changes&commandButtons != 0 && c.dialect.CompactCommands {
		shortened = c.compactButtons(to)
	}
	for i, field := range commandWords(to) {
		switch short := shortFields[i]; {
		case changes&(1<<i) == 0:
		case shortened&short.flag != 0:
			set(c, field, int16(c.signed(int32(*field/short.step), 8))*short.step)
		default:
			code16(c, field)
		}
	}
	if changes&commandButtons != 0 && !c.dialect.CompactCommands {
		code8(c, &to.Buttons)
	}
	if changes&commandLast != 0 {
		code8(c, &to.Impulse)
	}
	code8(c, &to.Msec)
	code8(c, &to.LightLevel)
}

// shortFields has, for each of commandWords, the unused button that shortens it to a byte.
var shortFields = [6]struct {
	flag uint8
	step int16
}{{1 << 5, 64}, {1 << 6, 256}, {0, 1}, {1 << 2, 5}, {1 << 3, 5}, {1 << 4, 5}}

func (c *coder) compactButtons(command *sim.Command) (shortened uint8) {
	const buttons = sim.ButtonAttack | sim.ButtonUse | sim.ButtonAny
	for i, field := range commandWords(command) {
		short := shortFields[i]
		shortened |= bitIf(int16(int8(*field/short.step))*short.step == *field, short.flag)
	}
	shortened = c.u8(uint8(command.Buttons&buttons) | shortened)
	set(c, &command.Buttons, sim.Buttons(shortened)&buttons)
	return shortened
}

func commandWords(c *sim.Command) [6]*int16 {
	return [...]*int16{&c.Angles[0], &c.Angles[1], &c.Angles[2], &c.Forward, &c.Side, &c.Up}
}
