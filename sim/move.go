package sim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// Rules is what a move depends on besides the player and the surroundings.
type Rules struct {
	// AirAccelerate, when it is not zero, lets players steer in the air as in
	// QuakeWorld. As in Quake 2, its size makes no difference.
	AirAccelerate float32
	// Displaced says that something other than Move changed the origin, which may
	// have left the player up to an eighth of a unit inside a wall.
	Displaced bool
}

// WaterLevel is how deep in a liquid a player is.
type WaterLevel uint8

// The depths.
const (
	Dry WaterLevel = iota
	WaterAtFeet
	WaterAtWaist
	WaterAtEyes
)

// Result is what a move found out, besides the new [Motion].
type Result struct {
	ViewAngles mgl32.Vec3
	ViewHeight float32   // of the eye above the origin
	Box        world.Box // zero for a spectator or a frozen player
	Ground     EntityID  // NoEntity in the air
	WaterLevel WaterLevel
	WaterType  world.Contents // at the feet
	OnLadder   bool
	Step       float32 // the height of the stair that the move went up, or 0

	touched [2*maxBumps + 2]EntityID // two slides, and the ground before and after
	touches uint8
}

// Touched returns the entities that the player ran into or stood on, each once. The
// world is not among them.
func (r *Result) Touched() []EntityID { return r.touched[:r.touches] }

func (r *Result) touch(entity EntityID) {
	if entity != World && !slices.Contains(r.Touched(), entity) {
		r.touched[r.touches] = entity
		r.touches++
	}
}

const timedFlags = TimedWaterJump | TimedLanding | TimedTeleport

// mover is one move in progress.
type mover struct {
	Result
	motion   Motion // its origin and velocity are stale until the move ends
	command  Command
	collider Collider
	mask     world.Contents
	seconds  float32

	origin, velocity mgl32.Vec3
	forward, right   mgl32.Vec3 // of the view
	groundFlags      world.SurfaceFlags
	groundContents   world.Contents
}

// Move runs one command and updates motion. Its results are those of Quake 2, bit
// for bit, wherever Quake 2's 16-bit coordinates reach.
func Move(motion *Motion, command Command, collider Collider, rules Rules) Result {
	var m mover
	m.motion, m.command, m.collider = *motion, command, collider
	m.seconds = float32(float64(command.Msec) * 0.001)
	m.origin, m.velocity = motion.Position(), motion.Speed()
	m.Ground, m.mask = NoEntity, world.BlocksPlayer
	if motion.Type >= MoveDead {
		m.command.Forward, m.command.Side, m.command.Up = 0, 0, 0
		m.mask = world.BlocksCorpse
	}
	m.ViewAngles = motion.viewAngles(&command)
	m.forward, m.right, _ = exact.AngleVectors(m.ViewAngles)

	switch motion.Type {
	case MoveFrozen:
	case MoveSpectator:
		m.fly()
		m.motion.SetPosition(m.origin)
		m.motion.SetSpeed(m.velocity)
	default:
		m.moveBody(rules)
	}
	*motion = m.motion
	return m.Result
}

func (m *mover) moveBody(rules Rules) {
	m.chooseStance()
	if rules.Displaced {
		m.nudgeFree()
	}
	m.findGround()
	m.findWater()
	if m.motion.Type == MoveDead && m.Ground != NoEntity {
		m.dragCorpse()
	}
	if m.motion.Timer == 0 {
		m.feelAhead()
	}
	m.runTimer()

	switch {
	case m.has(TimedTeleport):
	case m.has(TimedWaterJump):
		m.fall()
		if m.velocity[2] < 0 {
			m.stopTimer()
		}
		m.slideOrStep()
	default:
		m.jump()
		m.applyFriction()
		if m.WaterLevel >= WaterAtWaist {
			m.swim()
		} else {
			m.walk(rules)
		}
	}

	m.findGround()
	m.findWater()
	m.snap()
}

func (m *Motion) viewAngles(command *Command) mgl32.Vec3 {
	if m.Flags&TimedTeleport != 0 {
		// The sum does not wrap here, which shows in the last bit of its sine.
		return mgl32.Vec3{0, shortsToDegrees(int32(command.Angles[1]) + int32(m.DeltaAngles[1])), 0}
	}
	// Only looking down is limited. It is the client that stops a look up.
	const steepest = 89
	return mgl32.Vec3{
		min(ShortToAngle(command.Angles[0]+m.DeltaAngles[0]), steepest),
		ShortToAngle(command.Angles[1] + m.DeltaAngles[1]),
		ShortToAngle(command.Angles[2] + m.DeltaAngles[2]),
	}
}

func (m *mover) has(flags MoveFlags) bool { return m.motion.Flags&flags != 0 }

func (m *mover) runTimer() {
	elapsed := max(m.command.Msec/8, 1)
	switch {
	case m.motion.Timer > elapsed:
		m.motion.Timer -= elapsed
	case m.motion.Timer > 0:
		m.stopTimer()
	}
}

func (m *mover) stopTimer() {
	m.motion.Flags &^= timedFlags
	m.motion.Timer = 0
}

// sweepTo traces the player's box from where it is.
func (m *mover) sweepTo(end mgl32.Vec3) Hit {
	return m.collider.Trace(world.Sweep{Start: m.origin, End: end, Box: m.Box, Mask: m.mask})
}

func (m *mover) fitsAt(p mgl32.Vec3) bool {
	return !m.collider.Trace(world.Sweep{Start: p, End: p, Box: m.Box, Mask: m.mask}).AllSolid
}

func raised(p mgl32.Vec3, height float32) mgl32.Vec3 { return mgl32.Vec3{p[0], p[1], p[2] + height} }
