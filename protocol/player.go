package protocol

import (
	"math/bits"

	"github.com/q2vk/q2vk/sim"
)

// playerBits says which fields of a player's state follow.
type playerBits uint32

const (
	playerMoveType playerBits = 1 << iota
	playerOriginXY
	playerVelocityXY
	playerTimer
	playerMoveFlags
	playerGravity
	playerDeltaAngles
	playerViewOffset
	playerPitchYaw
	playerKickAngles
	playerTint
	playerFOV
	playerGunModel
	playerGunFrame
	playerViewFlags
	playerThirdByte
	playerFog
)

// The extra bits are in a short frame's header. Otherwise each goes with one of those above.
const (
	playerGunOffset playerBits = 1 << (extraShift + iota)
	playerGunAngles
	playerVelocityZ
	playerOriginZ
	playerRoll
	playerStats
	playerViewer

	extraShift = 24
	extraBits  = playerViewer - playerGunOffset
)

// playerGroups is the fields that protocol 34 sends together, under the lowest of their bits.
var playerGroups = [...]playerBits{
	playerOriginXY | playerOriginZ, playerVelocityXY | playerVelocityZ, playerPitchYaw | playerRoll,
	playerGunFrame | playerGunOffset | playerGunAngles,
}

func (changes playerBits) grouped() playerBits {
	for _, group := range playerGroups {
		changes |= bitIf(changes&group != 0, group)
	}
	return changes | playerStats
}

func (c *coder) playerChanges(from, to *sim.PlayerState) playerBits {
	a, b := &from.Motion, &to.Motion
	turned := func(axis int) bool { return !sameAngle(from.ViewAngles[axis], to.ViewAngles[axis], 16) }
	return bitIf(a.Type != b.Type, playerMoveType) |
		bitIf([2]int32(a.Origin[:]) != [2]int32(b.Origin[:]), playerOriginXY) |
		bitIf(a.Origin[2] != b.Origin[2], playerOriginZ) |
		bitIf([2]int32(a.Velocity[:]) != [2]int32(b.Velocity[:]), playerVelocityXY) |
		bitIf(a.Velocity[2] != b.Velocity[2], playerVelocityZ) |
		bitIf(a.Timer != b.Timer, playerTimer) |
		bitIf(a.Flags != b.Flags, playerMoveFlags) |
		bitIf(a.Gravity != b.Gravity, playerGravity) |
		bitIf(a.DeltaAngles != b.DeltaAngles, playerDeltaAngles) |
		bitIf(!c.sameOffset(from.ViewOffset, to.ViewOffset), playerViewOffset) |
		bitIf(turned(0) || turned(1), playerPitchYaw) |
		bitIf(turned(2), playerRoll) |
		bitIf(!c.sameOffset(from.KickAngles, to.KickAngles), playerKickAngles) |
		bitIf(from.Tint != to.Tint, playerTint) |
		bitIf(from.FOV != to.FOV, playerFOV) |
		bitIf(from.GunModel != to.GunModel, playerGunModel) |
		bitIf(from.GunFrame != to.GunFrame, playerGunFrame) |
		bitIf(!c.sameOffset(from.GunOffset, to.GunOffset), playerGunOffset) |
		bitIf(!c.sameOffset(from.GunAngles, to.GunAngles), playerGunAngles) |
		bitIf(from.ViewFlags != to.ViewFlags, playerViewFlags) |
		bitIf(from.Stats != to.Stats || from.MoreStats != to.MoreStats, playerStats)
}

// playerState codes a state as a delta. To read, changes is the header's extra bits, and
// p must start as a copy of from.
func (c *coder) playerState(changes playerBits, from, p *sim.PlayerState) {
	if !c.dialect.ShortFrames && !c.reading {
		changes = changes.grouped()
	}
	changes = changes&extraBits | playerBits(c.u16(uint16(changes)))
	if changes&playerThirdByte != 0 && c.dialect.Fog {
		changes |= playerBits(c.u8(0)) << 16
	}
	if !c.dialect.ShortFrames {
		changes = changes.grouped()
	}
	c.playerFields(changes, from, p)
}

func (c *coder) playerFields(changes playerBits, from, p *sim.PlayerState) {
	c.motion(changes, &p.Motion)
	c.view(changes, p)
	c.gun(changes, p)
	if changes&playerTint != 0 {
		c.tint(p)
	}
	if changes&playerFog != 0 {
		c.skipFog()
	}
	if changes&playerFOV != 0 {
		c.scaled(&p.FOV, 1)
	}
	if changes&playerViewFlags != 0 {
		code8(c, &p.ViewFlags)
	}
	if changes&playerStats != 0 {
		c.stats(from, p)
	}
}

