package nav

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	// jumpHeight is how far a jump lifts a player in usual gravity. A stair's height
	// comes on top, since a player steps up in the air too.
	jumpHeight = 44
	// smallDrop is the deepest step down that needs no care.
	smallDrop = 2 * sim.StepHeight
	// roughStep is the length of commands while a stunt is only being tried out.
	roughStep = 2 * Step
)

func (s *surveyor) probeLand() {
	plain := 0
	var ends [headings]stride
	kind := walk
	if s.nodes[s.from].traits&low != 0 {
		kind = crawl
	}
	for h := range headings {
		ends[h] = s.stride(s.from, h, kind)
	}
	for h := range headings {
		switch ends[h] {
		case arrived:
			plain++
		case hindered:
			s.probeObstacle(h)
		case fell:
			// Going over an edge at a slant leads nowhere that going straight over does not.
			if !h.diagonal() || ends[h-1] != fell && ends[(h+1)%headings] != fell {
				s.probeDrop(h)
			}
			fallthrough
		case harmed:
			s.nodes[s.from].traits |= brink
			s.probeGap(h)
		}
	}
	if plain == int(headings) && s.needs == (condition{}) {
		s.nodes[s.from].traits |= open
	}
	s.probeRide()
	if s.gateNear(s.nodes[s.from].at) == sim.World {
		s.probeRocketJumps()
	}
}

// probeObstacle looks for a way under, over or up what stopped a walk.
func (s *surveyor) probeObstacle(h heading) {
	if s.nodes[s.from].traits&low != 0 {
		return
	}
	at, ahead := s.nodes[s.from].at, exact.Scale(h.vector(), 1.5*cellSize)
	wall := s.collider.sweep(standingBox, at, at.Add(ahead))
	passes := func(box world.Box, lift float32) (bool, sim.Hit) {
		start := s.collider.sweep(box, at, raised(at, lift)).End
		hit := s.collider.sweep(box, start, start.Add(ahead))
		return hit.Fraction > wall.Fraction+0.1 || hit.Fraction == 1, hit
	}
	if under, _ := passes(duckedBox, 1); under {
		s.stride(s.from, h, crawl)
	} else if under, _ := passes(duckedBox, sim.StepHeight); under {
		s.stride(s.from, h, crawl)
	}
	over, high := passes(standingBox, jumpHeight+sim.StepHeight)
	if !over {
		over, high = passes(standingBox, jumpHeight) // into an opening with little headroom
	}
	if over {
		s.tryStunt(s.from, move{kind: jump, heading: h})
	}
	for _, hit := range [...]*sim.Hit{&wall, &high} {
		if hit.Contents&world.Ladder != 0 && exact.Dot(hit.Plane.Normal, h.vector()) < -0.9 {
			s.probeLadder(h, hit.End)
			return
		}
	}
}

// probeDrop goes over an edge, at a run and slowly.
func (s *surveyor) probeDrop(h heading) {
	far := s.tryStunt(s.from, move{kind: drop, heading: h})
	if h.diagonal() {
		return
	}
	at := s.nodes[s.from].at
	beyond := s.collider.sweep(standingBox, at, exact.MulAdd(at, 1.25*cellSize, h.vector())).End
	near, ok := s.collider.sink(beyond)
	if ok && near[2] < at[2]-smallDrop && (far == Nowhere || mgl32.Abs(s.nodes[far].at[2]-near[2]) > sim.StepHeight) {
		s.prove(s.from, move{kind: stepOff, heading: h}, near)
	}
}

// probeGap jumps from an edge, with a run-up when there is room for one.
func (s *surveyor) probeGap(h heading) {
	at := s.nodes[s.from].at
	if s.nodes[s.from].traits&low != 0 || !s.floorAcross(at, h) {
		return
	}
	behind := s.nodeIn(cellOf(at).toward(h.reversed()), at[2], sim.StepHeight, func(m medium) bool { return m == land })
	if behind != Nowhere && s.nodes[behind].traits&low == 0 {
		runUp := exact.Dot(at.Sub(s.nodes[behind].at), h.vector())
		// The last moment gives the longest jump, but may be past the edge.
		for _, extra := range [...]float32{16, 0} {
			if s.tryStunt(behind, move{kind: jump, heading: h, runUp: uint8(max(runUp+extra, 0))}) != Nowhere {
				return
			}
		}
	}
	s.tryStunt(s.from, move{kind: jump, heading: h})
}

// floorAcross reports whether there is anything within a jump's reach that a drop
// would not reach as well. Most edges have nothing, and need no jump to be tried.
func (s *surveyor) floorAcross(at mgl32.Vec3, h heading) bool {
	const reach, depth = 9 * cellSize, jumpHeight + 4*cellSize
	top := s.collider.sweep(standingBox, at, raised(at, jumpHeight)).End
	free := exact.Mul(reach, s.collider.sweep(standingBox, top, exact.MulAdd(top, reach, h.vector())).Fraction)
	lowest := at[2]
	for gone := float32(cellSize); gone < free+cellSize; gone += cellSize {
		floor, stands := s.collider.floorUnder(standingBox, exact.MulAdd(top, min(gone, free), h.vector()), depth)
		if _, harmful := s.collider.liquidAt(floor.End); harmful {
			lowest = at[2] - depth
		} else if stands && floor.End[2] > lowest+sim.StepHeight {
			return true
		}
		lowest = min(lowest, floor.End[2])
	}
	return false
}

