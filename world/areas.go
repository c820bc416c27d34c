package world

import "github.com/q2vk/q2vk/world/internal/bsp"

// Areas tracks which of a level's areas are joined by open portals. Area 0 is the
// outside, and is joined to no other. It is not safe for concurrent use.
type Areas struct {
	portals []bsp.Portal
	open    []bool  // by portal number
	groups  []int32 // for each area, the lowest that it is joined to
}

// NewAreas returns a level's areas with every portal shut.
func NewAreas(level *Level) *Areas {
	numbers := 0
	for _, portal := range level.portals {
		numbers = max(numbers, int(portal.Number)+1)
	}
	a := &Areas{portals: level.portals, open: make([]bool, numbers), groups: make([]int32, max(level.Areas, 1))}
	a.regroup()
	return a
}

// SetPortal opens or shuts the portal that a func_areaportal names in its "style"
// key. A number that the level does not have is ignored.
func (a *Areas) SetPortal(portal int, open bool) {
	if portal >= 0 && portal < len(a.open) && a.open[portal] != open {
		a.open[portal] = open
		a.regroup()
	}
}

// Connected reports whether open portals lead from one area to another.
func (a *Areas) Connected(from, to int32) bool {
	return from == to || a.has(from) && a.has(to) && a.groups[from] == a.groups[to]
}

// Visible returns the areas connected to one, in dst's memory if that is large enough.
// From outside the level, all are visible.
func (a *Areas) Visible(dst Bits, area int32) Bits {
	dst = dst[:0]
	for other := range int32(len(a.groups)) {
		if other%8 == 0 {
			dst = append(dst, 0)
		}
		if !a.has(area) || a.Connected(area, other) {
			dst[other/8] |= 1 << (other % 8)
		}
	}
	return dst
}

func (a *Areas) has(area int32) bool { return area > 0 && int(area) < len(a.groups) }

// regroup is a union-find over the open portals.
func (a *Areas) regroup() {
	for area := range a.groups {
		a.groups[area] = int32(area)
	}
	for _, portal := range a.portals {
		if a.open[portal.Number] && a.has(portal.From) && a.has(portal.To) {
			from, to := a.lowest(portal.From), a.lowest(portal.To)
			a.groups[max(from, to)] = min(from, to)
		}
	}
	for area, lower := range a.groups {
		a.groups[area] = a.groups[lower]
	}
}

func (a *Areas) lowest(area int32) int32 {
	for a.groups[area] != area {
		a.groups[area] = a.groups[a.groups[area]]
		area = a.groups[area]
	}
	return area
}
