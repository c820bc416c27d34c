package emitters

import (
	"cmp"
	"slices"
)

// mergeLamps gathers emitters around the strongest ones. It returns the lamps, and the
// emitters of each with their shares of it.
func (s *scene) mergeLamps(emitters []Emitter) (lamps []Emitter, members [][]Candidate) {
	order := make([]int32, len(emitters))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(emitters[b].power(), emitters[a].power()) })
	var seeds []Emitter
	for _, i := range order {
		e := &emitters[i]
		lamp := 0
		for lamp < len(seeds) && !s.belongs(e, &seeds[lamp]) {
			lamp++
		}
		if lamp == len(seeds) {
			seeds, members = append(seeds, *e), append(members, nil)
		}
		members[lamp] = append(members[lamp], Candidate{i, e.power()})
	}
	for _, list := range members {
		lamps = append(lamps, s.merge(emitters, list))
	}
	return lamps, members
}

func (s *scene) belongs(e, seed *Emitter) bool {
	if e.Kind != seed.Kind || e.Style != seed.Style || e.Kind == Sun {
		return false
	}
	offset, span := vecOf(e.Position).sub(vecOf(seed.Position)), float32(48)
	if e.Kind == Area {
		span = max(96, 5*seed.Radius)
	}
	if offset.dot(offset) > span*span || e.Direction.Dot(seed.Direction) < 0.9 || e.Cone != seed.Cone {
		return false
	}
	if e.Falloff[1] != seed.Falloff[1] || e.Falloff[2] != seed.Falloff[2] || abs(e.Reach-seed.Reach) > seed.Reach/3 {
		return false
	}
	return s.clear(vecOf(e.Position), vecOf(seed.Position))
}

// merge returns one emitter for some, and turns their weights into shares.
func (s *scene) merge(emitters []Emitter, members []Candidate) Emitter {
	lamp := emitters[members[0].Emitter]
	var color, center, direction vec
	var reach, constant, radius, spread float32
	for _, c := range members {
		color = color.add(vecOf(emitters[c.Emitter].Color))
	}
	for i := range members {
		e, share := &emitters[members[i].Emitter], members[i].Weight/color.mean()
		members[i].Weight = share
		center, direction = center.along(vecOf(e.Position), share), direction.along(vecOf(e.Direction), share)
		reach, constant, radius = reach+share*e.Reach, constant+share*e.Falloff[0], radius+share*e.Radius
	}
	if len(members) == 1 {
		return lamp
	}
	for _, c := range members {
		offset := vecOf(emitters[c.Emitter].Position).sub(center)
		spread += 2 * c.Weight * offset.dot(offset) // the squared radius of a disc that is as wide
	}
	if s.clear(vecOf(lamp.Position), center) {
		lamp.Position = center.array()
	}
	lamp.Color, lamp.Direction, lamp.Reach = color.array(), direction.unit().array(), min(reach, Unlimited)
	lamp.Radius, lamp.Falloff[0] = sqrt(radius*radius+spread), constant+lamp.Falloff[2]*spread
	s.shrink(&lamp)
	return lamp
}
