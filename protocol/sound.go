package protocol

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
)

// Sound starts a sound.
type Sound struct {
	Index       sim.SoundIndex
	Entity      sim.EntityID
	Channel     SoundChannel
	Volume      float32 // 0 to 1
	Attenuation Attenuation
	Delay       time.Duration // up to 255 ms
	// A sound that is not Positioned at Origin follows its entity.
	Positioned bool
	Origin     mgl32.Vec3
	// Everywhere has the server send it even to players whom walls cut off from it.
	Everywhere bool
}

// SoundChannel is one of an entity's eight voices. A new sound ends the one that
// is playing there, except on ChannelAuto.
type SoundChannel uint8

// The channels with a name.
const (
	ChannelAuto SoundChannel = iota
	ChannelWeapon
	ChannelVoice
	ChannelItem
	ChannelBody
)

// Attenuation is how fast a sound fades with distance, from 0 to just under 4.
type Attenuation float32

// The usual attenuations.
const (
	AttenuationNone   Attenuation = 0 // heard in the whole level
	AttenuationNormal Attenuation = 1
	AttenuationIdle   Attenuation = 2
	AttenuationStatic Attenuation = 3
)

const (
	soundVolume uint8 = 1 << iota
	soundAttenuation
	soundOrigin
	soundEntity
	soundDelay
	soundIndex16 // with the extended limits
)

func (m *Sound) code(c *coder) {
	if c.reading {
		*m = Sound{Volume: 1, Attenuation: AttenuationNormal}
	} else if c.fileBits(true) == 8 && int(m.Index) >= c.dialect.Files {
		c.fail(errUnencodable)
	}
	m.codeFields(c, c.u8(soundEntity|bitIf(m.Volume != 1, soundVolume)|bitIf(m.Positioned, soundOrigin)|
		bitIf(m.Attenuation != AttenuationNormal, soundAttenuation)|bitIf(m.Delay > 0, soundDelay)|
		bitIf(c.dialect.ExtendedLimits && m.Index >= 1<<8, soundIndex16)))
}

func (m *Sound) codeFields(c *coder, present uint8) {
	codeFile(c, &m.Index, c.fileBits(present&soundIndex16 != 0))
	if present&soundVolume != 0 {
		c.scaled(&m.Volume, 255)
	}
	if present&soundAttenuation != 0 {
		c.scaled((*float32)(&m.Attenuation), 64)
	}
	if present&soundDelay != 0 {
		set(c, &m.Delay, time.Duration(c.u8(uint8(min(m.Delay.Milliseconds(), 255))))*time.Millisecond)
	}
	if present&soundEntity != 0 {
		m.codeSource(c)
	}
	if present&soundOrigin != 0 {
		set(c, &m.Positioned, true)
		c.position(&m.Origin)
	}
}

func (m *Sound) codeSource(c *coder) {
	if c.dialect.SoundChannelByte {
		c.entity(&m.Entity)
		set(c, &m.Channel, SoundChannel(c.u8(uint8(m.Channel))&7))
		return
	}
	source := uint16(m.Entity)<<3 | uint16(m.Channel&7)
	if m.Entity >= c.dialect.Entities && m.Positioned {
		source = 0 // the place is enough to be heard from
	} else if m.Entity >= c.dialect.Entities {
		c.fail(errUnencodable)
	}
	source = c.u16(source)
	set(c, &m.Entity, sim.EntityID(source>>3))
	set(c, &m.Channel, SoundChannel(source&7))
}
