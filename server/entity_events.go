package server

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
)

// entityEvents is what has lately happened to one slot's body. Every tick visits all of them,
// so they are kept small, and apart from the places.
type entityEvents struct {
	body  *Body           // nil unless it is linked
	event sim.EntityEvent // of the latest tick

	// These span the ticks between two of protocol 34's snapshots.
	slowBegun  bool
	slowEvent  sim.EntityEvent
	slowOrigin mgl32.Vec3
}

// collectEvents takes each body's event from the tick that has just run.
func (l *level) collectEvents() {
	l.views.gathered = false
	slowBegins := (l.ticks-1)%l.ticksPerClassicFrame() == 0
	for i := range l.events {
		e := &l.events[i]
		if e.body == nil {
			continue
		}
		if slowBegins {
			e.slowBegun, e.slowEvent = false, sim.EventNone
		}
		state := &e.body.State
		if !e.slowBegun || state.Event >= sim.EventPlayerTeleport || state.Render&sim.RenderBeam != 0 {
			e.slowBegun, e.slowOrigin = true, state.OldOrigin
		}
		e.event = state.Event
		if e.event != sim.EventNone {
			e.slowEvent, state.Event = max(e.slowEvent, e.event), sim.EventNone // the later kinds matter more
		}
	}
}

func (e *entityEvents) shown() bool {
	if e.body == nil || e.body.Hidden {
		return false
	}
	state := &e.body.State
	return state.Models[0] != 0 || state.Effects != 0 || state.Sound != 0 || e.slowEvent != sim.EventNone
}
