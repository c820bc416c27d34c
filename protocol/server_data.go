package protocol

import (
	"errors"
	"fmt"
	"time"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/sim"
)

// ServerData opens a level. All that a client knew of the one before is void.
type ServerData struct {
	Version Version
	Serial  int32  // tells this level from earlier ones
	Demo    bool   // the stream is a recording
	GameDir string // the mod, or "" for baseq2
	// Player is the client's own entity, or sim.World during a cinematic or picture.
	Player sim.EntityID
	// Title is the level's name, or the file of the cinematic or picture.
	Title  string
	Tick   time.Duration // between snapshots
	Tweaks sim.Tweaks    // that the server moves this client with
}

// ErrUnsupported marks a stream that may be sound, but is of a kind that is not read.
var ErrUnsupported = errors.New("not supported")

func (m *ServerData) code(c *coder) {
	if number := int32(c.u32(uint32(c.dialect.Number))); c.reading {
		d, known := dialect.Of(number)
		if !known || d.Number != number || number == dialect.MultiViewNumber {
			c.fail(fmt.Errorf("protocol %d is %w", number, ErrUnsupported))
			return
		}
		c.dialect, c.statusBar, m.Tick, m.Tweaks = d, "", ClassicTick, 0
	}
	code32(c, &m.Serial)
	const multiView = 2 // from here up, the kinds of recording that have no player
	kind := c.u8(bitIf[uint8](m.Demo, 1))
	if kind >= multiView {
		c.fail(fmt.Errorf("a recording with no player's view is %w", ErrUnsupported))
	}
	set(c, &m.Demo, kind != 0)
	c.text(&m.GameDir)
	set(c, &m.Player, sim.EntityID(c.u16(uint16(m.Player)-1)+1))
	if m.Player >= dialect.Classic.Entities { // players come first in every dialect, and demos are in protocol 34
		c.fail(fmt.Errorf("player %d is out of range", m.Player))
	}
	c.text(&m.Title)
	switch c.dialect.Opening {
	case dialect.TickOpening:
		set(c, &m.Tick, time.Duration(c.u8(uint8(m.Tick.Milliseconds())))*time.Millisecond)
		if m.Tick <= 0 {
			c.fail(errors.New("the tick is zero"))
		}
	case dialect.R1Q2Opening:
		m.codeR1Q2(c)
	case dialect.Q2PROOpening:
		m.codeQ2PRO(c)
	}
	set(c, &m.Version, Version(c.dialect.ID))
	set(c, &m.Tweaks, m.Tweaks|c.dialect.Tweaks)
}

// takeVariant makes the coder speak another minor version.
func (c *coder) takeVariant(minor uint16, extension dialect.Extension) {
	if variant, ok := c.dialect.Variant(minor, extension); ok {
		c.dialect = variant
	} else {
		c.fail(fmt.Errorf("version %d of protocol %d is %w", minor, c.dialect.Number, ErrUnsupported))
	}
}

func (m *ServerData) codeR1Q2(c *coder) {
	if c.u8(0) != 0 {
		c.fail(fmt.Errorf("R1Q2's enhanced game is %w", ErrUnsupported))
	}
	c.takeVariant(c.u16(c.dialect.Minor), dialect.Unextended)
	c.skip(1)
	m.codeTweak(c, sim.NoLandingDelay)
}

func (m *ServerData) codeTweak(c *coder, tweak sim.Tweaks) {
	set(c, &m.Tweaks, m.Tweaks|bitIf(c.u8(bitIf[uint8](m.Tweaks&tweak != 0, 1)) != 0, tweak))
}

// flaggedTweaks is in the order of protocol 36's flags.
var flaggedTweaks = [...]sim.Tweaks{sim.NoLandingDelay, sim.QuakeWorld, sim.NoWaterStroke}

func (m *ServerData) codeQ2PRO(c *coder) {
	const game, picture, relay, cinematic uint8 = 2, 3, 4, 5
	extension, state := c.dialect.Extension(), game
	if m.Player == sim.World {
		state = picture // which a client tells from a cinematic by its name
	}
	c.takeVariant(c.u16(c.dialect.Minor), dialect.Unextended)
	switch state := c.u8(state); {
	case state == picture || state == cinematic:
		set(c, &m.Player, sim.World)
	case state == relay && m.Player == sim.World:
		set(c, &m.Player, MaxPlayers) // the slot that relays keep empty
	}
	if !c.dialect.HasFlagsWord() {
		for _, tweak := range flaggedTweaks {
			m.codeTweak(c, tweak)
		}
		return
	}

	const moreFiles, largeLevels uint16 = 8, 16
	flags := bitIf(extension >= dialect.MoreFiles, moreFiles) | bitIf(extension >= dialect.LargeLevels, largeLevels)
	for i, tweak := range flaggedTweaks {
		flags |= bitIf(m.Tweaks&tweak != 0, uint16(1)<<i)
	}
	code16(c, &flags)
	for i, tweak := range flaggedTweaks {
		set(c, &m.Tweaks, m.Tweaks|bitIf(flags&(1<<i) != 0, tweak))
	}
	if flags&moreFiles != 0 {
		c.takeVariant(c.dialect.Minor, dialect.MoreFiles+bitIf[dialect.Extension](flags&largeLevels != 0, 1))
	}
}
