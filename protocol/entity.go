package protocol

import (
	"fmt"
	"slices"

	"github.com/q2vk/q2vk/internal/engine/dialect"
	"github.com/q2vk/q2vk/sim"
)

// entityBits says which fields of an entity follow.
type entityBits uint64

const (
	entityX entityBits = 1 << iota
	entityY
	entityYaw
	entityRoll
	entityFrame8
	entityEvent
	entityRemoved
	entitySecondByte
	entityNumber16
	entityZ
	entityPitch
	entityModel1
	entityRender8
	entityAngles16
	entityEffects8
	entityThirdByte
	entitySkin8
	entityFrame16
	entityRender16
	entityEffects16
	entityModel2
	entityModel3
	entityModel4
	entityFourthByte
	entityOldOrigin
	entitySkin16
	entitySound
	entitySolid

	// These need the extended limits.
	entityModels16
	entityMoreEffects8
	entityAlpha
	entityFifthByte
	entityScale
	entityMoreEffects16
)

var (
	originBits = [3]entityBits{entityX, entityY, entityZ}
	angleBits  = [3]entityBits{entityPitch, entityYaw, entityRoll}
	modelBits  = [4]entityBits{entityModel1, entityModel2, entityModel3, entityModel4}
)

// entityChanges returns the fields that a client needs to get from one state to another.
func (c *coder) entityChanges(from, to *sim.EntityState) entityBits {
	changes := bitIf(to.Event != sim.EventNone, entityEvent) // an event is not remembered
	if to.Render&sim.RenderBeam != 0 {
		kept := c.dialect.KeepsBeamEnds && from.Render&sim.RenderBeam != 0 && from.OldOrigin == to.OldOrigin
		changes |= bitIf(!kept, entityOldOrigin)
	}
	for i, bit := range originBits {
		if a, b := from.Origin[i], to.Origin[i]; a != b && c.packCoordinate(a) != c.packCoordinate(b) {
			changes |= bit
		}
	}
	if from.Angles != to.Angles {
		changes |= c.angleChanges(from, to)
	}
	if from.Models != to.Models {
		for i, bit := range modelBits {
			changes |= bitIf(from.Models[i] != to.Models[i], bit)
		}
		changes |= bitIf(c.dialect.ExtendedLimits && slices.Max(to.Models[:]) >= 1<<8, entityModels16)
	}
	if from.Frame != to.Frame {
		changes |= bitIf(to.Frame < 256, entityFrame8) | bitIf(to.Frame >= 256, entityFrame16)
	}
	if c.dialect.ExtendedLimits {
		changes |= bitIf(from.Alpha != to.Alpha, entityAlpha) | bitIf(from.Scale != to.Scale, entityScale)
	}
	if from.Solid != to.Solid || from.Extent != to.Extent {
		changes |= bitIf(c.packSolid(from) != c.packSolid(to), entitySolid)
	}
	return changes | bitIf(from.Sound != to.Sound, entitySound) |
		c.sizeBits(from.Skin, to.Skin, entitySkin8, entitySkin16) |
		c.sizeBits(uint32(from.Effects), uint32(to.Effects), entityEffects8, entityEffects16) |
		c.sizeBits(uint32(from.Render), uint32(to.Render), entityRender8, entityRender16)
}

// angleChanges spends the finer angles on brush models, whose edges lie far from their axis.
func (c *coder) angleChanges(from, to *sim.EntityState) (changes entityBits) {
	fine := bitIf(c.dialect.FineBrushAngles && to.Solid == sim.SolidBrush, entityAngles16)
	for i, bit := range angleBits {
		changes |= bitIf(!sameAngle(from.Angles[i], to.Angles[i], c.angleSize(fine)), bit|fine)
	}
	return changes
}

func (c *coder) angleSize(changes entityBits) int {
	if changes&entityAngles16 != 0 && c.dialect.FineBrushAngles {
		return 16
	}
	return c.dialect.AngleBits
}

// sizeBits picks one, two or four bytes for a changed value.
func (c *coder) sizeBits(from, to uint32, one, two entityBits) entityBits {
	switch {
	case from == to:
		return 0
	case to < 1<<8:
		return one
	case to < 1<<15 || to < 1<<16 && c.dialect.Unsigned16:
		return two
	}
	return one | two
}

func codeSized[T ~uint32](c *coder, field *T, changes, one, two entityBits) {
	switch changes & (one | two) {
	case one:
		code8(c, field)
	case two:
		code16(c, field)
	case one | two:
		code32(c, field)
	}
}

// entityHeader codes which entity follows, and which of its fields.
func (c *coder) entityHeader(changes entityBits, number sim.EntityID) (entityBits, sim.EntityID) {
	changes |= bitIf(number >= 1<<8, entityNumber16)
	changes |= bitIf(changes>>8 != 0, entitySecondByte) | bitIf(changes>>16 != 0, entityThirdByte) |
		bitIf(changes>>24 != 0, entityFourthByte) | bitIf(changes>>32 != 0, entityFifthByte)
	var coded entityBits
	for shift := 0; shift < 32 || shift == 32 && c.dialect.ExtendedLimits; shift += 8 {
		b := c.u8(uint8(changes >> shift))
		coded |= entityBits(b) << shift
		if b&0x80 == 0 {
			break
		}
	}
	if coded&entityNumber16 != 0 {
		code16(c, &number)
	} else {
		code8(c, &number)
	}
	if limit := c.dialect.Entities; number >= limit {
		c.fail(fmt.Errorf("entity %d is over the limit of %d", number, limit-1))
		return 0, 0
	}
	return coded, number
}

