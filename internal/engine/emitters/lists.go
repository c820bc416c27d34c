package emitters

import (
	"cmp"
	"slices"
)

// Candidate is an emitter that reaches some place.
type Candidate struct {
	Emitter int32
	Weight  float32 // its share, above 0, with every style at 1; a list's sum to 1
}

// MaxCandidates is the most that a list holds.
const MaxCandidates = 192

// lists holds many lists end to end.
type lists struct {
	starts []int32 // one more than there are lists
	items  []Candidate
}

func joinLists(parts [][]Candidate) lists {
	l := lists{make([]int32, len(parts)+1), slices.Concat(parts...)}
	for i, part := range parts {
		l.starts[i+1] = l.starts[i] + int32(len(part))
	}
	return l
}

func (l *lists) at(i int) []Candidate {
	if i < 0 || i+1 >= len(l.starts) {
		return nil
	}
	return l.items[l.starts[i]:l.starts[i+1]:l.starts[i+1]]
}

// strongest sorts a list and returns its first few.
func strongest(list []Candidate, count int) []Candidate {
	slices.SortFunc(list, func(a, b Candidate) int {
		if a.Weight != b.Weight {
			return cmp.Compare(b.Weight, a.Weight)
		}
		return int(a.Emitter - b.Emitter)
	})
	return list[:min(len(list), count)]
}

// shares returns a copy of a list without its faint tail, scaled to a sum of 1.
func shares(list []Candidate) []Candidate {
	const tail = 1.0 / 255
	list = strongest(list, MaxCandidates)
	var dropped, total float32
	for len(list) > 1 && dropped+list[len(list)-1].Weight < tail {
		dropped, list = dropped+list[len(list)-1].Weight, list[:len(list)-1]
	}
	list = slices.Clone(list)
	for _, c := range list {
		total += c.Weight
	}
	for i := range list {
		list[i].Weight /= total
	}
	return list
}

// tooFaint is light that is not worth a ray.
const tooFaint = 0.04 / 255

type faceScratch struct {
	list     []Candidate
	probes   []place
	clusters []int32
}

// listFaceLights finds the emitters that reach each face.
func (s *scene) listFaceLights(emitters []Emitter) lists {
	const weighed, traced = 1 << 28, 3 << 20 // the most pairs of a face and an emitter
	view, parts := newInView(s.Level, emitters), make([][]Candidate, len(s.Faces))
	most, shortlists := max(traced/(len(s.Faces)+1), 16), s.shortlists(emitters, weighed/(len(s.Faces)+1))
	inParallel(len(s.Faces), func(face int, w *faceScratch) {
		if s.faceSites[face].Count == 0 {
			return
		}
		w.probes, w.clusters = s.probes(w.probes[:0], int32(face)), w.clusters[:0]
		box := noBounds
		for _, p := range w.probes {
			box = box.with(bounds{p.position, p.position})
			if cluster := view.cluster(p.position.add(p.normal)); cluster >= 0 && !slices.Contains(w.clusters, cluster) {
				w.clusters = append(w.clusters, cluster)
			}
		}
		if len(w.clusters) == 0 {
			w.clusters = append(w.clusters, -1)
		}
		w.list = view.list(w.list, shortlists[face/shortlistFaces], w.clusters...)
		near, flat := w.list[:0], s.isFlat(int32(face))
		for _, c := range w.list {
			e := &emitters[c.Emitter]
			if toward, _ := e.from(w.probes[0].position); flat && toward.dot(w.probes[0].normal) <= 0 {
				continue
			}
			if bound := e.bound(box); bound > tooFaint {
				near = append(near, Candidate{c.Emitter, bound})
			}
		}
		if len(near) > most {
			near = strongest(near, most)
		}
		rays, reaching := shadowRays{scene: s, random: random(face)}, near[:0]
		for _, c := range near {
			if light := rays.reach(&emitters[c.Emitter], w.probes, c.Weight); light > 0 {
				reaching = append(reaching, Candidate{c.Emitter, light})
			}
		}
		parts[face] = shares(reaching)
	})
	return joinLists(parts)
}

