package sim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

// StepHeight is the tallest stair that can be walked up.
const StepHeight = 18

// Rules is what a move depends on besides the player and the surroundings.
type Rules struct {
	// AirAccelerate, when it is not zero, lets players steer in the air as in
	// QuakeWorld. As in Quake 2, its size makes no difference.
	AirAccelerate float32
	// Displaced says that something other than Move changed the origin, which may
	// have left the player up to an eighth of a unit inside a wall.
	Displaced bool
	Tweaks    Tweaks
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

	touched [2*maxLegs + 2]EntityID // two slides, and the ground before and after
	touches uint8
}

// Touched returns the entities that the player ran into or stood on, each once. The
// world is not among them.
func (r *Result) Touched() []EntityID { return r.touched[:r.touches] }

func (r *Result) touch(id EntityID) {
	if id != World && !slices.Contains(r.Touched(), id) {
		r.touched[r.touches] = id
		r.touches++
	}
}

// Move advances a player by one command. docs/movement.md has the rules, and the
// order of rounding that prediction depends on.
func Move(motion *Motion, command Command, collider Collider, rules Rules) Result {
	p := player{
		Result:   Result{ViewAngles: motion.viewAngles(&command), Ground: NoEntity},
		body:     body{motion.Position(), motion.Speed()},
		state:    *motion,
		command:  command,
		seconds:  float32(float64(command.Msec) * 0.001),
		collider: collider,
		mask:     world.BlocksPlayer,
		tweaks:   rules.Tweaks,
	}
	switch motion.Type {
	case MoveFrozen:
	case MoveSpectator:
		p.fly()
	case MoveNormal:
		p.run(rules)
	default:
		p.command.Forward, p.command.Side, p.command.Up = 0, 0, 0
		p.mask = world.BlocksCorpse
		p.run(rules)
	}
	*motion = p.state
	return p.Result
}

// body is a place and a velocity, free of the grid of eighths.
type body struct{ origin, velocity mgl32.Vec3 }

// player is a move in progress.
type player struct {
	Result
	body
	state    Motion // has the starting origin and velocity until the move ends
	command  Command
	seconds  float32
	collider Collider
	mask     world.Contents
	tweaks   Tweaks

	slick    bool           // the ground, if there is any
	conveyor world.Contents // the ground's
}

// run moves anyone who collides.
func (p *player) run(rules Rules) {
	posture := p.choosePosture()
	p.Box, p.ViewHeight = posture.box, posture.eye
	if rules.Displaced {
		p.unstick()
	}
	p.findGround()
	p.findWater(posture)
	if p.state.Type == MoveDead && p.grounded() {
		direction, speed := exact.Normalize(p.velocity)
		p.velocity = exact.Scale(direction, max(speed-skidLoss, 0))
	}
	forward, right, _ := exact.AngleVectors(p.ViewAngles)
	if p.state.Timer == 0 {
		ahead, _ := exact.Normalize(mgl32.Vec3{forward[0], forward[1]})
		p.findLadder(ahead)
		p.leapAtBank(ahead)
	}
	p.countDown()

	switch {
	case p.state.has(TimedTeleport):
	case p.state.has(TimedWaterJump):
		p.velocity[2] -= p.fall()
		if p.velocity[2] < 0 {
			p.state.endTimer()
		}
		p.travel()
	default:
		p.jump()
		p.applyFriction()
		p.steer(forward, right, rules)
	}

	p.findGround()
	p.findWater(posture)
	p.roundToGrid()
}

func (m *Motion) viewAngles(command *Command) (angles mgl32.Vec3) {
	const lowestPitch = 89
	if m.has(TimedTeleport) {
		return mgl32.Vec3{1: shortsToDegrees(int32(command.Angles[1]) + int32(m.DeltaAngles[1]))}
	}
	for i := range angles {
		angles[i] = ShortToAngle(command.Angles[i] + m.DeltaAngles[i])
	}
	angles[0] = min(angles[0], lowestPitch)
	return angles
}

func (m *Motion) has(flag MoveFlags) bool { return m.Flags&flag != 0 }

func (m *Motion) endTimer() {
	m.Flags &^= TimedWaterJump | TimedLanding | TimedTeleport
	m.Timer = 0
}
