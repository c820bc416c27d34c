// Package demo plays a recording's messages against a clock that can stop, change
// speed and jump either way.
package demo

import (
	"errors"
	"io"
	"time"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// A Receiver is shown a demo's messages.
type Receiver interface {
	// Show takes the next message. Before a snapshot, and all that comes with it, time
	// has reached the snapshot before.
	Show(protocol.Message) error
}

// Player is a place in a demo. Time starts at the first snapshot, and runs on
// through every level.
type Player struct {
	reader *protocol.DemoReader
	held   protocol.Message // read but not yet shown: a snapshot, or the start of a level
	clock  clock

	summary Summary
	frames  int
	flaw    error
}

// clock gives each snapshot its place in the demo.
type clock struct {
	tick     time.Duration
	position time.Duration // of the last snapshot
	frame    int32
	frames   int
}

// maxSkip is the most frames that are taken to be lost, rather than cut out.
const maxSkip = 10

func (c *clock) note(message protocol.Message) {
	switch m := message.(type) {
	case *protocol.ServerData:
		c.tick, c.frame = m.Tick, protocol.NoFrame
	case *protocol.TickRate:
		c.tick, c.frame = m.Tick, protocol.NoFrame
	case *protocol.Snapshot:
		ticks := m.Frame - c.frame
		if c.frame == protocol.NoFrame || ticks < 1 || ticks > maxSkip {
			ticks = 1
		}
		if c.frames > 0 {
			c.position += time.Duration(ticks) * c.tick
		}
		c.frame = m.Frame
		c.frames++
	}
}

// Open reads a demo through once, to learn its length. A demo that is cut short or
// goes bad still plays up to there: see [Player.Flaw].
func Open(data []byte) (*Player, error) {
	p := &Player{reader: protocol.NewDemoReader(data)}
	for p.flaw == nil {
		var message protocol.Message
		message, p.flaw = p.reader.Next()
		if _, ok := message.(*protocol.Snapshot); ok {
			p.summary.note(p.reader, p.clock.frame == protocol.NoFrame)
		}
		p.clock.note(message)
	}
	p.summary.Length, p.frames = p.clock.position, p.clock.frames
	if errors.Is(p.flaw, io.EOF) {
		p.flaw = nil
	}
	if p.frames == 0 {
		if p.flaw == nil {
			return nil, errors.New("the demo has no snapshots")
		}
		return nil, p.flaw
	}
	p.Rewind()
	return p, nil
}

// Length is the time from the first snapshot to the last.
func (p *Player) Length() time.Duration { return p.summary.Length }

// Flaw is why the demo ends early, or nil.
func (p *Player) Flaw() error { return p.flaw }

// Reached is the place of the last snapshot shown.
func (p *Player) Reached() time.Duration { return p.clock.position }

// Started reports whether a snapshot has been shown.
func (p *Player) Started() bool { return p.clock.frames > 0 }

// Finished reports whether the last snapshot has been shown.
func (p *Player) Finished() bool { return p.clock.frames == p.frames }

// Players lists those whose views a multi-view demo has at present.
func (p *Player) Players() []sim.EntityID { return p.reader.Players() }

// Follow picks the view in the snapshots that are still to be read.
func (p *Player) Follow(player sim.EntityID) { p.reader.Follow(player) }

// Rewind goes back to before the first message.
func (p *Player) Rewind() {
	p.reader.Rewind()
	p.held, p.clock = nil, clock{}
}

// Step shows the next snapshot and the messages around it.
func (p *Player) Step(receiver Receiver) error {
	for before := p.clock.frames; ; p.held = nil {
		if p.held == nil {
			var err error
			p.held, err = p.reader.Next()
			if err != nil {
				return nil //nolint:nilerr // Open met this error, and Flaw has it.
			}
		}
		switch p.held.(type) {
		case *protocol.Snapshot, *protocol.ServerData:
			if p.clock.frames > before || p.Finished() {
				return nil
			}
		}
		p.clock.note(p.held)
		if err := receiver.Show(p.held); err != nil {
			return err
		}
	}
}
