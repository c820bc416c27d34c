package replica

import (
	"cmp"
	"slices"
	"time"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

const (
	maxWaiting = 32 // snapshots that have come but are not yet shown
	// maxGap is the longest time between snapshots that motion is drawn across.
	maxGap = time.Second
)

// receive queues a snapshot. Its events happen at once: a late footstep is worse than
// an early one.
func (s *Replica) receive(snapshot *protocol.Snapshot) {
	if latest := s.Latest(); latest != nil {
		if gap := s.TimeOf(snapshot) - s.TimeOf(latest); gap < 0 || gap > maxGap {
			s.snapshots, s.entities = s.snapshots[:0], s.entities[:0]
			s.effects.Reset()
		}
	}
	if len(s.snapshots) == maxWaiting {
		s.next()
	}
	s.snapshots = slices.Grow(s.snapshots, 1)[:len(s.snapshots)+1]
	s.Latest().CopyFrom(snapshot)
	s.listSolids()
	if len(s.snapshots) == 1 {
		s.now = s.TimeOf(snapshot)
		s.effects.SetTime(s.now)
		s.self = newLerpPlayer(&snapshot.PlayerState)
		s.approach(interval{s.now, s.now})
	}

	s.effects.Seed(uint64(snapshot.Frame))
	for i := range snapshot.Entities {
		if state := &snapshot.Entities[i]; state.Event != sim.EventNone && s.showing() {
			s.effects.EntityEvent(state)
		}
	}
}

// Advance sets the level's time, and moves everything to where it then is.
func (s *Replica) Advance(now time.Duration) {
	for len(s.snapshots) > 1 && now > s.due {
		s.next()
	}
	s.now = now
	s.effects.SetTime(now)
	for i := range s.entities {
		a := &s.entities[i]
		a.shown = a.at(now)
		s.setPlace(a.Number, s.middle(a))
	}
}

// next sets out for the next snapshot. If that came late, things have moved on
// meanwhile, and they set out from where they are rather than jump back.
func (s *Replica) next() {
	passed := s.snapshots[0]
	last := copy(s.snapshots, s.snapshots[1:])
	s.snapshots[last], s.snapshots = passed, s.snapshots[:last] // keeps its memory for reuse

	span := interval{s.due, s.TimeOf(&s.snapshots[0])}
	if s.now > span.start {
		span = interval{s.now, max(span.end, s.now+s.Server().Tick/2)}
	}
	s.self.retarget(&s.snapshots[0].PlayerState, span)
	s.retargetSway(span)
	s.approach(span)
}

// retargetSway spreads the sway of the view and the gun over an animation tick where the
// game may change it no more often, however often snapshots come.
func (s *Replica) retargetSway(span interval) {
	if s.dialect.AgreedTick {
		if s.snapshots[0].Frame%int32(animationTick/s.Server().Tick) != 0 {
			return
		}
		span.end = max(span.end, span.start+animationTick)
	}
	s.self.retargetSway(span, s.Server().Tick)
}

// approach pairs the snapshot's entities with those shown; both are in order of number.
func (s *Replica) approach(span interval) {
	snapshot := &s.snapshots[0]
	s.due = s.TimeOf(snapshot)
	if viewer := cmp.Or(snapshot.Viewer, s.Server().Player); viewer != s.viewer {
		s.viewer, s.self = viewer, newLerpPlayer(&snapshot.PlayerState)
	}
	s.entities, s.previous = s.previous[:0], s.entities
	old := s.previous
	for i := range snapshot.Entities {
		state := &snapshot.Entities[i]
		for len(old) > 0 && old[0].Number < state.Number {
			old = old[1:]
		}
		if len(old) > 0 && old[0].Number == state.Number && old[0].continuesAs(state) {
			s.entities = append(s.entities, old[0])
			s.entities[i].retarget(state, span)
		} else {
			s.entities = append(s.entities, enter(state, span))
		}
		if state.Number == s.viewer && teleported(state) {
			s.self = newLerpPlayer(&snapshot.PlayerState)
		}
	}
}
