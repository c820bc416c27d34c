package effects

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

var (
	fireball   = plume{color: color.NRGBA{105, 102, 100, 140}, radius: [2]float32{17, 52}, life: [2]float32{1.4, 2.1}, spread: 7, speed: 460, push: 90, drag: 8.5, rise: 28, burning: 0.95}
	quenched   = plume{color: color.NRGBA{200, 215, 220, 60}, radius: [2]float32{10, 34}, life: [2]float32{0.6, 1}, spread: 4, speed: 260, drag: 9, rise: 30, burning: 0.4}
	blastDust  = plume{color: color.NRGBA{170, 158, 140, 60}, radius: [2]float32{8, 30}, life: [2]float32{0.7, 1.2}, spread: 16, speed: 480, drag: 5, rise: 4}
	wallDust   = plume{color: color.NRGBA{190, 180, 165, 120}, radius: [2]float32{1.5, 9}, life: [2]float32{0.5, 0.9}, speed: 25, push: 110, drag: 7, rise: 5}
	wisp       = plume{color: color.NRGBA{170, 170, 170, 80}, radius: [2]float32{2, 9}, life: [2]float32{0.6, 1}, speed: 12, push: 35, drag: 4, rise: 16}
	gunSmoke   = plume{color: color.NRGBA{200, 200, 200, 60}, radius: [2]float32{3, 10}, life: fleeting, speed: 30, drag: 6, rise: 14}
	bloodMist  = plume{color: color.NRGBA{150, 14, 10, 150}, radius: [2]float32{3, 11}, life: fleeting, speed: 50, push: 50, drag: 8, rise: -14}
	trailSmoke = plume{color: color.NRGBA{205, 200, 195, 140}, radius: [2]float32{4, 16}, life: [2]float32{0.9, 1.5}, speed: 12, drag: 2.5, rise: 9}
	fuseSmoke  = plume{color: color.NRGBA{180, 180, 180, 105}, radius: [2]float32{2.5, 9}, life: [2]float32{0.7, 1}, speed: 7, drag: 2.5, rise: 12}
	exhaust    = plume{color: color.NRGBA{205, 200, 195, 0}, radius: [2]float32{5, 10}, life: [2]float32{0.14, 0.14}, speed: 20, drag: 8, burning: 0.14}

	emberColor = color.NRGBA{255, 120, 24, 255}
	greenColor = color.NRGBA{70, 255, 40, 255}
	blueColor  = color.NRGBA{70, 140, 255, 255}

	debris      = shower{color: emberColor, count: 56, speed: 480, push: 160, life: [2]float32{0.4, 1.4}, radius: 0.8}
	greenDebris = debris.in(greenColor)
	ricochet    = shower{color: emberColor, count: 5, speed: 150, push: 220, life: [2]float32{0.12, 0.4}, radius: 0.25}
	boltSparks  = shower{color: color.NRGBA{255, 170, 30, 255}, count: 22, speed: 140, push: 170, life: [2]float32{0.25, 0.8}, radius: 0.35}
	bloodDrops  = shower{color: color.NRGBA{175, 14, 8, 255}, count: 26, speed: 110, push: 110, life: [2]float32{0.3, 0.6}, radius: 0.6, liquid: true}
	greenSparks = boltSparks.in(greenColor)
	blueSparks  = boltSparks.in(blueColor)

	fireGlow  = blastStyle{animationTicks: 8, fading: evenly, radius: 340, light: mgl32.Vec3{0.9, 0.64, 0.22}}
	boltGlow  = blastStyle{animationTicks: 3, fading: evenly, radius: 150, light: mgl32.Vec3{1, 0.8, 0.2}}
	greenGlow = blastStyle{animationTicks: 3, fading: evenly, radius: 150, light: greenLight}
	blueGlow  = blastStyle{animationTicks: 3, fading: evenly, radius: 150, light: blueImpact.light}
)

func (r shower) in(c color.NRGBA) shower {
	r.color = c
	return r
}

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
	protocol.TempGunshot:      {smoke: &wallDust, puffs: 3, sparks: &ricochet},
	protocol.TempShotgun:      {smoke: &wallDust, puffs: 2, sparks: &ricochet},
	protocol.TempBulletSparks: {smoke: &wisp, puffs: 1, sparks: &ricochet},
	protocol.TempSparks:       {sparks: &ricochet},
	protocol.TempBlood:        {smoke: &bloodMist, puffs: 2, sparks: &bloodDrops},
	protocol.TempMoreBlood:    {smoke: &bloodMist, puffs: 5, sparks: &bloodDrops, keepsSpray: true},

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

// A smokyTrail stands in for a trail of particles.
type smokyTrail struct {
	plume   *plume
	spacing float32
}

// smokyTrails is by [entityEffect.when].
var smokyTrails = map[sim.Effects][]smokyTrail{
	sim.EffectRocket:  {{&trailSmoke, 9}, {&exhaust, 4}},
	sim.EffectGrenade: {{&fuseSmoke, 6}},
}

// layTrails lays what an entity has left behind since the last frame.
func (s *System) layTrails(a *entityEffect, trailState *TrailState, direction mgl32.Vec3, length float32) {
	if s.Options.Puffs && smokyTrails[a.when] != nil {
		for _, t := range smokyTrails[a.when] {
			s.laySmoke(t, trailState, direction, length)
		}
		return
	}
	for _, t := range a.trails {
		s.lay(t, trailState, direction, length)
	}
}

// laySmoke is [System.lay] for puffs.
func (s *System) laySmoke(t smokyTrail, trailState *TrailState, direction mgl32.Vec3, length float32) {
	first := trailState.untilNext(t.spacing)
	if first >= length {
		return
	}
	light := s.level.LightAt(trailState.last)
	for along := first; along < length; along += t.spacing {
		b := s.newBillow(t.plume, trailState.last.Add(direction.Mul(along)), light)
		b.velocity, b.course = s.inBox(cube(t.plume.speed)), direction
		s.addBillow(b)
	}
}
