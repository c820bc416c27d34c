package nav

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// cellSize is the spacing of nodes. It is a player's width, so two players in one cell
// overlap, and no wall can stand between them.
const cellSize = 32

// Node names a place where a player can stay: on a floor, or in water.
type Node int32

// Nowhere is no node.
const Nowhere Node = -1

// Graph is the places of a level and the ways between them. Its pilots share what they
// learn and the memory for searches, so it is not safe for concurrent use.
type Graph struct {
	collider  collider
	nodes     []node
	columns   map[cell]Node // the first of the nodes above one another
	starts    []Node
	trips     []trip
	search    Search
	landmarks [][]Cost // for each, the cost to it from every node
	// shunned holds, for each gate, the time until which it is thought not to work.
	shunned []time.Duration
}

type node struct {
	at     mgl32.Vec3 // a player's origin
	next   Node       // in the same column
	medium medium
	traits traits
	links  []link
}

type medium uint8

const (
	land medium = iota
	surface
	underwater
)

type traits uint8

const (
	low     traits = 1 << iota // there is no room to stand
	brink                      // a step aside is a fall, or worse
	open                       // plain walking in every direction
	carried                    // on a gate that lifts its riders
	trap                       // no way leads from here to any start
)

type cell struct{ x, y int32 }

func cellOf(p mgl32.Vec3) cell {
	index := func(x float32) int32 { return int32(math.Floor(float64(x) / cellSize)) }
	return cell{index(p[0]), index(p[1])}
}

func (c cell) centre(height float32) mgl32.Vec3 {
	return mgl32.Vec3{float32(c.x*cellSize + cellSize/2), float32(c.y*cellSize + cellSize/2), height}
}

// heading is one of the eight directions from a cell to its neighbours.
type heading uint8

const headings heading = 8

var steps = [headings]cell{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}

func (c cell) toward(h heading) cell { return cell{c.x + steps[h].x, c.y + steps[h].y} }

func (h heading) diagonal() bool { return h&1 != 0 }

func (h heading) reversed() heading { return (h + headings/2) % headings }

func (h heading) vector() mgl32.Vec3 {
	v := mgl32.Vec3{float32(steps[h].x), float32(steps[h].y)}
	if h.diagonal() {
		return exact.Scale(v, math.Sqrt2/2)
	}
	return v
}

// link is one way to get from a node to another.
type link struct {
	to    Node
	cost  Cost
	doubt Cost // added when a pilot fails here, taken away when one succeeds
	needs condition
	move
}

// Cost is the time that a route takes, in milliseconds, with more for its dangers.
type Cost int32

func costOf(d time.Duration) Cost { return Cost(d.Milliseconds()) }

// Len returns the number of nodes.
func (g *Graph) Len() int { return len(g.nodes) }

// Position returns where a player at a node has its origin.
func (g *Graph) Position(n Node) mgl32.Vec3 { return g.nodes[n].at }

// IsTrap reports whether a player who goes to a node cannot get back.
func (g *Graph) IsTrap(n Node) bool { return g.nodes[n].traits&trap != 0 }

// HasAir reports whether a player can breathe at a node.
func (g *Graph) HasAir(n Node) bool { return g.nodes[n].medium != underwater }

// SetPose tells the graph where one of the terrain's gates is now.
func (g *Graph) SetPose(gate int, pose Pose) {
	if now := &g.collider.Gates[gate].Now; *now != pose {
		*now, g.collider.focus = pose, world.Box{}
	}
}

func (g *Graph) column(c cell) Node {
	if first, ok := g.columns[c]; ok {
		return first
	}
	return Nowhere
}

// nodeIn returns the node of a cell that is nearest to a height, and within a tolerance of it.
func (g *Graph) nodeIn(c cell, height, tolerance float32, accept func(medium) bool) Node {
	best := Nowhere
	for n := g.column(c); n != Nowhere; n = g.nodes[n].next {
		if off := mgl32.Abs(g.nodes[n].at[2] - height); off <= tolerance && accept(g.nodes[n].medium) {
			best, tolerance = n, off
		}
	}
	return best
}

// nodeAt returns the node that stands for a place, if there is one yet.
func (g *Graph) nodeAt(p mgl32.Vec3, m medium) Node {
	tolerance := float32(sim.StepHeight)
	if m == surface {
		tolerance = 24 // from waist to eyes
	}
	return g.nodeIn(cellOf(p), p[2], tolerance, func(other medium) bool { return other == m })
}

// Nearest returns the node nearest to a point and in plain sight of it, or Nowhere if
// there is none within reach.
func (g *Graph) Nearest(p mgl32.Vec3, reach float32) Node {
	return g.nearest(p, reach, func(n Node) bool { return g.collider.inSight(p, g.nodes[n].at) })
}

func (g *Graph) nearest(p mgl32.Vec3, reach float32, accept func(Node) bool) Node {
	g.collider.set(condition{})
	best, cells, home := Nowhere, int32(reach/cellSize)+1, cellOf(p)
	consider := func(c cell) {
		for n := g.column(c); n != Nowhere; n = g.nodes[n].next {
			if distance := exact.Distance(g.nodes[n].at, p); distance < reach && accept(n) {
				best, reach = n, distance
			}
		}
	}
	consider(home) // first, so that few others need a trace
	for y := -cells; y <= cells; y++ {
		for x := -cells; x <= cells; x++ {
			if x != 0 || y != 0 {
				consider(cell{home.x + x, home.y + y})
			}
		}
	}
	return best
}

// Footing reports whether a player at p can run some way in a direction, and meet
// neither a wall nor a brink.
func (g *Graph) Footing(p, direction mgl32.Vec3, distance float32) bool {
	direction, _ = exact.Normalize(level(direction))
	for gone := float32(0); gone < distance; gone += cellSize {
		p = exact.MulAdd(p, cellSize, direction)
		n := g.nodeIn(cellOf(p), p[2], 56, func(m medium) bool { return m != underwater })
		if n == Nowhere || g.nodes[n].traits&(low|brink|carried) != 0 {
			return false
		}
		p[2] = g.nodes[n].at[2]
	}
	return true
}
