// Package boxtree finds, among many moving boxes, those near a place or a line.
//
// It is a bounding volume hierarchy that is mended as boxes move, so it needs no
// bounds for the level and suits any mix of sizes. Each box is stored with some slack,
// so most moves change nothing, and a query may return boxes that only come close.
package boxtree

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// Handle is a box's place in a tree. The zero value is in no tree.
type Handle int32

// Tree holds boxes. The zero value is empty.
type Tree struct {
	nodes []node // node 0 is unused
	root  Handle
	free  Handle // a list through parent
}

type node struct {
	box      world.Box
	parent   Handle
	children [2]Handle // zero in a leaf
	height   uint16
	id       sim.EntityID
}

const (
	slack     = 12 // units around every box
	lookAhead = 4  // how many more moves like the last one a box is given room for
	maxLead   = 96
)

// Place adds a box, or moves the one that has a handle by the given step.
func (t *Tree) Place(handle Handle, id sim.EntityID, box world.Box, step mgl32.Vec3) Handle {
	if handle != 0 {
		if snug(&t.nodes[handle].box, &box) {
			return handle
		}
		t.Remove(handle)
	}
	for i := range 3 {
		lead := mgl32.Clamp(step[i]*lookAhead, -maxLead, maxLead)
		box.Mins[i] += min(lead, 0) - slack
		box.Maxs[i] += max(lead, 0) + slack
	}
	leaf := t.allocate(node{box: box, id: id})
	if t.root == 0 {
		t.root = leaf
		return leaf
	}
	sibling := t.bestSibling(&box)
	above := t.nodes[sibling].parent
	parent := t.allocate(node{children: [2]Handle{sibling, leaf}})
	t.replace(above, sibling, parent)
	t.nodes[sibling].parent, t.nodes[leaf].parent = parent, parent
	t.mend(parent)
	return leaf
}

// Remove takes a box out.
func (t *Tree) Remove(leaf Handle) {
	parent := t.nodes[leaf].parent
	t.release(leaf)
	if parent == 0 {
		t.root = 0
		return
	}
	children, above := t.nodes[parent].children, t.nodes[parent].parent
	t.replace(above, parent, children[0]^children[1]^leaf)
	t.release(parent)
	t.mend(above)
}

func (t *Tree) allocate(n node) Handle {
	if handle := t.free; handle != 0 {
		t.free, t.nodes[handle] = t.nodes[handle].parent, n
		return handle
	}
	if t.nodes == nil {
		t.nodes = make([]node, 1, 1024)
	}
	t.nodes = append(t.nodes, n)
	return Handle(len(t.nodes) - 1)
}

func (t *Tree) release(handle Handle) { t.nodes[handle].parent, t.free = t.free, handle }

// replace hangs one node where another hung.
func (t *Tree) replace(parent, old, replacement Handle) {
	t.nodes[replacement].parent = parent
	switch children := &t.nodes[parent].children; {
	case parent == 0:
		t.root = replacement
	case children[0] == old:
		children[0] = replacement
	default:
		children[1] = replacement
	}
}

// bestSibling descends to the leaf whose ancestors a box would enlarge least.
func (t *Tree) bestSibling(box *world.Box) Handle {
	at := t.root
	for t.nodes[at].height > 0 {
		children := t.nodes[at].children
		a, b := &t.nodes[children[0]], &t.nodes[children[1]]
		growA, growB := joinedSize(&a.box, box)-size(&a.box), joinedSize(&b.box, box)-size(&b.box)
		if at = children[1]; growA < growB || growA == growB && a.height < b.height {
			at = children[0]
		}
	}
	return at
}

// mend brings the boxes and heights up to date from a node to the root.
func (t *Tree) mend(at Handle) {
	for ; at != 0; at = t.nodes[at].parent {
		before := t.nodes[at]
		t.rotate(at)
		t.fit(at)
		if after := &t.nodes[at]; after.box == before.box && after.height == before.height {
			return
		}
	}
}

func (t *Tree) fit(at Handle) {
	n := &t.nodes[at]
	a, b := &t.nodes[n.children[0]], &t.nodes[n.children[1]]
	n.height = 1 + max(a.height, b.height)
	for i := range 3 {
		n.box.Mins[i], n.box.Maxs[i] = lesser(a.box.Mins[i], b.box.Mins[i]), greater(a.box.Maxs[i], b.box.Maxs[i])
	}
}

// rotate swaps a node's shorter child with a grandchild, if that makes the boxes
// smaller or the node is badly lopsided.
func (t *Tree) rotate(at Handle) {
	const lopsided = 6
	short, tall := t.nodes[at].children[0], t.nodes[at].children[1]
	if t.nodes[short].height > t.nodes[tall].height {
		short, tall = tall, short
	}
	if t.nodes[tall].height == 0 {
		return
	}
	up, stays := t.nodes[tall].children[0], t.nodes[tall].children[1]
	if t.nodes[tall].height > t.nodes[short].height+lopsided {
		if t.nodes[up].height < t.nodes[stays].height {
			up = stays
		}
	} else {
		withUp, withStays := joinedSize(&t.nodes[short].box, &t.nodes[up].box), joinedSize(&t.nodes[short].box, &t.nodes[stays].box)
		if min(withUp, withStays) >= size(&t.nodes[tall].box) {
			return
		}
		if withUp < withStays {
			up = stays
		}
	}
	t.replace(at, short, up)
	t.replace(tall, up, short)
	t.fit(tall)
}

// snug reports whether a stored box holds a real one, without far too much slack.
func snug(stored, box *world.Box) bool {
	const most = 2*slack + maxLead
	for i := range 3 {
		below, above := box.Mins[i]-stored.Mins[i], stored.Maxs[i]-box.Maxs[i]
		if below < 0 || above < 0 || below > most || above > most {
			return false
		}
	}
	return true
}

// size is the sum of a box's edges, which is cheaper than its area and ranks as well.
func size(b *world.Box) float32 {
	return b.Maxs[0] - b.Mins[0] + b.Maxs[1] - b.Mins[1] + b.Maxs[2] - b.Mins[2]
}

func joinedSize(a, b *world.Box) (sum float32) {
	for i := range 3 {
		sum += greater(a.Maxs[i], b.Maxs[i]) - lesser(a.Mins[i], b.Mins[i])
	}
	return sum
}

// lesser and greater are min and max without their costly care for NaN.

func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}
