package monster

import (
	"cmp"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/world/exact"
)

// move is a run of animation frames, and what a monster does on each.
type move struct {
	frames span // of the model
	gait   gait
	steps  steps   // how far it goes on each frame; on those past the end, by pace
	pace   float32 // for a move with no steps, or too few
	cues   cues
	locked span   // where in the move a charge stops following the enemy
	hum    string // replaces the species' own
	then   action // after the last frame; nil for what suits the gait
}

type (
	moveName string
	moves    map[moveName]*move
	span     struct{ first, last uint16 }
	steps    []float32
	// cues are actions by their place in a move, from zero.
	cues []action
)

func (s span) has(frame uint16) bool { return s.first <= frame && frame <= s.last }

// during returns cues for a stretch of a move. Each is told its place in the stretch.
func during(first, last int, cue func(i int) action) cues {
	c := make(cues, last+1)
	for i := first; i <= last; i++ {
		c[i] = cue(i - first)
	}
	return c
}

// throughout returns the same cue for a stretch of a move.
func throughout(first, last int, a action) cues {
	return during(first, last, func(int) action { return a })
}

// and lays more cues over those that are there.
func (c cues) and(more cues) cues {
	merged := make(cues, max(len(c), len(more)))
	copy(merged, c)
	for i, a := range more {
		if a != nil {
			merged[i] = all{merged[i], a}
		}
	}
	return merged
}

// gait is what a monster has in mind during a move.
type gait uint8

const (
	// These repeat.
	standing gait = iota // it keeps watch
	walking              // it patrols, and keeps watch
	running              // it goes after its enemy, and looks for a chance to attack
	manning              // it works a turret
	// After these it runs.
	charging // it turns to its enemy, and steps straight ahead
	drifting // it steps straight ahead
	turning  // it turns to its heading
	reeling  // as drifting, in pain
	// After this it lies still.
	dying
)

// Animation is where a monster is in its table. The entity's frame says the rest.
type Animation struct {
	Move      moveName
	SkipTo    uint16 // one more than the place in the move to go to next, or zero
	Held      bool   // it stays on this frame
	HoldUntil time.Duration
	Count     uint8 // of the times that a cue has come round

	// These end with the move.
	Ducked  bool
	Leaping bool
	Exposed bool // its power screen is down
}

func (m beast) move() *move { return m.kind.moves[m.Move] }

// committed reports whether the monster is in a move that pain and anger must not cut short.
func (m beast) committed() bool { return m.Ducked || m.Leaping }

// play is the action that starts a move.
type play moveName

func (name play) perform(m beast) {
	next := m.kind.moves[moveName(name)]
	if moveName(name) == m.Move || m.e.Is(entity.Dead) && next.gait != dying {
		return
	}
	m.rise()
	m.Animation = Animation{Move: moveName(name)}
	m.e.State.Sound = m.w.Sound(cmp.Or(next.hum, m.kind.hum))
}

// skipTo is the action that has the move go on from another of its frames.
type skipTo uint16

func (place skipTo) perform(m beast) { m.SkipTo = uint16(place) + 1 }

// resume has a monster go after its enemy, unless it is to stay where it is.
func (m beast) resume() {
	if m.Holding {
		m.do(m.kind.stand)
	} else {
		m.do(m.kind.run)
	}
}

// runUp starts a run, by way of a move that gathers speed unless the monster is under way.
var runUp = when(afoot, play("run")).otherwise(play("set off"))

// animate shows the next frame, and does what goes with it.
func (m beast) animate() {
	frame := &m.e.State.Frame
	if *frame == m.move().frames.last && m.SkipTo == 0 && !m.Held {
		m.finishMove()
		if m.gone() || m.Life != Active {
			return
		}
	}
	move := m.move()
	switch {
	case m.SkipTo != 0:
		*frame, m.SkipTo = move.frames.first+m.SkipTo-1, 0
	case !m.Held:
		*frame++
	}
	// Moves that share frames, as a walk and a run may, pick up from one another.
	if !move.frames.has(*frame) {
		*frame, m.Held = move.frames.first, false
	}
	place := *frame - move.frames.first
	var distance float32
	if !m.Held {
		distance = exact.Mul(move.step(place), m.kind.scale)
	}
	m.proceed(move, place, distance)
	// A cue that came after a change of move could undo it, as a fidget would a chase.
	if int(place) < len(move.cues) && m.move() == move {
		m.do(move.cues[place])
	}
}

func (mv *move) step(place uint16) float32 {
	if int(place) < len(mv.steps) {
		return mv.steps[place]
	}
	return mv.pace
}

func (m beast) finishMove() {
	switch move := m.move(); {
	case move.then != nil:
		m.do(move.then)
	case move.gait == dying:
		m.lieStill()
	case move.gait >= charging:
		m.resume()
	}
}

// proceed acts on a move's gait for one frame.
func (m beast) proceed(move *move, place uint16, distance float32) {
	switch move.gait {
	case standing:
		m.advance(distance)
		m.keepWatch()
	case walking:
		m.patrol(distance)
	case running:
		m.pursue(distance)
	case manning:
		m.manTurret()
	case charging:
		if enemy := m.enemy(); enemy != nil && (place == 0 || !move.locked.has(place)) {
			m.turnTo(placeOf(enemy))
		}
		m.advance(distance)
	case turning:
		m.turn()
	default:
		m.advance(distance)
	}
}
