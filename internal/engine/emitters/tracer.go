package emitters

import "math"

// tracer finds where rays meet triangles, through a bounding volume hierarchy.
type tracer struct {
	nodes     []node
	triangles []triangle
}

type triangle struct {
	corner, edge1, edge2 vec
	index                int32 // of its first corner in the mesh's indices
	face                 int32
}

// node holds the boxes of its two children, as three lows and three highs.
type node struct {
	boxes    [2][6]float32
	children [2]link
}

// link names a node, or some triangles if it has a count.
type link struct{ first, count int32 }

// hit is where a ray met a triangle, with the weights of its second and third corners.
type hit struct {
	triangle       *triangle // nil for a miss
	distance, u, v float32
}

const (
	maxDepth = 64
	farAway  = 1e6
)

type bounds struct{ low, high vec }

var noBounds = bounds{grey(math.MaxFloat32), grey(-math.MaxFloat32)}

func (b bounds) with(c bounds) bounds { return bounds{b.low.least(c.low), b.high.most(c.high)} }
func (b bounds) center() vec          { return b.low.add(b.high).scale(0.5) }

func (b bounds) halfArea() float32 {
	size := b.high.sub(b.low).most(vec{})
	return size.x*size.y + size.y*size.z + size.z*size.x
}

// boxed is a triangle on its way into the hierarchy.
type boxed struct {
	bounds
	middle   [3]float32
	triangle int32
}

func newTracer(triangles []triangle) *tracer {
	items := make([]boxed, len(triangles))
	for i, t := range triangles {
		b, c := t.corner.add(t.edge1), t.corner.add(t.edge2)
		box := bounds{t.corner.least(b).least(c).sub(grey(0.01)), t.corner.most(b).most(c).add(grey(0.01))}
		items[i] = boxed{box, box.center().array(), int32(i)}
	}
	t := &tracer{triangles: make([]triangle, len(items))}
	if len(items) == 1 {
		return newTracer(append(triangles, triangles[0])) // the root needs two children
	}
	if len(items) > 0 {
		t.build(items, 0, 0)
	}
	for i, item := range items {
		t.triangles[i] = triangles[item.triangle]
	}
	return t
}

func (t *tracer) build(items []boxed, first int32, depth int) link {
	const leafSize = 3
	if depth > 0 && len(items) <= leafSize || depth == maxDepth-1 {
		return link{first, int32(len(items))}
	}
	self, middle := len(t.nodes), partition(items)
	t.nodes = append(t.nodes, node{})
	for side, part := range [2][]boxed{items[:middle], items[middle:]} {
		b := noBounds
		for i := range part {
			b = b.with(part[i].bounds)
		}
		child := t.build(part, first+int32(side*middle), depth+1)
		t.nodes[self].children[side] = child
		t.nodes[self].boxes[side] = [6]float32{b.low.x, b.low.y, b.low.z, b.high.x, b.high.y, b.high.z}
	}
	return link{first: int32(self)}
}

// partition splits items where the surface area heuristic costs least.
func partition(items []boxed) (middle int) {
	const bins = 8
	centers := noBounds
	for i := range items {
		centers = centers.with(bounds{vecOf(items[i].middle), vecOf(items[i].middle)})
	}
	low, size := centers.low.array(), centers.high.sub(centers.low).array()
	binOf := func(item *boxed, axis int) int {
		return int(clamp((item.middle[axis]-low[axis])*bins/size[axis], 0, bins-1))
	}
	bestCost, bestAxis, bestBin := float32(math.MaxFloat32), 0, 0
	for axis := range 3 {
		var counts [bins]int
		var boxes [bins]bounds
		for bin := range boxes {
			boxes[bin] = noBounds
		}
		for i := range items {
			bin := binOf(&items[i], axis)
			counts[bin], boxes[bin] = counts[bin]+1, boxes[bin].with(items[i].bounds)
		}
		above := boxes
		for bin := bins - 2; bin > 0; bin-- {
			above[bin] = above[bin].with(above[bin+1])
		}
		below, count := noBounds, 0
		for bin := 1; bin < bins; bin++ {
			below, count = below.with(boxes[bin-1]), count+counts[bin-1]
			cost := below.halfArea()*float32(count) + above[bin].halfArea()*float32(len(items)-count)
			if count > 0 && count < len(items) && cost < bestCost {
				bestCost, bestAxis, bestBin = cost, axis, bin
			}
		}
	}
	if bestBin == 0 {
		return len(items) / 2
	}
	for i := range items {
		if binOf(&items[i], bestAxis) < bestBin {
			items[i], items[middle] = items[middle], items[i]
			middle++
		}
	}
	return middle
}

