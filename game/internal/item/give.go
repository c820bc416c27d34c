package item

import (
	"cmp"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
)

// Source is how an item came to lie in the level.
type Source uint8

// The sources.
const (
	Placed  Source = iota // by the map
	Dropped               // by a monster or a living player
	Spoils                // by a player who died
)

// Offer is an item as a player finds it.
type Offer struct {
	Item   ID
	Amount int // of ammunition, if not the usual
	Source Source
	Cube   uint32        // which power cube it is, in co-op
	Expiry time.Duration // of a quad that a dead player was using
}

// plenty is more ammunition than can be carried.
const plenty = 1000

// Give hands the item to a player, and reports whether the player had room for it.
func (o Offer) Give(w *entity.World, e *entity.Entity) bool {
	carrier, ok := e.Behaviour.(Carrier)
	if !ok || !o.accept(w, e, carrier.Kit()) {
		return false
	}
	carrier.Took(w, e, o.Item)
	// After the pickup's sound, which would cut the power-up's short.
	if o.Expiry != 0 {
		activate(w, e, carrier.Kit(), o.Item, o.Expiry-w.Now)
	} else if o.Item.Is(Powerup) && w.Options.Has(entity.InstantPowerups) {
		activate(w, e, carrier.Kit(), o.Item, PowerTime)
	}
	if o.Item.Is(Usable) && carrier.Kit().Counts[o.Item] > 0 {
		carrier.Kit().Selected = o.Item
	}
	return true
}

func (o Offer) accept(w *entity.World, e *entity.Entity, kit *Kit) bool {
	switch id := o.Item; {
	case id.Is(Flag) || !Exists(w, id) || id.Is(Tech) && kit.Tech() != None:
		return false
	case id.Is(Tech):
		kit.Counts[id] = 1
	case id == ArmorShard:
		kit.Counts[cmp.Or(kit.Armor(), JacketArmor)] += table[id].Amount
	case id.Is(Armor):
		return kit.wear(id)
	case id.Is(Ammo):
		return o.acceptAmmo(w, kit)
	case id.Is(Weapon):
		return o.acceptWeapon(w, kit)
	case id.Is(Powerup):
		return o.acceptPowerup(w, kit)
	case id.Is(Key):
		return o.acceptKey(w, kit)
	case id.Is(Medicine):
		return heal(w, e, id)
	case id.Is(PowerArmor):
		kit.Counts[id]++
		if w.AutoPowerArmor && !kit.Shielded && kit.Counts[id] == 1 {
			Use(w, e, id)
		}
	default:
		upgrade(w, e, kit, id)
	}
	return true
}

func (o Offer) acceptAmmo(w *entity.World, kit *Kit) bool {
	rounds, first := cmp.Or(o.Amount, table[o.Item].Amount), kit.Counts[o.Item] == 0
	if !o.Item.Is(Weapon) {
		return kit.AddAmmo(o.Item, rounds)
	}
	if w.Options.Has(entity.InfiniteAmmo) {
		rounds = plenty
	}
	if first {
		kit.tryNewWeapon(w, o.Item)
	}
	return kit.AddAmmo(o.Item, rounds)
}

func (o Offer) acceptWeapon(w *entity.World, kit *Kit) bool {
	if o.stays(w) && kit.Counts[o.Item] > 0 {
		return false
	}
	if ammo := table[o.Item].Ammo; o.Source != Dropped && ammo != None {
		kit.AddAmmo(ammo, table[ammo].Amount)
		if w.Options.Has(entity.InfiniteAmmo) {
			kit.AddAmmo(ammo, plenty)
		}
	}
	kit.Counts[o.Item]++
	if kit.Counts[o.Item] == 1 {
		kit.tryNewWeapon(w, o.Item)
	}
	return true
}

// tryNewWeapon changes to a weapon just found, if the rules say so.
func (b *Bag) tryNewWeapon(w *entity.World, weapon ID) {
	if b.Held != weapon && (!w.KeepsHeldWeapon || b.Held == Blaster) {
		b.Wanted = weapon
	}
}

func (o Offer) acceptPowerup(w *entity.World, kit *Kit) bool {
	carried := kit.Counts[o.Item]
	if w.Skill == entity.Medium && carried >= 2 || carried >= 1 && (w.Skill > entity.Medium || w.SharedItems && table[o.Item].Shared) {
		return false
	}
	kit.Counts[o.Item]++
	return true
}

func (o Offer) acceptKey(w *entity.World, kit *Kit) bool {
	if w.SharedItems && (kit.Cubes&o.Cube != 0 || o.Item != PowerCube && kit.Counts[o.Item] > 0) {
		return false
	}
	kit.Counts[o.Item]++
	kit.Cubes |= o.Cube
	return true
}

func heal(w *entity.World, e *entity.Entity, id ID) bool {
	if id == MegaHealth && w.MostHealth > 0 {
		before := e.Health
		e.Health = max(before, min(before+table[id].Amount, w.MostHealth))
		return e.Health > before
	}
	if id == Stimpack || id == MegaHealth {
		e.Health += table[id].Amount
		return true
	}
	if e.Health >= e.MaxHealth {
		return false
	}
	e.Health = min(e.Health+table[id].Amount, e.MaxHealth)
	return true
}

func upgrade(w *entity.World, e *entity.Entity, kit *Kit, id ID) {
	switch id {
	case AncientHead:
		e.MaxHealth += 2
	case Adrenaline:
		e.MaxHealth += w.AdrenalineMaxBonus
		e.Health = max(e.Health, e.MaxHealth)
	case Bandolier:
		kit.enlarge(WithBandolier, Bullets, Shells)
	case AmmoPack:
		kit.enlarge(WithPack, OfKinds(Ammo)...)
	}
}

func (b *Bag) enlarge(capacity Capacity, contents ...ID) {
	b.Capacity = max(b.Capacity, capacity)
	for _, ammo := range contents {
		b.AddAmmo(ammo, table[ammo].Amount)
	}
}

// stays reports whether the item is left for other players to take too.
func (o Offer) stays(w *entity.World) bool {
	return o.Source == Placed &&
		(w.SharedItems && table[o.Item].Shared || w.Options.Has(entity.WeaponsStay) && table[o.Item].Kinds == Weapon)
}
