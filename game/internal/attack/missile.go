package attack

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// missileRange is how far a rocket or a BFG's ball flies.
const missileRange = 8000

// Bolt is a blaster's shot.
type Bolt struct {
	Damage int
	Speed  float32
	Effect sim.Effects
	Cause  damage.Cause
}

type bolt struct {
	Projectile
	Damage int
	Cause  damage.Cause
}

func (*bolt) Kind() string { return "bolt" }

// Fire shoots it.
func (b Bolt) Fire(w *entity.World, m Muzzle) {
	e := m.launch(w, "bolt", "models/objects/laser/tris.md2", b.Speed)
	e.Contents = world.Corpse // so that nobody is stopped by running into one
	e.State.Effects, e.State.Sound = b.Effect, w.Sound("misc/lasfly.wav")
	*entity.Attach[bolt](w, e) = bolt{Projectile{m.Shooter.Handle()}, b.Damage, b.Cause}
	w.After(e, 2*time.Second)
	m.alert(w, b.Speed)
	m.release(w, e)
}

func (*bolt) Think(w *entity.World, e *entity.Entity) { w.Remove(e) }

func (b *bolt) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	if !b.strikes(w, e, contact) {
		return
	}
	blow := b.blow(w, e, contact, b.Damage, b.Cause)
	blow.Knockback, blow.Traits = 1, damage.Energy
	if !impact(w, contact.Other, blow) {
		blow.Show(w, protocol.TempBlaster)
	}
	w.Remove(e)
}

// impact makes the noise of a direct hit and deals it. It reports whether the target could be hurt.
func impact(w *entity.World, target *entity.Entity, blow damage.Blow) bool {
	vulnerable := target.Is(entity.Vulnerable)
	w.MakeImpact(blow.Attacker, blow.Point)
	damage.Deal(w, target, blow)
	return vulnerable
}

// blast is a projectile's explosion.
func (p *Projectile) blast(w *entity.World, e, spared *entity.Entity, amount int, radius float32, cause damage.Cause) damage.Blast {
	return damage.Blast{Amount: amount, Radius: radius, Cause: cause, Inflictor: e, Attacker: p.attacker(w, e), Spared: spared}
}

// fireball replaces a projectile with the effect for air or for liquid.
func fireball(w *entity.World, e *entity.Entity, kind, underwater protocol.TempKind) {
	if e.WaterLevel > sim.Dry {
		kind = underwater
	}
	w.EffectFrom(e.State.Origin, server.ReachHearing, protocol.TempEntity{Kind: kind, Origin: exact.MulAdd(e.State.Origin, -0.02, e.Velocity)})
	w.Remove(e)
}

// blow is a projectile's direct hit.
func (p *Projectile) blow(w *entity.World, e *entity.Entity, contact entity.Contact, amount int, cause damage.Cause) damage.Blow {
	return damage.Blow{
		Amount: amount, Cause: cause, Inflictor: e, Attacker: p.attacker(w, e),
		Direction: e.Velocity, Point: e.State.Origin, Normal: contact.Normal,
	}
}

// Rocket flies straight, and explodes on contact.
type Rocket struct {
	Damage       int // of a direct hit
	SplashDamage int
	Radius       float32
	Speed        float32
}

type rocket struct {
	Projectile
	Damage, SplashDamage int
	Radius               float32
}

func (*rocket) Kind() string { return "rocket" }

// Fire shoots it.
func (r Rocket) Fire(w *entity.World, m Muzzle) {
	e := m.launch(w, "rocket", "models/objects/rocket/tris.md2", r.Speed)
	e.State.Effects, e.State.Sound = sim.EffectRocket, w.Sound("weapons/rockfly.wav")
	*entity.Attach[rocket](w, e) = rocket{Projectile{m.Shooter.Handle()}, r.Damage, r.SplashDamage, r.Radius}
	w.After(e, entity.Duration(missileRange/r.Speed))
	m.alert(w, r.Speed)
	m.release(w, e)
}

func (*rocket) Think(w *entity.World, e *entity.Entity) { w.Remove(e) }

