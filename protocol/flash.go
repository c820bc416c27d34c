package protocol

import "github.com/q2vk/q2vk/sim"

// MuzzleFlash is the light and sound of a player's weapon, or of its arrival.
type MuzzleFlash struct {
	Entity   sim.EntityID
	Kind     FlashKind
	Silenced bool
}

// FlashKind is the cause of a [MuzzleFlash].
type FlashKind uint8

// The flashes of Quake 2 and its first mission pack.
const (
	FlashBlaster FlashKind = iota
	FlashMachinegun
	FlashShotgun
	FlashChaingun1
	FlashChaingun2
	FlashChaingun3
	FlashRailgun
	FlashRocket
	FlashGrenade
	FlashLogin
	FlashLogout
	FlashRespawn
	FlashBFG
	FlashSuperShotgun
	FlashHyperblaster
	FlashItemRespawn
	FlashIonRipper
	FlashBlueHyperblaster
	FlashPhalanx
)

// The flashes of the second mission pack.
const (
	FlashETFRifle FlashKind = iota + 30
	_
	FlashShotgun2
	FlashHeatBeam
	FlashBlaster2
	FlashTracker
	FlashNuke1
	FlashNuke2
	FlashNuke4
	FlashNuke8
)

func (m *MuzzleFlash) code(c *coder) {
	const silenced uint8 = 128
	c.entity(&m.Entity)
	kind := c.u8(uint8(m.Kind) | bitIf(m.Silenced, silenced))
	set(c, &m.Kind, FlashKind(kind&^silenced))
	set(c, &m.Silenced, kind&silenced != 0)
}

// MonsterFlash is the light and sound of a monster's weapon.
type MonsterFlash struct {
	Entity sim.EntityID
	Muzzle Muzzle
}

// Muzzle is one gun of one monster in one pose, as Quake 2 numbers them from 1 to 210.
type Muzzle uint8

func (m *MonsterFlash) code(c *coder) {
	if !c.dialect.ExtendedLimits {
		c.entity(&m.Entity)
		code8(c, &m.Muzzle)
		return
	}
	// The entity's top bits are those of the 2023 remaster's muzzles, which are not known.
	word, muzzle := sim.EntityID(c.u16(uint16(m.Entity))), Muzzle(c.u8(uint8(m.Muzzle)))
	set(c, m, MonsterFlash{Entity: word % c.dialect.Entities, Muzzle: bitIf(word < c.dialect.Entities, muzzle)})
}
