package host_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/netsim"
	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// apexGame notes the highest point of any move, which no frame need show.
type apexGame struct {
	servertest.Game
	apex float32
}

func (g *apexGame) Think(player sim.EntityID, command sim.Command) {
	g.Game.Think(player, command)
	g.apex = max(g.apex, g.Walkers[player].State.Motion.Position()[2])
}

func TestFrameRateChangesNeitherJumpsNorTime(t *testing.T) {
	var heights []float32
	for _, fps := range []int{30, 60, 144, 1000} {
		game := new(apexGame)
		s := localWalk(t, servertest.Hall().Files("test"), game, fps, "map test")
		s.game = &game.Game
		floor, start, played := s.onServer()[2], s.player.Now(), s.walker().Played

		// Down and up between two frames: less than one command.
		s.key(event.KeySpace, true)
		s.key(event.KeySpace, false)
		s.run(10*time.Second, nil)
		heights = append(heights, game.apex-floor)
		if gap := (s.player.Now() - start) - (s.walker().Played - played); gap.Abs() > 8*time.Millisecond {
			t.Errorf("at %d fps, ten seconds of commands are %v off the clock", fps, gap)
		}
	}
	t.Logf("jump heights: %v", heights)
	// In theory 270²/(2·800) = 45.6, less up to an eighth for each of the 42 commands on the way up.
	for _, height := range heights {
		if height != heights[0] || height < 40.3 || height > 45.6 {
			t.Fatalf("the jumps are %v high", heights)
		}
	}
}

func TestEyeClimbsStairsSmoothly(t *testing.T) {
	for _, rise := range []float32{8, 12, 16, 18} {
		level := servertest.Hall()
		for i := range 10 {
			n := float32(i)
			level.World = append(level.World, servertest.Block(mgl32.Vec3{100 + 32*n, -64, 0}, mgl32.Vec3{2000, 64, rise * (n + 1)}))
		}
		s := localWalk(t, level.Files("test"), new(servertest.Game), 144, "map test")
		start, misses := s.status().View.Origin, s.status().Misses
		var fastest, lowest float32
		s.key('w', true)
		s.run(2500*time.Millisecond, func(moved mgl32.Vec3) { fastest, lowest = max(fastest, moved[2]), min(lowest, moved[2]) })
		t.Logf("%v-unit stairs: the eye rises at most %.2f in a frame", rise, fastest)
		climbed := s.status().View.Origin[2] - start[2]
		if fastest > rise/5 || lowest < -0.25 || mgl32.Abs(climbed-10*rise) > 0.25 || s.status().Misses != misses {
			t.Errorf("%v-unit stairs: climbed %v, by %v to %v a frame, with %d misses", rise, climbed, lowest, fastest, s.status().Misses-misses)
		}
	}
}

func TestEyeRidesALiftSmoothly(t *testing.T) {
	const speed = 100
	slab := servertest.Block(mgl32.Vec3{-64, -64, -8}, mgl32.Vec3{64, 64, 0})
	level := servertest.Map{
		World: servertest.Room(mgl32.Vec3{-512, -512, -100}, mgl32.Vec3{512, 512, 1000}), Models: [][]servertest.Brush{{slab}},
	}
	for _, tick := range []int{10, 20, 40} {
		for _, fps := range []int{60, 144} {
			game, rising := new(servertest.Game), false
			lift := &server.Body{State: sim.EntityState{Number: 300}, Shape: server.ShapeBrush, Brush: 1, Box: slab.Box}
			game.OnStart = func() {
				lift.State.Models[0] = game.Model("*1")
				game.Link(lift)
			}
			game.OnTick = func() {
				if rider, step := &game.Walkers[1], (mgl32.Vec3{0, 0, speed / float32(tick)}); rising {
					lift.State.Origin = lift.State.Origin.Add(step)
					game.Link(lift)
					rider.MoveTo(rider.State.Motion.Position().Add(step))
				}
			}
			s := localWalk(t, level.Files("test"), game, fps, fmt.Sprintf("sv_tick %d; map test", tick))
			above := func() float32 { return s.status().View.Origin[2] - s.player.Client.Scene().Brushes[0].Origin[2] }
			atRest := above()
			rising = true
			s.run(500*time.Millisecond, nil)
			slowest, fastest, sway := float32(speed), float32(0), float32(0)
			s.run(3*time.Second, func(moved mgl32.Vec3) {
				slowest, fastest = min(slowest, s.speedOf(moved[2])), max(fastest, s.speedOf(moved[2]))
				sway = max(sway, mgl32.Abs(above()-atRest))
			})
			t.Logf("%d Hz, %d fps: the eye rises at %.0f to %.0f, within %.2f of its height above the lift", tick, fps, slowest, fastest, sway)
			if slowest < 0.85*speed || fastest > 1.15*speed || sway > 1 {
				t.Fail()
			}
		}
	}
}

