package item

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/internal/engine/classes"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// Register adds the items' classnames.
func Register(c *entity.Catalog) {
	c.Kinds(new(Pickup))
	for id := None + 1; id < Count; id++ {
		c.Class(table[id].Class, id.spawn)
		if table[id].Optional { // its ruleset places it
			c.Class(table[id].Class, entity.Absent)
		}
	}
	c.Class(table[Blaster].Class, entity.Absent) // everybody has one, and it has no model
}

// Announce tells clients the items' names.
func Announce(w *entity.World) {
	for id := None + 1; id < Count; id++ {
		if Exists(w, id) {
			w.SetConfig(protocol.ItemConfig(int(id)), table[id].Name)
		}
	}
}

// Pickup is an item that lies in the level. It can be taken while it is not Hidden.
type Pickup struct {
	Offer
	Targets entity.Targets // fired at the first touch
	Dormant bool           // it appears when it is used
	Display bool           // it cannot be taken

	Dropper entity.Handle // cannot take it back before Claim
	Claim   time.Duration
	Patient entity.Handle // whose mega health is wearing off
}

// Kind implements [entity.Behaviour].
func (*Pickup) Kind() string { return "pickup" }

// dropLife is how long a dropped item lasts where items respawn.
const dropLife = 30 * time.Second

// Ruleset is what items ask of an [entity.Ruleset].
type Ruleset interface {
	// Stocks reports whether an item that the map places is in the level.
	Stocks(w *entity.World, id ID) bool
}

// Exists reports whether an item is part of a level's game, though the level may have none.
func Exists(w *entity.World, id ID) bool {
	return !table[id].Optional || w.Ruleset.(Ruleset).Stocks(w, id)
}

// Model returns the file of an item as it lies in a level.
func Model(id ID) string { return classes.Model(table[id].Class) }

// Preload has clients load an item's files.
func Preload(w *entity.World, id ID) {
	w.Model(Model(id))
	w.Sound(table[id].Sound)
	w.Image(table[id].Icon)
}

// Shape gives an entity the look and physics of an item that lies in the level.
func Shape(w *entity.World, e *entity.Entity, id ID) {
	Preload(w, id)
	e.Box, e.Movement, e.Shape = entity.Cube(15), entity.Toss, server.ShapeTrigger
	e.State.Models[0], e.State.Render = w.Model(Model(id)), sim.RenderGlow
	if id == CommandersHead {
		e.State.Effects = sim.EffectGib
	} else if !id.Is(Ammo | Medicine) {
		e.State.Effects = sim.EffectRotate
	}
}

func newPickup(w *entity.World, e *entity.Entity, offer Offer) *Pickup {
	Shape(w, e, offer.Item)
	p := entity.Attach[Pickup](w, e)
	p.Offer = offer
	return p
}

func (id ID) spawn(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const dormant, display entity.SpawnFlags = 1, 2
	if !w.Ruleset.(Ruleset).Stocks(w, id) {
		w.Remove(e)
		return
	}
	p := newPickup(w, e, Offer{Item: id, Amount: max(keys.Int("count", 0), 0)})
	p.Targets = keys.Targets()
	if id != PowerCube { // Quake 2 ignores these flags on other items, and its maps have strays
		return
	}
	p.Dormant, p.Display = keys.Flags.Has(dormant), keys.Flags.Has(display)
	if p.Display {
		e.State.Effects, e.State.Render = 0, 0
	}
	if w.SharedItems {
		p.Cube = 1 << (w.PowerCubes % 32)
		w.PowerCubes++
	}
}

// Start sets the item on the floor. Of a team of items, one at a time is there.
func (p *Pickup) Start(w *entity.World, e *entity.Entity) {
	if !Settle(w, e) {
		w.Warnf(e, "it is inside a wall, so it is left out")
		w.Remove(e)
		return
	}
	if !p.Dormant && e.Leader == (entity.Handle{}) {
		p.appear(w, e)
		return
	}
	w.Hide(e)
	if !p.Dormant && !e.Follows() {
		w.After(e, entity.Frame)
	}
}

// Settle drops an item, after lifting it clear if it was placed sunk into the floor.
func Settle(w *entity.World, e *entity.Entity) bool {
	for _, lift := range [...]float32{0, 8, 16, 24} {
		from := e.State.Origin.Add(mgl32.Vec3{0, 0, lift})
		if hit := w.Sweep(e, from, from.Sub(mgl32.Vec3{0, 0, 128})); !hit.StartSolid {
			e.State.Origin, e.State.OldOrigin = hit.End, hit.End
			return true
		}
	}
	return false
}

