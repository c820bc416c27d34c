package monster

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/attack"
	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// gun is any of package attack's shots.
type gun interface {
	Fire(w *entity.World, m attack.Muzzle)
}

func bullet(amount int) gun {
	return attack.Bullets{Damage: amount, Knockback: 4, Spread: attack.Spread{Side: 300, Up: 500}}
}

func blaster(amount int, speed float32) gun {
	return attack.Bolt{Damage: amount, Speed: speed, Effect: sim.EffectBlaster, Cause: damage.Blaster}
}

// hyperblaster returns the gun for the nth bolt of a stream, in which every third glows.
func hyperblaster(amount, n int) gun {
	bolt := attack.Bolt{Damage: amount, Speed: 1000, Cause: damage.Blaster}
	if n%3 == 0 {
		bolt.Effect = sim.EffectHyperblaster
	}
	return bolt
}

func rocket(speed float32) gun {
	return attack.Rocket{Damage: 50, SplashDamage: 50, Radius: 70, Speed: speed}
}

func bfg(radius float32) gun { return attack.BFG{Damage: 50, Radius: radius, Speed: 300} }

var railgun = attack.Rail{Damage: 50, Knockback: 100}

// missileFiles are the models and sounds of what a gun fires.
func missileFiles(g gun) []string {
	switch g.(type) {
	case attack.Bolt:
		return []string{"models/objects/laser/tris.md2", "misc/lasfly.wav"}
	case attack.Rocket:
		return []string{"models/objects/rocket/tris.md2", "weapons/rockfly.wav", damage.SmallDebris}
	case attack.Grenade:
		return []string{"models/objects/grenade/tris.md2", "weapons/grenlb1b.wav"}
	case attack.BFG:
		return []string{"sprites/s_bfg1.sp2", "sprites/s_bfg3.sp2", "weapons/bfg__l1a.wav", "weapons/bfg__x1b.wav"}
	}
	return nil
}

// shot is the action of firing a gun.
type shot struct {
	gun    gun
	muzzle protocol.Muzzle
	aim    aim
}

func (s shot) perform(m beast) {
	from := m.pointAt(s.muzzle.Offset())
	direction, _ := exact.Normalize(s.aim(m, from))
	m.w.MonsterFlash(m.e, s.muzzle, from)
	s.gun.Fire(m.w, attack.Muzzle{Shooter: m.e, Origin: from, Direction: direction})
}

// pointAt returns a point given as forward, right and up from the monster.
func (m beast) pointAt(offset mgl32.Vec3) mgl32.Vec3 {
	forward, right, _ := exact.AngleVectors(m.e.State.Angles)
	return attack.Offset(m.e.State.Origin, forward, right, offset)
}

// nth returns the muzzle that is some places after the first of a row.
func nth(first protocol.Muzzle, places int) protocol.Muzzle { return first + protocol.Muzzle(places) }

// burst is a cue that holds its frame for a random number of frames more.
type burst struct{ least, most int }

func (b burst) perform(m beast) {
	if !m.Held {
		m.HoldUntil = m.w.Now + time.Duration(b.least+m.w.Random.Intn(b.most-b.least+1))*entity.Frame
	}
	m.Held = m.w.Now < m.HoldUntil
}

// An aim returns the direction of a shot from a muzzle, of any length.
type aim func(m beast, from mgl32.Vec3) mgl32.Vec3

func ahead(m beast, _ mgl32.Vec3) mgl32.Vec3 {
	forward, _, _ := exact.AngleVectors(m.e.State.Angles)
	return forward
}

func atEnemy(m beast, from mgl32.Vec3) mgl32.Vec3 {
	switch enemy := m.enemy(); {
	case enemy == nil:
		return ahead(m, from)
	case enemy.Health <= 0:
		return enemy.Center().Sub(from)
	default:
		return eyeOf(enemy).Sub(from)
	}
}

// trailing aims where the enemy was a moment ago, so that one who keeps moving is missed.
func trailing(m beast, from mgl32.Vec3) mgl32.Vec3 {
	const lag = 0.2
	if enemy := m.enemy(); enemy != nil {
		return exact.MulAdd(atEnemy(m, from), -lag, enemy.Velocity)
	}
	return ahead(m, from)
}

// roughly aims up to seven degrees to the side of the enemy, and half that above or below.
func roughly(m beast, from mgl32.Vec3) mgl32.Vec3 {
	forward, right, up := exact.AngleVectors(exact.VectorAngles(atEnemy(m, from)))
	return exact.MulAdd(exact.MulAdd(exact.Scale(forward, 8192), m.w.Random.Spread(1000), right), m.w.Random.Spread(500), up)
}

// takeAim notes where the enemy is, for a shot [atMark].
var takeAim = deed(func(m beast) { m.Mark = m.e.Eye().Add(atEnemy(m, m.e.Eye())) })

func atMark(m beast, from mgl32.Vec3) mgl32.Vec3 { return m.Mark.Sub(from) }

// sweeping aims at the enemy's height, some degrees to the left of straight ahead.
func sweeping(left int) aim {
	return func(m beast, from mgl32.Vec3) mgl32.Vec3 {
		forward, _, _ := exact.AngleVectors(mgl32.Vec3{exact.VectorAngles(atEnemy(m, from))[0], m.e.State.Angles[1] + float32(left), 0})
		return forward
	}
}

// astray aims some degrees up and to the right of straight ahead.
func astray(up, right float32) aim {
	return func(m beast, _ mgl32.Vec3) mgl32.Vec3 {
		forward, _, _ := exact.AngleVectors(m.e.State.Angles.Sub(mgl32.Vec3{up, right, 0}))
		return forward
	}
}

// blow is the action of a melee attack. Whether it hit is kept for [landed].
type blow struct {
	least, most int
	knockback   int
	side        side
	height      float32
}

type side int8

const leftSide, rightSide side = -1, 1

func (b blow) perform(m beast) {
	melee := attack.Melee{
		Damage: b.least + m.w.Random.Intn(b.most-b.least+1), Knockback: b.knockback,
		Aim: mgl32.Vec3{meleeRange, exact.Mul(float32(b.side), m.e.Box.Maxs[0]), b.height},
	}
	enemy := m.enemy()
	m.Landed = enemy != nil && melee.Strike(m.w, m.e, enemy)
}

// reaches reports whether a tongue or a cable gets from a point to an entity.
func (m beast) reaches(from mgl32.Vec3, e *entity.Entity) bool {
	hit := m.w.Ray(from, placeOf(e), world.BlocksShot, m.e)
	return hit.Fraction == 1 || hit.Entity == e
}

// showTether draws a tongue or a cable for a frame.
func (m beast) showTether(kind protocol.TempKind, from, to mgl32.Vec3) {
	m.w.EffectFrom(m.e.State.Origin, server.ReachSight, protocol.TempEntity{Kind: kind, Entity: m.e.ID(), Origin: from, End: to})
}
