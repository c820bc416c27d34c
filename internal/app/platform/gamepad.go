//go:build cgo && !headless

package platform

import (
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/q2vk/q2vk/event"
)

// A trigger is a button that goes down past one point and up again below another,
// so that a finger resting at the edge does not chatter. It runs from -1 to 1.
const (
	triggerPress   = -0.4
	triggerRelease = -0.6
)

var padKeys = [...]event.Key{
	glfw.ButtonA: event.PadSouth, glfw.ButtonB: event.PadEast, glfw.ButtonX: event.PadWest, glfw.ButtonY: event.PadNorth,
	glfw.ButtonLeftBumper: event.PadLeftShoulder, glfw.ButtonRightBumper: event.PadRightShoulder,
	glfw.ButtonBack: event.PadBack, glfw.ButtonStart: event.PadStart, glfw.ButtonGuide: event.PadGuide,
	glfw.ButtonLeftThumb: event.PadLeftStick, glfw.ButtonRightThumb: event.PadRightStick,
	glfw.ButtonDpadUp: event.PadUp, glfw.ButtonDpadRight: event.PadRight,
	glfw.ButtonDpadDown: event.PadDown, glfw.ButtonDpadLeft: event.PadLeft,
}

var restingPad = glfw.GamepadState{Axes: [6]float32{glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: -1}}

// gamepad follows the pad that was plugged in last.
type gamepad struct {
	joystick glfw.Joystick
	present  bool
	down     [event.KeyCount]bool
	sticks   [2][2]float32
}

// UseGamepads has pads report from now on. Mappings in SDL's format, from those of the
// files that exist and then from SDL's environment variables, go before GLFW's own.
func (w *Window) UseGamepads(files []string, warn func(message string)) {
	glfw.UpdateGamepadMappings(loadMappings(files, warn))
	connect := func(joystick glfw.Joystick, change glfw.PeripheralEvent) {
		const fewestButtons = 6 // of a pad: to Linux, an accelerometer is a joystick too
		switch {
		case change != glfw.Connected:
		case joystick.IsGamepad():
			w.pad.joystick, w.pad.present = joystick, true
		case len(joystick.GetButtons()) >= fewestButtons:
			warn(fmt.Sprintf("the gamepad %q is ignored, having no mapping: add a line for %s to %s",
				joystick.GetName(), joystick.GetGUID(), files[len(files)-1]))
		}
	}
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast; joystick++ {
		connect(joystick, glfw.Connected)
	}
	w.pad.choose()
	glfw.SetJoystickCallback(connect)
}

func (g *gamepad) choose() {
	g.present = false
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast && !g.present; joystick++ {
		g.joystick, g.present = joystick, joystick.IsGamepad()
	}
}

func (g *gamepad) poll(queue *event.Queue) {
	if !g.present {
		return
	}
	state := g.joystick.GetGamepadState()
	if state == nil { // unplugged: let go of everything, and look for another
		state = &restingPad
		g.choose()
	}
	g.report(state, queue)
}

// report queues what has changed since the last state.
func (g *gamepad) report(state *glfw.GamepadState, queue *event.Queue) {
	button := func(key event.Key, down bool) {
		if down != g.down[key] {
			g.down[key] = down
			queue.Push(event.Event{Kind: event.Button, Key: key, Down: down})
		}
	}
	trigger := func(key event.Key, pull float32) {
		button(key, pull > triggerPress || g.down[key] && pull > triggerRelease)
	}
	stick := func(kind event.Kind, last *[2]float32, x, y float32) {
		if now := [2]float32{x, y}; now != *last {
			*last = now
			queue.Push(event.Event{Kind: kind, X: x, Y: y})
		}
	}
	for index, key := range padKeys {
		button(key, state.Buttons[index] == glfw.Press)
	}
	trigger(event.PadLeftTrigger, state.Axes[glfw.AxisLeftTrigger])
	trigger(event.PadRightTrigger, state.Axes[glfw.AxisRightTrigger])
	stick(event.LeftStick, &g.sticks[0], state.Axes[glfw.AxisLeftX], state.Axes[glfw.AxisLeftY])
	stick(event.RightStick, &g.sticks[1], state.Axes[glfw.AxisRightX], state.Axes[glfw.AxisRightY])
}
