package nav

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// MaxNodes bounds a survey's time and memory. It covers a floor 8,192 units square.
const MaxNodes = 1 << 16

// surveyor grows a graph.
type surveyor struct {
	*Graph
	// Deep water waits until all else is done, since a sea can use up every node.
	queue, deepQueue []Node
	needs            condition // of the links being added
	scratch          []link    // the links of the node being explored
	from             Node
	abandoned        func() bool
}

// Survey maps all that can be reached from a terrain's starts, nearest first, up to
// [MaxNodes]. The same terrain always gives the same graph, which keeps the terrain.
func Survey(terrain *Terrain) *Graph { return survey(terrain, func() bool { return false }) }

func survey(terrain *Terrain, abandoned func() bool) *Graph {
	g := &Graph{collider: newCollider(terrain), columns: map[cell]Node{}, shunned: make([]time.Duration, len(terrain.Gates))}
	s := surveyor{Graph: g, abandoned: abandoned}
	for _, start := range terrain.Starts {
		if at, ok := g.collider.fallFrom(start); ok {
			if n := s.claim(at); n != Nowhere {
				g.starts = append(g.starts, n)
			}
		}
	}
	for len(s.queue)+len(s.deepQueue) > 0 {
		s.exploreQueues()
		s.from, s.needs = Nowhere, condition{}
		for train := range terrain.Trains {
			s.probeTrain(train)
		}
	}
	g.chargeForRisks()
	g.markTraps()
	g.packLinks()
	g.collider.live, g.collider.focus = true, world.Box{}
	return g
}

func (s *surveyor) exploreQueues() {
	for len(s.queue)+len(s.deepQueue) > 0 {
		next := &s.queue
		if len(s.queue) == 0 {
			next = &s.deepQueue
		}
		n := (*next)[0]
		*next = (*next)[1:]
		if !s.abandoned() {
			s.explore(n)
		}
	}
}

// claim returns the node that stands for a place, and makes one if there is none.
func (s *surveyor) claim(at mgl32.Vec3) Node {
	m, harmful := s.collider.liquidAt(at)
	if harmful {
		return Nowhere
	}
	if n := s.nodeAt(at, m); n != Nowhere || len(s.nodes) == MaxNodes {
		return n
	}
	at, ok := s.onGrid(at)
	if !ok {
		return Nowhere
	}
	n, c := Node(len(s.nodes)), cellOf(at)
	fresh := node{at: at, next: s.column(c), medium: m}
	if !s.collider.fits(standingBox, at) {
		fresh.traits |= low
	}
	s.nodes, s.columns[c] = append(s.nodes, fresh), n
	if m == underwater {
		s.deepQueue = append(s.deepQueue, n)
	} else {
		s.queue = append(s.queue, n)
	}
	return n
}

// onGrid rounds a place to eighths of a unit, where a player can be.
func (s *surveyor) onGrid(at mgl32.Vec3) (mgl32.Vec3, bool) {
	for corner := range 8 {
		var p mgl32.Vec3
		for axis := range p {
			p[axis] = float32(math.Floor(float64(at[axis])*8)+float64(corner>>(2-axis)&1)) / 8
		}
		if s.collider.fits(duckedBox, p) {
			return p, true
		}
	}
	return at, false
}

// explore finds the links of a node. Beside a gate it does so once for each pose, and
// a link that turns up in only one of them needs that pose.
func (s *surveyor) explore(n Node) {
	s.from, s.scratch, s.needs = n, s.scratch[:0], condition{}
	gate := s.gateNear(s.nodes[n].at)
	var poses []condition
	for _, pose := range [...]Pose{Rest, Moved} {
		setting := condition{gate, pose}
		s.collider.set(setting)
		if gate != sim.World && s.canStay(n) {
			poses = append(poses, setting)
		}
	}
	if len(poses) == 0 {
		poses = append(poses, condition{})
	}
	for _, setting := range poses {
		s.collider.set(setting)
		if len(poses) > 1 {
			s.needs = setting
		}
		if s.nodes[n].medium == land {
			s.probeLand()
		} else {
			s.probeWater()
		}
	}
	s.nodes[n].links = slices.Concat(s.nodes[n].links, s.scratch)
}

