// Package netsim delays, loses and repeats packets as a bad network does, the same way
// for the same seed.
package netsim

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/q2vk/q2vk/event"
)

// Conditions describe one way of a link. The zero value is perfect.
type Conditions struct {
	Lag time.Duration
	// Jitter is the most that is added to the lag. It reorders packets that are closer together.
	Jitter           time.Duration
	Loss, Duplicates float32 // chances from 0 to 1
}

// maxHeld is how many packets a line holds before it loses more.
const maxHeld = 1 << 14

// Line holds packet events until they are due. The zero value is empty.
type Line struct {
	random rand.PCG
	held   []event.Event // in order of Time
	spare  [][]byte
	lent   []byte
}

// Seed starts the line's chances.
func (l *Line) Seed(seed uint64) { l.random.Seed(seed, 0) }

func (l *Line) chance() float32 { return float32(l.random.Uint64()>>40) / (1 << 24) }

// Put sends a copy of a packet, at its Time.
func (l *Line) Put(packet event.Event, c Conditions) {
	if l.chance() < c.Loss {
		return
	}
	l.hold(packet, c)
	if l.chance() < c.Duplicates {
		l.hold(packet, c)
	}
}

func (l *Line) hold(packet event.Event, c Conditions) {
	if len(l.held) >= maxHeld {
		return
	}
	var buffer []byte
	if last := len(l.spare) - 1; last >= 0 {
		buffer, l.spare = l.spare[last], l.spare[:last]
	} else {
		buffer = make([]byte, 0, 1400)
	}
	packet.Data = append(buffer[:0], packet.Data...)
	packet.Time += c.Lag + time.Duration(float32(c.Jitter)*l.chance())
	at := len(l.held)
	for at > 0 && l.held[at-1].Time > packet.Time {
		at--
	}
	l.held = slices.Insert(l.held, at, packet)
}

// Due returns when the next packet arrives, if there is one.
func (l *Line) Due() (time.Duration, bool) {
	if len(l.held) == 0 {
		return 0, false
	}
	return l.held[0].Time, true
}

// Take returns the next packet that has arrived by now. It is valid until the next Take.
func (l *Line) Take(now time.Duration) (event.Event, bool) {
	if due, ok := l.Due(); !ok || due > now {
		return event.Event{}, false
	}
	packet := l.held[0]
	l.held = slices.Delete(l.held, 0, 1)
	if l.lent != nil {
		l.spare = append(l.spare, l.lent)
	}
	l.lent, packet.Time = packet.Data, now
	return packet, true
}