// probeLadder climbs to the top of a ladder and to the floors beside it, and comes
// back down from the top. A player at foot touches the ladder.
func (s *surveyor) probeLadder(h heading, foot mgl32.Vec3) {
	up := move{kind: climb, heading: h}
	if top := s.tryStunt(s.from, up); top != Nowhere {
		s.prove(top, move{kind: descend, heading: h.reversed()}, level(foot).Add(mgl32.Vec3{2: s.nodes[s.from].at[2]}))
	}
	ceiling := s.collider.sweep(standingBox, foot, raised(foot, 2048)).End[2]
	for rung := raised(foot, 2*cellSize); rung[2] < ceiling+cellSize; rung[2] += cellSize {
		rung := mgl32.Vec3{rung[0], rung[1], min(rung[2], ceiling)}
		if s.collider.sweep(standingBox, rung, exact.MulAdd(rung, 2, h.vector())).Contents&world.Ladder == 0 {
			return
		}
		for turn := heading(2); turn < headings; turn += 2 {
			aside := s.collider.sweep(standingBox, rung, exact.MulAdd(rung, 1.25*cellSize, ((h+turn)%headings).vector())).End
			if floor, stands := s.collider.floorUnder(standingBox, aside, cellSize); stands {
				s.prove(s.from, up, floor.End)
			}
		}
	}
}

func (s *surveyor) probeWater() {
	at, m := s.nodes[s.from].at, s.nodes[s.from].medium
	home := cellOf(at)
	for h := range headings {
		if h.diagonal() && m == underwater {
			continue
		}
		target := home.toward(h).centre(at[2])
		if known := s.nodeAt(target, m); known != Nowhere {
			target = s.nodes[known].at
		}
		if s.approach(s.from, target, move{kind: walk, heading: h}) == arrived || h.diagonal() {
			continue
		}
		// The mouth of a tunnel seldom lies at the height of a node.
		s.travel(s.from, raised(target, -cellSize), move{kind: walk, heading: h})
		if m == underwater {
			s.travel(s.from, raised(target, cellSize), move{kind: walk, heading: h})
		} else if wall := s.collider.sweep(standingBox, at, target); wall.Contents&world.Ladder != 0 {
			s.probeLadder(h, wall.End)
		} else {
			s.tryStunt(s.from, move{kind: climb, heading: h})
		}
	}
	s.travel(s.from, raised(at, -cellSize), move{kind: walk})
	if m == underwater {
		above := raised(at, cellSize)
		if m, _ := s.collider.liquidAt(above); m == land {
			above = raised(at, cellSize/2)
		}
		s.travel(s.from, above, move{kind: walk})
	}
}

// probeRide links a place on a gate to where the gate takes it.
func (s *surveyor) probeRide() {
	setting, at := s.collider.setting, s.nodes[s.from].at
	floor, stands := s.collider.floorUnder(standingBox, at, 2)
	if !stands || setting.gate == sim.World || floor.Entity != setting.gate {
		return
	}
	gate, other := &s.collider.Gates[setting.gate-1], Moved-setting.pose
	for i, solid := range gate.Poses[setting.pose] {
		// A lift starts only for a rider who is well inside its edges.
		const margin = 12
		shift, deck := gate.Poses[other][i].Origin.Sub(solid.Origin), solid.Bounds.Grow(-margin)
		if mgl32.Abs(shift[2]) <= sim.StepHeight || level(gap(at, &solid.Bounds)) != (mgl32.Vec3{}) {
			continue
		}
		s.nodes[s.from].traits |= carried
		inside := at[0] >= deck.Mins[0] && at[0] <= deck.Maxs[0] && at[1] >= deck.Mins[1] && at[1] <= deck.Maxs[1]
		s.collider.set(condition{setting.gate, Between})
		if inside && (other == Moved || gate.Kind != Lift) && s.collider.sweep(standingBox, at, at.Add(shift)).Fraction == 1 {
			s.collider.set(condition{setting.gate, other})
			s.connect(s.from, link{to: s.claim(at.Add(shift)), cost: costOf(gate.Travel), needs: s.collider.setting, move: move{kind: ride}})
		}
		s.collider.set(setting)
	}
}

// tryStunt finds out where a stunt leads, and links there if it can be repeated.
func (s *surveyor) tryStunt(from Node, how move) Node {
	end, ok := s.collider.rehearse(stunt{move: how, from: s.nodes[from].at, aimless: true}, s.standAt(from), roughStep)
	switch {
	case !ok:
		return Nowhere
	case end.warped && how.kind == drop:
		how.kind = teleport
	case exact.Distance(end.at, s.nodes[from].at) < cellSize/2:
		return Nowhere
	case end.swimming:
		if m, _ := s.collider.liquidAt(end.at); m == underwater {
			end.at[2] += sim.StepHeight // a rough step plunges deeper than a fine one
		}
	}
	return s.prove(from, how, end.at)
}

// prove steers a stunt to a place as a pilot will, and links there if it arrives.
func (s *surveyor) prove(from Node, how move, place mgl32.Vec3) Node {
	m, _ := s.collider.liquidAt(place)
	to := s.nodeAt(place, m)
	if to != Nowhere {
		place = s.nodes[to].at
	}
	attempt := stunt{move: how, from: s.nodes[from].at, to: place}
	end, ok := s.collider.rehearse(attempt, s.standAt(from), Step)
	if !ok || !attempt.reached(end.at) {
		return Nowhere
	}
	if to == Nowhere {
		to = s.claim(end.at)
	}
	if how.kind == rocketJump {
		end.cost += rocketJumpCost
	}
	s.connect(from, link{to: to, cost: end.cost, move: how})
	return to
}
