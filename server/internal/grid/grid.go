// Package grid finds, among many moving boxes, those that touch a box or a sweep, in a
// time that depends on how many are near and not on how many there are.
//
// Space is cut into cubic cells, in layers of growing size. A box goes in the layer
// whose cells are at least its size, so it lies in eight cells at most. Cells are
// hashed to buckets, so the grid needs no bounds.
package grid

import (
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Grid holds boxes, which must be [Bounded]. The zero value is empty.
type Grid struct {
	members []member // by entity
	layers  [layers + 1][]sim.EntityID
	buckets []entry
	count   int
	search  uint32 // numbers the searches, so that each reports a box once
}

const (
	layers      = 5 // with cells; boxes too large for any are in one more, which has none
	finestShift = 6 // the smallest cells have 64 units a side, and hold a player
	layerShift  = 2
	cellCost    = 8 // looking into a cell takes as long as testing this many boxes
)

type member struct {
	box     world.Box
	next    [8]entry // in the bucket of each of its cells
	foundIn uint32
	at      uint16 // in its layer's list
	layer   uint8
	placed  bool
}

// entry is one of a member's cells, or zero for none.
type entry uint32

func entryOf(id sim.EntityID, cell int) entry { return entry(int(id)*8+cell) + 1 }
func (e entry) id() sim.EntityID              { return sim.EntityID((e - 1) / 8) }
func (g *Grid) after(e entry) *entry          { return &g.members[e.id()].next[(e-1)%8] }

// cells is a block of one layer's cells, with both ends included.
type cells struct {
	low, high [3]int32
	layer     uint8
}

func cellsOf(box *world.Box, layer uint8) (c cells) {
	c.layer = layer
	for i := range 3 {
		// Truncation makes the cells at zero a unit wider, which does no harm.
		c.low[i], c.high[i] = int32(box.Mins[i])>>c.shift(), int32(box.Maxs[i])>>c.shift()
	}
	return c
}

func (c *cells) shift() uint8 { return (finestShift + layerShift*c.layer) & 31 }

func (c *cells) count() float32 {
	return float32(c.high[0]-c.low[0]+1) * float32(c.high[1]-c.low[1]+1) * float32(c.high[2]-c.low[2]+1)
}

// home returns the cells that a box is kept in.
func home(box *world.Box) cells {
	size, layer := box.Maxs.Sub(box.Mins), uint8(0)
	for longest := int32(greater(size[0], greater(size[1], size[2]))) + 2; longest>>(finestShift+layerShift*layer) > 0; {
		layer++
		if layer == layers {
			return cells{layer: layers, high: [3]int32{-1}}
		}
	}
	return cellsOf(box, layer)
}

// eachBucket calls visit with the bucket of every cell.
func (g *Grid) eachBucket(c *cells, visit func(bucket *entry)) {
	mask := uint32(len(g.buckets) - 1)
	for z := c.low[2]; z <= c.high[2]; z++ {
		for y := c.low[1]; y <= c.high[1]; y++ {
			row := (uint32(y)*0x9e3779b1 + uint32(z)*0x85ebca6b + uint32(c.layer)*0xc2b2ae35) >> 12
			for x := c.low[0]; x <= c.high[0]; x++ {
				visit(&g.buckets[(row+uint32(x))&mask])
			}
		}
	}
}

// Place adds a box, or moves it.
func (g *Grid) Place(id sim.EntityID, box world.Box) {
	if g.members == nil {
		g.members = make([]member, 0, 1024)
	}
	if missing := int(id) + 1 - len(g.members); missing > 0 {
		g.members = append(g.members, make([]member, missing)...)
	}
	m, to := &g.members[id], home(&box)
	if m.placed && home(&m.box) == to {
		m.box = box
		return
	}
	g.Remove(id)
	g.count++
	if g.count*8 > len(g.buckets) {
		g.grow()
	}
	*m = member{box: box, placed: true, layer: to.layer, at: uint16(len(g.layers[to.layer]))}
	g.layers[to.layer] = append(g.layers[to.layer], id)
	g.enter(id, &to)
}

func (g *Grid) enter(id sim.EntityID, to *cells) {
	cell := 0
	g.eachBucket(to, func(bucket *entry) {
		g.members[id].next[cell], *bucket = *bucket, entryOf(id, cell)
		cell++
	})
}

func (g *Grid) grow() {
	g.buckets = make([]entry, max(4096, 2*len(g.buckets)))
	for _, layer := range g.layers {
		for _, id := range layer {
			to := home(&g.members[id].box)
			g.enter(id, &to)
		}
	}
}

// Remove takes a box out, if it is in.
func (g *Grid) Remove(id sim.EntityID) {
	if int(id) >= len(g.members) || !g.members[id].placed {
		return
	}
	m, cell := &g.members[id], 0
	from := home(&m.box)
	g.eachBucket(&from, func(link *entry) {
		for *link != entryOf(id, cell) {
			link = g.after(*link)
		}
		*link = m.next[cell]
		cell++
	})
	layer := g.layers[m.layer]
	last := layer[len(layer)-1]
	layer[m.at], g.members[last].at = last, m.at
	g.layers[m.layer], m.placed = layer[:len(layer)-1], false
	g.count--
}

// Find appends the boxes that touch a region, in no particular order.
func (g *Grid) Find(list []sim.EntityID, region *Region) []sim.EntityID {
	g.search++
	if g.search == 0 {
		for i := range g.members {
			g.members[i].foundIn = 0
		}
		g.search++
	}
	for layer, ids := range g.layers {
		if len(ids) == 0 {
			continue
		}
		// A sweep is cut into pieces of about a cell, whose bounds cover little else.
		pieces := 1 + int(region.length)>>(finestShift+layerShift*layer)
		first := region.piece(0, pieces)
		if block := cellsOf(&first, uint8(layer)); layer == layers || cellCost*block.count()*float32(pieces) > float32(len(ids)) {
			list = g.scan(list, region, ids)
			continue
		}
		for i := range pieces {
			piece := region.piece(i, pieces)
			list = g.look(list, region, cellsOf(&piece, uint8(layer)))
		}
	}
	return list
}

func (g *Grid) scan(list []sim.EntityID, region *Region, ids []sim.EntityID) []sim.EntityID {
	for _, id := range ids {
		if region.Touches(&g.members[id].box) {
			list = append(list, id)
		}
	}
	return list
}

func (g *Grid) look(list []sim.EntityID, region *Region, block cells) []sim.EntityID {
	g.eachBucket(&block, func(bucket *entry) {
		for e := *bucket; e != 0; e = *g.after(e) {
			if m := &g.members[e.id()]; m.foundIn != g.search && m.layer == block.layer {
				m.foundIn = g.search
				if region.Touches(&m.box) {
					list = append(list, e.id())
				}
			}
		}
	})
	return list
}
