package input

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/sim"
)

type fixture struct {
	*Bindings
	*Controls
	con *console.Console
}

func newFixture(t rapid.TB, config string) fixture {
	c := console.New(nil)
	d := fixture{NewBindings(c), NewControls(c), c}
	if err := c.Execute(config); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d fixture) next() sim.Command {
	d.con.Run()
	return d.Take()
}

func (d fixture) degrees() (pitch, yaw float64) {
	angles := d.Peek().Angles
	return float64(sim.ShortToAngle(angles[0])), float64(sim.ShortToAngle(angles[1]))
}

func TestKeysMakeCommands(t *testing.T) {
	for _, c := range []struct {
		config string
		keys   []event.Key
		want   sim.Command
	}{
		{"", []event.Key{'w', 'a', event.KeySpace}, sim.Command{Forward: 400, Side: -400, Up: 400}},
		{"", []event.Key{'s', 'd', 'c', event.KeyShift}, sim.Command{Forward: -200, Side: 200, Up: -200}},
		{"cl_run 0", []event.Key{'w', 's', 'd'}, sim.Command{Side: 200}},
		{"bind ALT +strafe", []event.Key{event.KeyAlt, event.KeyLeft}, sim.Command{Side: -400}},
		{`bind x "+attack; +use; impulse 7"`, []event.Key{'x'}, sim.Command{Buttons: 131, Impulse: 7}},
		{`alias +hop "+moveup;+back"; alias -hop "-moveup;-back"; bind x +hop`, []event.Key{'x'}, sim.Command{Forward: -400, Up: 400}},
	} {
		d := newFixture(t, c.config)
		for _, key := range c.keys {
			d.Press(key)
		}
		if got := d.next(); got != c.want {
			t.Errorf("%q, %v: got %+v, want %+v", c.config, c.keys, got, c.want)
		}
		d.Bind(c.keys[0], "+speed")
		d.ReleaseAll()
		if d.next() != (sim.Command{}) {
			t.Errorf("%q, %v: something is still held: %+v", c.config, c.keys, d.Peek())
		}
	}
}

func TestTwoKeysHoldOneAction(t *testing.T) {
	d := newFixture(t, "")
	d.Press('w')
	d.Press(event.KeyUp)
	d.next()
	d.Release('w')
	if d.next().Forward == 0 {
		t.Error("releasing one key ended the action")
	}
	d.Release(event.KeyUp)
	if d.next().Forward != 0 {
		t.Error("releasing both did not")
	}
}

func TestTapsBetweenCommandsCount(t *testing.T) {
	for taps, want := range map[int][]int16{1: {400, 0, 0, 0, 0}, 2: {400, 0, 400, 0, 0}, 50: {400, 0, 400, 0, 0}} {
		d := newFixture(t, "")
		for range taps {
			d.Press(event.KeySpace)
			d.Release(event.KeySpace)
		}
		var got []int16
		for range want {
			got = append(got, d.next().Up)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%d taps give %v", taps, got)
		}
	}
}

func TestMouseHasQuakesScale(t *testing.T) {
	d := newFixture(t, "sensitivity 5; m_pitch -0.022")
	for range 100 {
		d.Mouse(3, 1)
	}
	if pitch, yaw := d.degrees(); math.Abs(pitch+11) > 0.01 || math.Abs(yaw+33) > 0.01 {
		t.Errorf("300 by 100 counts turn by %v and %v", yaw, pitch)
	}
	d.SetPitchBias(-30)
	d.Mouse(0, 1e6)
	if pitch, _ := d.degrees(); math.Abs(pitch-30+89) > 0.01 {
		t.Errorf("with the server adding -30, looking up stops at %v", pitch)
	}
}

func TestSticks(t *testing.T) {
	for _, c := range []struct {
		tilt  float32
		yaw   float64
		speed int16
	}{{0.15, 0, 0}, {0.58, -30, 150}, {1, -120, 300}} {
		d := newFixture(t, "")
		d.Look, d.Move = mgl32.Vec2{c.tilt, 0}, mgl32.Vec2{0, -c.tilt}
		for range 50 {
			d.Turn(10 * time.Millisecond)
		}
		if _, yaw := d.degrees(); math.Abs(yaw-c.yaw) > 0.02 || math.Abs(float64(d.Peek().Forward-c.speed)) > 1 {
			t.Errorf("a tilt of %v turns %v in half a second and moves at %v", c.tilt, yaw, d.Peek().Forward)
		}
	}
}

func TestBindingsSurviveTheConfigFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		first := newFixture(t, "")
		names := rapid.SampledFrom(keyNames())
		for _, name := range rapid.SliceOfN(names, 0, 20).Draw(t, "keys") {
			key, _ := event.ParseKey(name)
			first.Bind(key, rapid.StringMatching(`[a-z+;$/' ]{0,20}`).Draw(t, "text"))
		}
		if second := newFixture(t, string(first.con.Config())); second.text != first.text {
			t.Fatalf("the file is\n%s", first.con.Config())
		}
	})
}

func TestCommandsAddUpToTheClock(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var p Pacer
		var now, sent time.Duration
		msec := rapid.Uint8Range(8, 50).Draw(t, "msec")
		for _, frame := range rapid.SliceOf(rapid.Int64Range(0, int64(400*time.Millisecond))).Draw(t, "frames") {
			for now += time.Duration(frame); p.Due(now, msec); {
				sent += time.Duration(msec) * time.Millisecond
			}
			if total := sent + time.Duration(p.Pending(now))*time.Millisecond; total != now.Truncate(time.Millisecond) {
				t.Fatalf("at %v the commands cover %v", now, total)
			}
		}
	})
}
