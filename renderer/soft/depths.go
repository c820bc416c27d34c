package soft

import "math"

// columnSet has a bit for each of 64 groups of a band's columns.
type columnSet uint64

func (p *painter) setOf(columns interval) columnSet {
	if columns.empty() {
		return 0
	}
	return 2<<((columns.to-1)>>p.groupBits&63) - 1<<(columns.from>>p.groupBits&63)
}

// testedColumns returns those in which something will be drawn over a band's walls. Only they need depths.
func (p *painter) testedColumns(b *band) (tested columnSet) {
	if len(p.shadows)+len(p.beams) > 0 {
		return math.MaxUint64
	}
	for i := range p.entities.all {
		if e := &p.entities.all[i]; !e.rows.within(b.rows).empty() {
			tested |= p.setOf(e.columns)
		}
	}
	for _, particle := range b.particles {
		tested |= p.setOf(p.particles[particle].columns)
	}
	for _, list := range [...][]int32{p.faces.masked, p.faces.translucent} {
		for _, face := range list {
			if shown := &p.faces.all[face]; !shown.rows.within(b.rows).empty() {
				tested |= p.setOf(shown.columns)
			}
		}
	}
	return tested
}
