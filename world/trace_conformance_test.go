package world_test

import (
	"testing"

	"github.com/q2vk/q2vk/internal/test/testenv/vectors"
	"github.com/q2vk/q2vk/world"
)

// The outcomes must match to the bit, since movement is built on them.
func TestTraceConformance(t *testing.T) {
	for _, set := range vectors.Sets(t) {
		t.Run(set.Name(), func(t *testing.T) {
			level := set.Level(t)
			wrong := 0
			for i, v := range set.Traces(t) {
				want := world.Trace{
					Fraction: v.Fraction, End: v.EndPos, Plane: world.Plane{Normal: v.Normal, Dist: v.Dist},
					Contents: world.Contents(v.Contents), Flags: world.SurfaceFlags(v.SurfaceFlags),
					StartSolid: v.StartSolid, AllSolid: v.AllSolid,
				}
				got := level.Trace(v.Sweep())
				got.Surface = nil
				gotEnds := [2]world.Contents{level.Contents(v.Start), level.Contents(v.End)}
				wantEnds := [2]world.Contents{world.Contents(v.StartContents), world.Contents(v.EndContents)}
				if got != want || gotEnds != wantEnds {
					t.Errorf("line %d (%s): %+v\n got %+v, ends %#x\nwant %+v, ends %#x", i+1, v.Kind, v.Sweep(), got, gotEnds, want, wantEnds)
					wrong++
					if wrong == 5 {
						t.FailNow()
					}
				}
			}
		})
	}
}

// One operation is one of the sweeps recorded on demo1.
func BenchmarkTrace(b *testing.B) {
	set := vectors.Named(b, "demo1")
	level := set.Level(b)
	var sweeps []world.Sweep
	for _, v := range set.Traces(b) {
		sweeps = append(sweeps, v.Sweep())
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i == len(sweeps) {
			i = 0
		}
		level.Trace(sweeps[i])
	}
}
