package attack

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Spread is how far a bullet may stray sideways and upwards, in units at a range of 8,192.
type Spread struct{ Side, Up float32 }

// Bullets are one bullet, or a shell's pellets.
type Bullets struct {
	Damage, Knockback int // of each
	Pellets           int // zero for a single bullet
	Spread            Spread
	Cause             damage.Cause
}

// Fire shoots them. They hit at once.
func (b Bullets) Fire(w *entity.World, m Muzzle) {
	blocked := w.Ray(m.Shooter.State.Origin, m.Origin, world.BlocksShot, m.Shooter)
	for range max(b.Pellets, 1) {
		if blocked.Fraction < 1 {
			b.land(w, m, blocked)
		} else {
			b.fireOne(w, m)
		}
	}
}

// aim returns the far end of a shot that strays.
func (s Spread) aim(w *entity.World, from, direction mgl32.Vec3) mgl32.Vec3 {
	forward, right, up := exact.AngleVectors(exact.VectorAngles(direction))
	end := exact.MulAdd(from, gunRange, forward)
	return exact.MulAdd(exact.MulAdd(end, w.Random.Spread(s.Side), right), w.Random.Spread(s.Up), up)
}

func (b Bullets) fireOne(w *entity.World, m Muzzle) {
	entry, end := m.Origin, b.Spread.aim(w, m.Origin, m.Direction)
	if w.Contents(m.Origin)&world.Liquid == 0 {
		hit := w.Ray(m.Origin, end, world.BlocksShot|world.Liquid, m.Shooter)
		if hit.Contents&world.Liquid == 0 {
			b.land(w, m, hit)
			return
		}
		w.Effect(protocol.TempEntity{Kind: protocol.TempSplash, Origin: hit.End, Direction: hit.Plane.Normal, Count: 8, Color: splashColor(hit)})
		entry, end = hit.End, Spread{2 * b.Spread.Side, 2 * b.Spread.Up}.aim(w, hit.End, end.Sub(m.Origin))
	}
	hit := w.Ray(entry, end, world.BlocksShot, m.Shooter)
	b.land(w, m, hit)
	bubbles(w, entry, hit)
}

func splashColor(hit entity.Hit) uint8 {
	switch {
	case hit.Contents&world.Water == 0 && hit.Contents&world.Slime != 0:
		return protocol.SplashSlime
	case hit.Contents&world.Water == 0:
		return protocol.SplashLava
	case hit.Surface != nil && strings.HasSuffix(hit.Surface.Texture, "*brwater"):
		return protocol.SplashBrownWater
	}
	return protocol.SplashBlueWater
}

// bubbles shows a bullet's path from where it met liquid to where it stopped or left it.
func bubbles(w *entity.World, entry mgl32.Vec3, hit entity.Hit) {
	direction, _ := exact.Normalize(hit.End.Sub(entry))
	end := exact.MulAdd(hit.End, -2, direction)
	if w.Contents(end)&world.Liquid == 0 {
		end = w.Ray(end, entry, world.Liquid, nil).End
	}
	w.EffectFrom(exact.Lerp(entry, end, 0.5), server.ReachSight, protocol.TempEntity{Kind: protocol.TempBubbleTrail, Origin: entry, End: end})
}

func (b Bullets) land(w *entity.World, m Muzzle, hit entity.Hit) {
	switch {
	case hit.Fraction == 1 || hit.Flags&world.SurfaceSky != 0:
	case hit.Entity.Is(entity.Vulnerable):
		damage.Deal(w, hit.Entity, m.blow(hit, b.Damage, b.Knockback, b.Cause, damage.Bullet))
	default:
		kind := protocol.TempGunshot
		if b.Pellets > 0 {
			kind = protocol.TempShotgun
		}
		w.Effect(protocol.TempEntity{Kind: kind, Origin: hit.End, Direction: hit.Plane.Normal})
		w.MakeImpact(m.Shooter, hit.End)
	}
}

func (m Muzzle) blow(hit entity.Hit, amount, knockback int, cause damage.Cause, traits damage.Traits) damage.Blow {
	return damage.Blow{
		Amount: amount, Knockback: knockback, Cause: cause, Traits: traits,
		Inflictor: m.Shooter, Direction: m.Direction, Point: hit.End, Normal: hit.Plane.Normal,
	}
}

// maxPierced ends a beam among bodies that overlap, where it could go back and forth.
const maxPierced = 32

