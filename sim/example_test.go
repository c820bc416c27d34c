package sim_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// plain is a floor at height 0. With a level, use sim.LevelCollider.
type plain struct{}

func (plain) Trace(sweep world.Sweep) sim.Hit {
	ground := world.Box{Mins: mgl32.Vec3{-1000, -1000, -16}, Maxs: mgl32.Vec3{1000, 1000, 0}}
	return sim.Hit{Trace: world.TraceBox(ground, world.Solid, sweep)}
}

func (plain) Contents(mgl32.Vec3) world.Contents { return 0 }

func ExampleMove() {
	motion := sim.Motion{Gravity: 800}
	motion.SetPosition(mgl32.Vec3{0, 0, 24.125})
	var result sim.Result
	for range 20 {
		result = sim.Move(&motion, sim.Command{Msec: 25, Forward: 400}, plain{}, sim.Rules{})
	}
	fmt.Println(motion.Speed(), result.Ground == sim.World)
	// Output: [300 0 0] true
}

func ExamplePredictor() {
	server := sim.Motion{Gravity: 800}
	server.SetPosition(mgl32.Vec3{0, 0, 24.125})
	var predictor sim.Predictor
	predictor.Acknowledge(0, server)

	command := sim.Command{Msec: 100, Forward: 400}
	predictor.Add(1, command)
	view := predictor.Predict(plain{}, sim.Rules{}, sim.Command{}, 0)
	fmt.Println("shown at once:", view.Position)

	sim.Move(&server, command, plain{}, sim.Rules{})
	predictor.Acknowledge(1, server)
	view = predictor.Predict(plain{}, sim.Rules{}, sim.Command{}, 0)
	fmt.Println("confirmed:", view.Position, "misses:", predictor.Misses())
	// Output:
	// shown at once: [30 0 24.125]
	// confirmed: [30 0 24.125] misses: 0
}