func (r *rocket) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	const unchippable = world.SurfaceWarp | world.SurfaceFlowing | world.SurfaceTrans33 | world.SurfaceTrans66
	if !r.strikes(w, e, contact) {
		return
	}
	hurt := impact(w, contact.Other, r.blow(w, e, contact, r.Damage, damage.Rocket))
	if !hurt && w.RocketDebris && contact.Surface&unchippable == 0 {
		for range w.Random.Intn(5) {
			damage.ThrowDebris(w, damage.SmallDebris, e.State.Origin, e.Velocity, 2)
		}
	}
	r.blast(w, e, contact.Other, r.SplashDamage, r.Radius, damage.RocketSplash).Deal(w)
	fireball(w, e, protocol.TempRocketExplosion, protocol.TempRocketExplosionWater)
}

// Grenade bounces until its fuse ends or it meets something that it can hurt.
type Grenade struct {
	Damage int
	Radius float32
	Speed  float32
	Fuse   time.Duration
	ByHand bool // one with no fuse left goes off in the hand
}

type grenade struct {
	Projectile
	Damage int
	Radius float32
	ByHand bool
	Held   bool
}

func (*grenade) Kind() string { return "grenade" }

// Fire lobs it, somewhat above its aim.
func (g Grenade) Fire(w *entity.World, m Muzzle) {
	const loft, wobble, tumble = 200, 10, 300
	class, model := "grenade", "models/objects/grenade/tris.md2"
	if g.ByHand {
		class, model = "hgrenade", "models/objects/grenade2/tris.md2"
	}
	e := m.launch(w, class, model, g.Speed)
	_, right, up := exact.AngleVectors(e.State.Angles)
	e.Velocity = exact.MulAdd(exact.MulAdd(e.Velocity, loft+w.Random.Spread(wobble), up), w.Random.Spread(wobble), right)
	e.Movement, e.Spin, e.State.Effects = entity.Bounce, mgl32.Vec3{tumble, tumble, tumble}, sim.EffectGrenade
	e.Set(entity.Blown, !g.ByHand)
	live := entity.Attach[grenade](w, e)
	*live = grenade{Projectile{m.Shooter.Handle()}, g.Damage, g.Radius, g.ByHand, g.Fuse <= 0}
	w.After(e, g.Fuse)
	m.release(w, e)
	if live.Held {
		live.explode(w, e, nil)
	} else if g.ByHand {
		e.State.Sound = w.Sound("weapons/hgrenc1b.wav")
		w.Play(m.Shooter, protocol.ChannelWeapon, "weapons/hgrent1a.wav")
	}
}

func (g *grenade) Think(w *entity.World, e *entity.Entity) { g.explode(w, e, nil) }

func (g *grenade) Touch(w *entity.World, e *entity.Entity, contact entity.Contact) {
	switch {
	case !g.strikes(w, e, contact):
	case contact.Other.Is(entity.Vulnerable):
		g.explode(w, e, contact.Other)
	case g.ByHand:
		w.Play(e, protocol.ChannelVoice, w.Random.Pick("weapons/hgrenb1a.wav", "weapons/hgrenb2a.wav"))
	default:
		w.Play(e, protocol.ChannelVoice, "weapons/grenlb1b.wav")
	}
}

// explode sets the grenade off. What it struck, which may be nil, has no cover from it.
func (g *grenade) explode(w *entity.World, e, struck *entity.Entity) {
	direct, indirect := damage.Grenade, damage.GrenadeSplash
	if g.ByHand {
		direct, indirect = damage.HandGrenade, damage.HandGrenadeSplash
	}
	if g.Held {
		indirect = damage.HeldGrenade
	}
	w.MakeImpact(g.attacker(w, e), e.State.Origin)
	if struck != nil {
		damage.Deal(w, struck, g.blast(w, e, nil, g.Damage, g.Radius, direct).On(struck))
	}
	g.blast(w, e, struck, g.Damage, g.Radius, indirect).Deal(w)
	if e.OnGround() {
		fireball(w, e, protocol.TempGrenadeExplosion, protocol.TempGrenadeExplosionWater)
	} else {
		fireball(w, e, protocol.TempRocketExplosion, protocol.TempRocketExplosionWater)
	}
}
