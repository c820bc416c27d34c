package nav

import (
	"math"
	"slices"
	"time"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// Unlimited is a cost that no route reaches.
const Unlimited Cost = math.MaxInt32 / 2

// Search finds the cheapest routes from one node. It spreads only as far as the
// questions put to it need.
type Search struct {
	graph    *Graph
	now      time.Duration
	start    Node
	goal     Node   // that it leans toward, or Nowhere
	guide    []Cost // to a landmark beyond the goal, or nil
	rockets  bool
	round    uint32
	marks    []mark
	frontier frontier
	settled  []Node // cheapest first
}

// mark is what a search knows of a node, if it is of the current round.
type mark struct {
	round   uint32
	cost    Cost
	via     leg
	settled bool // for good, even if a search that leans finds a cheaper way later
}

// leg is one of a node's links.
type leg struct {
	from  Node
	index int32
}

// SearchFrom begins a search, and ends the graph's last one.
func (g *Graph) SearchFrom(start Node, now time.Duration) *Search {
	s := &g.search
	if s.marks == nil {
		s.marks, s.settled = make([]mark, len(g.nodes)), make([]Node, 0, len(g.nodes))
	}
	s.graph, s.now, s.frontier, s.settled = g, now, s.frontier[:0], s.settled[:0]
	s.round++
	s.start, s.goal, s.guide, s.rockets = start, Nowhere, nil, false
	s.marks[start] = mark{round: s.round, via: leg{from: Nowhere}}
	s.frontier.push(0, start)
	return s
}

// Toward starts the search again, to find a route to one far goal. That is several times
// quicker, and the route may be a little longer than the best. Ask it of no other node.
// Toward Nowhere, it spreads evenly again.
func (s *Search) Toward(goal Node) {
	start, rockets := s.start, s.rockets
	s.graph.SearchFrom(start, s.now)
	s.goal, s.rockets, s.frontier = goal, rockets, s.frontier[:0]
	if goal != Nowhere {
		s.guide = s.graph.guide(start, goal, s.estimate(start)/2)
	}
	s.frontier.push(s.estimate(start), start)
}

// CostToward is [Search.CostTo] by way of [Search.Toward]. Since the estimates are high, it
// misses a goal that is barely within the limit.
func (s *Search) CostToward(goal Node, limit Cost) (Cost, bool) {
	s.Toward(goal)
	return s.CostTo(goal, limit)
}

// estimate guesses the cost from a node to the search's goal, on the high side.
func (s *Search) estimate(n Node) Cost {
	const perUnit = 1.4 * 1000 / runSpeed
	if s.goal == Nowhere {
		return 0
	}
	straight := Cost(exact.Mul(exact.Distance(s.graph.nodes[n].at, s.graph.nodes[s.goal].at), perUnit))
	if s.guide == nil {
		return straight
	}
	least := min(s.guide[n]-s.guide[s.goal], Unlimited/4)
	return max(straight, least+least/4)
}

// CostTo returns the cost of the route to a node, if there is one within a limit.
func (s *Search) CostTo(n Node, limit Cost) (Cost, bool) {
	m := &s.marks[n]
	for len(s.frontier) > 0 {
		least, _ := s.frontier[0].split()
		if least > limit || m.round == s.round && m.cost <= least {
			break
		}
		s.advance()
	}
	return m.cost, m.round == s.round && m.cost <= limit
}

// Rank returns the node that is the i-th cheapest to reach, the start being the 0th,
// or Nowhere if fewer can be reached.
func (s *Search) Rank(i int) Node {
	for len(s.settled) <= i {
		if len(s.frontier) == 0 {
			return Nowhere
		}
		s.advance()
	}
	return s.settled[i]
}

func (s *Search) advance() {
	_, n := s.frontier.pop()
	if s.marks[n].settled {
		return // a cheaper way turned up after this one was queued
	}
	cost := s.marks[n].cost
	s.marks[n].settled = true
	s.settled = append(s.settled, n)
	links := s.graph.nodes[n].links
	for i := range links {
		l := &links[i]
		if l.kind == rocketJump && !s.rockets {
			continue
		}
		total := cost + l.cost + l.doubt
		if l.needs.gate != sim.World {
			total += s.graph.delayAt(n, l, s.now)
		}
		if m := &s.marks[l.to]; total < Unlimited && (m.round != s.round || total < m.cost && !m.settled) {
			*m = mark{round: s.round, cost: total, via: leg{n, int32(i)}}
			s.frontier.push(total+s.estimate(l.to), l.to)
		}
	}
}

// appendRoute appends the legs that lead to a node which the search has reached.
func (s *Search) appendRoute(route []leg, to Node) []leg {
	first := len(route)
	for via := s.marks[to].via; via.from != Nowhere; via = s.marks[via.from].via {
		route = append(route, via)
	}
	slices.Reverse(route[first:])
	return route
}

// delayAt estimates how long it takes to get a link's gate into the pose that it needs.
func (g *Graph) delayAt(from Node, l *link, now time.Duration) Cost {
	const pause = 3000 // that doors and lifts usually make before they return
	gate := &g.collider.Gates[l.needs.gate-1]
	switch {
	case gate.Now == l.needs.pose && l.kind != ride:
		return 0
	case now < g.shunned[l.needs.gate-1]:
		return Unlimited
	case l.needs.pose == Rest && gate.Returns && gate.Kind != Automatic:
		return pause + costOf(gate.Travel)
	case l.needs.pose == Rest:
		return Unlimited
	case gate.Kind == Automatic || gate.Kind == Lift && l.kind == ride:
		return 100
	case gate.Kind == Switched || gate.Kind == Shot:
		return Cost(exact.Len(gap(g.nodes[from].at, &gate.Switch))*3000/runSpeed) + costOf(gate.Travel)
	}
	return Unlimited
}

// frontier is a binary heap. container/heap would allocate for every push.
type frontier []entry

// entry holds a cost above a node, so that ties are broken the same way every time.
type entry uint64

func (e entry) split() (Cost, Node) { return Cost(e >> 32), Node(uint32(e)) }

func (f *frontier) push(cost Cost, n Node) {
	e := entry(cost)<<32 | entry(n)
	heap := append(*f, e)
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2] > e; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *f = e, heap
}

func (f *frontier) pop() (Cost, Node) {
	heap, last := *f, len(*f)-1
	top, e, i := heap[0], heap[last], 0
	for child := 1; child < last; child = 2*i + 1 {
		if child+1 < last && heap[child+1] < heap[child] {
			child++
		}
		if e <= heap[child] {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i], *f = e, heap[:last]
	return top.split()
}
