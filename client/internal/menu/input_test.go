package menu_test

import (
	"image"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/client/internal/menu"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/renderer"
)

func TestChoosingAMonitor(t *testing.T) {
	u := newUser(t, nil)
	u.run(`monitors "1: DP-1, 2: HDMI-1"; menu_video`)
	u.on("Monitor", event.KeyLeft)
	u.expect("vid_monitor=2")
}

func TestKeysChangeSettings(t *testing.T) {
	u := newUser(t, nil)
	u.run("vid_size 1000x700; vid_maxfps 100; menu_video")
	u.on("Resolution", event.KeyRight)
	u.on("Frame limit", event.KeyLeft)
	u.on("Render path", event.KeyLeft)
	u.on("Brightness", event.KeyRight, event.KeyRight, event.KeyRight)
	u.expect("vid_size=1024x768 vid_maxfps=75 r_path=novel r_gamma=1.15")

	u.run("menu_joy")
	u.pick("Invert")
	u.on("Vertical speed", event.KeyRight)
	u.expect("joy_pitchspeed=-160")
}

func TestEscapeLeadsOutUnlessThereIsNothingElse(t *testing.T) {
	u := newUser(t, nil)
	u.run("menu_video")
	u.tap(event.KeyEscape, event.KeyEscape, event.PadStart)
	if u.Visible().Title != "q2vk" {
		t.Errorf("with no game, Escape leads to %q", u.Visible().Title)
	}
	u.situation = menu.Match
	u.wait(time.Second)
	u.pick("Options", "Sound")
	u.tap(event.KeyEscape)
	if u.Visible().Focus != "Sound" {
		t.Errorf("going back, the focus is on %q", u.Visible().Focus)
	}
	u.tap(event.Mouse2, event.PadEast)
	if u.IsOpen() {
		t.Error("the menu does not close")
	}
}

func TestMouse(t *testing.T) {
	for _, size := range []image.Point{{640, 480}, {3840, 2160}} {
		u := newUser(t, nil)
		u.Resize(size)
		u.run("menu_video")
		look, brightness := u.control("Look"), u.control("Brightness")
		u.point(look.Max.X-5, look.Min.Y+5)
		if u.Visible().Focus != "Resolution" {
			t.Errorf("a pointer that only lay there moved the focus to %q", u.Visible().Focus)
		}
		u.tap(event.Mouse1)
		u.point(brightness.Min.X+5, brightness.Min.Y+5)
		u.key(event.Mouse1, true)
		u.expect("r_look=enhanced r_gamma=0.5")
		u.point(size.X, 0)
		u.key(event.Mouse1, false)
		u.point(0, 0)
		u.expect("r_gamma=3")

		u.tap(event.WheelDown)
		if !u.control("Resolution").Empty() || u.control(u.Visible().Focus).Empty() {
			t.Errorf("the wheel leaves %+v", u.Visible())
		}
		bar := u.Visible().ScrollBar
		u.point(bar.Min.X+5, bar.Max.Y-5)
		u.tap(event.Mouse1)
		if u.control("Restore defaults…").Empty() {
			t.Error("the scroll bar does not reach the end")
		}
		u.point(u.Visible().Back.Min.X+5, u.Visible().Back.Min.Y+5)
		u.tap(event.Mouse1)
		if u.Visible().Title != "q2vk" {
			t.Errorf("Back leads to %q", u.Visible().Title)
		}
	}
}

func TestGamepad(t *testing.T) {
	u := newUser(t, nil)
	u.run("s_volume 0; menu_sound")
	u.key(event.PadRight, true)
	u.wait(500 * time.Millisecond)
	u.key(event.PadRight, false)
	u.wait(time.Second)
	u.expect("s_volume=0.15")

	for _, y := range []float32{0.3, 0.7, 0.55, 0.9, 0.2, 1, 0} { // two pushes, one of them shaky
		u.Handle(event.Event{Kind: event.LeftStick, Y: y})
	}
	u.wait(time.Second)
	if u.Visible().Focus != "Footsteps" || u.Moving() {
		t.Errorf("the stick leads to %q", u.Visible().Focus)
	}

	u.run("name b; menu_playerconfig")
	u.tap(event.PadSouth, event.PadUp, event.PadRight, event.PadDown, event.PadDown, event.PadRight, event.PadLeft, event.PadSouth)
	u.expect("name=ca")
}

