package nav

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

// Step is the length of the commands that steering is made for.
const Step = 25 * time.Millisecond

// move is how a link is travelled.
type move struct {
	kind    moveKind
	heading heading
	runUp   uint8  // how far to run before a jump
	trip    uint16 // of a commute
}

type moveKind uint8

const (
	walk moveKind = iota // or swim
	crawl
	ride
	commute // on a train
	// The rest are stunts.
	drop     // off an edge, or onto a jump pad
	stepOff  // the same, but slowly, to land close by
	jump     // onto a ledge or over a gap
	climb    // up a ladder, or out of the water
	descend  // down a ladder
	teleport // into a teleporter
	rocketJump
)

func (k moveKind) isStunt() bool { return k >= drop }

// stunt is a move in progress that cannot be stopped halfway.
type stunt struct {
	move
	from, to mgl32.Vec3
	aimless  bool // it is being tried to see where it leads, so to means nothing

	left    bool // the floor or the water
	cleared bool // a climb has reached the height of its landing
	elapsed time.Duration
	last    mgl32.Vec3    // where it last got anywhere,
	lastAt  time.Duration // and when
}

// outcome is how a stunt stands.
type outcome uint8

const (
	going outcome = iota
	landed
	failed
)

const (
	longestStunt = 12 * time.Second // the climb of a very tall ladder
	longestStall = 600 * time.Millisecond
	longestRunUp = 3 * cellSize
)

func (s *stunt) steer(body *Body) Intent {
	ahead := s.heading.vector()
	gone := exact.Dot(body.Motion.Position().Sub(s.from), ahead)
	switch {
	case s.kind == rocketJump:
		return s.steerRocketJump(body)
	case s.kind == climb && !s.cleared:
		return Intent{Wish: exact.Scale(ahead, runSpeed), Jump: !s.left || body.Swimming, Look: raised(ahead, 0.6), MustLook: true}
	case s.kind == descend:
		// Backs off the edge, then presses on the ladder while looking down.
		wish := exact.Scale(ahead, -runSpeed)
		if !s.left {
			wish = s.alongLine(body, creepSpeed)
		}
		return Intent{Wish: wish, Look: raised(exact.Scale(ahead, -1), -0.6), MustLook: true}
	case !s.left && s.kind == stepOff:
		return Intent{Wish: s.alongLine(body, creepSpeed), Look: ahead}
	case !s.left:
		return Intent{Wish: s.alongLine(body, runSpeed), Jump: s.kind == jump && gone >= float32(s.runUp)-4, Look: ahead}
	case s.aimless || s.kind == teleport:
		return Intent{Wish: exact.Scale(ahead, runSpeed), Look: ahead}
	case s.kind == climb:
		return Intent{Wish: pace(body, s.to.Sub(body.Motion.Position()), runSpeed), Look: raised(ahead, 0.6), MustLook: true}
	}
	// A node may hang on the very edge of its floor, so a jump aims a little beyond.
	target := s.to
	if s.kind == jump {
		target = exact.MulAdd(target, 12, ahead)
	}
	return Intent{Wish: glideTo(body, target), Look: s.to.Sub(s.from)}
}

// alongLine is the wish that runs along the heading, on the line that was surveyed.
func (s *stunt) alongLine(body *Body, speed float32) mgl32.Vec3 {
	ahead, offset := s.heading.vector(), body.Motion.Position().Sub(s.from)
	return pace(body, exact.Scale(ahead, exact.Dot(offset, ahead)+cellSize).Sub(offset), speed)
}

// observe takes note of a body after a step.
func (s *stunt) observe(body *Body, step time.Duration) outcome {
	at := body.Motion.Position()
	s.elapsed += step
	moved := at.Sub(s.last)
	if s.kind == climb && !s.cleared {
		moved[2] = max(moved[2], 0) // bobbing at a wall is no progress
	}
	if exact.Len(moved) > 4 {
		s.last, s.lastAt = at, s.elapsed
	}
	s.cleared = s.cleared || !s.aimless && at[2] > s.to[2]
	switch {
	case !body.Grounded && !body.Swimming:
		s.left = true
	case s.kind == climb && body.Swimming:
	case s.left || body.Swimming || s.kind == climb && at[2] > s.from[2]+sim.StepHeight:
		return landed
	case exact.Len(level(at.Sub(s.from))) > longestRunUp:
		return failed
	}
	if s.elapsed > longestStunt || s.elapsed-s.lastAt > longestStall {
		return failed
	}
	return going
}

// reached reports whether a landing at p is the one that was meant.
func (s *stunt) reached(p mgl32.Vec3) bool {
	way := s.to.Sub(p)
	return exact.Len(level(way)) < 1.5*cellSize && mgl32.Abs(way[2]) < 1.5*sim.StepHeight
}

// overshot reports whether a drop or a rocket jump that ends at p has reached the right floor, at least.
func (s *stunt) overshot(p mgl32.Vec3) bool {
	way := s.to.Sub(p)
	return (s.kind == drop || s.kind == rocketJump) && exact.Len(level(way)) < 4*cellSize && mgl32.Abs(way[2]) < sim.StepHeight
}
