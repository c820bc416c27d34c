package world

import "math"

// standoff is how far from a surface a sweep stops, so that the next one starts outside.
const standoff = 1.0 / 32

// sweeper is one sweep on its way through a hull. It lives on the caller's stack.
//
// Which surface wins a tie depends on the order in which leaves are reached, and
// movement on the last bit of the fraction. Both follow Quake 2, down to the
// expressions that it evaluates in float64.
type sweeper struct {
	hull       *hull
	start, end point
	mask       Contents
	corners    [8]point // of the box; bit n set takes axis n from Maxs
	extent     point    // of the smallest centred box that holds it
	low, high  point    // bounds of all that the box passes before it is stopped, and a unit more
	// recent holds the complements of some brushes that it has met. Many leaves hold
	// the same brush, and clipping to one twice changes nothing.
	recent [16]int32

	fraction             float32
	hit                  *hullSide
	contents             Contents
	startSolid, allSolid bool
}

func (s *sweeper) begin(sweep *Sweep) {
	start, end := pointOf(&sweep.Start), pointOf(&sweep.End)
	a, b := pointOf(&sweep.Box.Mins), pointOf(&sweep.Box.Maxs)
	s.start, s.end, s.mask, s.fraction = start, end, sweep.Mask, 1
	s.corners[0], s.corners[1] = a, point{b.x, a.y, a.z}
	s.corners[2], s.corners[3] = point{a.x, b.y, a.z}, point{b.x, b.y, a.z}
	s.corners[4], s.corners[5] = point{a.x, a.y, b.z}, point{b.x, a.y, b.z}
	s.corners[6], s.corners[7] = point{a.x, b.y, b.z}, b
	s.extent = point{max(-a.x, b.x), max(-a.y, b.y), max(-a.z, b.z)}
	s.boundTo(end)
}

func (s *sweeper) boundTo(end point) {
	s.low = s.start.least(end).add(s.corners[0]).add(point{-1, -1, -1})
	s.high = s.start.most(end).add(s.corners[7]).add(point{1, 1, 1})
}

// walk visits, nearest first, the leaves under child that the box passes between a
// and b. Those points lie at the fractions from and to of the whole sweep.
func (s *sweeper) walk(child Child, from, to float32, a, b point) {
	nodes := s.hull.nodes
	for child >= 0 {
		node := &nodes[child]
		var da, db, reach float32
		switch node.axis {
		case hullX:
			da, db, reach = a.x-node.dist, b.x-node.dist, s.extent.x
		case hullY:
			da, db, reach = a.y-node.dist, b.y-node.dist, s.extent.y
		case hullZ:
			da, db, reach = a.z-node.dist, b.z-node.dist, s.extent.z
		default:
			da, db, reach = node.normal.dot(a)-node.dist, node.normal.dot(b)-node.dist, s.reachAlong(node.normal)
		}
		if da >= reach && db >= reach {
			child = node.children[0]
			continue
		}
		if da < -reach && db < -reach {
			child = node.children[1]
			continue
		}

		// The box is on the near side until leave, and on the far side from enter.
		near := 0
		if da < db {
			near = 1
		}
		branches := &s.hull.branches[child]
		if s.mayTouch(&branches[near]) {
			leave := float32(1)
			if da < db {
				leave = hullShare(float64(da-reach)+standoff, da-db)
			} else if da > db {
				leave = hullShare(float64(da+reach)+standoff, da-db)
			}
			s.walk(node.children[near], from, from+float32((to-from)*leave), a, a.toward(b, leave))
		}
		if !s.mayTouch(&branches[near^1]) {
			return
		}
		var enter float32
		if da < db {
			enter = hullShare(float64(da+reach)+standoff, da-db)
		} else if da > db {
			enter = hullShare(float64(da-reach)-standoff, da-db)
		}
		from += float32((to - from) * enter)
		if s.fraction <= from {
			return
		}
		child, a = node.children[near^1], a.toward(b, enter)
	}
	if leaf := &s.hull.leaves[^child]; leaf.contents&s.mask != 0 {
		s.clipToLeaf(leaf)
	}
}

// reachAlong is how far the box sticks out from its origin along a normal.
func (s *sweeper) reachAlong(n point) float32 {
	e := s.extent
	return float32(math.Abs(float64(float32(e.x*n.x))) + math.Abs(float64(float32(e.y*n.y))) + math.Abs(float64(float32(e.z*n.z))))
}

// hullShare divides part by whole, and keeps the result between 0 and 1.
func hullShare(part float64, whole float32) float32 {
	share := part * float64(1/whole)
	if share < 0 {
		return 0
	}
	if share > 1 {
		return 1
	}
	return float32(share)
}

