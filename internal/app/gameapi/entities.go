package gameapi

import (
	"strconv"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// edicts is a mod's array of entities. It is valid until the mod next runs, which may move it.
type edicts[P pointer] struct {
	memory     []byte
	first      Address
	stride     int
	count, max int
}

func (m *mod[P]) edicts() edicts[P] {
	table := at[exportTable[P]](m.code, m.table)
	e := edicts[P]{first: Address(table.edicts), stride: int(table.edictSize), count: int(table.numEdicts), max: int(table.maxEdicts)}
	const largestEdict = 1 << 15
	if e.stride < sizeOf[edict[P]]() || e.stride > largestEdict || e.count < 0 || e.count > e.max || e.max > sim.MaxEntities {
		Faultf("has %d of %d entities of %d bytes, which is impossible", e.count, e.max, e.stride)
	}
	e.memory = m.code.Bytes(e.first, e.stride*e.max)
	return e
}

func (e *edicts[P]) get(id sim.EntityID) *edict[P] {
	if int(id) >= e.max {
		Faultf("no longer has entity %d: its array has shrunk to %d", id, e.max)
	}
	return (*edict[P])(unsafe.Pointer(&e.memory[int(id)*e.stride]))
}

func (e *edicts[P]) address(id sim.EntityID) Address { return e.first + Address(int(id)*e.stride) }

// find returns the entity that starts at an address, or sim.NoEntity.
func (e *edicts[P]) find(address Address) sim.EntityID {
	offset := address - e.first
	if offset >= Address(len(e.memory)) || uint32(offset)%uint32(e.stride) != 0 {
		return sim.NoEntity
	}
	return sim.EntityID(uint32(offset) / uint32(e.stride))
}

// id is find for an address that must be an entity's.
func (e *edicts[P]) id(address Address) sim.EntityID {
	id := e.find(address)
	if id == sim.NoEntity {
		Faultf("passed %#x for an entity, which is not one of its %d", address, e.max)
	}
	return id
}

// body returns the server's side of an entity, which is nil unless it has been linked.
func (l *level[P]) body(id sim.EntityID) *server.Body {
	if int(id) >= len(l.bodies) {
		return nil
	}
	return l.bodies[id]
}

func (l *level[P]) makeBody(id sim.EntityID) *server.Body {
	if missing := int(id) + 1 - len(l.bodies); missing > 0 {
		l.bodies = append(l.bodies, make([]*server.Body, missing)...)
	}
	if l.bodies[id] == nil {
		l.bodies[id] = &server.Body{State: sim.EntityState{Number: id}}
	}
	return l.bodies[id]
}

func (m *mod[P]) setModel(address Address, name []byte) {
	l, all := m.level, m.edicts()
	e := all.get(all.id(address))
	e.state.models[0] = l.models.index(name)
	if len(name) == 0 || name[0] != '*' {
		return
	}
	brush, err := strconv.Atoi(string(name[1:]))
	if err != nil || brush < 1 || brush >= len(l.world.Models) {
		Faultf("named the brush model %q, which the level does not have", name)
	}
	e.box = l.world.Models[brush].Bounds.Grow(classes.Padding)
	m.link(address)
}

var shapes = [...]server.Shape{solidNot: server.ShapeNone, solidTrigger: server.ShapeTrigger, solidBox: server.ShapeBox, solidBrush: server.ShapeBrush}

func (m *mod[P]) link(address Address) {
	l, all := m.level, m.edicts()
	id := all.id(address)
	e := all.get(id)
	if id == sim.World || e.inUse == 0 {
		m.unlink(address)
		return
	}
	if e.solid < 0 || int(e.solid) >= len(shapes) {
		Faultf("gave entity %d the solid %d, where they run from 0 to %d", id, e.solid, len(shapes)-1)
	}
	body := l.makeBody(id)
	body.State.Origin, body.State.Angles, body.Box = finite(e.state.origin), finite(e.state.angles), finiteBox(e.box)
	body.Shape, body.Brush, body.Contents = shapes[e.solid], 0, world.Monster
	if e.solid == solidBrush {
		body.Brush = l.brushes[e.state.models[0]]
	}
	if e.flags&flagDeadMonster != 0 {
		body.Contents = world.Corpse
	}
	l.engine.Link(body)
	l.nearby.valid = false

	if bounds := boundsOf(body); bounds != e.bounds || e.areas[0] == 0 {
		e.bounds, e.areas = bounds, l.areasOf(bounds, e.solid)
	}
	e.size, e.state.solid = e.box.Maxs.Sub(e.box.Mins), int32(body.State.Solid)
	if e.linkCount == 0 && sim.RenderFlags(e.state.render)&sim.RenderBeam == 0 {
		e.state.oldOrigin = e.state.origin
	}
	e.linkCount++
	e.link = [2]P{}
	if e.solid != solidNot {
		e.link = [2]P{P(address), P(address)}
	}
}

// boundsOf is the box that games expect in absmin and absmax. For a brush that is turned it
// is smaller than the server's, and they take the middle of a door from it.
func boundsOf(body *server.Body) world.Box {
	box := body.Box
	if body.Shape == server.ShapeBrush && body.State.Angles != (mgl32.Vec3{}) {
		var reach float32
		for axis := range 3 {
			reach = max(reach, mgl32.Abs(box.Mins[axis]), mgl32.Abs(box.Maxs[axis]))
		}
		box = world.Box{}.Grow(reach)
	}
	return box.Shift(body.State.Origin).Grow(1)
}

// areasOf returns the areas that a box is in. Only a door is looked for in two.
func (l *level[P]) areasOf(bounds world.Box, solid solidity) (areas [2]int32) {
	if solid != solidBrush {
		areas[0] = l.world.Leaves[l.world.LeafAt(bounds.Center())].Area
	}
	if areas[0] != 0 {
		return areas
	}
	l.leaves = l.world.BoxLeaves(l.leaves[:0], bounds)
	for _, leaf := range l.leaves {
		if area := l.world.Leaves[leaf].Area; areas[0] == 0 {
			areas[0] = area
		} else if area != 0 && area != areas[0] {
			areas[1] = area
		}
	}
	return areas
}

// unlink takes an entity out of collisions. It is still seen where it was, until it is freed.
func (m *mod[P]) unlink(address Address) {
	all := m.edicts()
	id := all.id(address)
	all.get(id).link = [2]P{}
	if body := m.level.body(id); body != nil && body.Shape != server.ShapeNone {
		body.Shape = server.ShapeNone
		m.level.engine.Link(body)
		m.level.nearby.valid = false
	}
}

func (l *level[P]) removeBody(id sim.EntityID) {
	if body := l.body(id); body != nil {
		l.engine.Unlink(body)
		l.nearby.valid = false
		body.Shape = server.ShapeNone
	}
}

// mirror copies what clients see from the mod's entities, which change without being linked.
func (m *mod[P]) mirror() {
	l, all := m.level, m.edicts()
	for index, body := range l.bodies {
		if body == nil {
			continue
		}
		id := sim.EntityID(index)
		e := all.get(id)
		if e.linkCount == 0 && e.link[0] == 0 { // a game frees an entity by zeroing it
			l.removeBody(id)
			continue
		}
		e.state.number = int32(id)
		body.State = e.state.shared(id)
		body.Hidden = index >= all.count || e.flags&flagNoClient != 0 || e.inUse == 0 && m.features&featureProperInUse != 0
		body.Owner = sim.World
		if owner := all.find(Address(e.owner)); owner != sim.NoEntity {
			body.Owner = owner
		}
		e.state.event = 0
	}
	for id := 1; id <= m.match.MaxPlayers; id++ {
		m.mirrorPlayer(sim.EntityID(id))
	}
}

func (s *entityState) shared(id sim.EntityID) sim.EntityState {
	state := sim.EntityState{
		Number: id, Origin: finite(s.origin), Angles: finite(s.angles), OldOrigin: finite(s.oldOrigin),
		Frame: uint16(s.frame), Skin: s.skin, Effects: sim.Effects(s.effects), Render: sim.RenderFlags(s.render),
		Solid: sim.Solid(s.solid), Sound: sim.SoundIndex(fileIndex(s.sound)), Event: sim.EntityEvent(s.event),
	}
	for i, model := range s.models {
		state.Models[i] = sim.ModelIndex(fileIndex(model))
	}
	return state
}

// fileIndex turns an index that no list can hold into none.
func fileIndex(index int32) uint16 {
	if index < 0 || index >= protocol.MaxFiles {
		return 0
	}
	return uint16(index)
}
