package client_test

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/test/servertest"
)

// twoRunners is a multi-view demo of ten seconds. Ann runs along Y = 0 and Bob along
// Y = 100, both at 10 units a second in X.
func twoRunners() []byte {
	word := func(n int) string { return string(binary.LittleEndian.AppendUint16(nil, uint16(n))) }
	players := func(x int) (deltas string) {
		for number := range 2 { // their origin and field of view
			deltas += fmt.Sprintf("%c\x06\x01%s%s%s\x5a", number, word(8*x), word(800*number), word(8*24))
		}
		return "\x00" + deltas + "\xff"
	}
	opening := "\x04\x25\x00\x00\x00\xda\x07\x01\x00\x00\x00\x00\xff\xff" + "\x1e\x004\x00" + "\x21\x00maps/test.bsp\x00" +
		"\x20\x05Ann\\male/grunt\x00" + "\x21\x05Bob\\male/grunt\x00" + "\x20\x08" +
		players(0) + "\x80\x08\x01\xff" + "\x80\x08\x02\xff" + "\x00\x00"
	file := "MVD2" + word(len(opening)) + opening
	for x := 1; x <= 100; x++ {
		frame := "\x06" + players(x) + "\x00\x00"
		file += word(len(frame)) + frame
	}
	return []byte(file + "\x00\x00")
}

func watchRunners(t *testing.T) *testClient {
	s := newTestClient(t, asset.Stack(fstest.MapFS{"demos/race.mvd2.gz": {Data: gzipped(t, twoRunners())}}, servertest.Hall().Files("test"), builtIn()))
	s.exec("demo race")
	s.frame(0)
	return s
}

func (s *testClient) wantEyeAt(x, y float32, bodies int) {
	s.t.Helper()
	scene := s.Scene()
	if eye := scene.View.Origin; max(eye[0]-x, x-eye[0], eye[1]-y, y-eye[1]) > 0.2 || len(scene.Entities) != bodies {
		s.t.Errorf("the eye is at %v and sees %d bodies, want %v, %v and %d", eye, len(scene.Entities), x, y, bodies)
	}
}

func TestAMultiViewDemoIsWatchedAsAnyPlayer(t *testing.T) {
	s := watchRunners(t)
	s.frame(time.Second)
	s.wantEyeAt(10, 0, 1)
	s.tap(event.KeySpace, ']')
	s.frame(time.Second)
	s.wantEyeAt(10, 100, 1)
	s.exec("seek 50%")
	s.wantEyeAt(50, 100, 1)
	s.exec("seek 2; demofollow ann; demofollow")
	s.wantEyeAt(20, 0, 1)
	s.exec("pause; demofollow next; demofollow next; demofollow previous")
	s.frame(time.Second)
	s.wantEyeAt(30, 100, 1)
	if !strings.Contains(s.printed.String(), "1 Bob") || s.console.Execute("demofollow Carl") == nil {
		t.Errorf("printed %q, or follows a stranger", s.printed.String())
	}
}

func TestTheFreeCameraFliesWhileADemoIsPaused(t *testing.T) {
	s := watchRunners(t)
	s.exec("bind w +forward; pause; demofly")
	s.wantEyeAt(-64, 0, 2)
	s.key('w', true)
	for range 50 {
		s.frame(10 * time.Millisecond)
	}
	if status := s.Status(); status.View.Origin[0] < 0 || status.Still || !s.WantsMouse() {
		t.Errorf("got %+v", status)
	}
	s.tap('f')
	s.frame(0)
	s.wantEyeAt(0, 0, 1)
	if s.WantsMouse() {
		t.Error("the mouse is still captured")
	}
}

func TestTheFreeCameraStartsAgainInAnotherMap(t *testing.T) {
	tb := visitOtherMod(t, t.TempDir())
	tb.exec("record both")
	tb.rig.Run(time.Second)
	tb.rig.Exec("gamemap other")
	tb.rig.Run(2 * time.Second)
	tb.exec("stop; demomap both; pause; demofly")
	start := tb.Status().View.Origin
	tb.exec("+moveup")
	tb.rig.Run(2 * time.Second)
	tb.exec("-moveup; seek 0.5")
	flown := tb.Status().View.Origin.Sub(start).Len()
	tb.exec("seek 100%")
	if away := tb.Status().View.Origin.Sub(start).Len(); flown < 200 || away > 50 {
		t.Errorf("the camera was %v from the player's view in the first map, and is %v in the second", flown, away)
	}
}