func (c *coder) entityFields(changes entityBits, e *sim.EntityState) {
	for i, bit := range modelBits {
		if changes&bit != 0 {
			codeFile(c, &e.Models[i], c.fileBits(changes&entityModels16 != 0))
		}
	}
	if changes&entityFrame8 != 0 {
		code8(c, &e.Frame)
	}
	if changes&entityFrame16 != 0 {
		code16(c, &e.Frame)
	}
	codeSized(c, &e.Skin, changes, entitySkin8, entitySkin16)
	codeSized(c, &e.Effects, changes, entityEffects8, entityEffects16)
	codeSized(c, &e.Render, changes, entityRender8, entityRender16)
	for i, bit := range originBits {
		if changes&bit != 0 {
			c.coordinate(&e.Origin[i])
		}
	}
	for i, bit := range angleBits {
		if changes&bit != 0 {
			c.angle(&e.Angles[i], c.angleSize(changes))
		}
	}
	if changes&entityOldOrigin != 0 {
		c.position(&e.OldOrigin)
	}
	if changes&entitySound != 0 {
		c.loopSound(&e.Sound)
	}
	if changes&entityEvent != 0 {
		code8(c, &e.Event)
	}
	if changes&entitySolid != 0 {
		c.solid(e)
	}
	if c.dialect.ExtendedLimits {
		c.extendedEntityFields(changes, e)
	}
}

func (c *coder) extendedEntityFields(changes entityBits, e *sim.EntityState) {
	const otherFootstep, ladderStep = sim.EventOtherTeleport + 1, sim.EventOtherTeleport + 2
	if e.Event == otherFootstep || e.Event == ladderStep {
		set(c, &e.Event, sim.EventFootstep)
	}
	var moreEffects uint32 // of the 2023 remaster, which are not drawn
	codeSized(c, &moreEffects, changes, entityMoreEffects8, entityMoreEffects16)
	if changes&entityAlpha != 0 {
		code8(c, &e.Alpha)
	}
	if changes&entityScale != 0 {
		code8(c, &e.Scale)
	}
}

func (c *coder) loopSound(field *sim.SoundIndex) {
	if !c.dialect.ExtendedLimits {
		codeFile(c, field, c.dialect.FileBits)
		return
	}
	word := c.u16(uint16(*field))
	set(c, field, sim.SoundIndex(word%MaxFiles))
	c.skip(int(word>>14&1 + word>>15)) // a volume and an attenuation
}

func (c *coder) packSolid(e *sim.EntityState) uint32 {
	if c.dialect.Solids == dialect.CoarseSolids || e.Solid == 0 || e.Solid == sim.SolidBrush {
		return uint32(e.Solid)
	}
	size := e.Extent
	if size == (sim.Extent{}) {
		size = sim.ExtentOf(e.Solid.Box())
	}
	if c.dialect.Solids == dialect.TallSolids {
		return uint32(size.X) | uint32(size.Below)<<8 | uint32(int(size.Above)+1<<15)<<16
	}
	return uint32(size.X) | uint32(size.Y)<<8 | uint32(size.Below)<<16 | uint32(min(max(int(size.Above)+32, 0), 255))<<24
}

func (c *coder) solid(e *sim.EntityState) {
	if c.dialect.Solids == dialect.CoarseSolids {
		code16(c, &e.Solid)
		return
	}
	packed := c.u32(c.packSolid(e))
	switch {
	case !c.reading:
		return
	case packed == 0 || packed == uint32(sim.SolidBrush):
		e.Solid, e.Extent = sim.Solid(packed), sim.Extent{}
		return
	case c.dialect.Solids == dialect.TallSolids:
		e.Extent = sim.Extent{X: uint8(packed), Y: uint8(packed), Below: uint8(packed >> 8), Above: int16(int(packed>>16) - 1<<15)}
	default:
		e.Extent = sim.Extent{X: uint8(packed), Y: uint8(packed >> 8), Below: uint8(packed >> 16), Above: int16(packed>>24) - 32}
	}
	e.Solid = sim.PackSolid(e.Box())
}

// readEntity applies a delta to an entity as it was.
func (c *coder) readEntity(changes entityBits, e *sim.EntityState) {
	origin := e.Origin
	e.Event = sim.EventNone
	c.entityFields(changes, e)
	if changes&entityOldOrigin == 0 && !c.keepsOldOrigin(e) {
		e.OldOrigin = origin
	}
}

// age makes an entity what it becomes when a snapshot says nothing about it.
func (c *coder) age(e *sim.EntityState) {
	e.Event = sim.EventNone
	if !c.keepsOldOrigin(e) {
		e.OldOrigin = e.Origin
	}
}

func (c *coder) keepsOldOrigin(e *sim.EntityState) bool {
	return c.dialect.KeepsBeamEnds && e.Render&sim.RenderBeam != 0
}
