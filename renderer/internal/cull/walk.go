package cull

// Visible returns the faces that may show, nearest first. The list is valid until the
// next call.
func (t *Tree) Visible(view *View) []int32 {
	if t.marking == 0 || view.Clusters != t.clusters {
		t.markClusters(view.Clusters)
	}
	if t.list == nil {
		t.list = make([]int32, 0, len(t.faces))
	}
	t.view, t.list = view, t.list[:0]
	t.walk++
	if view.Occlusion != nil {
		t.placeQueries()
		defer t.removeQueries()
	}
	t.visit(t.root, allSides)
	for _, face := range t.loose {
		t.offer(face, allSides)
	}
	return t.list
}

// markClusters marks the way from the root to every leaf in the PVS.
func (t *Tree) markClusters(clusters [2]int32) {
	t.clusters = clusters
	t.marking++
	near, across := t.level.PVS(clusters[0]), t.level.PVS(clusters[1])
	for i := range t.nodes {
		leaf := t.nodes[i].leaf
		if leaf == nil || leaf.Cluster >= 0 && t.level.Clusters > 0 && !near.Has(leaf.Cluster) && !across.Has(leaf.Cluster) {
			continue
		}
		for at := int32(i); at != none && t.nodes[at].marking != t.marking; at = t.nodes[at].parent {
			t.nodes[at].marking = t.marking
		}
	}
}

func (t *Tree) visit(index int32, crossed sides) {
	for index != none && t.nodes[index].marking == t.marking {
		n := &t.nodes[index]
		if crossed != 0 {
			var inside bool
			crossed, inside = t.view.Frustum.clip(&n.box, crossed)
			if !inside {
				return
			}
		}
		if n.leaf != nil {
			t.visitLeaf(n, crossed)
			return
		}
		near := n.nearSide(&t.view.Eye)
		t.testQueries(n.queries[beforeNearSide])
		n.open = true
		t.visit(n.children[near], crossed)
		n.open = false
		for _, face := range n.faces {
			if t.wanted[face] == t.walk && t.offer(face, crossed) && t.covered(face) {
				t.list = t.list[:len(t.list)-1]
			}
		}
		t.testQueries(n.queries[beforeFarSide])
		index = n.children[1-near]
	}
}

// visitLeaf leaves a face to the node that it lies on, where its place in the order is
// exact, unless that node has been passed.
func (t *Tree) visitLeaf(n *node, crossed sides) {
	if areas := t.view.Areas; areas != nil && !areas.Has(n.leaf.Area) {
		return
	}
	for _, face := range n.faces {
		if t.wanted[face] == t.walk || t.wanted[face] == ^t.walk {
			continue
		}
		if owner := t.owner[face]; owner != none && t.nodes[owner].open {
			t.wanted[face] = t.walk
		} else {
			t.offer(face, crossed)
		}
	}
}

// offer lists a face if it is turned to the eye and in the frustum.
func (t *Tree) offer(index int32, crossed sides) bool {
	t.wanted[index] = ^t.walk
	face := &t.faces[index]
	if Height(&face.Plane, &t.view.Eye) < -BackSlack {
		return false
	}
	_, inside := t.view.Frustum.clip(&face.Box, crossed)
	if inside {
		t.list = append(t.list, index)
	}
	return inside
}

func (t *Tree) covered(face int32) bool {
	cover := t.view.Occlusion
	if cover == nil || t.outlines[face].corners == nil {
		return false
	}
	// A face that is seen edge on may be drawn or not, so it cannot be trusted to hide anything.
	solid := t.outlines[face].solid && Height(&t.faces[face].Plane, &t.view.Eye) > 1
	return cover.full() || !cover.shows(t.outlines[face].corners, solid)
}
