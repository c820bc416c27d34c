package nav

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// Status is how a pilot is getting on.
type Status uint8

// The statuses. After Arrived a pilot needs a new route, and after Lost that or to rejoin its own.
const (
	Lost      Status = iota // it has no route, or has come off it
	Underway                // the player may stray a little, to dodge or to fight
	Careful                 // the player must move exactly as told
	Waiting                 // the same, for a train, which may be long in coming
	Committed               // as Careful, and the route must not change either
	Arrived
)

const (
	// strayDistance is how far from its next node a player is off its route.
	strayDistance = 7 * cellSize
	// patience is how long a step to the next node may take.
	patience = 1200 * time.Millisecond
	// setback is the doubt that one failure casts on a link.
	setback    Cost = 1500
	utterDoubt Cost = 90000
)

// A Pilot steers one player along routes.
type Pilot struct {
	graph  *Graph
	route  []leg
	spare  []leg // memory for the next
	next   int   // the leg being travelled
	goal   Node
	since  time.Duration // when that leg began
	active bool
	blasts bool          // the route may have a rocket jump
	cutAt  time.Duration // when to try again to cut a corner
	last   mgl32.Vec3    // where the body last got anywhere,
	lastAt time.Duration // and when

	stunt     stunt
	inStunt   bool
	errand    errand
	tripPhase tripPhase
	waitedAt  time.Duration // when the wait for a gate began, or 0
}

// NewPilot returns a pilot with no route.
func NewPilot(graph *Graph) *Pilot {
	const usualLength = 512
	return &Pilot{graph: graph, route: make([]leg, 0, usualLength), spare: make([]leg, 0, usualLength)}
}

// Follow takes the route that a search finds to a goal, and reports whether there is one.
func (p *Pilot) Follow(search *Search, goal Node) bool {
	p.Stop()
	p.goal = goal
	return p.setOut(search, goal)
}

func (p *Pilot) setOut(search *Search, to Node) bool {
	_, p.active = search.CostTo(to, Unlimited)
	if p.active {
		p.route, p.next, p.since = search.appendRoute(p.route[:0], to), 0, search.now
		p.blasts = slices.ContainsFunc(p.route, func(l leg) bool { return p.graph.nodes[l.from].links[l.index].kind == rocketJump })
	}
	return p.active
}

// Rejoin finds a short way back onto the route, for a body that is lost or has been
// elsewhere for a moment. That is far cheaper than a search for the goal.
func (p *Pilot) Rejoin(body *Body, now time.Duration) bool {
	const ahead, longestWay = 8, 2500 // legs, milliseconds
	if len(p.route) == 0 || p.errand.gate != sim.World {
		return false
	}
	here, join := p.graph.Locate(body), min(p.next+ahead, len(p.route))
	if here == Nowhere {
		return false
	}
	search, junction := p.graph.SearchFrom(here, now), p.link(join-1).to
	if _, ok := search.CostToward(junction, longestWay); !ok {
		return false
	}
	route := append(search.appendRoute(p.spare[:0], junction), p.route[join:]...)
	*p = Pilot{graph: p.graph, route: route, spare: p.route, goal: p.goal, since: now, active: true, blasts: p.blasts}
	return true
}

// Remaining returns the cost of what is left of the route, or zero if there is none.
func (p *Pilot) Remaining() (cost Cost) {
	for i := p.next; p.active && i < len(p.route); i++ {
		cost += p.link(i).cost
	}
	return cost
}

// Stop drops the route.
func (p *Pilot) Stop() { *p = Pilot{graph: p.graph, route: p.route[:0], spare: p.spare} }