// gateNear returns the nearest gate that a step from p may meet, or sim.World.
func (s *surveyor) gateNear(p mgl32.Vec3) sim.EntityID {
	nearest, reach := sim.World, float32(3*cellSize)
	for i := range s.collider.Gates {
		for _, solids := range s.collider.Gates[i].Poses {
			for j := range solids {
				if distance := exact.Len(gap(p, &solids[j].Bounds)); distance < reach {
					nearest, reach = sim.EntityID(i+1), distance
				}
			}
		}
	}
	return nearest
}

// canStay reports whether a node is a place to be as the collider is set.
func (s *surveyor) canStay(n Node) bool {
	at := s.nodes[n].at
	if m, _ := s.collider.liquidAt(at); m != s.nodes[n].medium || s.collider.underLift(at) {
		return false
	} else if m != land {
		return s.collider.fits(s.boxAt(n), at)
	}
	_, stands := s.collider.floorUnder(s.boxAt(n), at, 2)
	return stands
}

func (g *Graph) boxAt(n Node) world.Box {
	if g.nodes[n].traits&low != 0 {
		return duckedBox
	}
	return standingBox
}

func (g *Graph) standAt(n Node) Body {
	at := &g.nodes[n]
	return g.collider.stand(at.at, at.medium, at.traits&low != 0)
}

// connect adds a link, unless there is as good a one already.
func (s *surveyor) connect(from Node, l link) {
	if l.to == Nowhere || l.to == from {
		return
	}
	if l.kind != ride {
		l.needs = s.needs
	}
	links := &s.scratch
	if from != s.from {
		links = &s.nodes[from].links
	}
	for i := range *links {
		switch old := &(*links)[i]; {
		case old.to != l.to || (old.kind == rocketJump) != (l.kind == rocketJump) || l.kind == commute:
		case old.needs == l.needs || old.needs == condition{}:
			if old.needs == l.needs && l.cost < old.cost {
				*old = l
			}
			return
		case old.move == l.move && old.needs.gate == l.needs.gate && l.kind != ride:
			old.needs = condition{} // it works in both poses
			return
		}
	}
	*links = append(*links, l)
}

// chargeForRisks keeps routes off walls, brinks and lifts, and out of deep water, when
// there is a choice.
func (g *Graph) chargeForRisks() {
	for n := range g.nodes {
		for i := range g.nodes[n].links {
			l := &g.nodes[n].links[i]
			to := &g.nodes[l.to]
			switch {
			case to.medium == underwater:
				l.cost *= 2
			case to.traits&(brink|carried) != 0:
				l.cost += 120
			case to.traits&open == 0:
				l.cost += 40
			}
			if l.kind.isStunt() {
				l.cost += 300
			}
		}
	}
}

// packLinks moves all links into one block, through which searches run faster.
func (g *Graph) packLinks() {
	count := 0
	for n := range g.nodes {
		count += len(g.nodes[n].links)
	}
	block := make([]link, 0, count)
	for n := range g.nodes {
		block = append(block, g.nodes[n].links...)
		g.nodes[n].links = block[len(block)-len(g.nodes[n].links):]
	}
}

// markTraps searches backwards from the starts, and marks what it does not reach.
func (g *Graph) markTraps() {
	sources := make([][]Node, len(g.nodes))
	for n := range g.nodes {
		g.nodes[n].traits |= trap
		for _, l := range g.nodes[n].links {
			if l.kind != rocketJump { // not everybody has the means
				sources[l.to] = append(sources[l.to], Node(n))
			}
		}
	}
	for pending := slices.Clone(g.starts); len(pending) > 0; {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if g.IsTrap(n) {
			g.nodes[n].traits &^= trap
			pending = append(pending, sources[n]...)
		}
	}
}
