package emitters

import (
	"slices"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// probeLamps is how many lamps a probe remembers.
const probeLamps = 10

// grid holds the light of open space, for things that move.
type grid struct {
	lattice
	numbers []int32 // of each point's probe, or -1 inside walls
	probes  []probe
	cells   lists // of emitters, for cells that are two steps wide
}

// lattice is evenly spaced points, with an odd number along each axis.
type lattice struct {
	origin vec
	step   float32
	size   [3]int32
}

// probe is the light at a point of the lattice, or near it if that is inside a wall.
type probe struct {
	room  bounds                // how far it sees along each axis
	lamps [probeLamps]Candidate // with the light of each, or 0
	rest  float32               // of weaker lamps, the bounce and the residual
}

func newLattice(box world.Box, points float32) lattice {
	// The shift keeps points off the planes on which walls are usually built.
	low := vecOf(box.Mins).most(grey(-farAway)).least(grey(farAway)).sub(grey(11))
	extent := vecOf(box.Maxs).least(grey(farAway)).sub(low)
	for step := float32(48); ; step *= 1.1 {
		along := func(length float32) float32 { return 3 + 2*floor(clamp(length/(2*step), 0, farAway)) }
		if x, y, z := along(extent.x), along(extent.y), along(extent.z); x*y*z <= points {
			return lattice{low, step, [3]int32{int32(x), int32(y), int32(z)}}
		}
	}
}

func (l *lattice) count() int              { return int(l.size[0] * l.size[1] * l.size[2]) }
func (l *lattice) index(x, y, z int32) int { return int(x + l.size[0]*(y+l.size[1]*z)) }

func (l *lattice) coordinates(index int) (x, y, z int32) {
	return int32(index) % l.size[0], int32(index) / l.size[0] % l.size[1], int32(index) / (l.size[0] * l.size[1])
}

// locate returns a position in steps, moved inside the lattice.
func (l *lattice) locate(position vec) vec {
	steps := position.sub(l.origin).scale(1 / l.step)
	inside := func(x float32, axis int) float32 { return clamp(x, 0, float32(l.size[axis])-1.01) }
	return vec{inside(steps.x, 0), inside(steps.y, 1), inside(steps.z, 2)}
}

// coarse returns the lattice of the cells' lowest corners.
func (l *lattice) coarse() lattice {
	return lattice{l.origin, 2 * l.step, [3]int32{l.size[0] / 2, l.size[1] / 2, l.size[2] / 2}}
}

// placeProbes returns the finest lattice that has few enough points in the open.
func (s *scene) placeProbes() (g grid, positions []vec) {
	const mostPoints, mostProbes = 100_000, 12_000
	var box world.Box
	if len(s.Level.Models) > 0 {
		box = s.Level.Models[0].Bounds
	}
	for points := float32(mostPoints); ; points *= 0.9 * mostProbes / float32(len(positions)) {
		g.lattice, positions = newLattice(box, points), positions[:0]
		g.numbers = make([]int32, g.count())
		for i := range g.numbers {
			x, y, z := g.coordinates(i)
			g.numbers[i] = -1
			if position, found := s.openNear(g.origin.along(vec{float32(x), float32(y), float32(z)}, g.step), g.step); found {
				g.numbers[i], positions = int32(len(positions)), append(positions, position)
			}
		}
		if len(positions) <= mostProbes {
			return g, positions
		}
	}
}

var axes = [6]vec{{z: 1}, {x: 1}, {y: 1}, {x: -1}, {y: -1}, {z: -1}}

// openNear moves a point out of a wall, so that narrow passages get probes too.
func (s *scene) openNear(point vec, step float32) (vec, bool) {
	isOpen := func(p vec) bool {
		if len(s.Level.Leaves) == 0 {
			return true
		}
		leaf := &s.Level.Leaves[s.Level.LeafAt(p.array())]
		return leaf.Contents&world.Solid == 0 && (leaf.Cluster >= 0 || s.Level.Clusters == 0)
	}
	if isOpen(point) {
		return point, true
	}
	for _, axis := range axes {
		if moved := point.along(axis, 0.45*step); isOpen(moved) {
			return moved, true
		}
	}
	return point, false
}

func (s *scene) buildGrid(l *Lighting, members [][]Candidate) grid {
	g, positions := s.placeProbes()
	g.probes = make([]probe, len(positions))
	view, seen := newInView(s.Level, l.Lamps), make([][]Candidate, len(positions))
	inParallel(len(positions), func(i int, list *[]Candidate) {
		var open bool
		g.probes[i], open = s.lookAround(l, positions[i], 2*g.step)
		if open {
			*list = view.list(*list, nil, view.cluster(positions[i]))
			seen[i] = s.findLamps(&g.probes[i], positions[i], l.Lamps, *list)
		}
	})

	coarse := g.coarse()
	cells := make([][]Candidate, coarse.count())
	inParallel(len(cells), func(cell int, light *[]float32) {
		*light = append((*light)[:0], make([]float32, len(l.Lamps))...)
		x, y, z := coarse.coordinates(cell)
		for n := range int32(27) {
			if number := g.numbers[g.index(2*x+n%3, 2*y+n/3%3, 2*z+n/9)]; number >= 0 {
				for _, c := range seen[number] {
					(*light)[c.Emitter] = max((*light)[c.Emitter], min(c.Weight, 1))
				}
			}
		}
		var list []Candidate
		for lamp, most := range *light {
			for i := 0; most > 0 && i < len(members[lamp]); i++ {
				list = append(list, Candidate{members[lamp][i].Emitter, most * members[lamp][i].Weight})
			}
		}
		cells[cell] = shares(list)
	})
	g.cells = joinLists(cells)
	return g
}

// lookAround measures a probe's room and its indirect light. One that is inside a
// closed mesh gets no room.
func (s *scene) lookAround(l *Lighting, position vec, limit float32) (p probe, open bool) {
	p.room = bounds{position, position}
	behind := 0
	for _, axis := range axes {
		h := s.trace(position, axis, farAway, false)
		end := position.along(axis, min(h.distance, limit))
		p.room = p.room.with(bounds{end, end})
		switch {
		case h.triangle == nil:
		case h.triangle.facesAway(axis):
			behind++
		case s.Faces[h.triangle.face].Page != mesh.NoPage:
			face := &s.Faces[h.triangle.face]
			u, v := s.lightUV(h)
			bounce := filtered(s.layer(h.triangle.face, 0), u, v).mul(vecOf(l.Reflectivity[face.Material]))
			p.rest += bounce.add(filtered(l.Residual[face.Page], u, v)).mean() / float32(len(axes))
		}
	}
	if behind >= 3 {
		return probe{room: bounds{grey(Unlimited), grey(Unlimited)}}, false
	}
	return p, true
}

// findLamps gives a probe its lamps. It returns all that it sees, with spots that point
// elsewhere too, since their beams may pass between probes.
func (s *scene) findLamps(p *probe, position vec, lamps []Emitter, list []Candidate) (seen []Candidate) {
	const mostRays, offBeam = 64, 0.05
	near := list[:0]
	for _, c := range list {
		e := &lamps[c.Emitter]
		toward, distance := e.from(position)
		beam := e.beam(toward)
		if e.Kind == Spot {
			beam = max(beam, offBeam)
		}
		if light := e.power() * e.fade(distance) * beam; light > 8*tooFaint {
			near = append(near, Candidate{c.Emitter, light})
		}
	}
	if len(near) > mostRays {
		near = strongest(near, mostRays)
	}
	rays, lit := shadowRays{scene: s}, near[:0]
	for _, c := range near {
		e := &lamps[c.Emitter]
		// A wide lamp may show around what hides its middle.
		if rays.seesPart(position, e, vec{}) || e.Kind == Area && e.Radius > patchSide && rays.sees(position, e) {
			toward, distance := e.from(position)
			seen, lit = append(seen, c), append(lit, Candidate{c.Emitter, min(e.power()*e.fade(distance)*e.beam(toward), 2)})
		}
	}
	lit = strongest(lit, len(lit))
	for _, c := range slices.Backward(lit[copy(p.lamps[:], lit):]) {
		if lamps[c.Emitter].Style == 0 {
			p.rest += c.Weight
		}
	}
	return seen
}
