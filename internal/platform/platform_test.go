//go:build cgo && !headless

package platform

import (
	"bytes"
	"encoding/binary"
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

func TestSpeakerReadsWholeFramesFromItsSource(t *testing.T) {
	var speaker Speaker
	read := func() (samples [2]float32) {
		buffer := make([]byte, 13)
		if n, err := speaker.Read(buffer); n != 8 || err != nil {
			t.Fatalf("read %d bytes, %v", n, err)
		}
		if err := binary.Read(bytes.NewReader(buffer), binary.LittleEndian, &samples); err != nil {
			t.Fatal(err)
		}
		return samples
	}
	speaker.Play(func(samples []float32) { copy(samples, []float32{0.5, -1}) })
	if got := read(); got != [2]float32{0.5, -1} {
		t.Errorf("got %v", got)
	}
	if speaker.Play(nil); read() != [2]float32{} {
		t.Error("there is sound with no source")
	}
}
