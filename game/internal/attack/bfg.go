package attack

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// BFG is a slow ball that burns all near it with lasers, explodes on contact, and a
// frame later flashes at all who can see both it and its shooter.
type BFG struct {
	Damage int     // of the flash, at its centre
	Radius float32 // of the flash
	Speed  float32
}

const (
	bfgLaserRange  = 256
	bfgBlastDamage = 200
	bfgBlastRadius = 100
	bfgBurstFrames = 6
)

// Sparer is the behaviour of an entity that the lasers of some shooters' BFGs pass over.
type Sparer interface {
	SparedBy(w *entity.World, shooter *entity.Entity) bool
}

type bfgBall struct {
	Projectile
	Damage int
	Radius float32
	Expiry time.Duration
}

func (*bfgBall) Kind() string { return "bfg ball" }

// Fire shoots it.
func (b BFG) Fire(w *entity.World, m Muzzle) {
	e := m.launch(w, "bfg blast", "sprites/s_bfg1.sp2", b.Speed)
	e.State.Effects, e.State.Sound = sim.EffectBFG|sim.EffectAnimAllFast, w.Sound("weapons/bfg__l1a.wav")
	*entity.Attach[bfgBall](w, e) = bfgBall{Projectile{m.Shooter.Handle()}, b.Damage, b.Radius, w.Now + entity.Duration(missileRange/b.Speed)}
	w.After(e, entity.Frame)
	m.alert(w, b.Speed)
	m.release(w, e)
}

func (b *bfgBall) Think(w *entity.World, e *entity.Entity) {
	if w.Now >= b.Expiry {
		w.Remove(e)
		return
	}
	origin, shooter := e.State.Origin, b.attacker(w, e)
	laser := Laser{Damage: 10, Cause: damage.BFGLaser, Attacker: shooter, Spared: shooter}
	if w.WeakerWeapons {
		laser.Damage = 5
	}
	for target := range w.Near(origin, bfgLaserRange) {
		if sparer, ok := target.Behaviour.(Sparer); ok && sparer.SparedBy(w, shooter) {
			continue
		}
		if target != shooter && target.Is(entity.Vulnerable) && target.Is(entity.Creature|entity.Explosive) {
			direction, _ := exact.Normalize(target.Center().Sub(origin))
			hit := laser.Fire(w, Muzzle{e, origin, direction})
			w.Effect(protocol.TempEntity{Kind: protocol.TempLaserSparks, Origin: hit.End, Direction: hit.Plane.Normal, Count: 4})
			w.LoudEffect(protocol.TempEntity{Kind: protocol.TempBFGLaser, Origin: origin, End: hit.End})
		}
	}
	w.After(e, entity.Frame)
}

func (b *bfgBall) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	if !b.strikes(w, e, contact) {
		return
	}
	impact(w, contact.Other, b.blow(w, e, contact, bfgBlastDamage, damage.BFGBlast))
	b.blast(w, e, contact.Other, bfgBlastDamage, bfgBlastRadius, damage.BFGBlast).Deal(w)
	w.Play(e, protocol.ChannelVoice, "weapons/bfg__x1b.wav")

	e.State.Origin = exact.MulAdd(e.State.Origin, -entity.Seconds(entity.Frame), e.Velocity)
	e.State.Models[0], e.State.Frame, e.State.Effects, e.State.Sound = w.Model("sprites/s_bfg3.sp2"), 0, sim.EffectBFG, 0
	e.Movement, e.Velocity = entity.Fixed, mgl32.Vec3{}
	*entity.Attach[bfgBurst](w, e) = bfgBurst{b.Shooter, b.Damage, b.Radius}
	w.Show(e, server.ShapeNone)
	w.After(e, entity.Frame)
	w.Effect(protocol.TempEntity{Kind: protocol.TempBFGBigExplosion, Origin: e.State.Origin})
}

type bfgBurst struct {
	Shooter entity.Handle
	Damage  int
	Radius  float32
}

func (*bfgBurst) Kind() string { return "bfg burst" }

func (b *bfgBurst) Think(w *entity.World, e *entity.Entity) {
	if e.State.Frame == 0 {
		b.flash(w, e, w.GetOr(b.Shooter, e))
	}
	e.State.Frame++
	if e.State.Frame < bfgBurstFrames {
		w.After(e, entity.Frame)
	} else {
		w.Remove(e)
	}
}

func (b *bfgBurst) flash(w *entity.World, e, shooter *entity.Entity) {
	for victim := range w.Near(e.State.Origin, b.Radius) {
		if victim != shooter && victim.Is(entity.Vulnerable) && damage.Exposed(w, victim, e) && damage.Exposed(w, victim, shooter) {
			share := 1 - exact.Sqrt(exact.Distance(e.State.Origin, victim.Center())/b.Radius)
			w.LoudEffect(protocol.TempEntity{Kind: protocol.TempBFGExplosion, Origin: victim.State.Origin})
			damage.Deal(w, victim, damage.Blow{Amount: int(float32(b.Damage) * share), Cause: damage.BFGFlash, Traits: damage.Energy, Inflictor: e, Attacker: shooter})
		}
	}
}