func (c *coder) motion(changes playerBits, m *sim.Motion) {
	if changes&playerMoveType != 0 {
		code8(c, &m.Type)
	}
	c.axes(&m.Origin, changes&playerOriginXY != 0, changes&playerOriginZ != 0)
	c.axes(&m.Velocity, changes&playerVelocityXY != 0, changes&playerVelocityZ != 0)
	if changes&playerTimer != 0 && c.dialect.ExtendedPlayer {
		set(c, &m.Timer, uint8(min(c.u16(uint16(m.Timer)), 255)))
	} else if changes&playerTimer != 0 {
		code8(c, &m.Timer)
	}
	if changes&playerMoveFlags != 0 && c.dialect.ExtendedPlayer {
		code16(c, &m.Flags) // the second byte has none that a move depends on
	} else if changes&playerMoveFlags != 0 {
		code8(c, &m.Flags)
	}
	if changes&playerGravity != 0 {
		code16(c, &m.Gravity)
	}
	if changes&playerDeltaAngles != 0 {
		for i := range m.DeltaAngles {
			code16(c, &m.DeltaAngles[i])
		}
	}
}

func (c *coder) axes(field *[3]int32, xy, z bool) {
	for i, present := range [...]bool{xy, xy, z} {
		if present {
			set(c, &field[i], c.eighths(field[i]))
		}
	}
}

func (c *coder) view(changes playerBits, p *sim.PlayerState) {
	if changes&playerViewOffset != 0 {
		c.offset(&p.ViewOffset)
	}
	for i, bit := range [...]playerBits{playerPitchYaw, playerPitchYaw, playerRoll} {
		if changes&bit != 0 {
			c.angle(&p.ViewAngles[i], 16)
		}
	}
	if changes&playerKickAngles != 0 {
		c.offset(&p.KickAngles)
	}
}

func (c *coder) gun(changes playerBits, p *sim.PlayerState) {
	if changes&playerGunModel != 0 && c.dialect.ExtendedLimits {
		set(c, &p.GunModel, sim.ModelIndex(c.u16(uint16(p.GunModel))%MaxFiles)) // the top bits are a skin
	} else if changes&playerGunModel != 0 {
		codeFile(c, &p.GunModel, c.dialect.FileBits)
	}
	if changes&playerGunFrame != 0 && c.dialect.GunFrameBits == 16 {
		code16(c, &p.GunFrame)
	} else if changes&playerGunFrame != 0 {
		code8(c, &p.GunFrame)
	}
	if changes&playerGunOffset != 0 {
		c.offset(&p.GunOffset)
	}
	if changes&playerGunAngles != 0 {
		c.offset(&p.GunAngles)
	}
}

func (c *coder) tint(p *sim.PlayerState) {
	present := uint8(0x0f)
	if c.dialect.ExtendedPlayer {
		present = c.u8(present)
	}
	for i := range p.Tint {
		if present&(1<<i) != 0 {
			c.scaled(&p.Tint[i], 255)
		}
	}
	c.skip(bits.OnesCount8(present >> 4)) // a second tint, for the screen's edges
}

func (c *coder) skipFog() {
	present := c.u8(0)
	for i, size := range [...]int{3, 4, 2, 2, 3, 3} {
		c.skip(bitIf(present&(1<<i) != 0, size))
	}
	for range bits.OnesCount8(present >> 6) { // two heights
		c.eighths(0)
	}
}

func (c *coder) stats(from, p *sim.PlayerState) {
	var changed uint64
	for i := range p.Stats {
		changed |= bitIf(from.Stats[i] != p.Stats[i], uint64(1)<<i) | bitIf(from.MoreStats[i] != p.MoreStats[i], uint64(1)<<(32+i))
	}
	if c.dialect.ExtendedPlayer {
		changed = c.varint(changed)
	} else {
		changed = uint64(c.u32(uint32(changed)))
	}
	for ; changed != 0; changed &= changed - 1 {
		if i := bits.TrailingZeros64(changed); i < len(p.Stats) {
			code16(c, &p.Stats[i])
		} else {
			code16(c, &p.MoreStats[i-len(p.Stats)])
		}
	}
}
