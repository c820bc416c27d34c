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

// Fire shoots them, one after another.
func (b Bullets) Fire(w *entity.World, m Muzzle) {
	obstacle := w.Ray(m.Shooter.State.Origin, m.Origin, world.BlocksShot, m.Shooter)
	for range max(b.Pellets, 1) {
		if obstacle.Fraction < 1 {
			b.strike(w, m, obstacle)
		} else {
			b.fly(w, m)
		}
	}
}

// stray draws the point that a bullet makes for.
func (s Spread) stray(w *entity.World, start, direction mgl32.Vec3) mgl32.Vec3 {
	forward, right, up := exact.AngleVectors(exact.VectorAngles(direction))
	goal := exact.MulAdd(exact.MulAdd(start, gunRange, forward), w.Random.Spread(s.Side), right)
	return exact.MulAdd(goal, w.Random.Spread(s.Up), up)
}

// fly follows one bullet through the air, and then through any liquid.
func (b Bullets) fly(w *entity.World, m Muzzle) {
	entry, goal := m.Origin, b.Spread.stray(w, m.Origin, m.Direction)
	if w.Contents(m.Origin)&world.Liquid == 0 {
		hit := w.Ray(m.Origin, goal, world.BlocksShot|world.Liquid, m.Shooter)
		if hit.Contents&world.Liquid == 0 {
			b.strike(w, m, hit)
			return
		}
		w.Effect(splash(hit))
		entry, goal = hit.End, Spread{2 * b.Spread.Side, 2 * b.Spread.Up}.stray(w, hit.End, goal.Sub(m.Origin))
	}
	hit := w.Ray(entry, goal, world.BlocksShot, m.Shooter)
	b.strike(w, m, hit)

	along, _ := exact.Normalize(hit.End.Sub(entry))
	exit := exact.MulAdd(hit.End, -2, along)
	if w.Contents(exit)&world.Liquid == 0 {
		exit = w.Ray(exit, entry, world.Liquid, nil).End
	}
	w.EffectFrom(exact.Lerp(entry, exit, 0.5), server.ReachSight, protocol.TempEntity{Kind: protocol.TempBubbleTrail, Origin: entry, End: exit})
}

func splash(hit entity.Hit) protocol.TempEntity {
	color := protocol.SplashLava
	switch water := hit.Contents&world.Water != 0; {
	case water && hit.Surface != nil && strings.HasSuffix(hit.Surface.Texture, "*brwater"):
		color = protocol.SplashBrownWater
	case water:
		color = protocol.SplashBlueWater
	case hit.Contents&world.Slime != 0:
		color = protocol.SplashSlime
	}
	return protocol.TempEntity{Kind: protocol.TempSplash, Origin: hit.End, Direction: hit.Plane.Normal, Count: 8, Color: color}
}

func (b Bullets) strike(w *entity.World, m Muzzle, hit entity.Hit) {
	blow, puff := m.blow(hit, b.Damage, b.Knockback, b.Cause, damage.Bullet), protocol.TempGunshot
	if b.Pellets > 0 {
		puff = protocol.TempShotgun
	}
	switch {
	case hit.Fraction == 1 || hit.Flags&world.SurfaceSky != 0:
	case hit.Entity.Is(entity.Vulnerable):
		damage.Deal(w, hit.Entity, blow)
	default:
		blow.Show(w, puff)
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
		hit = w.Ray(from, end, mask, ignore)
		if hit.Fraction == 1 {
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

// Strike swings at an enemy, and reports whether it was hit.
func (m Melee) Strike(w *entity.World, attacker, enemy *entity.Entity) bool {
	from, to := attacker.State.Origin, enemy.State.Origin
	offset := mgl32.Vec3{exact.Distance(from, to), m.Aim[1], m.Aim[2]}
	switch side := offset[1]; {
	case offset[0] > m.Aim[0]:
		return false
	case attacker.Box.Mins[0] < side && side < attacker.Box.Maxs[0]:
		offset[0] -= enemy.Box.Maxs[0]
	case side < 0:
		offset[1] = enemy.Box.Mins[0]
	default:
		offset[1] = enemy.Box.Maxs[0]
	}
	forward, right, up := exact.AngleVectors(attacker.State.Angles)
	point := exact.MulAdd(exact.MulAdd(exact.MulAdd(from, offset[0], forward), offset[1], right), offset[2], up)
	blow := damage.Blow{
		Amount: m.Damage, Knockback: m.Knockback / 2, Cause: damage.Melee, Traits: damage.NoShove,
		Inflictor: attacker, Direction: point.Sub(to), Point: point,
	}
	if cover := w.Ray(from, to, world.BlocksShot, attacker); cover.Fraction < 1 && !cover.Entity.Is(entity.Creature) {
		damage.Deal(w, cover.Entity, blow)
		return false
	}
	damage.Deal(w, enemy, blow)
	away, _ := exact.Normalize(enemy.Center().Sub(point))
	enemy.Velocity = exact.MulAdd(enemy.Velocity, float32(m.Knockback), away)
	if enemy.Velocity[2] > 0 {
		enemy.Ground = entity.Handle{}
	}
	return true
}