func TestBinding(t *testing.T) {
	u := newUser(t, nil)
	bound := func(key event.Key, want string) {
		t.Helper()
		if got := u.Bindings.Text(key); got != want {
			t.Errorf("%v runs %q, want %q", key, got, want)
		}
	}
	u.run("menu_keys")
	u.on("Fire", event.KeyEnter, 'w')
	bound('w', "+attack")
	bound(event.Mouse1, "+attack")
	if !strings.Contains(u.Visible().Notice, "Forward") {
		t.Errorf("taking a key says %q", u.Visible().Notice)
	}
	u.tap(event.KeyEnter, event.KeyEscape, event.KeyEnter, '`', event.KeyEnter, event.WheelUp)
	bound('`', "toggleconsole")
	bound(event.KeyEscape, "")
	bound('w', "")
	bound(event.WheelUp, "+attack")
	u.tap(event.KeyDelete)
	bound(event.WheelUp, "")
	bound(event.PadRightTrigger, "+attack")

	u.run("menu_buttons")
	u.on("Railgun", event.PadSouth, event.PadEast)
	bound(event.PadEast, "use Railgun")
	u.pick("Restore defaults…", "Restore them")
	bound('w', "+forward")
}

func randomInput(r *rand.Rand, size image.Point) event.Event {
	keys := []event.Key{
		event.KeyUp, event.KeyDown, event.KeyDown, event.KeyDown, event.KeyLeft, event.KeyRight, event.KeyEnter, event.KeyEnter,
		event.KeyEscape, event.KeyEnd, event.KeyPageDown, event.KeyDelete, event.Mouse1, event.Mouse1, event.WheelDown,
		event.PadSouth, event.PadUp, event.PadRight, event.Key(r.IntN(event.KeyCount)),
	}
	switch r.IntN(12) {
	case 0, 1:
		return event.Event{Kind: event.Pointer, X: r.Float32()*float32(size.X) - 9, Y: r.Float32()*float32(size.Y) - 9}
	case 2:
		return event.Event{Kind: event.Char, Rune: r.Int32N(300)}
	case 3:
		return event.Event{Kind: event.LeftStick, X: 2*r.Float32() - 1, Y: 2*r.Float32() - 1}
	}
	return event.Event{Kind: event.Button, Key: keys[r.IntN(len(keys))], Down: r.IntN(4) > 0}
}

// A journal's replay never draws, and must come to the same.
func TestRandomInputDoesTheSameDrawnOrNot(t *testing.T) {
	files := emptyFiles("maps/base1.bsp", "demos/one.dm2")
	drawn, blind := newUser(t, files), newUser(t, files)
	r, pages, size := rand.New(rand.NewPCG(9, 9)), drawn.pages(), image.Pt(640, 480)
	var scene renderer.Scene
	for step := range 4000 {
		page, situation, e := pages[r.IntN(len(pages))], menu.Situation(r.IntN(5)), randomInput(r, size)
		if step%1000 == 999 {
			size = image.Pt(1+r.IntN(900), 1+r.IntN(700))
		}
		for _, u := range []*user{drawn, blind} {
			u.Resize(size)
			if step%25 == 0 || !u.IsOpen() {
				u.situation = situation
				u.run(page)
			}
			u.Handle(e)
			u.wait(20 * time.Millisecond)
		}
		scene.Reset()
		drawn.Draw(&scene)
		if a, b := drawn.Visible(), blind.Visible(); !reflect.DeepEqual(a, b) {
			t.Fatalf("step %d: %+v\nagainst %+v", step, a, b)
		}
	}
	if len(drawn.calls) < 10 || !reflect.DeepEqual(drawn.calls, blind.calls) || string(drawn.Console.Config()) != string(blind.Console.Config()) {
		t.Errorf("the calls or settings differ, or are few: %q\nagainst %q", drawn.calls, blind.calls)
	}
}
