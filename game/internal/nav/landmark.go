package nav

import "slices"

// AddLandmark works out how far every node is from a place that many routes lead to.
// Searches toward anywhere near it then go almost straight there.
func (g *Graph) AddLandmark(place Node) {
	type source struct {
		from Node
		cost Cost
	}
	sources := make([][]source, len(g.nodes))
	for n := range g.nodes {
		for _, l := range g.nodes[n].links {
			sources[l.to] = append(sources[l.to], source{Node(n), l.cost})
		}
	}
	costs := slices.Repeat([]Cost{Unlimited}, len(g.nodes))
	costs[place] = 0
	var pending frontier
	for pending.push(0, place); len(pending) > 0; {
		cost, n := pending.pop()
		if cost > costs[n] {
			continue
		}
		for _, s := range sources[n] {
			if total := cost + s.cost; total < costs[s.from] {
				costs[s.from] = total
				pending.push(total, s.from)
			}
		}
	}
	g.landmarks = append(g.landmarks, costs)
}

// guide returns the costs to the landmark that proves the most about a route, which cannot
// be a shortcut to it. It is nil if none proves more than is known.
func (g *Graph) guide(from, to Node, known Cost) (guide []Cost) {
	for _, costs := range g.landmarks {
		if least := costs[from] - costs[to]; costs[from] != Unlimited && least > known {
			guide, known = costs, least
		}
	}
	return guide
}
