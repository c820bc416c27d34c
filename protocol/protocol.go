// Package protocol is what clients and servers say to each other: the messages,
// their delta coding, the channel that carries them, and demo files.
//
// The same messages have several encodings. [Classic] is Quake 2's protocol 34, which
// every engine speaks, and versions 35 and 36 are R1Q2's and Q2PRO's. [Wide] lifts their
// limits, and is used between two q2vk ends. docs/protocol.md describes them all.
package protocol

import (
	"time"

	"github.com/q2vk/q2vk/internal/engine/dialect"
)

// Version is the protocol number that a server announces. For an older minor version of
// protocol 35 or 36, or one with extended limits, the bits above the low 16 say which.
type Version int32

// The versions with a name.
const (
	Classic Version = 34
	Wide    Version = 7101
)

func (v Version) dialect() *dialect.Dialect {
	d, _ := dialect.Of(v)
	return d
}

// ClassicTick is the time between protocol 34's snapshots.
const ClassicTick = 100 * time.Millisecond

// DefaultPort is where Quake 2 servers listen.
const DefaultPort = 27910

// What a message can name.
const (
	MaxPlayers     = 256
	MaxItems       = 256
	MaxLightStyles = 256
	// MaxFiles bounds each of the lists of models, sounds and images.
	MaxFiles = 8192

	classicFiles = 256
)

// Indices into a player's Stats. Mods use the rest as they like.
const (
	StatHealthIcon = iota
	StatHealth
	StatAmmoIcon
	StatAmmo
	StatArmorIcon
	StatArmor
	StatSelectedIcon
	StatPickupIcon
	StatPickupString // a ConfigIndex
	StatTimerIcon
	StatTimer
	StatHelpIcon
	StatSelectedItem
	StatLayouts // ShowLayout and ShowInventory
	StatFrags
	StatFlashes // FlashHealth, FlashArmor and FlashAmmo
	StatChase   // the ConfigIndex of the player who is followed
	StatSpectator
)

// The bits of StatLayouts.
const (
	ShowLayout = 1 << iota
	ShowInventory
)

// The bits of StatFlashes.
const (
	FlashHealth = 1 << iota
	FlashArmor
	FlashAmmo
)
