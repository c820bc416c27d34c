package world_test

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

func TestAVicinityAnswersAsItsLevelDoes(t *testing.T) {
	level, random, hits := sweptRoom(t), rand.New(rand.NewPCG(6, 6)), 0
	var vicinity world.Vicinity
	for range 5000 {
		sweep := randomSweep(random)
		sweep.End = exact.Lerp(sweep.Start, sweep.End, 0.2)
		vicinity.Gather(level, []int32{0, 1, 99}, sweep.Box.Shift(sweep.Start).Union(sweep.Box.Shift(sweep.End)))
		want, plank := level.Trace(sweep), level.TraceModel(1, mgl32.Vec3{}, mgl32.Vec3{}, sweep)
		got := vicinity.Trace(sweep)
		if got.StartSolid != (want.StartSolid || plank.StartSolid) {
			t.Fatalf("%+v\n got %+v\nwant %+v", sweep, got, want)
		}
		if plank.Fraction < want.Fraction {
			want = plank
		}
		if !got.StartSolid && (exact.Distance(got.End, want.End) > 0.5 || want.Fraction < 1 && got.Surface != want.Surface) {
			t.Fatalf("%+v\n got %+v\nwant %+v", sweep, got, want)
		}
		if got.Fraction < 1 {
			hits++
		}
	}
	if hits < 100 {
		t.Errorf("only %d sweeps hit anything", hits)
	}
}
