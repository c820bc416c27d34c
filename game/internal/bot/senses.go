package bot

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	scanPeriod = 100 * time.Millisecond
	sightRange = 2500
	earshot    = 1000 // of gunfire
	stepsHeard = 160  // how near someone is noticed from behind
	// mostGlances is how many far enemies one scan looks for. In a crowd, the next goes on with the rest.
	mostGlances = 4
	// memory is how long an enemy who is out of sight is still hunted.
	memory = 4 * time.Second
)

// foe is the enemy that a bot has its mind on.
type foe struct {
	id        sim.EntityID // sim.World for none
	visible   bool
	noticedAt time.Duration
	seenAt    time.Duration
	// The bot acts on the glimpse before the latest, which is why a sidestep fools it.
	acted, latest glimpse
}

// glimpse is a player as it was at one moment.
type glimpse struct {
	Player
	at time.Duration
}

func (f *foe) isKnown() bool { return f.id != sim.World }

// isFighting reports whether the bot has an enemy in sight, and has had time to react.
func (b *Bot) isFighting() bool { return b.foe.visible && b.now >= b.foe.noticedAt+b.talent.reaction }

// foePosition is where the bot takes its enemy to be.
func (b *Bot) foePosition() mgl32.Vec3 {
	const longestGuess = 400 * time.Millisecond
	g := &b.foe.acted
	return exact.MulAdd(g.Origin, float32(min(b.now-g.at, longestGuess).Seconds()), level(g.Velocity))
}

func (b *Bot) foeDistance() float32 { return exact.Distance(b.foePosition(), b.self.position()) }

func (b *Bot) perceive() {
	hurt := b.self.Health < b.health-1 // a mega health ebbs by single points
	b.health = b.self.Health
	if hurt || b.now >= b.nextScan {
		b.nextScan = b.now + scanPeriod
		b.scanPlayers(hurt)
		b.scanMissiles()
	}
	if f := &b.foe; f.visible && b.now >= f.latest.at+b.talent.lag {
		if player := b.arena.player(f.id); player != nil {
			f.acted, f.latest = f.latest, glimpse{*player, b.arena.Now}
		}
	}
}

// scanPlayers keeps track of the enemy, and looks for a more pressing one.
func (b *Bot) scanPlayers(hurt bool) {
	f, nearest := &b.foe, float32(sightRange)
	switch player := b.arena.player(f.id); {
	case player == nil || b.now > f.seenAt+memory:
		*f = foe{}
	case b.canSee(player):
		if b.now > f.seenAt+time.Second {
			b.notice(player)
		}
		f.visible, f.seenAt = true, b.now
		nearest = exact.Distance(player.Origin, b.self.position()) / 2
		if b.isCarrier(player) {
			return
		}
	default:
		f.visible = false
	}

	var found *Player
	forward, _, _ := exact.AngleVectors(b.view)
	first, glances := b.nextGlance, 0
	for i := range b.arena.Players {
		i = (first + i) % len(b.arena.Players)
		player := &b.arena.Players[i]
		if player.ID == b.id || player.ID == f.id || b.isAlly(player) {
			continue
		}
		direction, distance := exact.Normalize(player.Origin.Sub(b.self.position()))
		heard := player.Firing && (hurt || distance < earshot) || distance < stepsHeard
		if b.isCarrier(player) {
			distance = 0 // nobody is more pressing
		}
		if distance >= nearest || !heard && exact.Dot(direction, forward) < b.talent.viewCos {
			continue
		}
		if distance >= stepsHeard {
			if glances == mostGlances {
				continue
			}
			glances, b.nextGlance = glances+1, i+1
		}
		if !b.arena.Space.MayHear(b.self.eye(), player.Origin) {
			continue
		}
		if b.canSee(player) {
			found, nearest = player, distance
		} else if heard {
			b.plan.noise, b.plan.noiseAt = player.Origin, b.now
		}
	}
	if found != nil {
		b.notice(found)
	}
}

func (b *Bot) notice(player *Player) {
	seen := glimpse{*player, b.arena.Now}
	// Nobody reacts equally fast twice.
	b.foe = foe{player.ID, true, b.now + b.random.Duration(0, b.talent.reaction/3), b.now, seen, seen}
	if b.plan.purpose != hunting && b.plan.purpose != movingOn && b.self.isArmed() && b.mayHunt(player.Origin) {
		b.plan.reviewAt = min(b.plan.reviewAt, b.now+b.talent.reaction)
	}
}

func (b *Bot) isAlly(player *Player) bool { return player.Team != "" && player.Team == b.self.Team }

func (b *Bot) canSee(player *Player) bool {
	eye := b.self.eye()
	return b.arena.Space.InSight(eye, player.Origin) || !player.Ducked && b.arena.Space.InSight(eye, raised(player.Origin, 24))
}

// scanMissiles starts a dodge if a missile that the bot can see is going to hit it.
func (b *Bot) scanMissiles() {
	const horizon, tooLate, harm = 1.2, 0.1, 70 // seconds, seconds, units
	if b.now < b.steps.dodgeUntil {
		return
	}
	forward, _, _ := exact.AngleVectors(b.view)
	for i := range b.arena.Missiles {
		m := &b.arena.Missiles[i]
		way := b.self.position().Sub(m.Origin)
		course, speed := exact.Normalize(m.Velocity)
		ahead := exact.Dot(way, course)
		if m.Owner == b.id || ahead <= speed*tooLate || ahead > speed*horizon {
			continue
		}
		miss := exact.MulAdd(way, -ahead, course)
		if exact.Len(miss) > harm || -exact.Dot(way, forward) < exact.Len(way)*b.talent.viewCos {
			continue
		}
		if b.random.Chance(b.talent.dodging) && b.arena.Space.InSight(b.self.eye(), m.Origin) {
			b.dodge(course, miss)
		}
		return
	}
}
