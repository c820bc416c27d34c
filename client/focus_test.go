package client_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/test/servertest"
)

func TestConsoleTakesCommandsWithHistoryCompletionAndPaste(t *testing.T) {
	s := newTestClient(t, filmFiles())
	s.tap('`')
	s.frame(ms)
	enter := func(want string) {
		t.Helper()
		s.tap(event.KeyEnter)
		s.frame(ms)
		if s.console.Lookup("sensitivity").String() != want {
			t.Fatalf("sensitivity is not %s; the console has\n%s", want, s.printed.String())
		}
	}
	s.write("sensit")
	s.tap(event.KeyTab)
	s.write("7")
	enter("7")
	s.handle(event.Event{Kind: event.Paste, Text: "sensitivity\n15\r\n"})
	s.tap(event.KeyLeft, event.KeyBackspace)
	enter("5")
	s.tap(event.KeyUp, event.KeyUp, event.KeyEnd)
	s.write("1")
	enter("71")

	for i := range 200 {
		s.console.Printf("line%03d\n", i)
	}
	if shown := text(s.Scene()); !strings.Contains(shown, "line199") || strings.Contains(shown, "line120") {
		t.Errorf("the console shows %q", shown)
	}
	s.tap(event.KeyPageUp)
	s.console.Printf("newest\n")
	if shown := text(s.Scene()); strings.Contains(shown, "newest") || !strings.Contains(shown, "line120") {
		t.Errorf("scrolled back, it shows %q", shown)
	}
}

func TestConsoleTakesTheKeysAndMouseFromTheGame(t *testing.T) {
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "").join()
	tb.key('w', true)
	tb.rig.Run(200 * ms)
	if !tb.WantsMouse() || tb.Status().Origin[0] < 20 {
		t.Fatalf("the player is not running: %+v", tb.Status())
	}
	tb.tap('`')
	tb.rig.Run(time.Second)
	stopped := tb.Status().View
	tb.write("echo wasd")
	tb.tap(event.KeyEnter)
	tb.handle(event.Event{Kind: event.MouseMotion, X: 100})
	tb.rig.Run(time.Second)
	if tb.WantsMouse() || tb.Status().View != stopped || !strings.Contains(tb.printed.String(), "]echo wasd\nwasd\n") {
		t.Errorf("under the console the view went from %v to %v, and it has %q", stopped, tb.Status().View, tb.printed.String())
	}
	tb.tap(event.KeyEscape)
	if !tb.WantsMouse() {
		t.Error("Escape does not close the console")
	}
}

func TestLosingTheFocusLetsGo(t *testing.T) {
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "").join()
	tb.key('w', true)
	tb.handle(event.Event{Kind: event.RightStick, X: 1})
	tb.rig.Run(200 * ms)
	tb.handle(event.Event{Kind: event.Focus})
	tb.rig.Run(time.Second)
	before := tb.Status().View
	tb.rig.Run(time.Second)
	if tb.WantsMouse() || tb.Status().View != before || before.Angles[1] == 0 {
		t.Errorf("the view goes on from %v to %v", before, tb.Status().View)
	}
}

func TestChatStaysText(t *testing.T) {
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "").join()
	tb.tap('t')
	tb.rig.Run(10 * ms)
	tb.write("hi; disconnect $name `")
	if shown := text(tb.Scene()); !strings.Contains(shown, "say:hi;disconnect") {
		t.Errorf("the screen has %q", shown)
	}
	tb.tap(event.KeyEnter)
	tb.rig.Run(200 * ms)
	if !slices.Contains(tb.game.Calls, "command 1 say|hi; disconnect $name `") || !tb.WantsMouse() {
		t.Errorf("the game got %q", tb.game.Calls)
	}
}

func TestFreeFlight(t *testing.T) {
	var ends []mgl32.Vec3
	for _, frame := range []time.Duration{40 * ms, ms} {
		s := newTestClient(t, builtIn())
		if s.console.Execute("explore nowhere") == nil || s.Status().State != client.Idle {
			t.Errorf("a missing level gives %+v", s.Status())
		}
		s.exec("explore arena")
		start := s.Status().View
		s.key('w', true)
		for range 4 * time.Second / frame {
			s.frame(frame)
		}
		end, scene := s.Status().View.Origin, s.Scene()
		if flown := end.Sub(start.Origin).Len(); flown < 2300 || flown > 2400 || scene.World == nil || len(scene.Brushes) == 0 {
			t.Errorf("flew %v units, with %d brush models", flown, len(scene.Brushes))
		}
		ends = append(ends, end)
	}
	if ends[0].Sub(ends[1]).Len() > 0.5 {
		t.Errorf("at 25 and 1,000 frames a second the flight ends at %v", ends)
	}
}
