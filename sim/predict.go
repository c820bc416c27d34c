package sim

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world/exact"
)

const (
	// maxUnanswered is how many commands may wait for the server: two seconds of
	// them at 125 a second. Beyond that the player is held in place.
	maxUnanswered = 256
	// easeTime is how long the view takes to catch up after a miss or a stair.
	easeTime = 100 * time.Millisecond
	// teleportDistance is the error beyond which the view jumps instead.
	teleportDistance = 128
	// maxStairLag keeps the eye well above the feet on steep stairs.
	maxStairLag = 2 * StepHeight
)

// A Predictor shows a player's commands before the server has answered them. It runs
// them from the last state that the server confirmed, and hides the jolts when the
// server disagrees or the player goes up a stair. Its zero value is ready for use.
type Predictor struct {
	// Tick is the time between the server's answers. A ride on a lift arrives as one
	// correction a tick, and is smooth when each is spread over exactly that long.
	// Zero means 100 ms.
	Tick time.Duration

	queue        [maxUnanswered]guess // a ring
	first, count int
	guessed      int    // how many of the queue have been run
	overflowed   bool   // a command fell out of the queue,
	lost         uint32 // and this was the last

	answer   guess // the server's latest
	answered bool  // and it is still to be applied
	tracking bool  // base is known, and the queue holds every command since
	base     Motion
	latest   Motion // after the guessed commands
	misses   int

	view              View
	pendingStep       float32 // the stair that the last pending command went up
	miss, ride, stair easing
}

// guess is a command and where it leads.
type guess struct {
	sequence uint32
	command  Command
	outcome  Motion
}

// View is a predicted player.
type View struct {
	// Position is the origin to draw from. It trails Motion's while a miss or a stair
	// is eased away.
	Position mgl32.Vec3
	// Ride is the part of that lag which comes from being carried by a lift. A caller
	// that draws the lift may put the lift's own lag in its place.
	Ride   mgl32.Vec3
	Motion Motion
	Result
}

// Reset forgets the commands and the server's state, as a new level must.
func (p *Predictor) Reset() { *p = Predictor{Tick: p.Tick} }

// Misses counts the answers that put the player at another place or speed than was
// predicted. Shoves, lifts and teleporters cause them; the player's own moves do not.
func (p *Predictor) Misses() int { return p.misses }

// Add records a command that went to the server. Sequence numbers never go down, but
// may wrap, skip or repeat.
func (p *Predictor) Add(sequence uint32, command Command) {
	if p.count == maxUnanswered {
		p.overflowed, p.lost, p.tracking = true, p.at(0).sequence, false
		p.dropOldest()
	}
	*p.at(p.count) = guess{sequence: sequence, command: command}
	p.count++
}

// Acknowledge records the player's motion on the server after it ran the commands up
// to a sequence number. Call it for every snapshot, since what the player collides
// with may have moved even when the player has not.
func (p *Predictor) Acknowledge(sequence uint32, motion Motion) {
	p.answer, p.answered = guess{sequence: sequence, outcome: motion}, true
}

// Predict returns the player at the time now. Pending is the command that is still
// being gathered, with the milliseconds that it has so far. Until the server first
// answers, and when it falls silent, the player only turns.
func (p *Predictor) Predict(collider Collider, rules Rules, pending Command, now time.Duration) View {
	rules.Displaced = false
	var climbed float32
	if p.tracking {
		climbed = p.runNewCommands(collider, rules)
	}
	if p.answered {
		p.applyAnswer(collider, rules, now)
	}
	if !p.tracking {
		p.view.ViewAngles = p.view.Motion.viewAngles(&pending)
		return p.view
	}

	p.view.Motion = p.latest
	p.view.Result = predictMove(&p.view.Motion, pending, collider, rules)
	// A stair that the pending command climbs is climbed again when it is sent.
	climbed += p.view.Step - p.pendingStep
	p.pendingStep = p.view.Step
	if climbed != 0 {
		lag := mgl32.Clamp(p.stair.at(now)[2]-climbed, -maxStairLag, maxStairLag)
		p.stair = easing{mgl32.Vec3{2: lag}, now, easeTime}
	}
	p.view.Ride = p.ride.at(now)
	p.view.Position = p.view.Motion.Position().Add(p.miss.at(now)).Add(p.view.Ride).Add(p.stair.at(now))
	return p.view
}

// runNewCommands runs those that have no outcome yet, and returns the height of the
// stairs that they climb.
func (p *Predictor) runNewCommands(collider Collider, rules Rules) (climbed float32) {
	for ; p.guessed < p.count; p.guessed++ {
		g := p.at(p.guessed)
		climbed += predictMove(&p.latest, g.command, collider, rules).Step
		g.outcome = p.latest
	}
	return climbed
}

// applyAnswer starts again from the server's state, and eases in the difference that
// this makes to where the player is now.
func (p *Predictor) applyAnswer(collider Collider, rules Rules, now time.Duration) {
	p.answered = false
	if p.overflowed && int32(p.answer.sequence-p.lost) < 0 {
		return
	}
	expected, actual, shown := p.base, p.answer.outcome, p.latest.Position()
	for p.count > 0 && int32(p.answer.sequence-p.at(0).sequence) >= 0 {
		expected = p.at(0).outcome
		p.dropOldest()
	}
	continuous := p.tracking && actual.Flags&NoPrediction == 0
	if continuous && (expected.Origin != actual.Origin || expected.Velocity != actual.Velocity) {
		p.misses++
	}
	p.base, p.latest, p.guessed, p.tracking, p.overflowed = actual, actual, 0, true, false
	p.runNewCommands(collider, rules)

	switch offset := shown.Sub(p.latest.Position()); {
	case !continuous || exact.Len(offset) > teleportDistance:
		p.miss, p.ride, p.stair = easing{}, easing{}, easing{}
	case offset == mgl32.Vec3{}:
	case p.Tick > 0 && p.view.Ground != World && p.view.Ground != NoEntity:
		p.ride = easing{p.ride.at(now).Add(offset), now, p.Tick}
	default:
		p.miss = easing{p.miss.at(now).Add(offset), now, easeTime}
	}
}

// predictMove is Move, except that a player whom the game alone moves only turns.
func predictMove(motion *Motion, command Command, collider Collider, rules Rules) Result {
	if motion.Flags&NoPrediction != 0 {
		return Result{ViewAngles: motion.viewAngles(&command), Ground: NoEntity}
	}
	return Move(motion, command, collider, rules)
}

func (p *Predictor) at(i int) *guess { return &p.queue[(p.first+i)%maxUnanswered] }

func (p *Predictor) dropOldest() {
	p.first = (p.first + 1) % maxUnanswered
	p.count--
	p.guessed = max(p.guessed-1, 0)
}

// easing is an offset that shrinks evenly to nothing.
type easing struct {
	offset        mgl32.Vec3
	start, length time.Duration
}

func (e easing) at(now time.Duration) mgl32.Vec3 {
	elapsed := max(now-e.start, 0)
	if elapsed >= e.length {
		return mgl32.Vec3{}
	}
	return exact.Scale(e.offset, 1-float32(elapsed)/float32(e.length))
}
