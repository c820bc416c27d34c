package solids

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

const (
	step      = 8 * time.Millisecond
	gravity   = 800
	eyeHeight = 22
)

var standing = world.Box{Mins: mgl32.Vec3{-16, -16, -24}, Maxs: mgl32.Vec3{16, 16, 32}}

// Walker is a player who is alone in a level.
type Walker struct {
	level       *Level
	motion      sim.Motion
	before, eye mgl32.Vec3    // at the last two steps
	lag         float32       // of the eye below its place, after a stair
	height      float32       // of the eye above the origin
	owed        time.Duration // less than a step
}

// NewWalker stands a player as near as it can to an eye, or returns nil if there is no room.
func NewWalker(level *Level, eye mgl32.Vec3) *Walker {
	for _, aside := range [...]mgl32.Vec3{{}, {0: 16}, {0: -16}, {1: 16}, {1: -16}, {0: 40}, {0: -40}, {1: 40}, {1: -40}} {
		for _, up := range [...]float32{0, 1, 8, -8, 18, -18, 32, 48} {
			w := &Walker{level: level, motion: sim.Motion{Gravity: gravity}, height: eyeHeight}
			w.motion.SetPosition(eye.Add(aside).Add(mgl32.Vec3{2: up - eyeHeight}))
			origin := w.motion.Position()
			if !level.Trace(world.Sweep{Start: origin, End: origin, Box: standing, Mask: world.BlocksPlayer}).StartSolid {
				w.eye = origin.Add(mgl32.Vec3{2: eyeHeight})
				w.before = w.eye
				return w
			}
		}
	}
	return nil
}

// Advance moves in steps of one length, so that the frame rate changes nothing. It asks for a command for each.
func (w *Walker) Advance(elapsed time.Duration, next func() sim.Command) {
	const longest, easing = 250 * time.Millisecond, 20 // a second
	left := float32(math.Exp(-easing * step.Seconds()))
	for w.owed += min(elapsed, longest); w.owed >= step; w.owed -= step {
		command := next()
		command.Msec = uint8(step.Milliseconds())
		result := sim.Move(&w.motion, command, w.level, sim.Rules{})
		w.lag, w.height = (w.lag+result.Step)*left, result.ViewHeight+(w.height-result.ViewHeight)*left
		w.before, w.eye = w.eye, w.motion.Position().Add(mgl32.Vec3{2: w.height - w.lag})
	}
}

// Eye returns where the player looks from.
func (w *Walker) Eye() mgl32.Vec3 {
	return w.before.Add(w.eye.Sub(w.before).Mul(float32(w.owed) / float32(step)))
}

// Feet returns the middle of the bottom of the player's box, and whether that rests on something.
func (w *Walker) Feet() (feet mgl32.Vec3, onGround bool) {
	return w.motion.Position().Add(mgl32.Vec3{2: standing.Mins[2]}), w.motion.Flags&sim.OnGround != 0
}

// IsLost reports whether the player has fallen out of the level.
func (w *Walker) IsLost() bool {
	const depth = 1024
	return w.motion.Position()[2] < w.level.level.Models[0].Bounds.Mins[2]-depth
}