func (s *sweeper) mayTouch(solid *hullSummary) bool {
	return solid.contents&s.mask != 0 &&
		solid.low.x <= s.high.x && solid.high.x >= s.low.x &&
		solid.low.y <= s.high.y && solid.high.y >= s.low.y &&
		solid.low.z <= s.high.z && solid.high.z >= s.low.z
}

func (s *sweeper) clipToLeaf(leaf *hullLeaf) {
	h := s.hull
	for _, index := range h.leafBrushes[leaf.brushes.First:][:leaf.brushes.Count] {
		brush, recent := &h.brushes[index], &s.recent[index&int32(len(s.recent)-1)]
		if *recent == ^index || !s.mayTouch(&brush.hullSummary) {
			continue
		}
		*recent = ^index
		sides := h.sides[brush.sides.First:][:brush.sides.Count]
		if side := s.clip(sides); side >= 0 {
			s.hit, s.contents = &sides[side], brush.contents
			if s.fraction == 0 {
				return
			}
			s.boundTo(s.start.toward(s.end, s.fraction))
		}
	}
}

// clip shortens the sweep to where it enters a brush, and returns the side that it
// enters by, or -1 if it was not shortened.
func (s *sweeper) clip(sides []hullSide) (entered int) {
	enter, leave := float32(-1), float32(1)
	var startsOutside, endsOutside bool
	for i := range sides {
		side := &sides[i]
		dist := side.dist - s.corners[side.corner&7].dot(side.normal)
		before, after := s.start.dot(side.normal)-dist, s.end.dot(side.normal)-dist
		switch {
		case before > 0:
			if after >= before {
				return -1
			}
			startsOutside = true
			if at := float32((float64(before) - standoff) / float64(before-after)); at > enter {
				enter, entered = at, i
			}
		case after > 0:
			endsOutside = true
			leave = min(leave, float32((float64(before)+standoff)/float64(before-after)))
		}
	}
	if !startsOutside {
		s.startSolid = true
		s.allSolid = s.allSolid || !endsOutside
		return -1
	}
	if enter <= -1 || enter >= leave || enter >= s.fraction {
		return -1
	}
	s.fraction = max(enter, 0)
	return entered
}

// probe looks under child for a brush that the box, at rest, is inside.
func (s *sweeper) probe(child Child) bool {
	h := s.hull
	for child >= 0 {
		node := &h.nodes[child]
		var least, most float32
		switch node.axis {
		case hullX:
			least, most = s.low.x, s.high.x
		case hullY:
			least, most = s.low.y, s.high.y
		case hullZ:
			least, most = s.low.z, s.high.z
		default:
			least, most = s.spanAlong(node.normal)
		}
		switch branches := &h.branches[child]; {
		case least >= node.dist:
			child = node.children[0]
		case most <= node.dist:
			child = node.children[1]
		case s.mayTouch(&branches[0]) && s.probe(node.children[0]):
			return true
		case s.mayTouch(&branches[1]):
			child = node.children[1]
		default:
			return false
		}
	}
	leaf := &h.leaves[^child]
	if leaf.contents&s.mask == 0 {
		return false
	}
	for _, index := range h.leafBrushes[leaf.brushes.First:][:leaf.brushes.Count] {
		brush := &h.brushes[index]
		if s.mayTouch(&brush.hullSummary) && s.inside(h.sides[brush.sides.First:][:brush.sides.Count]) {
			s.stickIn(brush.contents)
			return true
		}
	}
	return false
}

// spanAlong projects the sweep's bounds on a normal.
func (s *sweeper) spanAlong(n point) (least, most float32) {
	back, front := s.low, s.high
	if n.x < 0 {
		back.x, front.x = front.x, back.x
	}
	if n.y < 0 {
		back.y, front.y = front.y, back.y
	}
	if n.z < 0 {
		back.z, front.z = front.z, back.z
	}
	return n.dot(back), n.dot(front)
}

func (s *sweeper) inside(sides []hullSide) bool {
	for i := range sides {
		side := &sides[i]
		if s.start.dot(side.normal) > side.dist-s.corners[side.corner&7].dot(side.normal) {
			return false
		}
	}
	return true
}

func (s *sweeper) stickIn(contents Contents) {
	s.fraction, s.contents, s.startSolid, s.allSolid = 0, contents, true, true
}

// finish writes all of the outcome but the surface.
func (s *sweeper) finish(trace *Trace) {
	end := s.end
	if s.fraction != 1 {
		end = s.start.toward(s.end, s.fraction)
	}
	trace.End[0], trace.End[1], trace.End[2] = end.x, end.y, end.z
	trace.Fraction, trace.Contents, trace.StartSolid, trace.AllSolid = s.fraction, s.contents, s.startSolid, s.allSolid
}
