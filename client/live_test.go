package client_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/netsim"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

func TestPredictionStopsAtPlayersAndDoors(t *testing.T) {
	level := servertest.Hall()
	level.Models = [][]servertest.Brush{{servertest.Block(mgl32.Vec3{200, -64, 0}, mgl32.Vec3{208, 64, 96})}}
	game := new(servertest.Game)
	game.OnStart = func() {
		door := &server.Body{State: sim.EntityState{Number: 300}, Shape: server.ShapeBrush, Brush: 1}
		door.State.Models[0], door.Box.Mins, door.Box.Maxs = game.Model("*1"), mgl32.Vec3{200, -64, 0}, mgl32.Vec3{208, 64, 96}
		game.Link(door)
	}
	tb := newTestGame(t, level, game, "")
	tb.rig.Network.Lag = 75 * ms
	tb.join().rig.Join("Other", protocol.Classic)
	game.Walkers[2].MoveTo(mgl32.Vec3{-200, 0, 24.125})
	tb.rig.Run(time.Second)

	misses := tb.Status().Misses
	for key, stop := range map[event.Key]float32{'w': 200 - 16, 's': -200 + 32} {
		var furthest float32
		tb.eachFrame = func() { furthest = max(furthest, tb.Status().Origin[0]/stop) }
		tb.key(key, true)
		tb.rig.Run(2 * time.Second)
		tb.key(key, false)
		if furthest > 1 || furthest < 0.995 || tb.Status().Misses != misses {
			t.Errorf("walking to %v got to %v, with %d misses", stop, furthest*stop, tb.Status().Misses-misses)
		}
	}
}

// Lag alone costs no smoothness. With loss, things may hurry or dawdle but not jump.
func TestOthersMoveSmoothlyOverABadLink(t *testing.T) {
	const speed = 200
	for _, c := range []struct {
		network          netsim.Conditions
		slowest, fastest float32
	}{
		{netsim.Conditions{Lag: 75 * ms}, 0.89, 1.11},
		{netsim.Conditions{Lag: 60 * ms, Jitter: 30 * ms, Loss: 0.1, Duplicates: 0.05}, 0, 2.5},
	} {
		for _, tick := range []int{10, 20, 40} {
			game := new(servertest.Game)
			var prop *server.Body
			game.OnStart = func() { prop = game.Prop(300, mgl32.Vec3{-1900, 100, 40}) }
			game.OnTick = func() {
				prop.State.Models[0] = game.Model(rocketModel)
				prop.State.Origin[0] += speed / float32(tick)
				game.Link(prop)
			}
			tb := newTestGame(t, servertest.Hall(), game, fmt.Sprint("sv_tick ", tick))
			tb.rig.Network = c.network
			tb.join()
			last := tb.Scene().Entities[0].Origin[0]
			tb.eachFrame = func() {
				x := tb.Scene().Entities[0].Origin[0]
				if pace := (x - last) / speed / float32(servertest.Step.Seconds()); pace < c.slowest || pace > c.fastest {
					t.Fatalf("%d Hz, %+v: at %v it moves at %v times its speed", tick, c.network, tb.now, pace)
				}
				last = x
			}
			tb.rig.Run(8 * time.Second)
			behind := time.Duration((prop.State.Origin[0] - last) / speed * float32(time.Second))
			if most := c.network.Lag + c.network.Jitter + time.Second/time.Duration(tick) + 15*ms; behind > most {
				t.Errorf("%d Hz, %+v: it is shown %v behind the server, more than %v", tick, c.network, behind, most)
			}
		}
	}
}

func TestExtrapolationIsBounded(t *testing.T) {
	game := new(servertest.Game)
	var prop *server.Body
	game.OnStart = func() { prop = game.Prop(300, mgl32.Vec3{-1900, 100, 40}) }
	game.OnTick = func() {
		prop.State.Models[0] = game.Model(rocketModel)
		prop.State.Origin[0] += 20
		game.Link(prop)
	}
	tb := newTestGame(t, servertest.Hall(), game, "sv_tick 10").join()
	lastHeard := prop.State.Origin[0]
	tb.rig.Network.Loss = 1
	tb.rig.Run(3 * time.Second)
	if x := tb.Scene().Entities[0].Origin[0]; !near(x, lastHeard+20) {
		t.Errorf("last heard of at %v, it stops at %v", lastHeard, x)
	}
	tb.rig.Network.Loss = 0
	tb.rig.Run(time.Second)
	if x := tb.Scene().Entities[0].Origin[0]; prop.State.Origin[0]-x > 22 {
		t.Errorf("a second after the link is back it is at %v, not near %v", x, prop.State.Origin)
	}
}

func TestFollowsALevelChangeAndSaysWhyItWasDropped(t *testing.T) {
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "").join()
	tb.rig.Exec("gamemap other")
	tb.rig.Until("on the other level", func() bool { return tb.Status().Level == "other" })
	tb.game.Drop(1, "that was rude")
	tb.rig.Run(time.Second)
	tb.tap('`')
	tb.rig.Run(10 * ms)
	status := tb.Status()
	if status.State != client.Idle || status.Err == nil || !strings.Contains(text(tb.Scene()), "thatwasrude") {
		t.Fatalf("dropped, the client has %+v and shows %q", status, text(tb.Scene()))
	}
	tb.rig.Run(5 * time.Second)
	tb.exec("reconnect")
	tb.rig.Until("back", func() bool { return tb.Status().State == client.Playing })
	if !tb.WantsMouse() {
		t.Error("the console still covers the game")
	}
}

func TestNetGraphShowsPingAndLoss(t *testing.T) {
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "")
	tb.rig.Network = netsim.Conditions{Lag: 50 * ms, Loss: 0.2}
	tb.join().exec("netgraph 1; con_notifytime 0")
	tb.rig.Run(6 * time.Second)
	var ping, loss int
	shown := text(tb.Scene())
	if _, err := fmt.Sscanf(shown, "%dms%d%%lost", &ping, &loss); err != nil || ping < 100 || ping > 115 || loss < 10 || loss > 30 {
		t.Errorf("the graph says %q", shown)
	}
}

func TestDebugViewsThatSeeThroughWallsAreOffOnline(t *testing.T) {
	tb := newTestGame(t, servertest.Hall(), new(servertest.Game), "").join()
	tb.exec("r_wireframe 1; r_lockpvs 1; cl_showprediction 1")
	if settings := tb.Settings(); settings.Wireframe || settings.LockPVS || len(tb.Scene().Lines) != 24 {
		t.Errorf("settings %+v, %d lines", settings, len(tb.Scene().Lines))
	}
}
