package world

import "slices"

// Vicinity is a list of the brushes round one place. Many short sweeps there cost a fraction
// of what [Level.Trace] does. Their answers may differ from its by 1/32 of a unit, or in which
// of two brushes they meet at once, so it is for trying moves out and never for making them.
// The zero value is empty.
type Vicinity struct {
	level   *Level
	brushes []int32
}

// Gather lists anew the brushes that touch a box, of some models that stand where they were built.
func (v *Vicinity) Gather(level *Level, models []int32, box Box) {
	v.level, v.brushes = level, v.brushes[:0]
	t := tracer{Sweep: &Sweep{Box: box, Mask: AnyContents}}
	t.begin()
	for _, model := range models {
		if root, ok := level.hullRoot(model); ok {
			v.gather(&t, root)
		}
	}
	slices.Sort(v.brushes)
	v.brushes = slices.Compact(v.brushes)
}

func (v *Vicinity) gather(t *tracer, child Child) {
	h := &v.level.hull
	for child >= 0 {
		node, branches := &h.nodes[child], &h.branches[child]
		front := node.normal.dot(t.reach.at(^node.corner)) > node.dist && t.mayMeet(&branches[0])
		back := node.normal.dot(t.reach.at(node.corner)) < node.dist && t.mayMeet(&branches[1])
		switch {
		case front && back:
			v.gather(t, node.children[0])
			child = node.children[1]
		case front:
			child = node.children[0]
		case back:
			child = node.children[1]
		default:
			return
		}
	}
	for _, index := range h.brushesIn(h.leaves[^child].brushes) {
		if t.mayMeet(&h.brushes[index].hullSummary) {
			v.brushes = append(v.brushes, index)
		}
	}
}

// Trace is [Level.Trace] for a sweep that stays inside the gathered box.
func (v *Vicinity) Trace(sweep Sweep) (trace Trace) {
	t := tracer{Sweep: &sweep}
	t.begin()
	for _, index := range v.brushes {
		if brush := &v.level.hull.brushes[index]; t.mayMeet(&brush.hullSummary) {
			t.clip(brush.contents, v.level.hull.sidesIn(brush.sides))
		}
	}
	t.report(&trace)
	v.level.nameSurface(&trace, t.hit.surface)
	return trace
}