func (p *Pickup) appear(w *entity.World, e *entity.Entity) {
	if p.Display {
		w.Show(e, server.ShapeBox)
	} else {
		w.Show(e, server.ShapeTrigger)
	}
}

// Use makes a dormant item appear.
func (p *Pickup) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	if p.Dormant {
		p.Dormant = false
		p.appear(w, e)
	}
}

// Touch offers the item to a living player.
func (p *Pickup) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	taker := contact.Other
	if !taker.Is(entity.Player) || taker.Health <= 0 || p.Display || w.Truce || taker.Handle() == p.Dropper && w.Now < p.Claim {
		return
	}
	taken, targets := p.Give(w, taker), p.Targets
	p.Targets = entity.Targets{}
	targets.Fire(w, e, taker)
	switch {
	case !taken || p.stays(w):
	case p.Item == MegaHealth && hasAutoDoc(taker): // it never wears off
		p.vanish(w, e, table[Health].Respawn)
	case p.Item == MegaHealth:
		p.Patient = taker.Handle()
		w.Hide(e)
		w.After(e, 5*time.Second)
	default:
		p.vanish(w, e, table[p.Item].Respawn)
	}
}

func hasAutoDoc(e *entity.Entity) bool { return KitOf(e).Counts[AutoDoc] > 0 }

func (p *Pickup) vanish(w *entity.World, e *entity.Entity, respawn time.Duration) {
	if w.ItemsRespawn && p.Source == Placed && respawn > 0 {
		w.Hide(e)
		w.After(e, respawn)
	} else {
		w.Remove(e)
	}
}

// Think wears mega health off, brings an item back, or clears a dropped one away.
func (p *Pickup) Think(w *entity.World, e *entity.Entity) {
	switch patient := w.Get(p.Patient); {
	case patient != nil && patient.Health > patient.MaxHealth && !hasAutoDoc(patient):
		patient.Health--
		w.After(e, time.Second)
	case p.Patient != entity.Handle{}:
		p.Patient = entity.Handle{}
		p.vanish(w, e, table[p.Item].Respawn)
	case p.Source != Placed:
		w.Remove(e)
	default:
		respawn(w, e)
	}
}

func respawn(w *entity.World, e *entity.Entity) {
	chosen, count := e, 0
	for member := range w.Team(e) {
		if _, ok := member.Behaviour.(*Pickup); ok {
			count++
			if count == 1 || w.Random.Intn(count) == 0 {
				chosen = member
			}
		}
	}
	chosen.State.Event = sim.EventItemRespawn
	chosen.Behaviour.(*Pickup).appear(w, chosen)
}

// Restock brings back the items that are waiting to, and clears away dropped ones.
func Restock(w *entity.World) {
	for e := range w.All() {
		if p, ok := e.Behaviour.(*Pickup); ok && e.ThinkAt != 0 {
			p.Patient = entity.Handle{}
			w.After(e, 0)
		}
	}
}

// Drop tosses an item from a player or monster, the way that some angles face.
func Drop(w *entity.World, dropper *entity.Entity, offer Offer, angles mgl32.Vec3) {
	offer.Source = cmp.Or(offer.Source, Dropped)
	e := w.Create(table[offer.Item].Class)
	p := newPickup(w, e, offer)
	p.Dropper, p.Claim = dropper.Handle(), w.Now+time.Second
	if offer.Expiry != 0 {
		e.ThinkAt = offer.Expiry
	} else if w.ItemsRespawn {
		w.After(e, dropLife)
	}
	Toss(w, e, dropper, angles)
}

// Toss sends an item flying from its dropper, the way that some angles face.
func Toss(w *entity.World, e, dropper *entity.Entity, angles mgl32.Vec3) {
	forward, _, _ := exact.AngleVectors(angles)
	origin := dropper.State.Origin
	if dropper.Is(entity.Player) {
		origin = w.Sweep(e, origin, exact.MulAdd(origin, 24, forward).Sub(mgl32.Vec3{0, 0, 16})).End
	}
	e.State.Origin, e.State.OldOrigin = origin, origin
	e.Velocity = exact.Scale(forward, 100)
	e.Velocity[2] = 300
	w.Link(e)
}
