package cull

// Visible returns the faces that may show, nearest first. The list is valid until the
// next call.
func (t *Tree) Visible(view *View) []int32 {
	t.pvs.update(view)
	if t.list == nil {
		t.list = make([]int32, 0, len(t.faces))
	}
	t.view, t.sides, t.list = view, sidesOf(&view.Frustum), t.list[:0]
	t.walk++
	if view.Occlusion != nil {
		t.placeQueries()
		defer t.removeQueries()
	}
	if t.pvs.reaches(t.root) {
		t.visit(t.root, allSides)
	}
	t.offer(t.loose, allSides)
	return t.list
}

// visit walks a branch that the PVS reaches, and that lies within all but some sides of the frustum.
func (t *Tree) visit(index int32, crossed sideSet) {
	eye, cover := &t.view.Eye, t.view.Occlusion
	for {
		n := &t.nodes[index]
		if crossed != 0 {
			crossed = clip(&t.sides, &n.box, crossed)
		}
		if crossed == outside {
			return
		}
		if n.isLeaf() {
			t.offer(t.nodeFaces[n.first:n.end], crossed)
			return
		}
		near, first, end := n.from(eye)
		if cover != nil {
			t.testQueries(t.waiting[index][beforeNearSide])
		}
		if child := n.children[near&1]; t.pvs.reaches(child) {
			t.visit(child, crossed)
		}
		for _, face := range t.nodeFaces[first:end] {
			if t.pvs.hasFace[face] && t.inView(face, crossed) && (cover == nil || !t.covered(face)) {
				t.list = append(t.list, face)
			}
		}
		if cover != nil {
			t.testQueries(t.waiting[index][beforeFarSide])
		}
		index = n.children[^near&1]
		if !t.pvs.reaches(index) {
			return
		}
	}
}

// offer lists faces that other leaves may hold too.
func (t *Tree) offer(faces []int32, crossed sideSet) {
	for _, face := range faces {
		if t.offered[face] != t.walk && t.inView(face, crossed) {
			t.list = append(t.list, face)
		}
		t.offered[face] = t.walk
	}
}

// inView reports whether a face is turned to the eye and in the frustum.
func (t *Tree) inView(index int32, crossed sideSet) bool {
	face := &t.faces[index]
	return Height(&face.Plane, &t.view.Eye) >= -BackSlack && (crossed == 0 || clip(&t.sides, &face.Box, crossed) != outside)
}

func (t *Tree) covered(face int32) bool {
	if t.outlines[face].corners == nil {
		return false
	}
	// A face that is seen edge on may be drawn or not, so it cannot be trusted to hide anything.
	solid := t.outlines[face].solid && Height(&t.faces[face].Plane, &t.view.Eye) > 1
	return t.view.Occlusion.full() || !t.view.Occlusion.shows(t.outlines[face].corners, solid)
}