// wander presses keys and moves the mouse at random for a time, and then stands still.
func (s *walk) wander(seed uint64, length time.Duration, watch func(mgl32.Vec3)) {
	random := rand.New(rand.NewPCG(seed, 0))
	keys := []event.Key{'w', 'w', 'w', 'a', 'd', event.KeySpace, 'c'}
	for end := s.player.Now() + length; s.player.Now() < end; {
		s.key(keys[random.IntN(len(keys))], random.IntN(3) > 0)
		s.player.Handle(event.Event{Kind: event.MouseMotion, X: float32(random.IntN(801) - 400), Y: float32(random.IntN(41) - 20)})
		s.run(time.Duration(50+random.IntN(200))*time.Millisecond, watch)
	}
	for _, key := range keys {
		s.key(key, false)
	}
	s.run(3*time.Second, watch)
}

func TestLagDelaysNothingAndShovesEaseAway(t *testing.T) {
	check := func(t *testing.T, s *walk) {
		start, misses := s.onServer(), s.status().Misses
		s.key('w', true)
		s.run(40*time.Millisecond, nil)
		if ahead := s.status().Origin.Sub(start).Len(); ahead < 1 || s.onServer() != start {
			t.Errorf("after 40 ms the view has moved %v and the server's player %v", ahead, s.onServer().Sub(start).Len())
		}
		s.wander(1, 20*time.Second, nil)
		if got := s.status().Misses - misses; got != 0 {
			t.Errorf("%d prediction misses", got)
		}

		s.walker().MoveTo(start)
		s.run(time.Second, nil)
		misses = s.status().Misses
		s.walker().MoveTo(start.Add(mgl32.Vec3{20, 0, 0}))
		for s.status().Misses == misses {
			s.step()
		}
		noticed, longest := s.player.Now(), s.status().Origin.Sub(start).Len()
		for s.status().Origin != s.onServer() && s.player.Now() < noticed+time.Second {
			s.run(s.frame, func(moved mgl32.Vec3) { longest = max(longest, moved.Len()) })
		}
		took := s.player.Now() - noticed
		t.Logf("a shove of 20 units eases away in %v, by at most %.2f a frame", took, longest)
		if took > 200*time.Millisecond || longest > 2.5 {
			t.Fail()
		}
	}
	lag := netsim.Conditions{Lag: 50 * time.Millisecond}
	t.Run("hall", func(t *testing.T) { check(t, remoteWalk(t, servertest.Hall().Files("test"), lag, 1, "map test")) })
	for _, tick := range []int{10, 40} {
		t.Run(fmt.Sprint("gym at ", tick), func(t *testing.T) {
			s := remoteWalk(t, os.DirFS(testenv.Data(t, "gym", "baseq2")), lag, 1, fmt.Sprintf("sv_tick %d; map gym", tick))
			s.walker().MoveTo(mgl32.Vec3{0, -256, 25})
			s.run(time.Second, nil)
			check(t, s)
		})
	}
}

