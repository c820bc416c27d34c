package protocol

import (
	"fmt"

	"github.com/q2vk/q2vk/sim"
)

// entityBits says which fields of an entity follow.
type entityBits uint32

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
	_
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
)

var (
	originBits = [3]entityBits{entityX, entityY, entityZ}
	angleBits  = [3]entityBits{entityPitch, entityYaw, entityRoll}
	modelBits  = [4]entityBits{entityModel1, entityModel2, entityModel3, entityModel4}
)

// entityChanges returns the fields that a client needs to get from one state to another.
func (c *coder) entityChanges(from, to *sim.EntityState) entityBits {
	// An event is not remembered, and neither is a beam's far end.
	changes := bitIf(to.Event != sim.EventNone, entityEvent) | bitIf(to.Render&sim.RenderBeam != 0, entityOldOrigin)
	for i := range 3 {
		if a, b := from.Origin[i], to.Origin[i]; a != b && c.packCoordinate(a) != c.packCoordinate(b) {
			changes |= originBits[i]
		}
		if a, b := from.Angles[i], to.Angles[i]; a != b && c.packAngle(a) != c.packAngle(b) {
			changes |= angleBits[i]
		}
	}
	if from.Models != to.Models {
		for i, bit := range modelBits {
			changes |= bitIf(from.Models[i] != to.Models[i], bit)
		}
	}
	if from.Frame != to.Frame {
		changes |= bitIf(to.Frame < 256, entityFrame8) | bitIf(to.Frame >= 256, entityFrame16)
	}
	return changes |
		sizeBits(from.Skin, to.Skin, entitySkin8, entitySkin16) |
		sizeBits(uint32(from.Effects), uint32(to.Effects), entityEffects8, entityEffects16) |
		sizeBits(uint32(from.Render), uint32(to.Render), entityRender8, entityRender16) |
		bitIf(from.Sound != to.Sound, entitySound) | bitIf(from.Solid != to.Solid, entitySolid)
}

// sizeBits picks one, two or four bytes for a changed value.
func sizeBits(from, to uint32, one, two entityBits) entityBits {
	switch {
	case from == to:
		return 0
	case to < 1<<8:
		return one
	case to < 1<<15: // some peers extend the sign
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
		bitIf(changes>>24 != 0, entityFourthByte)
	var coded entityBits
	for shift := 0; shift < 32; shift += 8 {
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
			codeFile(c, &e.Models[i])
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
			c.angle(&e.Angles[i], c.dialect.AngleBits)
		}
	}
	if changes&entityOldOrigin != 0 {
		c.position(&e.OldOrigin)
	}
	if changes&entitySound != 0 {
		codeFile(c, &e.Sound)
	}
	if changes&entityEvent != 0 {
		code8(c, &e.Event)
	}
	if changes&entitySolid != 0 {
		code16(c, &e.Solid)
	}
}
