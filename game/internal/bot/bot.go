package bot

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/game/internal/nav"
	"github.com/q2vk/q2vk/sim"
)

// Bot is one player's mind, for one level.
type Bot struct {
	id     sim.EntityID
	arena  *Arena
	talent talent
	random entity.Random
	pilot  *nav.Pilot
	// absent holds the items that it found gone, and when to try them again.
	absent map[sim.EntityID]time.Duration

	called  duty // the last that it told its team of
	spokeAt time.Duration

	self *Self
	now  time.Duration
	life
}

// life is all that a bot forgets when it dies.
type life struct {
	view        mgl32.Vec3 // pitch and yaw, in degrees
	deltaAngles [3]int16   // as of the last command
	health      int
	idleSince   time.Duration // when it died or the match ended, or 0

	foe     foe
	aim     aim
	plan    plan
	mission mission
	words   string // that it is about to say
	aimed   bool   // its view is where the last intent had to look
	steps   footwork
	stay    Stay

	nextScan, nextUse time.Duration
	nextGlance        int // among the arena's players
}

// New returns a bot for a player's slot. Its choices follow from the seed.
func New(id sim.EntityID, arena *Arena, skill entity.Skill, seed uint64) *Bot {
	b := &Bot{id: id, arena: arena, random: entity.Random(seed), pilot: nav.NewPilot(arena.Graph), absent: map[sim.EntityID]time.Duration{}}
	b.SetSkill(skill)
	return b
}

// SetSkill changes how well the bot plays.
func (b *Bot) SetSkill(skill entity.Skill) { b.talent = talents[min(skill, entity.Nightmare)] }

// Think decides what to do from the time now for one [nav.Step].
func (b *Bot) Think(self *Self, now time.Duration) Action {
	b.self, b.now = self, now
	var action Action
	if self.Health > 0 && self.Motion.Type == sim.MoveNormal {
		action = b.play()
	} else {
		action = b.idle()
	}
	action.Command.Msec = uint8(nav.Step.Milliseconds())
	return action
}

func (b *Bot) play() Action {
	if b.idleSince != 0 {
		b.life = life{}
	}
	// The game turns a player who appears somewhere by changing this offset. Commands
	// make up for the offset, so the bot has to take the turn itself.
	if delta := b.self.Motion.DeltaAngles; delta != b.deltaAngles {
		b.view[1] += sim.ShortToAngle(delta[1] - b.deltaAngles[1])
		b.deltaAngles = delta
	}
	b.stay.Observe(b.self.position(), b.now)
	b.self.Primed = b.aimed && b.self.Ready && b.self.Bag.Held == item.RocketLauncher && b.self.Bag.Wanted == item.None
	b.perceive()
	b.heedFlags()
	intent := b.move()
	b.letGoOfLadder(&intent)
	firing := b.look(&intent)

	action := Action{Command: intent.Command(&b.self.Body, b.view), Use: b.chooseItem(), GiveUp: b.isHopeless()}
	action.Say, b.words = b.words, ""
	if firing {
		action.Command.Buttons = sim.ButtonAttack | sim.ButtonAny
	}
	return action
}

// idle waits as a person would before it asks to play on: a moment when dead, and
// when the match is over, until it seems that nobody is there to read the scores.
func (b *Bot) idle() Action {
	if b.idleSince == 0 {
		b.pilot.Stop()
		if b.self.Mishap {
			b.arena.Graph.Beware(b.self.position())
		}
		b.idleSince, b.nextUse = b.now, b.now+b.random.Duration(time.Second, 2*time.Second)
	}
	ready := b.nextUse
	if b.self.Motion.Type == sim.MoveFrozen {
		ready = b.idleSince + time.Minute
	}
	var action Action
	if b.now >= ready && b.now/(4*nav.Step)%2 == 0 { // the game waits for a fresh press
		action.Command.Buttons = sim.ButtonAttack | sim.ButtonAny
	}
	return action
}

// chooseItem names a power-up that is worth using now, or a better weapon.
func (b *Bot) chooseItem() item.ID {
	bag := &b.self.Bag
	if b.pilot.NeedsLauncher() {
		if bag.Held == item.RocketLauncher || bag.Wanted == item.RocketLauncher || !bag.Loaded(item.RocketLauncher) {
			return item.None
		}
		return item.RocketLauncher
	}
	if b.now < b.nextUse {
		return item.None
	}
	b.nextUse = b.now + b.random.Duration(400*time.Millisecond, 700*time.Millisecond)
	distance := float32(400) // of the next fight, at a guess
	if b.foe.isKnown() {
		distance = b.foeDistance()
	}
	for _, power := range [...]item.ID{item.Quad, item.Invulnerability} {
		if bag.Counts[power] > 0 && b.isFighting() {
			return power
		}
	}
	for _, gear := range [...]item.ID{item.Rebreather, item.EnvironmentSuit} {
		if bag.Counts[gear] > 0 && b.self.Air < shortOfAir {
			return gear
		}
	}
	if best := b.self.bestWeapon(distance); best != bag.Held && best != bag.Wanted {
		return best
	}
	return item.None
}
