package server

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// footprint is the parts of the level that a body touches. It is worked out only when
// a client needs it, and only if the body has moved.
type footprint struct {
	current  bool
	areas    [2]int32 // a door stands in two
	clusters []int32
}

// views works out what each player may see.
type views struct {
	shown    []sim.EntityID // the bodies that there is anything to tell about this tick
	gathered bool
	visible  world.Bits
	snapshot protocol.Snapshot
	arena    []int32 // the footprints' clusters start here
}

func (l *level) gatherShown() {
	l.views.shown, l.views.gathered = l.views.shown[:0], true
	for i := range l.news {
		if l.news[i].worthShowing() {
			l.views.shown = append(l.views.shown, sim.EntityID(i))
			if p := &l.places[i]; !p.current {
				l.measureFootprint(p)
			}
		}
	}
}

func (l *level) measureFootprint(p *place) {
	const usual = 16
	if p.clusters == nil {
		if len(l.views.arena) == 0 {
			l.views.arena = make([]int32, 1024*usual)
		}
		p.clusters, l.views.arena = l.views.arena[:0:usual], l.views.arena[usual:]
	}
	p.footprint = footprint{current: true, clusters: p.clusters[:0]}
	l.leaves = l.world.BoxLeaves(l.leaves[:0], p.bounds)
	for i, index := range l.leaves {
		leaf := &l.world.Leaves[index]
		if p.areas[0] == 0 {
			p.areas[0] = leaf.Area
		} else if leaf.Area != 0 && leaf.Area != p.areas[0] {
			p.areas[1] = leaf.Area
		}
		l.leaves[i] = leaf.Cluster
	}
	slices.Sort(l.leaves)
	for _, cluster := range slices.Compact(l.leaves) {
		if cluster >= 0 {
			p.clusters = append(p.clusters, cluster)
		}
	}
}

func (f *footprint) within(areas, clusters world.Bits) bool {
	if !areas.Has(f.areas[0]) && (f.areas[1] == 0 || !areas.Has(f.areas[1])) {
		return false
	}
	for _, cluster := range f.clusters {
		if clusters.Has(cluster) {
			return true
		}
	}
	return false
}

// visibleAround returns the clusters seen from anywhere near an eye, since the client
// draws from a little ahead of where the server has it.
func (l *level) visibleAround(eye mgl32.Vec3, leaf *world.Leaf) world.Bits {
	reach := mgl32.Vec3{8, 8, 8}
	visible := append(l.views.visible[:0], l.world.PVS(leaf.Cluster)...)
	l.leaves = l.world.BoxLeaves(l.leaves[:0], world.Box{Mins: eye.Sub(reach), Maxs: eye.Add(reach)})
	for _, index := range l.leaves {
		if cluster := l.world.Leaves[index].Cluster; cluster >= 0 && cluster != leaf.Cluster {
			for i, bits := range l.world.PVS(cluster) {
				visible[i] |= bits
			}
		}
	}
	l.views.visible = visible
	return visible
}

func eyeOf(state *sim.PlayerState) mgl32.Vec3 { return state.Motion.Position().Add(state.ViewOffset) }

// view returns what a player may see now. It is valid until the next call.
func (l *level) view(player sim.EntityID, version protocol.Version) *protocol.Snapshot {
	// From this far, a looped sound cannot be heard.
	const earshot = 400
	if !l.views.gathered {
		l.gatherShown()
	}
	s := &l.views.snapshot
	s.Frame, s.Suppressed, s.PlayerState, s.Entities = l.frame(version), 0, l.server.game.Player(player).State, s.Entities[:0]
	eye := eyeOf(&s.PlayerState)
	leaf := l.leafAt(eye)
	s.Areas = l.areas.Visible(s.Areas, leaf.Area)
	visible, audible := l.visibleAround(eye, leaf), l.world.PHS(leaf.Cluster)

	for _, id := range l.views.shown {
		p := &l.places[id]
		if id != player && !p.within(s.Areas, visible) {
			// A beam may reach into view from a start that is out of it.
			if p.body.State.Render&sim.RenderBeam == 0 || !p.within(s.Areas, audible) {
				continue
			}
		}
		state := p.body.State
		if id != player && state.Models[0] == 0 && state.Effects == 0 && exact.Distance(eye, state.Origin) > earshot {
			continue
		}
		if p.body.Owner == player {
			state.Solid = 0 // or the client would predict bumping into its own missiles
		}
		if n := &l.news[id]; version == protocol.Wide {
			state.Event = n.event
		} else {
			state.Event, state.OldOrigin = n.slowEvent, n.slowOrigin
		}
		s.Entities = append(s.Entities, state)
	}
	return s
}