func TestViewNeverJumpsOverABadLink(t *testing.T) {
	level := servertest.Map{World: servertest.Room(mgl32.Vec3{-400, -400, 0}, mgl32.Vec3{400, 400, 300})}
	level.World = append(level.World, servertest.Brush{
		Box: world.Box{Mins: mgl32.Vec3{100, -400, 0}, Maxs: mgl32.Vec3{400, 400, 16}}, Contents: world.Solid,
	})
	bad := netsim.Conditions{Lag: 60 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.1, Duplicates: 0.05}
	for seed := range uint64(6) {
		wide := seed % 2
		s := remoteWalk(t, level.Files("test"), bad, seed, "map test")
		s.exec(s.player, fmt.Sprintf("cl_wide %d; reconnect", wide))
		s.step()
		s.afterCommands()
		var fastest float32
		s.wander(seed, 20*time.Second, func(moved mgl32.Vec3) { fastest = max(fastest, s.speedOf(moved.Len())) })
		t.Logf("seed %d, wide %d: the eye's top speed is %.0f, with %d misses", seed, wide, fastest, s.status().Misses)
		// A running jump is about 500 units a second. This allows 4 units in a frame.
		if fastest > 800 || s.status().Origin != s.onServer() {
			t.Errorf("seed %d ends at %v on the client and %v on the server", seed, s.status().Origin, s.onServer())
		}
	}
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	s := localWalk(t, servertest.Hall().Files("test"), new(servertest.Game), 144, "netgraph 1; map test")
	s.key('w', true)
	s.key(event.KeyLeft, true)
	frames := func() {
		for range 500 {
			s.player.Handle(event.Event{Kind: event.MouseMotion, X: 1})
			s.step()
			s.player.Client.Scene()
		}
	}
	if allocations := allocs.Count(1, frames); allocations != 0 {
		t.Errorf("500 frames allocate %v times", allocations)
	}
}

func TestConsolePausesALoneGame(t *testing.T) {
	s := localWalk(t, servertest.Hall().Files("test"), new(servertest.Game), 60, "map test")
	s.key(event.KeySpace, true)
	s.run(200*time.Millisecond, nil)
	s.key('`', true)
	s.run(time.Second, nil)
	inAir, misses := s.onServer(), s.status().Misses
	s.run(5*time.Second, nil)
	if s.onServer() != inAir || inAir[2] < 50 || !s.status().Still {
		t.Fatalf("under the console the player went from %v to %v", inAir, s.onServer())
	}
	s.key('`', true)
	var longest float32
	s.run(time.Second, func(moved mgl32.Vec3) { longest = max(longest, s.speedOf(moved.Len())) })
	if s.onServer()[2] > 25 || longest > 300 || s.status().Misses != misses {
		t.Errorf("afterwards it fell to %v at up to %v, with %d misses", s.onServer(), longest, s.status().Misses-misses)
	}
}

func TestSwimmingIsPredicted(t *testing.T) {
	for _, liquid := range []world.Contents{world.Water, world.Slime, world.Lava} {
		level := servertest.Map{World: servertest.Room(mgl32.Vec3{-200, -200, 0}, mgl32.Vec3{200, 200, 300})}
		level.World = append(level.World, servertest.Brush{
			Box: world.Box{Mins: mgl32.Vec3{-200, -200, 0}, Maxs: mgl32.Vec3{200, 200, 120}}, Contents: liquid,
		})
		s := remoteWalk(t, level.Files("test"), netsim.Conditions{Lag: 50 * time.Millisecond}, 1, "map test")
		misses := s.status().Misses
		s.key(event.KeySpace, true)
		s.run(3*time.Second, nil)
		surfaced := s.onServer()[2]
		s.wander(2, 3*time.Second, nil)
		if surfaced < 90 || s.status().Misses != misses {
			t.Errorf("in %#x, the player swam up to %v with %d misses", liquid, surfaced, s.status().Misses-misses)
		}
	}
}
