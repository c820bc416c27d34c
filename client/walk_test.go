package client_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

func TestWalkingIsStoppedByWallsAndFlyingIsNot(t *testing.T) {
	var ends []mgl32.Vec3
	for _, frame := range []time.Duration{40 * ms, 2 * ms} {
		s := newTestClient(t, builtIn())
		if s.console.Execute("walk") == nil {
			t.Error("walked with no level")
		}
		s.exec("explore arena")
		start := s.Status().View.Origin
		hold := func() mgl32.Vec3 {
			s.key('w', true)
			for range 8 * time.Second / frame {
				s.frame(frame)
			}
			return s.Status().View.Origin
		}
		s.exec("walk")
		walked := hold()
		if distance := walked.Sub(start).Len(); distance < 100 || distance > 2000 || s.Scene().World.Level.Contents(walked) != 0 {
			t.Errorf("walked %v units, to %v", distance, walked)
		}
		s.tap('v')
		if flown := hold().Sub(walked).Len(); flown < 4000 {
			t.Errorf("flew %v units", flown)
		}
		ends = append(ends, walked)
	}
	if ends[0].Sub(ends[1]).Len() > 0.5 {
		t.Errorf("at 25 and 500 frames a second the walk ends at %v", ends)
	}
}
