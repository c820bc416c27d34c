package input

import (
	"errors"
	"math"
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world/exact"
)

const (
	pitch = 0
	yaw   = 1

	maxPitch = 89
	// maxSpeed is the most that Quake 2's clients ask for.
	maxSpeed = 400
)

// Controls gathers what the player is doing into commands.
type Controls struct {
	// Move and Look are the sticks, each from -1 to 1, right and down positive.
	Move, Look mgl32.Vec2

	actions   [actionCount]action
	angles    mgl32.Vec3
	pitchBias float32    // what the server adds to the pitch
	pushed    mgl32.Vec2 // forward and sideways by the mouse since the last command
	impulse   uint8
	anyKey    bool

	run, forwardSpeed, sideSpeed, upSpeed, yawSpeed, pitchSpeed, turnBoost *console.Var
	sensitivity, mouseYaw, mousePitch, mouseSide, mouseForward, freeLook   *console.Var
	padYawSpeed, padPitchSpeed                                             *console.Var
	moveStick, lookStick                                                   stick
}

// NewControls adds the actions and their variables to a console.
func NewControls(c *console.Console) *Controls {
	kept := func(name, initial, help string) *console.Var { return c.Var(name, initial, console.Archive, help) }
	in := &Controls{
		run:          kept(cvar.ClRun, "1", "Run unless +speed is held."),
		forwardSpeed: kept("cl_forwardspeed", "200", "Walking speed; running doubles it."),
		sideSpeed:    kept("cl_sidespeed", "200", "Sideways walking speed."),
		upSpeed:      kept("cl_upspeed", "200", "Speed of swimming and flying up or down."),
		yawSpeed:     kept("cl_yawspeed", "140", "Degrees a second that keys turn by."),
		pitchSpeed:   kept("cl_pitchspeed", "150", "Degrees a second that keys look up and down by."),
		turnBoost:    kept("cl_anglespeedkey", "1.5", "How much faster keys turn while +speed is held."),

		sensitivity:  kept(cvar.Sensitivity, "3", "Mouse speed: a count turns by this times m_yaw degrees."),
		mouseYaw:     kept("m_yaw", "0.022", "Degrees of turn for a mouse count at sensitivity 1."),
		mousePitch:   kept(cvar.MPitch, "0.022", "As m_yaw, for up and down. Negative inverts the mouse."),
		mouseSide:    kept("m_side", "0.8", "Sideways speed for a mouse count while +strafe is held."),
		mouseForward: kept("m_forward", "1", "Forward speed for a mouse count when the mouse does not look."),
		freeLook:     kept(cvar.Freelook, "1", "The mouse looks up and down without +mlook."),

		padYawSpeed:   kept(cvar.JoyYawSpeed, "240", "Degrees a second that the right stick turns by at full tilt."),
		padPitchSpeed: kept(cvar.JoyPitchSpeed, "150", "As joy_yawspeed, for up and down. Negative inverts the stick."),
		moveStick: stick{
			kept(cvar.JoyLeftDeadZone, "0.16", "The tilt of the left stick that is ignored, from 0 to 0.9.").Within(0, 0.9),
			kept(cvar.JoyLeftExpo, "1", "The left stick's curve: 1 is straight, more is finer near the middle."),
		},
		lookStick: stick{
			kept(cvar.JoyRightDeadZone, "0.16", "The tilt of the right stick that is ignored, from 0 to 0.9.").Within(0, 0.9),
			kept(cvar.JoyRightExpo, "2", "The right stick's curve: 1 is straight, more is finer near the middle."),
		},
	}
	for id, a := range actionNames {
		in.actions[id].register(c, a.name, a.help)
	}
	c.Command("centerview", "Look straight ahead.", func([]string) error {
		in.angles[pitch] = -in.pitchBias
		return nil
	})
	c.Command("impulse", "NUMBER: Send a number from 0 to 255, which some mods read.", in.setImpulse)
	return in
}

func (in *Controls) setImpulse(args []string) error {
	if len(args) == 1 {
		if n, err := strconv.ParseUint(args[0], 10, 8); err == nil {
			in.impulse = uint8(n)
			return nil
		}
	}
	return errors.New("usage: impulse NUMBER, from 0 to 255")
}

// A stick has a round dead zone, outside which its tilt follows a power curve.
type stick struct{ deadZone, curve *console.Var }

func (s stick) shape(tilt mgl32.Vec2) mgl32.Vec2 {
	length, dead := exact.Len(tilt.Vec3(0)), mgl32.Clamp(s.deadZone.Float(), 0, 0.9)
	if !(length > dead) {
		return mgl32.Vec2{}
	}
	live := min((length-dead)/(1-dead), 1)
	return tilt.Mul(float32(math.Pow(float64(live), float64(mgl32.Clamp(s.curve.Float(), 0.1, 10)))) / length)
}