// pierce follows a line through creatures, strikes each thing on it once, and returns its end.
func pierce(w *entity.World, m Muzzle, length float32, mask world.Contents, strike func(entity.Hit)) (hit entity.Hit) {
	var struck [maxPierced]*entity.Entity
	from, end, ignore := m.Origin, exact.MulAdd(m.Origin, length, m.Direction), m.Shooter
	for count := range struck {
		if hit = w.Ray(from, end, mask, ignore); hit.Fraction == 1 {
			break
		}
		passes := hit.Entity.Is(entity.Creature) || hit.Entity.Contents == world.Corpse
		if !slices.Contains(struck[:count], hit.Entity) {
			strike(hit)
		}
		if !passes {
			break
		}
		struck[count], from, ignore = hit.Entity, hit.End, hit.Entity
	}
	return hit
}

// Rail is a slug that passes through every creature in its way.
type Rail struct{ Damage, Knockback int }

// Fire shoots it.
func (r Rail) Fire(w *entity.World, m Muzzle) {
	end := pierce(w, m, gunRange, world.BlocksShot, func(hit entity.Hit) {
		if hit.Entity != m.Shooter {
			damage.Deal(w, hit.Entity, m.blow(hit, r.Damage, r.Knockback, damage.Railgun, 0))
		}
	}).End
	trail := protocol.TempEntity{Kind: protocol.TempRailTrail, Origin: m.Origin, End: end}
	w.EffectFrom(m.Shooter.State.Origin, server.ReachHearing, trail)
	if !w.Space().MayHear(m.Shooter.State.Origin, end) { // across the surface of lava or slime
		w.EffectFrom(end, server.ReachHearing, trail)
	}
	w.MakeImpact(m.Shooter, end)
}

// Laser is a beam that passes through creatures, for one frame.
type Laser struct {
	Damage   int
	Cause    damage.Cause
	Attacker *entity.Entity
	Spared   *entity.Entity
}

// Fire burns what is in the beam, and returns where it ends.
func (l Laser) Fire(w *entity.World, m Muzzle) entity.Hit {
	const length = 2048
	return pierce(w, m, length, world.Solid|world.Monster|world.Corpse, func(hit entity.Hit) {
		if hit.Entity != l.Spared && !hit.Entity.Is(entity.LaserProof) {
			blow := m.blow(hit, l.Damage, 1, l.Cause, damage.Energy)
			blow.Attacker, blow.Normal = l.Attacker, mgl32.Vec3{}
			damage.Deal(w, hit.Entity, blow)
		}
	})
}

// Melee is a blow at arm's length.
type Melee struct {
	Damage, Knockback int
	Aim               mgl32.Vec3 // its reach, and how far to the right and up it lands
}

// Strike swings at an enemy, and reports whether it hit.
func (m Melee) Strike(w *entity.World, attacker, enemy *entity.Entity) bool {
	reach := exact.Distance(attacker.State.Origin, enemy.State.Origin)
	if reach > m.Aim[0] {
		return false
	}
	switch side := m.Aim[1]; {
	case side > attacker.Box.Mins[0] && side < attacker.Box.Maxs[0]:
		reach -= enemy.Box.Maxs[0]
	case side < 0:
		m.Aim[1] = enemy.Box.Mins[0]
	default:
		m.Aim[1] = enemy.Box.Maxs[0]
	}
	victim := enemy // even when another creature is in the way
	if hit := w.Ray(attacker.State.Origin, enemy.State.Origin, world.BlocksShot, attacker); hit.Fraction < 1 && !hit.Entity.Is(entity.Creature) {
		victim = hit.Entity
	}
	forward, right, up := exact.AngleVectors(attacker.State.Angles)
	point := exact.MulAdd(exact.MulAdd(exact.MulAdd(attacker.State.Origin, reach, forward), m.Aim[1], right), m.Aim[2], up)
	damage.Deal(w, victim, damage.Blow{
		Amount: m.Damage, Knockback: m.Knockback / 2, Cause: damage.Melee, Traits: damage.NoShove,
		Inflictor: attacker, Direction: point.Sub(enemy.State.Origin), Point: point,
	})
	if victim != enemy {
		return false
	}
	away, _ := exact.Normalize(enemy.Center().Sub(point))
	if enemy.Velocity = exact.MulAdd(enemy.Velocity, float32(m.Knockback), away); enemy.Velocity[2] > 0 {
		enemy.Ground = entity.Handle{}
	}
	return true
}
