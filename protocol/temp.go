package protocol

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
)

// TempEntity is an effect that the client plays by itself. Every kind has an
// Origin; the kinds say which other fields they use.
type TempEntity struct {
	Kind      TempKind
	Origin    mgl32.Vec3
	End       mgl32.Vec3
	Direction mgl32.Vec3 // of unit length
	Offset    mgl32.Vec3
	Entity    sim.EntityID
	Target    sim.EntityID
	Count     uint8
	Color     uint8 // in the palette, or one of the Splash values for TempSplash
	ID        int16 // of an effect that lasts; -1 for one puff of steam
	Magnitude int16
	Duration  time.Duration
}

// TempKind selects a [TempEntity]'s effect.
type TempKind uint8

// The effects of Quake 2 3.20, with the fields that each uses besides Origin.
const (
	TempGunshot   TempKind = iota // Direction
	TempBlood                     // Direction
	TempBlaster                   // Direction
	TempRailTrail                 // End
	TempShotgun                   // Direction
	TempExplosion1
	TempExplosion2
	TempRocketExplosion
	TempGrenadeExplosion
	TempSparks         // Direction
	TempSplash         // Count, Direction, Color
	TempBubbleTrail    // End
	TempScreenSparks   // Direction
	TempShieldSparks   // Direction
	TempBulletSparks   // Direction
	TempLaserSparks    // Count, Direction, Color
	TempParasiteAttack // Entity, End
	TempRocketExplosionWater
	TempGrenadeExplosionWater
	TempMedicCable // Entity, End
	TempBFGExplosion
	TempBFGBigExplosion
	TempBossTeleport
	TempBFGLaser         // End
	TempGrappleCable     // Entity, End, Offset
	TempWeldingSparks    // Count, Direction, Color
	TempGreenBlood       // Direction
	TempBlueHyperblaster // End, which holds a direction
	TempPlasmaExplosion
	TempTunnelSparks // Count, Direction, Color
	TempBlaster2     // Direction
	TempRailTrail2   // End
	_
	TempLightning  // Entity, Target, End
	TempDebugTrail // End
	TempPlainExplosion
	TempFlashlight      // Entity
	TempForceWall       // End, Color
	TempHeatBeam        // Entity, End
	TempMonsterHeatBeam // Entity, End
	TempSteam           // ID, Count, Direction, Color, Magnitude, Duration
	TempBubbleTrail2    // End
	TempMoreBlood       // Direction
	TempHeatBeamSparks  // Direction
	TempHeatBeamSteam   // Direction
	TempChainfistSmoke
	TempElectricSparks // Direction
	TempTrackerExplosion
	TempTeleportEffect
	TempBallGoal
	TempWidowBeamOut // ID
	TempNukeBlast
	TempWidowSplash
	TempExplosion1Big
	TempExplosion1NoParticles
	TempFlechette // Direction
)

// The colours of a TempSplash.
const (
	SplashUnknown uint8 = iota
	SplashSparks
	SplashBlueWater
	SplashBrownWater
	SplashSlime
	SplashLava
	SplashBlood
)

func (m *TempEntity) code(c *coder) {
	set(c, m, TempEntity{})
	code8(c, &m.Kind)
	if c.dialect.OldTempEntities && (m.Kind == TempGreenBlood || m.Kind == TempBlueHyperblaster) {
		set(c, &m.Kind, TempGreenBlood+TempBlueHyperblaster-m.Kind) // they changed places in 3.15
	}
	switch m.Kind {
	case TempExplosion1, TempExplosion2, TempRocketExplosion, TempGrenadeExplosion, TempRocketExplosionWater,
		TempGrenadeExplosionWater, TempBFGExplosion, TempBFGBigExplosion, TempBossTeleport, TempPlasmaExplosion,
		TempPlainExplosion, TempChainfistSmoke, TempTrackerExplosion, TempTeleportEffect, TempBallGoal,
		TempNukeBlast, TempWidowSplash, TempExplosion1Big, TempExplosion1NoParticles:
		c.position(&m.Origin)
	case TempGunshot, TempBlood, TempBlaster, TempShotgun, TempSparks, TempScreenSparks, TempShieldSparks,
		TempBulletSparks, TempGreenBlood, TempBlaster2, TempMoreBlood, TempHeatBeamSparks, TempHeatBeamSteam,
		TempElectricSparks, TempFlechette:
		c.position(&m.Origin)
		c.direction(&m.Direction)
	case TempRailTrail, TempBubbleTrail, TempBFGLaser, TempBlueHyperblaster, TempRailTrail2, TempDebugTrail,
		TempBubbleTrail2:
		m.codeLine(c)
	case TempSplash, TempLaserSparks, TempWeldingSparks, TempTunnelSparks:
		m.codeSpray(c)
	case TempParasiteAttack, TempMedicCable, TempHeatBeam, TempMonsterHeatBeam:
		c.entity(&m.Entity)
		m.codeLine(c)
	case TempGrappleCable:
		c.entity(&m.Entity)
		m.codeLine(c)
		c.position(&m.Offset)
	case TempLightning:
		c.entity(&m.Entity)
		c.entity(&m.Target)
		m.codeLine(c)
	case TempFlashlight:
		c.position(&m.Origin)
		c.entity(&m.Entity)
	case TempForceWall:
		m.codeLine(c)
		code8(c, &m.Color)
	case TempSteam:
		code16(c, &m.ID)
		m.codeSpray(c)
		code16(c, &m.Magnitude)
		if m.ID != -1 {
			set(c, &m.Duration, time.Duration(int32(c.u32(uint32(m.Duration.Milliseconds()))))*time.Millisecond)
		}
	case TempWidowBeamOut:
		code16(c, &m.ID)
		c.position(&m.Origin)
	default:
		if !c.reading || !m.readRemastered(c) {
			c.fail(fmt.Errorf("unknown effect %d", m.Kind))
		}
	}
}

// tempUnseen is what an effect with no likeness is read as. A decoder leaves it out.
const tempUnseen TempKind = 255

// readRemastered reads an effect of the 2023 remaster as the most like it of 3.20's.
func (m *TempEntity) readRemastered(c *coder) (known bool) {
	const (
		blueHyperblaster = TempFlechette + 1 + iota
		bfgZap
		slam
		grapple
		powerSplash
		lightning
		unlitExplosion1
		unlitExplosion2
		damageDealt TempKind = 128
	)
	switch kind := m.Kind; kind {
	case blueHyperblaster, slam:
		m.Kind = TempFlechette
		if kind == slam {
			m.Kind = TempHeatBeamSteam
		}
		c.position(&m.Origin)
		c.direction(&m.Direction)
	case bfgZap:
		m.Kind = TempBFGLaser
		m.codeLine(c)
	case grapple, lightning:
		m.Kind = TempGrappleCable
		if kind == lightning {
			m.Kind = TempLightning
		}
		c.entity(&m.Entity)
		m.codeLine(c)
	case unlitExplosion1, unlitExplosion2:
		m.Kind = TempExplosion1 + kind - unlitExplosion1
		c.position(&m.Origin)
	case powerSplash:
		m.Kind = tempUnseen
		c.skip(3)
	case damageDealt:
		m.Kind = tempUnseen
		c.skip(2)
	default:
		return false
	}
	return true
}

func (m *TempEntity) codeLine(c *coder) {
	c.position(&m.Origin)
	c.position(&m.End)
}

func (m *TempEntity) codeSpray(c *coder) {
	code8(c, &m.Count)
	c.position(&m.Origin)
	c.direction(&m.Direction)
	code8(c, &m.Color)
}