// meet tests a ray against either side of the triangle, by Möller and Trumbore's method.
func (t *triangle) meet(origin, direction vec, limit float32) (distance, u, v float32, met bool) {
	const slack = 1e-5 // so that no ray slips between neighbours
	p, offset := direction.cross(t.edge2), origin.sub(t.corner)
	inverse := 1 / t.edge1.dot(p)
	u = offset.dot(p) * inverse
	if !(u >= -slack && u <= 1+slack) {
		return 0, 0, 0, false
	}
	q := offset.cross(t.edge1)
	v, distance = direction.dot(q)*inverse, t.edge2.dot(q)*inverse
	return distance, u, v, v >= -slack && u+v <= 1+slack && distance > 0 && distance < limit
}

func (t *triangle) facesAway(direction vec) bool { return t.edge1.cross(t.edge2).dot(direction) > 0 }

// ordered lets distances be compared as integers, which needs no branch. All negative
// ones come before 0.
func ordered(distance float32) int32 { return int32(math.Float32bits(distance)) }

// trace returns the nearest hit within a limit, or with anyHit the first that it finds.
func (t *tracer) trace(origin, direction vec, limit float32, anyHit bool) hit {
	found := hit{distance: limit}
	if len(t.nodes) == 0 {
		return found
	}
	inverse := grey(1).div(direction.add(grey(1e-20)))
	x, y, z := math.Float32bits(inverse.x)>>31*3, math.Float32bits(inverse.y)>>31*3, math.Float32bits(inverse.z)>>31*3
	var stack [maxDepth]link
	at, depth := link{}, 0
	for {
		if at.count == 0 {
			n := &t.nodes[at.first]
			a, b, end := &n.boxes[0], &n.boxes[1], ordered(found.distance)
			enterA := max(0, ordered((a[x]-origin.x)*inverse.x), ordered((a[1+y]-origin.y)*inverse.y), ordered((a[2+z]-origin.z)*inverse.z))
			leaveA := min(end, ordered((a[3-x]-origin.x)*inverse.x), ordered((a[4-y]-origin.y)*inverse.y), ordered((a[5-z]-origin.z)*inverse.z))
			enterB := max(0, ordered((b[x]-origin.x)*inverse.x), ordered((b[1+y]-origin.y)*inverse.y), ordered((b[2+z]-origin.z)*inverse.z))
			leaveB := min(end, ordered((b[3-x]-origin.x)*inverse.x), ordered((b[4-y]-origin.y)*inverse.y), ordered((b[5-z]-origin.z)*inverse.z))
			switch {
			case enterA <= leaveA && enterB <= leaveB:
				near := uint32(enterB-enterA) >> 31
				at, stack[depth] = n.children[near], n.children[near^1]
				depth++
				continue
			case enterA <= leaveA:
				at = n.children[0]
				continue
			case enterB <= leaveB:
				at = n.children[1]
				continue
			}
		}
		for i := at.first; i < at.first+at.count; i++ {
			if distance, u, v, met := t.triangles[i].meet(origin, direction, found.distance); met {
				found = hit{&t.triangles[i], distance, u, v}
			}
		}
		if depth == 0 || anyHit && found.triangle != nil {
			return found
		}
		depth--
		at = stack[depth]
	}
}

// clear reports whether nothing lies between two points.
func (t *tracer) clear(from, to vec) bool {
	return t.trace(from, to.sub(from), 1, true).triangle == nil
}
