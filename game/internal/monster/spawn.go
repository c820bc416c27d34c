package monster

import (
	"cmp"
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/physics"
	"github.com/q2vk/q2vk/game/internal/waypoint"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

func (k *species) spawn(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	w.Preload(k.files...)
	m := beast{Monster: entity.Attach[Monster](w, e), w: w, e: e, kind: k}
	orders := Orders{Flags: keys.Flags, RallyPoint: keys.Reference("combattarget"), Death: keys.Targets()}
	if !k.has(friendly) && keys.Flags.Has(sighted) {
		orders.Flags |= ambush
	}
	if class := keys.Word("item"); class != "" {
		orders.Loot = item.OfClass(class)
		if orders.Loot == item.None {
			w.Warnf(e, "its item %q is not an item", class)
		}
	}
	m.embody(orders)
	m.Route, m.Death.Target = m.Death.Target, keys.Reference("deathtarget")
	if k.prepare != nil {
		k.prepare(m, keys)
	}
	if m.gone() {
		return
	}
	if m.Flags.Has(triggered) {
		m.Life, e.Movement = Dormant, entity.Fixed
		e.Set(entity.Vulnerable, false)
		w.Hide(e)
		if e.Name == "" {
			w.Warnf(e, "it appears when it is used, but has no targetname")
		}
	}
}

// embody makes the entity a monster in full health, whatever it was.
func (m beast) embody(orders Orders) {
	e, k := m.e, m.kind
	*m.Monster = Monster{Species: k.class, Friendly: k.has(friendly), Orders: orders}
	m.Heading, m.Cells = e.State.Angles[1], k.cells
	e.State.Models[0], e.State.Models[1] = m.w.Model(k.modelFile()), m.w.Model(k.mount)
	e.State.Skin, e.State.Effects, e.State.Render = classes.Skin(k.class), 0, sim.RenderFrameLerp
	e.Box, e.Contents, e.Clip = k.box, world.Monster, world.BlocksMonster
	e.Movement, e.Mass, e.EyeHeight = entity.Stepper, k.mass, 25
	e.Health, e.MaxHealth, e.Flags = k.health, k.health, entity.Monster|entity.Vulnerable
	e.Set(entity.LaserProof, k.has(laserProof))
	e.Set(entity.Flies, k.habitat == air)
	if k.habitat == water {
		e.Flags, e.EyeHeight = e.Flags|entity.Swims, 10
	}
	if !m.Friendly {
		m.w.Monsters.Total++
	}
	m.breathe()
	m.do(k.stand)
	// Neighbours start on different frames, so as not to fidget in step.
	frames := m.move().frames
	e.State.Frame = frames.first + uint16(m.w.Random.Intn(int(frames.last-frames.first)+1))
	m.w.Show(e, server.ShapeBox)
}

// Start puts the monster on the floor and on its way.
func (s *Monster) Start(w *entity.World, e *entity.Entity) {
	m := s.in(w, e)
	if s.Life == Active {
		m.settle()
		// Monsters take turns, so that no tick has all of their thinking.
		w.After(e, entity.Frame+time.Duration(e.ID())*w.Tick%entity.Frame)
	}
	switch {
	case m.move().gait == manning:
		m.mount()
	case m.kind.used == nil:
		m.readRoute()
	}
}

// settle puts a walker on the floor when the level begins. Later on it is seen to fall.
func (m beast) settle() {
	e := m.e
	if e.Movement != entity.Stepper || m.kind.habitat != land {
		return
	}
	if m.w.Now == 0 {
		physics.DropToFloor(m.w, e)
	} else {
		e.State.Origin[2]++ // a box that is flush with the floor is stuck in it
		m.w.Link(e)
	}
	e.State.OldOrigin = e.State.Origin
}

// readRoute works out what the map's target key meant: a patrol, a place to fight
// from, or something to fire at death.
func (m beast) readRoute() {
	route := m.Route
	m.Route = ""
	switch first := m.w.Pick(route); {
	case first == nil:
	case m.namesCombatPoint(route):
		m.RallyPoint = route
	case first.Class == "path_corner" && m.Life == Dormant:
		m.Waypoint = first.Handle() // it sets out when it appears
	case first.Class == "path_corner":
		m.setOut(first)
	default:
		m.Death.Target = cmp.Or(m.Death.Target, route)
	}
}

func (m beast) namesCombatPoint(name string) bool {
	for e := range m.w.Named(name) {
		if waypoint.Of(e).Combat {
			return true
		}
	}
	return false
}

// appear brings a triggered monster into the level, on top of whatever is there.
func (m beast) appear() {
	e, culprit := m.e, m.enemy()
	m.Life, m.Enemy, e.Movement = Active, entity.Handle{}, entity.Stepper
	e.State.Origin[2]++
	e.State.OldOrigin = e.State.Origin
	damage.MakeRoom(m.w, e)
	if m.gone() {
		return
	}
	e.Set(entity.Vulnerable, true)
	m.breathe()
	m.w.Show(e, server.ShapeBox)
	m.w.After(e, entity.Frame)
	if culprit != nil && !m.Flags.Has(ambush) && !culprit.Is(entity.NoTarget) {
		m.hunt(culprit)
	} else if first := m.w.Get(m.Waypoint); first != nil {
		m.setOut(first)
	}
}
