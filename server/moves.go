package server

import (
	"cmp"
	"time"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// maxMoveCredit is how much time a client can save up, to catch up after a stall.
const maxMoveCredit = 500 * time.Millisecond

// moves keeps a client's commands from claiming more time than has passed.
type moves struct {
	last     sim.Command
	credit   time.Duration
	creditAt time.Duration
}

func (m *moves) spend(now time.Duration, command sim.Command) bool {
	passed := now - m.creditAt
	// The extra part allows for a clock that runs fast.
	m.credit, m.creditAt = min(m.credit+passed+passed/1024, maxMoveCredit), now
	cost := time.Duration(max(command.Msec, 1)) * time.Millisecond
	if cost > m.credit {
		return false
	}
	m.credit -= cost
	return true
}

// runMove runs a packet's commands, after those of the packets that were lost.
func (s *Server) runMove(c *client, move *protocol.Request, lost int) {
	c.snapshots.Acknowledge(move.LastFrame)
	if ping, ok := c.ping.acknowledged(move.LastFrame, s.now); ok {
		s.game.Player(c.id).Ping = ping
	}
	if s.paused() {
		return
	}
	// For a short gap that the packet cannot fill, the player goes on as it did.
	const longestGuess = 20
	packets := cmp.Or(len(move.Batches), len(move.Commands))
	if lost < longestGuess {
		for range lost + 1 - packets {
			s.think(c, c.moves.last)
		}
	}
	alreadyRun := max(packets-1-lost, 0)
	if len(move.Batches) > 0 {
		sizes := move.Batches[:alreadyRun]
		alreadyRun = 0
		for _, size := range sizes {
			alreadyRun += int(size)
		}
	}
	for _, command := range move.Commands[alreadyRun:] {
		s.think(c, command)
	}
}

func (s *Server) think(c *client, command sim.Command) {
	if c.state != playing || command.Msec == 0 && command.Buttons == c.moves.last.Buttons {
		return
	}
	if c.local() || c.moves.spend(s.now, command) {
		c.moves.last = command
		s.game.Think(c.id, command)
	}
}

// pingMeter times the way from sending a snapshot to hearing that it arrived.
type pingMeter struct {
	frames [64]struct {
		frame  int32
		sentAt time.Duration
	}
	latest  int32
	average time.Duration
}

func (p *pingMeter) sent(frame int32, now time.Duration) {
	slot := &p.frames[int(frame)%len(p.frames)]
	slot.frame, slot.sentAt = frame, now
}

func (p *pingMeter) acknowledged(frame int32, now time.Duration) (average time.Duration, ok bool) {
	if frame <= p.latest || p.frames[int(frame)%len(p.frames)].frame != frame {
		return 0, false
	}
	sample := now - p.frames[int(frame)%len(p.frames)].sentAt
	if p.latest == 0 {
		p.average = sample
	}
	p.latest, p.average = frame, p.average+(sample-p.average)/8
	return p.average, true
}