// Face sets the angles that commands carry.
func (in *Controls) Face(angles mgl32.Vec3) { in.angles = angles }

// SetPitchBias says what the server adds to the pitch, so that looking stops at
// straight up and straight down.
func (in *Controls) SetPitchBias(degrees float32) {
	in.pitchBias = degrees
	in.turn(0, 0)
}

// NoteKey marks the next command as having a key down, which ends an intermission.
func (in *Controls) NoteKey() { in.anyKey = true }

func (in *Controls) turn(down, left float32) {
	seen := exact.WrapAngle(in.angles[pitch] + in.pitchBias)
	in.angles[pitch] = mgl32.Clamp(seen+down, -maxPitch, maxPitch) - in.pitchBias
	if turned := in.angles[yaw] + left; !math.IsInf(float64(turned), 0) {
		in.angles[yaw] = exact.WrapAngle(turned)
	}
}

// Mouse applies raw mouse counts at once.
func (in *Controls) Mouse(x, y float32) {
	x, y = x*in.sensitivity.Float(), y*in.sensitivity.Float()
	strafing := in.actions[strafe].held()
	if strafing {
		in.pushed[1] += exact.Mul(x, in.mouseSide.Float())
	} else {
		in.turn(0, exact.Mul(-x, in.mouseYaw.Float()))
	}
	if !strafing && (in.freeLook.Bool() || in.actions[mouseLook].held()) {
		in.turn(exact.Mul(y, in.mousePitch.Float()), 0)
	} else {
		in.pushed[0] -= exact.Mul(y, in.mouseForward.Float())
	}
}

// Turn applies the keys and the stick that turn the view, for a length of time.
func (in *Controls) Turn(elapsed time.Duration) {
	seconds := float32(elapsed.Seconds())
	look := in.lookStick.shape(in.Look).Mul(seconds)
	in.turn(exact.Mul(look[1], in.padPitchSpeed.Float()), exact.Mul(-look[0], in.padYawSpeed.Float()))

	if in.actions[speed].held() {
		seconds *= in.turnBoost.Float()
	}
	down, left := in.axis(lookDown, lookUp), in.axis(turnLeft, turnRight)
	if in.actions[keyLook].on() {
		down += in.axis(back, forward)
	}
	if in.actions[strafe].on() {
		left = 0
	}
	in.turn(exact.Mul(down*seconds, in.pitchSpeed.Float()), exact.Mul(left*seconds, in.yawSpeed.Float()))
}

func (in *Controls) axis(more, less actionID) (sum float32) {
	if in.actions[more].on() {
		sum++
	}
	if in.actions[less].on() {
		sum--
	}
	return sum
}

// Peek returns the next command as it stands, with no length.
func (in *Controls) Peek() sim.Command {
	ahead, side := in.axis(forward, back), in.axis(moveRight, moveLeft)
	if in.actions[keyLook].on() {
		ahead = 0
	}
	if in.actions[strafe].on() {
		side += in.axis(turnRight, turnLeft)
	}
	pace := float32(1)
	if in.run.Bool() != in.actions[speed].on() {
		pace = 2
	}
	// Players move at 300 at most, so a stick's whole travel is spread over that.
	tilt := in.moveStick.shape(in.Move).Mul(150 * pace)
	command := sim.Command{
		Forward: wish(exact.Mul(ahead*pace, in.forwardSpeed.Float()) - tilt[1] + in.pushed[0]),
		Side:    wish(exact.Mul(side*pace, in.sideSpeed.Float()) + tilt[0] + in.pushed[1]),
		Up:      wish(in.axis(moveUp, moveDown) * pace * in.upSpeed.Float()),
		Impulse: in.impulse,
	}
	for i, angle := range in.angles {
		command.Angles[i] = sim.AngleToShort(angle)
	}
	if in.actions[attack].on() {
		command.Buttons |= sim.ButtonAttack | sim.ButtonAny
	}
	if in.actions[use].on() {
		command.Buttons |= sim.ButtonUse
	}
	if in.anyKey {
		command.Buttons |= sim.ButtonAny
	}
	return command
}

func wish(speed float32) int16 { return int16(mgl32.Clamp(speed, -maxSpeed, maxSpeed)) }

// Take returns the next command, with no length, and starts on the one after it.
func (in *Controls) Take() sim.Command {
	command := in.Peek()
	for i := range in.actions {
		in.actions[i].advance()
	}
	in.pushed, in.impulse, in.anyKey = mgl32.Vec2{}, 0, false
	return command
}
