package sim_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// endlessFloor lies at height 0, under air or water.
type endlessFloor struct{ above world.Contents }

func (endlessFloor) Trace(sweep world.Sweep) sim.Hit {
	return sim.Hit{Trace: world.TraceBox(world.Box{Mins: mgl32.Vec3{-1e5, -1e5, -99}, Maxs: mgl32.Vec3{1e5, 1e5, 0}}, world.Solid, sweep)}
}

func (p endlessFloor) Contents(mgl32.Vec3) world.Contents { return p.above }

func TestEachTweakChangesWhatItNames(t *testing.T) {
	standing := sim.Motion{Origin: [3]int32{2: 24*8 + 1}, Gravity: 800}
	landing, flying, held := standing, standing, standing
	landing.Velocity[2], flying.Type, held.Flags, held.Timer = -300*8, sim.MoveSpectator, sim.TimedTeleport, 100
	coasting := flying
	coasting.Velocity[0] = 300 * 8
	speed := func(axis int) func(sim.Motion) float32 { return func(m sim.Motion) float32 { return m.Speed()[axis] } }
	distance := func(m sim.Motion) float32 { return m.Position()[0] }
	timer := func(m sim.Motion) float32 { return float32(m.Timer) }
	for _, test := range []struct {
		tweak         sim.Tweaks
		from          sim.Motion
		above         world.Contents
		command       sim.Command
		moves         int
		measure       func(sim.Motion) float32
		without, with float32
	}{
		{sim.NoLandingDelay, landing, 0, sim.Command{Msec: 8}, 1, timer, 17, 0},
		{sim.NoWaterStroke, standing, world.Water, sim.Command{Msec: 1, Up: 10}, 1, speed(2), 100, 0},
		{sim.FastFlight, flying, 0, sim.Command{Msec: 50, Forward: 400}, 1, distance, 7.5, 30},
		{sim.GlidingFlight, coasting, 0, sim.Command{Msec: 100}, 1, distance, 0, 18},
		{sim.QuakeWorld, standing, 0, sim.Command{Msec: 10, Forward: 400}, 100, speed(0), 300, 320},
		{sim.MillisecondTimer, held, 0, sim.Command{Msec: 16}, 2, timer, 96, 68},
	} {
		for tweaks, want := range map[sim.Tweaks]float32{0: test.without, test.tweak: test.with} {
			motion := test.from
			for range test.moves {
				sim.Move(&motion, test.command, endlessFloor{test.above}, sim.Rules{Tweaks: tweaks})
			}
			if got := test.measure(motion); mgl32.Abs(got-want) > 0.5 {
				t.Errorf("testing tweak %b with %b: got %v, want %v", test.tweak, tweaks, got, want)
			}
		}
	}
}
