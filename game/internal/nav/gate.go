package nav

import (
	"time"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	// longestWait is how long a pilot waits for a gate that does not stir.
	longestWait = 3500 * time.Millisecond
	// shunTime is how long such a gate is then left out of routes.
	shunTime = 30 * time.Second
)

// errand is a detour to the switch of a gate.
type errand struct {
	gate    sim.EntityID
	arrival time.Duration // at the switch, or 0
}

// isOpen reports whether a link's gate lets a player set out on it.
func (g *Graph) isOpen(l *link) bool {
	if l.needs.gate == sim.World {
		return true
	}
	gate := &g.collider.Gates[l.needs.gate-1]
	// Such a door opens for whoever walks up to it.
	return gate.Now == l.needs.pose || gate.Kind == Automatic && l.needs.pose == Moved && !l.kind.isStunt()
}

// travelOf is how long a link's gate may take to get out of the way.
func (g *Graph) travelOf(l *link) time.Duration {
	if l.kind == rocketJump {
		return patience // for the launcher
	}
	if l.needs.gate == sim.World {
		return 0
	}
	return min(g.collider.Gates[l.needs.gate-1].Travel, longestWait)
}

// awaitGate waits at the start of a link for its gate, or rides it, or goes to work it.
func (p *Pilot) awaitGate(body *Body, l *link, now time.Duration) (Intent, Status) {
	gate, from := &p.graph.collider.Gates[l.needs.gate-1], p.graph.nodes[p.route[p.next].from].at
	if p.waitedAt == 0 {
		p.waitedAt = now
	}
	at := body.Motion.Position()
	switch waited := now - p.waitedAt; {
	case exact.Len(level(from.Sub(at))) > strayDistance:
		return p.lose()
	case l.kind == ride && gate.Now == l.needs.pose && waited > longestStall:
		return p.fail() // it left without us
	case waited > longestWait && gate.Now != Between || waited > longestWait+gate.Travel:
		return p.shun(l.needs.gate, now)
	case gate.Now == Rest && l.needs.pose == Moved && (gate.Kind == Switched || gate.Kind == Shot):
		return p.goToSwitch(l.needs.gate, now)
	}
	intent := Intent{Wish: settleAt(body, from), Look: p.graph.nodes[l.to].at.Sub(from)}
	if l.kind == ride {
		if onward := p.next + 2; onward < len(p.route) {
			intent.Look = level(p.graph.nodes[p.link(onward).to].at.Sub(from))
		}
		return intent, Committed
	}
	return intent, Careful
}

func (p *Pilot) shun(gate sim.EntityID, now time.Duration) (Intent, Status) {
	p.graph.shunned[gate-1] = now + shunTime
	p.Stop()
	return p.lose()
}

// goToSwitch swaps the route for one to a gate's switch.
func (p *Pilot) goToSwitch(id sim.EntityID, now time.Duration) (Intent, Status) {
	if p.errand.gate != sim.World {
		return p.shun(p.errand.gate, now) // its switch lies behind a gate too
	}
	gate := &p.graph.collider.Gates[id-1]
	search := p.graph.SearchFrom(p.route[p.next].from, now)
	const farthest = 4000 // nodes
	for i := range farthest {
		n := search.Rank(i)
		if n == Nowhere {
			break
		}
		if p.graph.canWork(gate, n) && p.setOut(search, n) {
			p.errand, p.waitedAt = errand{gate: id}, 0
			return Intent{}, Committed
		}
	}
	return p.shun(id, now)
}

// canWork reports whether a gate's switch can be touched or shot from a node.
func (g *Graph) canWork(gate *Gate, n Node) bool {
	at, reach := g.nodes[n].at, float32(1.25*cellSize)
	if gate.Kind == Shot {
		at, reach = raised(at, 22), 16*cellSize
	}
	way := gap(at, &gate.Switch)
	return exact.Len(way) < reach && g.collider.inSight(at, exact.MulAdd(at, 0.9, way))
}

// workSwitch ends an errand: it presses or shoots until the gate stirs, and then takes
// up the journey again.
func (p *Pilot) workSwitch(body *Body, now time.Duration) (Intent, Status) {
	gate := &p.graph.collider.Gates[p.errand.gate-1]
	if gate.Now != Rest {
		p.errand = errand{}
		if here := p.graph.Locate(body); here == Nowhere || !p.setOut(p.graph.SearchFrom(here, now), p.goal) {
			return p.lose()
		}
		return Intent{}, Committed
	}
	if p.errand.arrival == 0 {
		p.errand.arrival = now
	}
	if now-p.errand.arrival > longestWait {
		return p.shun(p.errand.gate, now)
	}
	way := exact.Lerp(gate.Switch.Mins, gate.Switch.Maxs, 0.5).Sub(body.Motion.Position())
	if gate.Kind == Shot {
		const muzzleHeight = 14
		return Intent{Look: raised(way, -muzzleHeight), MustLook: true, Shoot: true}, Committed
	}
	return Intent{Wish: capped(exact.Scale(level(way), 10), runSpeed), Look: level(way)}, Committed
}
