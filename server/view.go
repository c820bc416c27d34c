package server

import (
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
	areas    [2]int32 // a door stands in two; anything else has the same twice
	clusters []int32
}

// shownBody is what decides who is told of a body. Every player's view reads all of them, so
// they are copied side by side once a tick.
type shownBody struct {
	clusters  []int32
	areas     [2]int32
	origin    mgl32.Vec3
	id        sim.EntityID
	onlyHeard bool
	beam      bool
}

// views works out what each player may see.
type views struct {
	shown    []shownBody // those that there is anything to tell about this tick
	gathered bool
	visible  world.Bits // clusters
	snapshot protocol.Snapshot
	spare    []int32 // memory for footprints' clusters, allocated many at a time
}

func (l *level) gatherShown() {
	l.views.shown, l.views.gathered = l.views.shown[:0], true
	for i := range l.events {
		if !l.events[i].shown() {
			continue
		}
		p := &l.places[i]
		if !p.current {
			l.measureFootprint(p)
		}
		state := &p.body.State
		l.views.shown = append(l.views.shown, shownBody{
			clusters: p.clusters, areas: p.areas, origin: state.Origin, id: sim.EntityID(i),
			onlyHeard: state.Models[0] == 0 && state.Effects == 0, beam: state.Render&sim.RenderBeam != 0,
		})
	}
}

func (l *level) measureFootprint(p *place) {
	l.leaves = l.world.BoxLeaves(l.leaves[:0], p.bounds)
	if cap(p.clusters) < len(l.leaves) {
		p.clusters = l.views.reserve(max(2*len(l.leaves), 16))
	}
	p.footprint = footprint{current: true, clusters: p.clusters[:0]}
	for _, index := range l.leaves {
		leaf := &l.world.Leaves[index]
		if leaf.Cluster >= 0 {
			p.clusters = append(p.clusters, leaf.Cluster)
		}
		if p.areas[0] == 0 {
			p.areas = [2]int32{leaf.Area, leaf.Area}
		} else if leaf.Area != 0 && leaf.Area != p.areas[0] {
			p.areas[1] = leaf.Area
		}
	}
}

// reserve returns an empty list with room for some clusters.
func (v *views) reserve(room int) []int32 {
	if len(v.spare) < room {
		v.spare = make([]int32, max(room, 1<<14))
	}
	list := v.spare[:0:room]
	v.spare = v.spare[room:]
	return list
}

// viewpoint is what can be seen and heard from a player's eye.
type viewpoint struct {
	eye                     mgl32.Vec3
	areas, visible, audible world.Bits
}

func (l *level) viewpointAt(eye mgl32.Vec3) viewpoint {
	const lead = 8 // how far from the server's eye a client may be drawing
	v, own := &l.views, l.leafAt(eye)
	v.visible = append(v.visible[:0], l.world.PVS(own.Cluster)...)
	l.leaves = l.world.BoxLeaves(l.leaves[:0], world.Box{Mins: eye, Maxs: eye}.Grow(lead))
	for _, index := range l.leaves {
		if cluster := l.world.Leaves[index].Cluster; cluster >= 0 && cluster != own.Cluster {
			for i, bits := range l.world.PVS(cluster) {
				v.visible[i] |= bits
			}
		}
	}
	return viewpoint{eye, l.areas.Visible(v.snapshot.Areas, own.Area), v.visible, l.world.PHS(own.Cluster)}
}

func (v *viewpoint) notices(b *shownBody) bool {
	const earshot = 400
	inRange := hasAny(v.visible, b.clusters) || b.beam && hasAny(v.audible, b.clusters)
	if !inRange || !v.areas.Has(b.areas[0]) && !v.areas.Has(b.areas[1]) {
		return false
	}
	return !b.onlyHeard || exact.Distance(b.origin, v.eye) <= earshot
}

// hasAny spells out slices.ContainsFunc, which would make a call for each cluster.
func hasAny(set world.Bits, clusters []int32) bool {
	for _, cluster := range clusters {
		if set.Has(cluster) {
			return true
		}
	}
	return false
}

// view returns a player's snapshot, which is valid until the next call. See
// docs/visibility.md.
func (l *level) view(player sim.EntityID, everyTick bool) *protocol.Snapshot {
	if !l.views.gathered {
		l.gatherShown()
	}
	viewer, snapshot := l.server.game.Player(player), &l.views.snapshot
	state := &viewer.State
	from := l.viewpointAt(eyeOf(state))
	*snapshot = protocol.Snapshot{Frame: l.frame(everyTick), Areas: from.areas, PlayerState: *state, Entities: snapshot.Entities[:0]}
	for i := range l.views.shown {
		id := l.views.shown[i].id
		if id != player && !from.notices(&l.views.shown[i]) {
			continue
		}
		events := &l.events[id]
		snapshot.Entities = append(snapshot.Entities, events.body.State)
		entity := &snapshot.Entities[len(snapshot.Entities)-1]
		entity.Event = events.event
		if !everyTick {
			entity.Event, entity.OldOrigin = events.slowEvent, events.slowOrigin
		}
		if events.body.Owner == player {
			entity.Solid = 0 // or prediction would bump into it
		}
		if id == viewer.Eyes && id != player {
			entity.Models = [4]sim.ModelIndex{}
		}
	}
	return snapshot
}

func eyeOf(state *sim.PlayerState) mgl32.Vec3 { return state.Motion.Position().Add(state.ViewOffset) }
