package server

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
)

// news is what has lately happened to one slot's body. Every tick visits all of them,
// so they are kept small, and apart from the places.
type news struct {
	body  *Body           // nil unless it is linked
	event sim.EntityEvent // of the latest tick

	// These span the ticks between two of protocol 34's snapshots.
	slowBegun  bool
	slowEvent  sim.EntityEvent
	slowOrigin mgl32.Vec3
}

// collectNews takes each body's event from the tick that has just run.
func (l *level) collectNews() {
	l.views.gathered = false
	slowBegins := (l.ticks-1)%l.ticksPerClassicFrame() == 0
	for i := range l.news {
		n := &l.news[i]
		if n.body == nil {
			continue
		}
		if slowBegins {
			n.slowBegun, n.slowEvent = false, sim.EventNone
		}
		state := &n.body.State
		if !n.slowBegun || state.Event >= sim.EventPlayerTeleport || state.Render&sim.RenderBeam != 0 {
			n.slowBegun, n.slowOrigin = true, state.OldOrigin
		}
		if n.event = state.Event; n.event != sim.EventNone {
			n.slowEvent, state.Event = max(n.slowEvent, n.event), sim.EventNone // the later kinds matter more
		}
	}
}

func (n *news) worthShowing() bool {
	if n.body == nil || n.body.Hidden {
		return false
	}
	state := &n.body.State
	return state.Models[0] != 0 || state.Effects != 0 || state.Sound != 0 || n.slowEvent != sim.EventNone
}
