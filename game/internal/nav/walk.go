package nav

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// passNodes ticks off the node that the body has reached, and those that it can do
// without. That is what straightens the zigzag of the grid.
func (p *Pilot) passNodes(body *Body, now time.Duration) {
	if p.next == len(p.route) || p.link(p.next).kind >= commute {
		return
	}
	at, l := body.Motion.Position(), p.link(p.next)
	to := &p.graph.nodes[l.to]
	way := to.at.Sub(at)
	across, height := exact.Len(level(way)), mgl32.Abs(way[2])
	// A node may be needed to get round a corner, unless the walk ends there.
	near := float32(5)
	if !p.isPlain(p.next + 1) {
		near = cellSize / 2
	}
	switch {
	case l.kind == ride:
		if across < 2*cellSize && height < 8 {
			p.pass(now)
		}
	case to.traits&carried != 0 && across < cellSize/2: // it may have set off already
		p.pass(now)
	case across < near && (height < sim.StepHeight || !body.Swimming && -smallDrop < way[2] && way[2] < 0):
		p.pass(now)
	case across < 1.5*cellSize && now >= p.cutAt && p.isPlain(p.next):
		p.cutCorner(body, now)
	}
}

// isPlain reports whether a leg is a walk or a crawl that waits for no gate.
func (p *Pilot) isPlain(i int) bool {
	return i < len(p.route) && p.link(i).kind <= crawl && p.graph.isOpen(p.link(i))
}

func (p *Pilot) cutCorner(body *Body, now time.Duration) {
	const mostSkipped = 3
	kind, skippable := p.link(p.next).kind, 0
	for skippable < mostSkipped && p.isPlain(p.next+skippable+1) && p.link(p.next+skippable+1).kind == kind {
		skippable++
	}
	for ; skippable > 0; skippable -= 2 {
		l := p.link(p.next + skippable)
		p.graph.collider.set(l.needs)
		if p.crossesOpenFloor(body, skippable) || p.graph.collider.canGoStraight(*body, p.graph.nodes[l.to].at, kind) {
			for range skippable {
				p.pass(now)
			}
			return
		}
		if skippable == 2 {
			skippable++ // so that skipping one is tried too
		}
	}
	p.cutAt = now + 2*Step
}

// crossesOpenFloor reports whether the way over the next node and so many after it needs no
// rehearsal: nothing is in it, and it is level and clear of edges, or else on wide stairs.
func (p *Pilot) crossesOpenFloor(body *Body, more int) bool {
	at, to := body.Motion.Position(), mgl32.Vec3{}
	flat, wide := true, true
	for i := range more + 1 {
		n := &p.graph.nodes[p.link(p.next+i).to]
		if n.traits&(brink|low|carried) != 0 || n.medium != land {
			return false
		}
		to, flat, wide = n.at, flat && mgl32.Abs(n.at[2]-at[2]) < 1, wide && n.traits&open != 0
	}
	if !flat {
		at, to = raised(at, sim.StepHeight), raised(to, sim.StepHeight)
	}
	return body.Grounded && (flat || wide) && p.graph.collider.sweep(standingBox, at, to).Fraction == 1
}

// canGoStraight rehearses heading for a point nearby, and reports whether the body gets
// there without a fall, a stall or harm.
func (s *collider) canGoStraight(body Body, to mgl32.Vec3, kind moveKind) bool {
	if body.Swimming {
		return s.sweep(standingBox, body.Motion.Position(), to).Fraction == 1
	}
	const mostSteps = 16
	lowest := min(body.Motion.Position()[2], to[2]) - sim.StepHeight
	for step := range mostSteps {
		from := body.Motion.Position()
		way := to.Sub(from)
		if exact.Len(level(way)) < 9 {
			return -smallDrop < way[2] && way[2] < sim.StepHeight
		}
		intent := Run(&body, way)
		intent.Duck = kind == crawl
		result := s.act(&body, intent, uint8(roughStep.Milliseconds()))
		at := body.Motion.Position()
		if at[2] < lowest || step > 1 && exact.Distance(from, at) < 3 ||
			result.WaterType&(world.Lava|world.Slime) != 0 || s.zoneAt(at) != nil {
			return false
		}
	}
	return false
}

func (p *Pilot) walk(body *Body, l *link, now time.Duration) (Intent, Status) {
	const lookAhead = 4
	at, to := body.Motion.Position(), &p.graph.nodes[l.to]
	way := to.at.Sub(at)
	if exact.Len(level(way)) > strayDistance || mgl32.Abs(way[2]) > strayDistance && to.traits&carried == 0 {
		return p.lose()
	}
	if body.Grounded && !body.Swimming && way[2] > exact.Len(level(way))+smallDrop && to.traits&carried == 0 {
		return p.fail() // it has fallen off
	}
	if exact.Distance(at, p.last) > 6 {
		p.last, p.lastAt = at, now
	}
	intent := Run(body, way)
	if stalled := now - max(p.lastAt, p.since); stalled > 4*Step {
		intent.Wish = wriggle(way, l.heading, int(stalled/wriggleTime+now/time.Second))
	}
	intent.Look = p.graph.nodes[p.link(min(p.next+lookAhead, len(p.route)-1)).to].at.Sub(at)
	intent.Duck = l.kind == crawl
	if to.traits&open != 0 {
		return intent, Underway
	}
	if to.traits&brink != 0 && !body.Grounded && !body.Swimming {
		intent.Wish = glideTo(body, to.at)
	}
	return intent, Careful
}

const wriggleTime = 6 * Step

// wriggle tries by turns to one side, to the other and along the link's heading, to
// slip past a corner or a player.
func wriggle(way mgl32.Vec3, h heading, turn int) mgl32.Vec3 {
	wish := exact.Scale(h.vector(), runSpeed)
	if side := float32(turn%3 - 1); side != 0 {
		ahead, _ := exact.Normalize(level(way))
		wish = exact.Scale(exact.MulAdd(ahead, 1.5*side, mgl32.Vec3{-ahead[1], ahead[0]}), runSpeed/2)
	}
	return raised(wish, mgl32.Clamp(exact.Mul(way[2], 4), -swimSpeed, swimSpeed))
}

// Locate returns a node that a body can go straight to, or Nowhere.
func (g *Graph) Locate(body *Body) Node {
	kind := walk
	if body.Motion.Flags&sim.Ducked != 0 {
		kind = crawl
	}
	still := *body
	still.Motion.Velocity = [3]int32{}
	return g.nearest(body.Motion.Position(), 2.5*cellSize, func(n Node) bool {
		return g.collider.canGoStraight(still, g.nodes[n].at, kind)
	})
}