// shortlistFaces is how many faces share a shortlist. Those near in number are near in space.
const shortlistFaces = 64

// shortlists returns, for each run of faces, the set of so many emitters that may light
// it most. The sets are nil if there are no more emitters than that.
func (s *scene) shortlists(emitters []Emitter, count int) [][]uint64 {
	sets := make([][]uint64, len(s.Faces)/shortlistFaces+1)
	if len(emitters) <= count {
		return sets
	}
	inParallel(len(sets), func(run int, list *[]Candidate) {
		box := noBounds
		for face := run * shortlistFaces; face < min((run+1)*shortlistFaces, len(s.Faces)); face++ {
			for _, at := range s.sitesOf(int32(face)) {
				box = box.with(bounds{at.position, at.position})
			}
		}
		*list, sets[run] = (*list)[:0], make([]uint64, len(emitters)/64+1)
		for i := range emitters {
			if bound := emitters[i].bound(box); bound > tooFaint {
				*list = append(*list, Candidate{int32(i), bound})
			}
		}
		for _, c := range strongest(*list, count) {
			sets[run][c.Emitter/64] |= 1 << (c.Emitter % 64)
		}
	})
	return sets
}

func (s *scene) isFlat(face int32) bool {
	span := s.Faces[face].Vertices
	for _, vertex := range s.Vertices[span.First:][:span.Count] {
		if vertex.Normal != s.Vertices[span.First].Normal {
			return false
		}
	}
	return true
}

// probes returns places all over a face, in an order whose every start is spread out.
func (s *scene) probes(list []place, face int32) []place {
	const mostCorners, mostInside = 8, 61
	o := s.outline(face)
	inside := min(2*int(s.faceSites[face].Count)+1, mostInside)
	for n := range inside {
		list = append(list, o.sample((inside/2+n*67)%inside, inside))
	}
	for n := range min(len(o.indices), mostCorners) {
		const inset = 0.03
		corner := n * len(o.indices) / min(len(o.indices), mostCorners)
		weights := [3]float32{inset, inset, inset}
		weights[corner%3] = 1 - 2*inset
		list = append(list, o.at(corner/3, weights[1], weights[2]))
	}
	return list
}

// bound returns no less than the light that the emitter gives anywhere in a box.
func (e *Emitter) bound(box bounds) float32 {
	if e.Kind == Sun {
		return e.power() * e.fade(0)
	}
	radius := box.high.sub(box.low).length() / 2
	toward, distance := e.from(box.center())
	light := e.power() * e.fade(clamp(distance-radius, 0, Unlimited))
	if distance > radius {
		// The box spans less than this angle, and a cosine changes more slowly than its angle.
		light *= e.beam(toward.along(vecOf(e.Direction), -1.6*radius/distance))
	}
	return light
}

// reach estimates an emitter's mean light on a face, or returns 0 if no probe sees it.
// The stronger that it may be, the more probes are tried.
func (s *shadowRays) reach(e *Emitter, probes []place, bound float32) float32 {
	const lightPerProbe = 0.4 / 255
	probes = probes[:int(clamp(2+bound/lightPerProbe, 2, float32(len(probes))))]
	var sum float32
	tried, seen := 0, false
	for i := range probes {
		p := &probes[i]
		light := e.onSurface(p.position, p.normal)
		sum += light
		if !seen && light > 0 {
			tried, seen = tried+1, s.sees(p.position.along(p.normal, lift), e)
		}
	}
	light := e.power() * sum / float32(len(probes))
	switch {
	case seen:
		return min(light, 1) / float32(min(tried, 4))
	case tried == 0 && e.Kind == Spot && s.seesPart(probes[0].position.along(probes[0].normal, lift), e, vec{}):
		return min(bound, 1) / 32 // a narrow beam may fall between the probes
	}
	return 0
}
