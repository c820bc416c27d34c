package effects

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client/internal/mixer"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/sim"
)

// An impact is what most temporary entities are: particles, a blast and a sound at a point.
type impact struct {
	spray  spray
	count  int
	told   bool // the message has the count and the colour
	blast  *blastStyle
	smoky  bool
	sounds []string // one of them
	rarely bool     // and only now and then
}

var (
	ricochets  = []string{"world/ric1.wav", "world/ric2.wav", "world/ric3.wav"}
	crackles   = []string{"world/spark5.wav", "world/spark6.wav", "world/spark7.wav"}
	zap        = []string{"weapons/lashit.wav"}
	rocketBang = []string{"weapons/rocklx1a.wav"}
	groundBang = []string{"weapons/grenlx1a.wav"}
	waterBang  = []string{"weapons/xpld_wat.wav"}

	fire = shrapnel.in(yellow)
)

var impacts = map[protocol.TempKind]*impact{
	protocol.TempGunshot:        {spray: puff.in(dust), count: 40, smoky: true, sounds: ricochets, rarely: true},
	protocol.TempShotgun:        {spray: puff.in(dust), count: 20, smoky: true},
	protocol.TempSparks:         {spray: puff.in(yellow), count: 6},
	protocol.TempBulletSparks:   {spray: puff.in(yellow), count: 6, smoky: true, sounds: ricochets, rarely: true},
	protocol.TempScreenSparks:   {spray: puff.in(green), count: 40, sounds: zap},
	protocol.TempShieldSparks:   {spray: puff.in(water), count: 40, sounds: zap},
	protocol.TempElectricSparks: {spray: puff.colored(0x75, 8), count: 40, sounds: zap},
	protocol.TempBlood:          {spray: puff.in(blood), count: 60},
	protocol.TempMoreBlood:      {spray: puff.in(blood), count: 250},
	protocol.TempGreenBlood:     {spray: sparks.colored(0xdf, 1), count: 30},
	protocol.TempLaserSparks:    {spray: sparks, told: true},
	protocol.TempWeldingSparks:  {spray: sparks, told: true, blast: &weldingGlow},
	protocol.TempTunnelSparks:   {spray: embers, told: true},
	protocol.TempHeatBeamSparks: {spray: steam(8, 60), count: 50, sounds: zap},
	protocol.TempHeatBeamSteam:  {spray: steam(0xe0, 60), count: 20, sounds: zap},
	protocol.TempChainfistSmoke: {spray: spray{shades: dust, box: cube(2), scatter: 7, lift: 20, life: brief}, count: 20},

	protocol.TempBlaster:          {spray: splatter.in(yellow), count: 40, blast: &boltImpact, sounds: zap},
	protocol.TempBlaster2:         {spray: splatter.in(green), count: 40, blast: &greenImpact, sounds: zap},
	protocol.TempFlechette:        {spray: splatter.colored(0x6f, 8), count: 40, blast: &blueImpact, sounds: zap},
	protocol.TempBlueHyperblaster: {spray: splatter.in(yellow), count: 40},

	protocol.TempExplosion1:            {spray: fire, count: 256, blast: &rocketBlast, sounds: rocketBang},
	protocol.TempRocketExplosion:       {spray: fire, count: 256, blast: &rocketBlast, sounds: rocketBang},
	protocol.TempPlasmaExplosion:       {spray: fire, count: 256, blast: &rocketBlast, sounds: rocketBang},
	protocol.TempRocketExplosionWater:  {spray: fire, count: 256, blast: &rocketBlast, sounds: waterBang},
	protocol.TempExplosion2:            {spray: fire, count: 256, blast: &groundBlast, sounds: groundBang},
	protocol.TempGrenadeExplosion:      {spray: fire, count: 256, blast: &groundBlast, sounds: groundBang},
	protocol.TempGrenadeExplosionWater: {spray: fire, count: 256, blast: &groundBlast, sounds: waterBang},
	protocol.TempExplosion1NoParticles: {blast: &rocketBlast, sounds: rocketBang},
	protocol.TempPlainExplosion:        {blast: &rocketBlast, sounds: rocketBang},
	protocol.TempExplosion1Big:         {blast: &hugeBlast, sounds: rocketBang},
	protocol.TempBFGExplosion:          {blast: &bfgBlast},
	protocol.TempBFGBigExplosion:       {spray: shrapnel.in(green), count: 256},
	protocol.TempTrackerExplosion:      {spray: soot, count: 128, blast: &shadowBlast, sounds: []string{"weapons/disrupthit.wav"}},
}

var cables = map[protocol.TempKind]*cableStyle{
	protocol.TempParasiteAttack:  &tongue,
	protocol.TempMedicCable:      &tongue,
	protocol.TempGrappleCable:    &grapple,
	protocol.TempLightning:       &lightning,
	protocol.TempHeatBeam:        &heatBeam,
	protocol.TempMonsterHeatBeam: &monsterHeatBeam,
}

