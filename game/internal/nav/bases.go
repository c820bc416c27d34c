package nav

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

// Bases picks two places for teams to defend. They are far apart, as quick to reach from
// each other one way as the other, and about equally near to the starts. It reports
// whether the level has two places that lead to each other.
func (g *Graph) Bases() (bases [2]Node, ok bool) {
	const candidates = 32
	sites := g.spread(g.baseSites(), candidates)
	between := make([][]Cost, len(sites))
	for i, site := range sites {
		between[i] = g.costsFrom(site, sites)
	}
	fromStarts := make([][]Cost, len(g.starts))
	for i, start := range g.starts {
		fromStarts[i] = g.costsFrom(start, sites)
	}
	var best int64
	for i := range sites {
		for j := range i {
			if between[i][j] == Unlimited || between[j][i] == Unlimited {
				continue
			}
			if merit := baseMerit(between[i][j], between[j][i], fromStarts, i, j); !ok || merit > best {
				bases, best, ok = [2]Node{sites[j], sites[i]}, merit, true
			}
		}
	}
	return bases, ok
}

// baseMerit weighs the sites i and j, in milliseconds of travel.
func baseMerit(there, back Cost, fromStarts [][]Cost, i, j int) int64 {
	const (
		ideal    = 22000 // a longer run makes a game of few captures
		stranded = 60000 // for a start that leads to neither, shared among all starts
	)
	var lean, lost int64
	for _, costs := range fromStarts {
		if costs[i] == Unlimited || costs[j] == Unlimited {
			lost += stranded
		} else {
			lean += int64(costs[i] - costs[j])
		}
	}
	shorter, longer := int64(min(there, back)), int64(max(there, back))
	return min(shorter, 2*ideal-shorter) - 2*(longer-shorter) - (2*max(lean, -lean)+lost)/int64(len(fromStarts))
}

// baseSites lists the roomiest kind of dry floor that the level has, away from its starts.
func (g *Graph) baseSites() (sites []Node) {
	const clearOfStarts = 4 * cellSize
	isFloor := func(n Node) bool { return g.nodes[n].medium == land && g.nodes[n].traits&(trap|carried|low) == 0 }
	isOpen := func(n Node) bool { return g.nodes[n].traits&open != 0 }
	isRoomy := func(n Node) bool {
		return isOpen(n) && !slices.ContainsFunc(g.nodes[n].links, func(l link) bool { return !isOpen(l.to) }) &&
			!slices.ContainsFunc(g.starts, func(s Node) bool { return exact.Distance(g.nodes[s].at, g.nodes[n].at) < clearOfStarts })
	}
	for _, suits := range [...]func(Node) bool{isRoomy, isOpen, isFloor} {
		sites = sites[:0]
		for n := range Node(len(g.nodes)) {
			if isFloor(n) && suits(n) {
				sites = append(sites, n)
			}
		}
		if len(sites) >= 2 {
			break
		}
	}
	return sites
}

// spread picks up to count nodes, each as far as can be from those before it.
func (g *Graph) spread(nodes []Node, count int) (picked []Node) {
	room := slices.Repeat([]float32{mgl32.MaxValue}, len(nodes))
	for next := 0; len(picked) < min(count, len(nodes)); next = slices.Index(room, slices.Max(room)) {
		picked = append(picked, nodes[next])
		for i, n := range nodes {
			room[i] = min(room[i], exact.Distance(g.nodes[n].at, g.nodes[nodes[next]].at))
		}
	}
	return picked
}

func (g *Graph) costsFrom(start Node, goals []Node) []Cost {
	search, costs := g.SearchFrom(start, 0), make([]Cost, len(goals))
	for i, goal := range goals {
		cost, ok := search.CostTo(goal, Unlimited)
		if !ok {
			cost = Unlimited
		}
		costs[i] = cost
	}
	return costs
}

// Lanes returns places halfway between two others, on different routes that are not much
// longer than the shortest.
func (g *Graph) Lanes(a, b Node) []Node {
	const most, halfway = 5, 400 // lanes, milliseconds
	all := make([]Node, len(g.nodes))
	for n := range all {
		all[n] = Node(n)
	}
	fromA, fromB := g.costsFrom(a, all), g.costsFrom(b, all)
	direct := fromA[b]
	if direct == Unlimited {
		return nil
	}
	return g.spread(slices.DeleteFunc(all, func(n Node) bool {
		uneven := fromA[n] - fromB[n]
		return g.nodes[n].traits&(open|trap) != open || max(uneven, -uneven) > halfway || fromA[n] > direct*2/3
	}), most)
}
