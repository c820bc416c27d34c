package effects

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
)

// An outburst is how an impact shows where there are puffs. It replaces the impact's models and particles.
type outburst struct {
	fire, smoke *plume
	puffs       int     // of smoke
	size        float32 // zero is 1
	sparks      *shower
	blast       *blastStyle
	keepsSpray  bool
}

var (
	explosion      = outburst{fire: &fireball, smoke: &blastDust, puffs: 6, sparks: &debris}
	waterExplosion = outburst{fire: &quenched}
)

var outbursts = map[protocol.TempKind]*outburst{
	protocol.TempGunshot:        {smoke: &wallDust, puffs: 3, sparks: &ricochet},
	protocol.TempShotgun:        {smoke: &wallDust, puffs: 2, sparks: &ricochet},
	protocol.TempBulletSparks:   {smoke: &wisp, puffs: 1, sparks: &ricochet},
	protocol.TempSparks:         {sparks: &ricochet},
	protocol.TempElectricSparks: {sparks: &blueSparks},
	protocol.TempWeldingSparks:  {sparks: &shortCircuit, blast: &weldingGlow},
	protocol.TempBlood:          {smoke: &bloodMist, puffs: 2, sparks: &bloodDrops},
	protocol.TempMoreBlood:      {smoke: &bloodMist, puffs: 5, sparks: &bloodDrops, keepsSpray: true},

	protocol.TempBlaster:          {smoke: &wisp, puffs: 2, sparks: &boltSparks, blast: &boltGlow},
	protocol.TempBlaster2:         {smoke: &wisp, puffs: 2, sparks: &greenSparks, blast: &greenGlow},
	protocol.TempFlechette:        {sparks: &blueSparks, blast: &blueGlow},
	protocol.TempBlueHyperblaster: {smoke: &wisp, puffs: 1, sparks: &blueSparks},
	protocol.TempBFGBigExplosion:  {sparks: &greenDebris, keepsSpray: true},

	protocol.TempExplosion1:            &explosion,
	protocol.TempExplosion2:            &explosion,
	protocol.TempRocketExplosion:       &explosion,
	protocol.TempGrenadeExplosion:      &explosion,
	protocol.TempPlasmaExplosion:       &explosion,
	protocol.TempRocketExplosionWater:  &waterExplosion,
	protocol.TempGrenadeExplosionWater: &waterExplosion,
	protocol.TempExplosion1NoParticles: {fire: &fireball},
	protocol.TempPlainExplosion:        {fire: &fireball},
	protocol.TempExplosion1Big:         {fire: &fireball, smoke: &blastDust, puffs: 6, size: 2, sparks: &debris},
}

// splashOutbursts is by the colour of a splash.
var splashOutbursts = [256]*outburst{
	protocol.SplashSparks:     {sparks: &shortCircuit},
	protocol.SplashLava:       {smoke: &wisp, puffs: 1, sparks: &shortCircuit},
	protocol.SplashBlueWater:  {smoke: &spindrift, puffs: 2, sparks: &waterDrops},
	protocol.SplashBrownWater: {smoke: &spindrift, puffs: 2, sparks: &waterDrops},
	protocol.SplashSlime:      {sparks: &slimeDrops},
}

func (s *System) splash(m *protocol.TempEntity) {
	if o := splashOutbursts[m.Color]; o != nil && s.Options.Puffs {
		s.erupt(o, m.Origin, m.Direction)
		return
	}
	drops := puff.colored(splashes[m.Color].first, 8)
	s.burst(&drops, m.Origin, m.Direction, int(m.Count))
}

// erupt starts an outburst on a surface. Fire has none, and looks for the nearest.
func (s *System) erupt(o *outburst, at, normal mgl32.Vec3) {
	size := max(o.size, 1)
	if o.fire != nil {
		const flames, clearance = 13, 14
		normal = mgl32.Vec3{}
		if hit, found := s.nearestSurface(at, 2*clearance); found {
			normal = hit.Plane.Normal
			at = at.Add(normal.Mul(clearance * max(1-2*hit.Fraction, 0)))
		}
		s.billowOut(o.fire, at, normal, flames, size)
		s.startBlast(&fireGlow, at.Add(normal.Mul(clearance)), normal)
	}
	if o.smoke != nil {
		s.billowOut(o.smoke, at.Add(normal), normal, o.puffs, size)
	}
	if o.sparks != nil {
		s.throwSparks(o.sparks, at, normal)
	}
}
