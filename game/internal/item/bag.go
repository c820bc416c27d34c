package item

import (
	"math"
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

// Carrier is the behaviour of a player.
type Carrier interface {
	Kit() *Kit
	// Took follows each pickup.
	Took(w *entity.World, e *entity.Entity, id ID)
}

// KitOf returns what an entity carries, or nil if it is no player.
func KitOf(e *entity.Entity) *Kit {
	if e.Present() {
		if carrier, ok := e.Behaviour.(Carrier); ok {
			return carrier.Kit()
		}
	}
	return nil
}

// Kit is what a player carries, and the powers that are at work on it.
type Kit struct {
	Bag
	Powers
}

// Bag is the part of a kit that goes from level to level.
type Bag struct {
	Counts   [Count]int
	Capacity Capacity
	Cubes    uint32 // which of a co-op level's power cubes are among them
	Selected ID     // in the inventory
	Shielded bool   // power armour is switched on

	Held     ID // the weapon in hand
	Wanted   ID // the one to change to, if any
	Previous ID
}

// Powers are when each power-up runs out.
type Powers struct {
	Quad, Invulnerable, Breather, Suit time.Duration

	SilencedShots int
	TechHum       entity.Throttle
}

// Sound plays a sound of the player's gear at an entity, softly while the silencer works.
func (p *Powers) Sound(w *entity.World, e *entity.Entity, channel protocol.SoundChannel, name string) {
	sound := protocol.Sound{Index: w.Sound(name), Entity: e.ID(), Channel: channel, Volume: 1, Attenuation: protocol.AttenuationNormal}
	if p.SilencedShots > 0 {
		sound.Volume = 0.2
	}
	w.Emit(sound, server.Unreliable)
}

// SoundTech plays a tech's sound, unless it did within a pause.
func (p *Powers) SoundTech(w *entity.World, e *entity.Entity, name string, pause time.Duration) {
	if p.TechHum.Allow(w, pause) {
		p.Sound(w, e, protocol.ChannelVoice, name)
	}
}

// Capacity is how much ammunition a player can carry.
type Capacity uint8

// The capacities.
const (
	Pockets Capacity = iota
	WithBandolier
	WithPack
)

// Valid reports whether c is one of the capacities.
func (c Capacity) Valid() bool { return c <= WithPack }

// NewBag returns what a player starts with.
func NewBag() Bag {
	return Bag{Counts: [Count]int{Blaster: 1}, Selected: Blaster, Held: Blaster}
}

// Limit is the most of some ammunition that fits.
func (b *Bag) Limit(ammo ID) int { return table[ammo].Limits[b.Capacity] }

// AddAmmo adds as many of some rounds as fit, and reports whether any did.
func (b *Bag) AddAmmo(ammo ID, rounds int) bool {
	if b.Counts[ammo] >= b.Limit(ammo) {
		return false
	}
	b.Counts[ammo] = min(b.Counts[ammo]+rounds, b.Limit(ammo))
	return true
}

// Loaded reports whether the player has a weapon, and ammunition for a shot.
func (b *Bag) Loaded(weapon ID) bool {
	return b.Counts[weapon] > 0 && b.Counts[table[weapon].Ammo] >= table[weapon].Cost
}

// Armor returns the armour that is worn, or None.
func (b *Bag) Armor() ID {
	for _, id := range armors {
		if b.Counts[id] > 0 && table[id].Most > 0 {
			return id
		}
	}
	return None
}

// Tech returns the tech that is carried, or None.
func (b *Bag) Tech() ID {
	for _, id := range techs {
		if b.Counts[id] > 0 {
			return id
		}
	}
	return None
}

// PowerArmor returns the field that is switched on, if any.
func (b *Bag) PowerArmor() damage.PowerArmor {
	switch {
	case b.Shielded && b.Counts[PowerShield] > 0:
		return damage.PowerShield
	case b.Shielded && b.Counts[PowerScreen] > 0:
		return damage.PowerScreen
	}
	return damage.NoPowerArmor
}

// WearDown has the armour stop its share of a blow, and returns how much that was.
func (b *Bag) WearDown(blow damage.Blow) int {
	armor := b.Armor()
	if blow.Traits.Has(damage.PiercesArmor) || blow.Amount <= 0 {
		return 0
	}
	share := table[armor].Normal
	if blow.Traits.Has(damage.Energy) {
		share = table[armor].Energy
	}
	stopped := min(int(math.Ceil(float64(share*float32(blow.Amount)))), b.Counts[armor])
	b.Counts[armor] -= stopped
	return stopped
}

// wear puts on a suit of armour. The weaker of two suits is salvaged for the better one.
func (b *Bag) wear(found ID) bool {
	worn := b.Armor()
	if worn == None {
		worn = found
	}
	better, points := worn, b.Counts[worn]+salvage(table[found].Amount, found, worn)
	if table[found].Normal > table[worn].Normal {
		better, points = found, table[found].Amount+salvage(b.Counts[worn], worn, found)
	}
	points = min(points, table[better].Most)
	if points <= b.Counts[better] {
		return false
	}
	b.Counts[worn], b.Counts[better] = 0, points
	return true
}

func salvage(points int, from, to ID) int {
	return int(table[from].Normal / table[to].Normal * float32(points))
}

// Next returns the first item after one, going round in steps of 1 or -1, that is
// carried and of some kinds; or None.
func (b *Bag) Next(from ID, step int, kinds Kinds) ID {
	for i := 1; i <= int(Count); i++ {
		if id := ID((int(from) + int(Count) + i*step) % int(Count)); b.Counts[id] > 0 && id.Is(kinds) {
			return id
		}
	}
	return None
}

// Spend takes away some of an item, and moves the selection on if none is left.
func (b *Bag) Spend(id ID, count int) {
	b.Counts[id] -= count
	if b.Counts[b.Selected] <= 0 {
		b.Selected = b.Next(b.Selected, 1, Usable)
	}
}

// CopyKeys makes the bag's keys those of another.
func (b *Bag) CopyKeys(from *Bag) {
	b.Cubes = from.Cubes
	for _, id := range OfKinds(Key) {
		b.Counts[id] = from.Counts[id]
	}
}