// Steer returns what to do for the next [Step].
func (p *Pilot) Steer(body *Body, now time.Duration) (Intent, Status) {
	if !p.active {
		return Intent{}, Lost
	}
	if p.inStunt {
		if intent, status := p.continueStunt(body, now); status != Underway {
			return intent, status
		}
	}
	p.passNodes(body, now)
	if p.next == len(p.route) {
		if p.errand.gate != sim.World {
			return p.workSwitch(body, now)
		}
		p.active = false
		return Intent{}, Arrived
	}

	l := p.link(p.next)
	from := &p.graph.nodes[p.route[p.next].from]
	switch {
	case l.kind == commute:
		return p.commute(body, l, now)
	case l.kind == ride || !p.graph.isOpen(l):
		return p.awaitGate(body, l, now)
	case p.waitedAt != 0:
		p.waitedAt, p.since = 0, now
	}
	if now-p.since > patience+p.graph.travelOf(l) {
		return p.fail()
	}
	if l.kind.isStunt() {
		return p.beginStunt(body, from.at, l, now)
	}
	return p.walk(body, l, now)
}

func (p *Pilot) link(i int) *link { return &p.graph.nodes[p.route[i].from].links[p.route[i].index] }

// fail gives up the route, and makes all pilots warier of the link that it failed on.
func (p *Pilot) fail() (Intent, Status) {
	l := p.link(p.next)
	l.doubt = min(2*l.doubt+setback, utterDoubt)
	return p.lose()
}

// Beware makes all pilots wary of a place where the level has killed someone, by a
// danger that no survey can see, such as a laser or a crusher.
func (g *Graph) Beware(place mgl32.Vec3) {
	g.nearest(place, 2*cellSize, func(n Node) bool {
		for i := range g.nodes[n].links {
			l := &g.nodes[n].links[i]
			l.doubt = min(2*l.doubt+2*setback, utterDoubt)
		}
		return false
	})
}

func (p *Pilot) lose() (Intent, Status) {
	p.active = false
	return Intent{}, Lost
}

func (p *Pilot) pass(now time.Duration) {
	p.link(p.next).doubt /= 2
	p.next++
	p.since, p.waitedAt, p.tripPhase = now, 0, awaiting
}

// beginStunt sets off at once if a rehearsal says that this works, and else comes to
// rest at the node first, as the survey did.
func (p *Pilot) beginStunt(body *Body, from mgl32.Vec3, l *link, now time.Duration) (Intent, Status) {
	p.stunt = stunt{move: l.move, from: from, to: p.graph.nodes[l.to].at}
	off := exact.Distance(from, body.Motion.Position())
	if off > strayDistance || from[2] > body.Motion.Position()[2]+smallDrop && !body.Swimming {
		return p.fail()
	}
	if l.kind == rocketJump {
		return p.beginRocketJump(body)
	}
	ready := off < 4 && exact.Len(body.Motion.Speed()) < 30 || now-p.since > patience/2 && off < cellSize
	if !ready && off < cellSize && (body.Grounded || body.Swimming) {
		p.graph.collider.set(l.needs)
		end, ok := p.graph.collider.rehearse(p.stunt, *body, Step)
		ready = ok && (p.stunt.reached(end.at) || p.stunt.overshot(end.at))
	}
	if !ready {
		return Intent{Wish: settleAt(body, from), Look: p.stunt.steer(body).Look}, Careful
	}
	p.inStunt = true
	return p.stunt.steer(body), Committed
}

// continueStunt returns Underway when the stunt is over and has worked.
func (p *Pilot) continueStunt(body *Body, now time.Duration) (Intent, Status) {
	at := body.Motion.Position()
	state := p.stunt.observe(body, Step)
	if body.Motion.Flags&sim.TimedTeleport != 0 && exact.Len(level(at.Sub(p.stunt.to))) < cellSize {
		state, at = landed, p.stunt.to
	} else if zone := p.graph.collider.zoneAt(at); zone != nil && zone.Kind == Push && state == landed {
		state = going
	}
	switch {
	case state == going && costOf(p.stunt.elapsed) < 2*p.link(p.next).cost:
		return p.stunt.steer(body), Committed
	case state == landed && p.stunt.reached(at):
		p.inStunt = false
		p.pass(now)
		return Intent{}, Underway
	case state == landed && p.stunt.overshot(at):
		return p.lose()
	}
	return p.fail()
}
