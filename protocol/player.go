package protocol

import (
	"math"

	"github.com/q2vk/q2vk/sim"
)

// playerBits says which fields of a player's state follow.
type playerBits uint16

const (
	playerMoveType playerBits = 1 << iota
	playerOrigin
	playerVelocity
	playerTimer
	playerMoveFlags
	playerGravity
	playerDeltaAngles
	playerViewOffset
	playerViewAngles
	playerKickAngles
	playerTint
	playerFOV
	playerGunModel
	playerGunPose
	playerViewFlags
)

func playerChanges(from, to *sim.PlayerState) playerBits {
	a, b := &from.Motion, &to.Motion
	return bitIf(a.Type != b.Type, playerMoveType) |
		bitIf(a.Origin != b.Origin, playerOrigin) |
		bitIf(a.Velocity != b.Velocity, playerVelocity) |
		bitIf(a.Timer != b.Timer, playerTimer) |
		bitIf(a.Flags != b.Flags, playerMoveFlags) |
		bitIf(a.Gravity != b.Gravity, playerGravity) |
		bitIf(a.DeltaAngles != b.DeltaAngles, playerDeltaAngles) |
		bitIf(from.ViewOffset != to.ViewOffset, playerViewOffset) |
		bitIf(from.ViewAngles != to.ViewAngles, playerViewAngles) |
		bitIf(from.KickAngles != to.KickAngles, playerKickAngles) |
		bitIf(from.Tint != to.Tint, playerTint) |
		bitIf(from.FOV != to.FOV, playerFOV) |
		bitIf(from.GunModel != to.GunModel, playerGunModel) |
		bitIf(from.GunFrame != to.GunFrame || from.GunOffset != to.GunOffset || from.GunAngles != to.GunAngles, playerGunPose) |
		bitIf(from.ViewFlags != to.ViewFlags, playerViewFlags)
}

// playerState codes a state as a delta. To read, p must start as a copy of from.
func (c *coder) playerState(from, p *sim.PlayerState) {
	changes := playerBits(c.u16(uint16(playerChanges(from, p))))
	c.motion(changes, &p.Motion)
	c.view(changes, p)

	var changedStats uint32
	for i := range p.Stats {
		changedStats |= bitIf(from.Stats[i] != p.Stats[i], uint32(1)<<i)
	}
	code32(c, &changedStats)
	for i := range p.Stats {
		if changedStats&(1<<i) != 0 {
			code16(c, &p.Stats[i])
		}
	}
}

func (c *coder) motion(changes playerBits, m *sim.Motion) {
	if changes&playerMoveType != 0 {
		code8(c, &m.Type)
	}
	if changes&playerOrigin != 0 {
		c.eighths(&m.Origin)
	}
	if changes&playerVelocity != 0 {
		c.eighths(&m.Velocity)
	}
	if changes&playerTimer != 0 {
		code8(c, &m.Timer)
	}
	if changes&playerMoveFlags != 0 {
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

func (c *coder) eighths(field *[3]int32) {
	for i, v := range field {
		if c.dialect.CoordinateBits == 32 {
			code32(c, &field[i])
		} else {
			set(c, &field[i], int32(int16(c.u16(uint16(min(max(v, math.MinInt16), math.MaxInt16))))))
		}
	}
}

func (c *coder) view(changes playerBits, p *sim.PlayerState) {
	if changes&playerViewOffset != 0 {
		c.offset(&p.ViewOffset)
	}
	if changes&playerViewAngles != 0 {
		for i := range p.ViewAngles {
			c.angle(&p.ViewAngles[i], 16)
		}
	}
	if changes&playerKickAngles != 0 {
		c.offset(&p.KickAngles)
	}
	if changes&playerGunModel != 0 {
		codeFile(c, &p.GunModel)
	}
	if changes&playerGunPose != 0 {
		if c.dialect.GunFrameBits == 16 {
			code16(c, &p.GunFrame)
		} else {
			code8(c, &p.GunFrame)
		}
		c.offset(&p.GunOffset)
		c.offset(&p.GunAngles)
	}
	if changes&playerTint != 0 {
		for i := range p.Tint {
			c.scaled(&p.Tint[i], 255)
		}
	}
	if changes&playerFOV != 0 {
		c.scaled(&p.FOV, 1)
	}
	if changes&playerViewFlags != 0 {
		code8(c, &p.ViewFlags)
	}
}
