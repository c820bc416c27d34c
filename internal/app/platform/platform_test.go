//go:build cgo && !headless

package platform

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/q2vk/q2vk/event"
)

func describe(queue *event.Queue) (events []string) {
	for _, e := range queue.Drain() {
		if e.Kind == event.Button {
			events = append(events, fmt.Sprint(e.Key, e.Down))
		} else {
			events = append(events, fmt.Sprint(e.Kind, e.X, e.Y))
		}
	}
	return events
}

func TestGamepadReportsChanges(t *testing.T) {
	var pad gamepad
	var queue event.Queue
	state := restingPad
	step := func(state glfw.GamepadState, want ...string) {
		t.Helper()
		pad.report(&state, &queue)
		if got := describe(&queue); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	step(state)
	state.Buttons[glfw.ButtonA], state.Axes[glfw.AxisRightTrigger], state.Axes[glfw.AxisLeftY] = glfw.Press, 1, -0.5
	step(state, "BTN_SOUTH true", "TRIG_RIGHT true", fmt.Sprint(event.LeftStick, 0, -0.5))
	state.Axes[glfw.AxisRightTrigger] = (triggerPress + triggerRelease) / 2
	step(state)
	step(restingPad, "BTN_SOUTH false", "TRIG_RIGHT false", fmt.Sprint(event.LeftStick, 0, 0))
}

func TestTouchpadScrollingAddsUpToNotches(t *testing.T) {
	w := Window{queue: new(event.Queue)}
	for _, amount := range []float64{0.5, 0.25, 0.25, -0.5, -0.5} {
		w.onWheel(nil, 0, amount)
	}
	if got := describe(w.queue); !slices.Equal(got, []string{"MWHEELUP true", "MWHEELUP false", "MWHEELDOWN true", "MWHEELDOWN false"}) {
		t.Errorf("got %q", got)
	}
}

func TestPointerIsInPixelsOnAScaledDisplay(t *testing.T) {
	if x, y := toPixels(100, 50, image.Pt(800, 600), image.Pt(1200, 900)); x != 150 || y != 75 {
		t.Errorf("got %v, %v", x, y)
	}
}

func TestKeysHaveQuakesNames(t *testing.T) {
	for key, want := range map[glfw.Key]string{
		glfw.KeyW: "w", glfw.Key1: "1", glfw.KeyGraveAccent: "`", glfw.KeySpace: "SPACE", glfw.KeyF12: "F12",
		glfw.KeyKP8: "KP_UPARROW", glfw.KeyRightShift: "SHIFT", glfw.KeyUnknown: event.KeyNone.String(),
	} {
		if got := translateKey(key).String(); got != want {
			t.Errorf("key %d is %s, want %s", key, got, want)
		}
	}
}

func TestCentredWindowKeepsItsTitleBarOnTheMonitor(t *testing.T) {
	monitor := image.Rect(-800, 100, 0, 700)
	for size, want := range map[image.Point]image.Point{{400, 200}: {-600, 300}, {400, 900}: {-600, 100}} {
		if got := centred(size, monitor); got.Min != want || got.Size() != size {
			t.Errorf("%v is placed at %v", size, got)
		}
	}
}