var splashes = [256]shades{
	protocol.SplashSparks: yellow, protocol.SplashBlueWater: water, protocol.SplashBrownWater: {0x50, 8},
	protocol.SplashSlime: green, protocol.SplashLava: yellow, protocol.SplashBlood: blood,
}

// TempEntity starts the effect that a server asks for.
func (s *System) TempEntity(m *protocol.TempEntity) {
	if s.Options.Marks {
		s.leaveMark(m)
	}
	if hit := impacts[m.Kind]; hit != nil {
		s.strike(hit, m)
		return
	}
	if style := cables[m.Kind]; style != nil {
		s.startCable(cable{style: style, owner: m.Entity, target: m.Target, start: m.Origin, end: m.End, offset: m.Offset})
	}
	switch m.Kind {
	case protocol.TempSplash:
		s.splash(m)
		if m.Color == protocol.SplashSparks {
			s.playOneOf(crackles, soundAt(m.Origin, mixer.Static))
		}
	case protocol.TempRailTrail, protocol.TempRailTrail2:
		s.startRail(m.Origin, m.End)
		s.level.Play("weapons/railgf1a.wav", soundAt(m.End, mixer.Normal))
	case protocol.TempBubbleTrail:
		s.line(&bubbles, m.Origin, m.End, 32)
	case protocol.TempBubbleTrail2:
		s.line(&froth, m.Origin, m.End, 8)
		s.playOneOf(zap, soundAt(m.Origin, mixer.Normal))
	case protocol.TempDebugTrail:
		s.line(&marker, m.Origin, m.End, 3)
	case protocol.TempForceWall:
		wall := forceField.colored(m.Color, 1)
		s.line(&wall, m.Origin, m.End, 6)
	case protocol.TempBFGLaser:
		s.lasers = push(s.lasers, laser{s.Laser(m.Origin, m.End, 4, 0xd0d1d2d3), s.now + animationTick})
	case protocol.TempLightning:
		s.level.Play("weapons/tesla.wav", voiceOf(&sim.EntityState{Number: m.Entity, Origin: m.Origin}, mixer.Weapon))
	case protocol.TempFlashlight:
		s.startFlash(m.Entity, renderer.Light{Origin: m.Origin, Radius: 400, Color: whiteLight}, animationTick)
	case protocol.TempTeleportEffect, protocol.TempBallGoal:
		s.teleport(m.Origin)
	case protocol.TempBossTeleport:
		s.bossTeleport(m.Origin)
		s.level.Play("misc/bigtele.wav", soundAt(m.Origin, mixer.Everywhere))
	case protocol.TempWidowSplash:
		s.shockwave(m.Origin)
	case protocol.TempSteam:
		s.startSteam(m)
	case protocol.TempWidowBeamOut:
		s.startJet(emitter{origin: m.Origin, radius: 45, count: 300, colors: teleportColors}, 2100*time.Millisecond)
	case protocol.TempNukeBlast:
		s.startJet(emitter{origin: m.Origin, radius: 200, count: 700, colors: nukeColors}, time.Second)
	}
}

func (s *System) strike(hit *impact, m *protocol.TempEntity) {
	o := outbursts[m.Kind]
	if hidden := s.Options.Hidden & impactParts[m.Kind]; hidden != 0 {
		hit, o = without(hidden, *hit, o)
	}
	recipe, count, direction := hit.spray, hit.count, facingOf(m)
	blast, smoky := hit.blast, hit.smoky
	if hit.told {
		recipe, count = recipe.colored(m.Color, 1), int(m.Count)
	}
	if o != nil && s.Options.Puffs {
		s.erupt(o, m.Origin, direction)
		blast, smoky = o.blast, false
		if !o.keepsSpray {
			count = 0
		}
	}
	s.burst(&recipe, m.Origin, direction, count)
	if blast != nil {
		s.startBlast(blast, m.Origin, direction)
	}
	if smoky {
		s.smokeAndSpark(m.Origin)
	}
	if !hit.rarely || s.upTo(16) < 3 {
		s.playOneOf(hit.sounds, soundAt(m.Origin, mixer.Normal))
	}
}

// facingOf is the normal of the surface that an impact is on.
func facingOf(m *protocol.TempEntity) mgl32.Vec3 {
	if m.Kind != protocol.TempBlueHyperblaster {
		return m.Direction
	}
	normal, _ := span(mgl32.Vec3{}, m.End)
	return normal
}

func (s *System) startSteam(m *protocol.TempEntity) {
	j := emitter{origin: m.Origin, direction: m.Direction, count: int(m.Count), steam: steam(m.Color, float32(m.Magnitude))}
	if m.ID == -1 {
		s.burst(&j.steam, j.origin, j.direction, j.count)
		return
	}
	s.startJet(j, m.Duration)
}

func (s *System) startJet(j emitter, length time.Duration) {
	j.start, j.next, j.end = s.now, s.now, s.now+length
	s.emitters = push(s.emitters, j)
}

func soundAt(origin mgl32.Vec3, falloff mixer.Falloff) mixer.Cue {
	return mixer.Cue{Origin: origin, Volume: 1, Falloff: falloff}
}
