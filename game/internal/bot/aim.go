package bot

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// aim is the error in a bot's hand.
type aim struct {
	wobble mgl32.Vec3
	until  time.Duration
}

// look turns the view for one step, and reports whether to fire.
func (b *Bot) look(intent *nav.Intent) (firing bool) {
	b.aimed = false
	switch {
	case intent.Blast:
		return true
	case intent.MustLook:
		off := b.turnTo(exact.VectorAngles(intent.Look), max(b.talent.turnSpeed, 720))
		b.aimed = off < 2
		if off > 45 && b.self.Grounded {
			*intent = nav.Intent{} // a ladder is no use until it is faced
			return false
		}
		return intent.Shoot && off < 2 && b.isSafeToFire()
	case b.isFighting():
		return b.aimAtFoe()
	case b.foe.isKnown() && !b.foe.visible && b.now < b.foe.seenAt+time.Second:
		b.turnTo(exact.VectorAngles(b.foePosition().Sub(b.self.position())), b.talent.turnSpeed)
	case level(intent.Look) != mgl32.Vec3{}:
		angles := exact.VectorAngles(intent.Look)
		angles[0] = mgl32.Clamp(angles[0], -20, 20)
		b.turnTo(angles, b.talent.turnSpeed)
	}
	return false
}

// turnTo moves the view as a hand does, fast at first and then gently, and returns the
// degrees that are left.
func (b *Bot) turnTo(angles mgl32.Vec3, speed float32) float32 {
	const shareAStep = 0.4
	way := mgl32.Vec3{mgl32.Clamp(angles[0], -85, 85) - b.view[0], exact.WrapAngle(angles[1] - b.view[1])}
	direction, left := exact.Normalize(way)
	turn := min(exact.Mul(left, shareAStep), exact.Mul(speed, float32(nav.Step.Seconds())))
	b.view = exact.MulAdd(b.view, turn, direction)
	b.view[1] = exact.WrapAngle(b.view[1])
	return left - turn
}

func (b *Bot) aimAtFoe() (firing bool) {
	gun := b.self.gun()
	way := b.aimPoint(gun).Sub(b.self.eye())
	if b.now >= b.aim.until {
		// A hand steadies during the first second on a target.
		fresh := 1 - min(float32((b.now-b.foe.noticedAt-b.talent.reaction).Seconds()), 1)
		reach := exact.Mul(b.talent.wobble, 1+fresh)
		b.aim = aim{b.random.Scatter(mgl32.Vec3{reach / 2, reach}), b.now + b.random.Duration(200*time.Millisecond, 400*time.Millisecond)}
	}
	off := b.turnTo(exact.VectorAngles(way).Add(b.aim.wobble), b.talent.turnSpeed)
	const targetRadius = 24
	distance := exact.Len(way)
	return off < exact.Degrees(exact.Atan2(targetRadius, distance))+2 && gun.meritAt(distance) > 1 && b.isSafeToFire()
}

// aimPoint leads the enemy, and goes for its feet with a weapon whose blast hurts.
func (b *Bot) aimPoint(gun *gun) mgl32.Vec3 {
	// The view trails what it follows by about this many seconds.
	const handLag = 0.04
	seen, eye := &b.foe.acted, b.self.eye()
	velocity := exact.Scale(level(seen.Velocity), b.talent.lead)
	target := exact.MulAdd(b.foePosition(), handLag, velocity.Sub(b.self.Motion.Speed()))
	switch feet := raised(target, -20); {
	case gun.danger > 0 && seen.Grounded && feet[2] < eye[2] && b.arena.Space.InSight(eye, feet):
		target = feet
	case seen.Ducked:
		target[2] -= 10
	default:
		target[2] += 12
	}
	// The muzzle is a little below the eye.
	point := raised(gun.intercept(eye, target, velocity, float32(b.self.Motion.Gravity)), 8)
	if gun.speed > 0 && gun.lift == 0 && !b.arena.Space.InSight(eye, point) {
		return raised(target, 8) // it will not run into that wall
	}
	return point
}

// isSafeToFire reports whether a shot along the view spares the bot and its team.
func (b *Bot) isSafeToFire() bool {
	danger := b.self.gun().danger
	if danger == 0 && (b.self.Team == "" || b.arena.Harmless) {
		return true
	}
	forward, _, _ := exact.AngleVectors(b.view)
	// The muzzle is off to one side, so a thin ray would miss the corner that a rocket hits.
	shot := world.Sweep{Start: raised(b.self.eye(), -8), Mask: world.BlocksShot}
	shot.Box = world.Box{Mins: mgl32.Vec3{-10, -10, -4}, Maxs: mgl32.Vec3{10, 10, 4}}
	shot.End = exact.MulAdd(shot.Start, max(b.foeDistance(), danger), forward)
	hit := b.arena.Space.Trace(shot, b.id)
	if hit.Entity != sim.World {
		if player := b.arena.player(hit.Entity); player != nil && b.isAlly(player) {
			return false
		}
	}
	return hit.Fraction == 1 || exact.Distance(shot.Start, hit.End) >= danger
}
