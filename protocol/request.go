package protocol

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/sim"
)

// Request is something that a client tells a server.
type Request struct {
	Kind RequestKind
	Text string // of a RequestUserinfo or RequestCommand
	// A RequestMove acknowledges the snapshot LastFrame. It carries the packet's own
	// command last, after those of the packets before, in case they were lost.
	LastFrame int32
	Commands  []sim.Command
}

// RequestKind says what a [Request] is.
type RequestKind uint8

// The kinds of request.
const (
	RequestNothing RequestKind = iota + 1
	RequestMove
	RequestUserinfo
	RequestCommand
)

// MoveCommands is how many commands a move holds: exactly in protocol 34, and at
// most in the wide encoding.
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
	code8(c, &r.Kind)
	switch r.Kind {
	case RequestNothing:
	case RequestMove:
		c.checkedMove(r, sequence)
	case RequestUserinfo, RequestCommand:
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

// command codes a command as a delta. To read, to must start as a copy of from.
func (c *coder) command(from, to *sim.Command) {
	const buttons, impulse uint8 = 1 << 6, 1 << 7
	old, fields := commandWords(from), commandWords(to)
	changes := bitIf(from.Buttons != to.Buttons, buttons) | bitIf(from.Impulse != to.Impulse, impulse)
	for i, field := range fields {
		changes |= bitIf(*field != *old[i], uint8(1)<<i)
	}
	code8(c, &changes)
	for i, field := range fields {
		if changes&(1<<i) != 0 {
			code16(c, field)
		}
	}
	if changes&buttons != 0 {
		code8(c, &to.Buttons)
	}
	if changes&impulse != 0 {
		code8(c, &to.Impulse)
	}
	code8(c, &to.Msec)
	code8(c, &to.LightLevel)
}

func commandWords(c *sim.Command) [6]*int16 {
	return [...]*int16{&c.Angles[0], &c.Angles[1], &c.Angles[2], &c.Forward, &c.Side, &c.Up}
}
