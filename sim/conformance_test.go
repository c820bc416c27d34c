package sim_test

import (
	"testing"

	"github.com/q2vk/q2vk/internal/test/testenv/vectors"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

// recordedMove is a vector in this package's terms.
type recordedMove struct {
	run     *vectors.Run
	index   int
	before  sim.Motion
	command sim.Command
	rules   sim.Rules
	want    outcome
}

type outcome struct {
	sim.Motion
	viewHeight         float32
	waterLevel         sim.WaterLevel
	waterType          world.Contents
	onGround, onLadder bool
}

func recordedMoves(tb testing.TB, set vectors.Set) []recordedMove {
	var moves []recordedMove
	for _, run := range set.Runs(tb) {
		motion := func(s vectors.State) sim.Motion {
			return sim.Motion{
				Type: sim.MoveType(s.Type), Origin: s.Origin, Velocity: s.Velocity, Flags: sim.MoveFlags(s.Flags),
				Timer: s.Timer, Gravity: run.Gravity, DeltaAngles: run.DeltaAngles,
			}
		}
		before := run.State
		for i, v := range run.Moves {
			moves = append(moves, recordedMove{
				run: &run, index: i, before: motion(before),
				command: sim.Command{Msec: v.Msec, Buttons: sim.Buttons(v.Buttons), Angles: v.Angles, Forward: v.Forward, Side: v.Side, Up: v.Up},
				rules:   sim.Rules{AirAccelerate: run.AirAccelerate, Displaced: run.SnapInitial && i == 0},
				want:    outcome{motion(v.State), v.ViewHeight, sim.WaterLevel(v.WaterLevel), world.Contents(v.WaterType), v.OnGround, v.Ladder},
			})
			before = v.State
		}
	}
	return moves
}

func TestMoveConformance(t *testing.T) {
	for _, set := range vectors.Sets(t) {
		t.Run(set.Name(), func(t *testing.T) {
			collider := sim.LevelCollider{Level: set.Level(t)}
			wrong := 0
			for _, move := range recordedMoves(t, set) {
				motion := move.before
				r := sim.Move(&motion, move.command, collider, move.rules)
				got := outcome{motion, r.ViewHeight, r.WaterLevel, r.WaterType, r.Ground != sim.NoEntity, r.OnLadder}
				if got != move.want {
					t.Errorf("run %d (%s), command %d: %+v\nfrom %+v\n got %+v\nwant %+v",
						move.run.Number, move.run.Scenario, move.index, move.command, move.before, got, move.want)
					wrong++
					if wrong == 5 {
						t.FailNow()
					}
				}
			}
		})
	}
}

// One operation is one of the commands recorded on demo1.
func BenchmarkMove(b *testing.B) {
	set := vectors.Named(b, "demo1")
	collider := sim.LevelCollider{Level: set.Level(b)}
	moves := recordedMoves(b, set)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i == len(moves) {
			i = 0
		}
		motion := moves[i].before
		sim.Move(&motion, moves[i].command, collider, moves[i].rules)
	}
}
