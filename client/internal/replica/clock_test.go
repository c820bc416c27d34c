package replica

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestClockRecoversFromAnyStall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(name string, least, most int) time.Duration {
			return time.Duration(rapid.IntRange(least, most).Draw(t, name)) * time.Millisecond
		}
		tick := rapid.SampledFrom([]time.Duration{25 * time.Millisecond, 50 * time.Millisecond, animationTick}).Draw(t, "tick")
		frame := draw("frame", 1, 50)
		var c Clock
		var server, sent, shown time.Duration
		run := func(serverTime, clientTime time.Duration) {
			for server += serverTime; sent+tick <= server; {
				sent += tick
				c.Arrived(sent, tick)
			}
			shown = c.Advance(clientTime)
		}
		run(time.Minute, draw("loading", 0, 5000))
		run(draw("server stall", 0, 2000), draw("client stall", 0, 2000))
		for range 5 * time.Second / frame {
			run(frame, frame)
		}
		for range time.Second / frame {
			before := shown
			run(frame, frame)
			if step := shown - before; step < frame*9/10 || step > frame*11/10 || shown > sent+frame || server-shown > tick+frame+2*margin {
				t.Fatalf("it steps by %v to %v, with the server at %v and its last snapshot at %v", step, shown, server, sent)
			}
		}
	})
}
