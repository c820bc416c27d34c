package bot

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// footwork is movement that no route dictates.
type footwork struct {
	side      float32 // 1 to circle an enemy to the left, -1 to the right
	sideUntil time.Duration
	offRoute  bool

	dodge      mgl32.Vec3
	dodgeUntil time.Duration

	wander      mgl32.Vec3
	wanderUntil time.Duration
}

// room is how much floor a sidestep needs, to stop in as well.
const room = 64

// move decides how to move for one step.
func (b *Bot) move() nav.Intent {
	body := &b.self.Body
	free := b.plan.status != nav.Committed && b.plan.purpose != movingOn && !b.isRestless() && body.Grounded
	if free && b.now < b.steps.dodgeUntil && b.hasRoom(b.steps.dodge) {
		return b.leaveRoute(nav.Run(body, b.steps.dodge))
	}
	if free && b.holdsGround() {
		if direction, ok := b.circle(); ok {
			return b.leaveRoute(nav.Run(body, direction))
		}
	}
	if b.steps.offRoute {
		b.steps.offRoute = false
		b.rejoinRoute()
	}
	return b.travel()
}

func (b *Bot) rejoinRoute() {
	if b.plan.arrival != 0 || !b.pilot.Rejoin(&b.self.Body, b.now) {
		b.plan.reviewAt = 0
	}
}

// leaveRoute notes that the route will be stale by the time that it is wanted again.
func (b *Bot) leaveRoute(intent nav.Intent) nav.Intent {
	b.steps.offRoute = true
	return intent
}

func (b *Bot) travel() nav.Intent {
	p := &b.plan
	if b.needsPlan() {
		b.makePlan()
	}
	switch {
	case p.purpose == aimless:
		p.status = nav.Lost
		return b.wander()
	case p.arrival != 0:
		return b.grab()
	}
	var intent nav.Intent
	intent, p.status = b.pilot.Steer(&b.self.Body, b.now)
	switch p.status {
	case nav.Arrived:
		if p.purpose == fetching || p.purpose == onDuty && b.mission.touch != nil {
			p.arrival = b.now
			return b.grab()
		}
		p.purpose, p.noiseAt, p.reviewAt = aimless, 0, b.now+nav.Step
	case nav.Lost:
		b.rejoinRoute()
	case nav.Underway:
		if b.isFighting() {
			intent.Wish = b.weave(intent.Wish)
		}
	}
	return intent
}

// grab covers the last few units to an item or a flag, and gives up on one that it cannot take.
func (b *Bot) grab() nav.Intent {
	var target *mgl32.Vec3
	if b.plan.purpose == onDuty {
		target = &b.mission.touch.Origin
	} else if pickup := b.arena.pickup(b.plan.pickup); pickup != nil {
		target = &pickup.Origin
	}
	if target == nil || b.now > b.plan.arrival+600*time.Millisecond {
		b.forget(b.plan.pickup)
		b.plan.reviewAt = 0
		return nav.Intent{}
	}
	way := target.Sub(b.self.position())
	intent := nav.Run(&b.self.Body, way)
	intent.Jump = way[2] > 40
	return intent
}

// holdsGround reports whether to stay and fight, as against going on its way, firing.
func (b *Bot) holdsGround() bool {
	if !b.isFighting() || b.self.Swimming || b.plan.purpose == onDuty && b.mission.touch != nil {
		return false
	}
	gun := b.self.gun()
	distance := b.foeDistance()
	return distance < gun.danger+room || b.plan.purpose == hunting && distance < gun.prefers+200
}

// circle returns a direction that goes round the enemy, and towards the distance that
// suits the weapon.
func (b *Bot) circle() (direction mgl32.Vec3, ok bool) {
	toward, distance := exact.Normalize(level(b.foePosition().Sub(b.self.position())))
	closing := mgl32.Clamp((distance-b.self.gun().prefers)/150, -1, 1)
	for range 2 {
		direction = exact.MulAdd(exact.Scale(toward, closing), b.side(), mgl32.Vec3{-toward[1], toward[0]})
		if b.hasRoom(direction) {
			return direction, true
		}
		b.steps.side = -b.steps.side
	}
	return exact.Scale(toward, -1), closing < 0 && b.hasRoom(exact.Scale(toward, -1))
}

// side changes at moments that an enemy cannot foresee.
func (b *Bot) side() float32 {
	if s := &b.steps; b.now >= s.sideUntil {
		s.side, s.sideUntil = float32(2*b.random.Intn(2)-1), b.now+b.random.Duration(400*time.Millisecond, 1200*time.Millisecond)
	}
	return b.steps.side
}

// weave makes a run under fire less straight.
func (b *Bot) weave(wish mgl32.Vec3) mgl32.Vec3 {
	swerve := exact.MulAdd(wish, exact.Mul(b.side(), b.talent.dodging/2), mgl32.Vec3{-wish[1], wish[0]})
	if b.hasRoom(swerve) {
		return swerve
	}
	return wish
}

// dodge steps out of a missile's course, to the side that it would already miss by.
func (b *Bot) dodge(course, miss mgl32.Vec3) {
	aside := mgl32.Vec3{-course[1], course[0]}
	if exact.Dot(aside, miss) < 0 {
		aside = exact.Scale(aside, -1)
	}
	if !b.hasRoom(aside) {
		aside = exact.Scale(aside, -1)
	}
	b.steps.dodge, b.steps.dodgeUntil = aside, b.now+350*time.Millisecond
}

// letGoOfLadder turns a bot away from a ladder that it does not mean to climb, since a
// player who faces one can barely move sideways.
func (b *Bot) letGoOfLadder(intent *nav.Intent) {
	const clinging = 30 // units a second
	if intent.MustLook || b.plan.status == nav.Committed || exact.Len(level(b.self.Motion.Speed())) > clinging {
		return
	}
	ahead, _, _ := exact.AngleVectors(mgl32.Vec3{0, b.view[1]})
	at := b.self.position()
	wall := b.arena.Space.Trace(world.Sweep{Start: at, End: at.Add(ahead), Box: entity.Column(16, -24, 32), Mask: world.BlocksCorpse}, b.id)
	if wall.Contents&world.Ladder != 0 {
		*intent = nav.Intent{Wish: exact.Scale(wall.Plane.Normal, runSpeed), Look: wall.Plane.Normal, MustLook: true}
	}
}

func (b *Bot) hasRoom(direction mgl32.Vec3) bool {
	return level(direction) != mgl32.Vec3{} && b.arena.Graph.Footing(b.self.position(), direction, room)
}

// wander is for a bot that has no route: in the air, in lava, or thrown somewhere that
// the survey never reached. It makes for known ground, and else tries its luck.
func (b *Bot) wander() nav.Intent {
	s, body := &b.steps, &b.self.Body
	if b.now >= s.wanderUntil {
		s.wander, s.wanderUntil = b.random.Scatter(mgl32.Vec3{1, 1}), b.now+b.random.Duration(400*time.Millisecond, 900*time.Millisecond)
		if n := b.arena.Graph.Nearest(b.self.eye(), 256); n != nav.Nowhere && b.now-b.stay.since < restless/2 {
			s.wander = b.arena.Graph.Position(n).Sub(b.self.position())
		}
	}
	intent := nav.Run(body, s.wander)
	blocked := exact.Len(level(body.Motion.Speed())) < 50 && b.now-b.stay.since > time.Second
	intent.Jump = body.Swimming || blocked
	intent.Duck = b.isRestless() && b.now/time.Second%3 == 0
	intent.Jump = intent.Jump && !intent.Duck
	return intent
}
