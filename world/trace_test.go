package world_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/servertest"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/exact"
)

var (
	sweptBox = world.Box{Mins: mgl32.Vec3{-16, -16, -24}, Maxs: mgl32.Vec3{16, 16, 32}}
	pillar   = world.Box{Mins: mgl32.Vec3{100, -50, 0}, Maxs: mgl32.Vec3{200, 50, 256}}
)

// sweptRoom has an icy pillar, a pool, and as model 1 a plank along X.
func sweptRoom(t *testing.T) *world.Level {
	t.Helper()
	m := servertest.Map{
		World: append(servertest.Room(mgl32.Vec3{-512, -512, 0}, mgl32.Vec3{512, 512, 256}),
			servertest.Brush{Box: pillar, Contents: world.Solid, Flags: world.SurfaceSlick},
			servertest.Brush{Box: world.Box{Mins: mgl32.Vec3{-512, -512, 0}, Maxs: mgl32.Vec3{-300, 512, 64}}, Contents: world.Water}),
		Models: [][]servertest.Brush{{servertest.Block(mgl32.Vec3{-100, -10, -10}, mgl32.Vec3{100, 10, 10})}},
	}
	level, err := world.Parse("room.bsp", m.BSP())
	if err != nil {
		t.Fatal(err)
	}
	return level
}

func randomSweep(random *rand.Rand) world.Sweep {
	place := func() mgl32.Vec3 {
		return mgl32.Vec3{random.Float32()*900 - 450, random.Float32()*900 - 450, random.Float32()*180 + 30}
	}
	sweep := world.Sweep{Start: place(), End: place(), Mask: world.BlocksPlayer}
	if random.IntN(2) == 0 {
		sweep.Box = sweptBox
	}
	if random.IntN(8) == 0 {
		sweep.End = sweep.Start
	}
	return sweep
}

func TestTraceOutcomes(t *testing.T) {
	level := sweptRoom(t)
	wall := world.Plane{Normal: mgl32.Vec3{-1, 0, 0}, Dist: -100}
	for name, test := range map[string]struct {
		from, to float32 // along X
		box      world.Box
		mask     world.Contents
		want     world.Trace
	}{
		"ray stops short":    {0, 128, world.Box{}, world.Solid, world.Trace{Fraction: (100 - 1.0/32) / 128, Plane: wall, Contents: world.Solid, Flags: world.SurfaceSlick}},
		"box stops sooner":   {0, 128, sweptBox, world.Solid, world.Trace{Fraction: (84 - 1.0/32) / 128, Plane: wall, Contents: world.Solid, Flags: world.SurfaceSlick}},
		"open space":         {0, 64, sweptBox, world.Solid, world.Trace{Fraction: 1}},
		"mask lets it by":    {0, 300, sweptBox, world.Liquid, world.Trace{Fraction: 1}},
		"leaves a brush":     {150, 300, sweptBox, world.Solid, world.Trace{Fraction: 1, StartSolid: true}},
		"moves inside":       {150, 160, sweptBox, world.Solid, world.Trace{Fraction: 1, StartSolid: true, AllSolid: true}},
		"rests inside":       {90, 90, sweptBox, world.Solid, world.Trace{Contents: world.Solid, StartSolid: true, AllSolid: true}},
		"touching is inside": {84, 84, sweptBox, world.Solid, world.Trace{Contents: world.Solid, StartSolid: true, AllSolid: true}},
		"rests beside":       {83.875, 83.875, sweptBox, world.Solid, world.Trace{Fraction: 1}},
	} {
		sweep := world.Sweep{Start: mgl32.Vec3{test.from, 0, 100}, End: mgl32.Vec3{test.to, 0, 100}, Box: test.box, Mask: test.mask}
		got := level.Trace(sweep)
		if hit := got.Plane != (world.Plane{}); hit != (got.Surface != nil) {
			t.Errorf("%s: the surface is %v", name, got.Surface)
		}
		test.want.End, test.want.Surface = exact.Lerp(sweep.Start, sweep.End, test.want.Fraction), got.Surface
		if got != test.want {
			t.Errorf("%s:\n got %+v\nwant %+v", name, got, test.want)
		}
	}
}

func TestContentsOfWorldAndModels(t *testing.T) {
	level := sweptRoom(t)
	for p, want := range map[mgl32.Vec3]world.Contents{{0, 0, 10}: 0, {150, 0, 10}: world.Solid, {-400, 0, 10}: world.Water} {
		if got := level.Contents(p); got != want {
			t.Errorf("%v holds %#x, want %#x", p, got, want)
		}
	}
	origin, turned := mgl32.Vec3{0, 300, 100}, mgl32.Vec3{0, 90, 0}
	if level.ModelContents(1, origin, turned, mgl32.Vec3{0, 390, 100}) != world.Solid || level.ModelContents(1, origin, turned, mgl32.Vec3{90, 300, 100}) != 0 {
		t.Error("a plank turned by 90 degrees does not lie along Y")
	}
}

func TestTraceEndsWhereTheBoxFits(t *testing.T) {
	level, random, hits := sweptRoom(t), rand.New(rand.NewPCG(1, 1)), 0
	for range 5000 {
		sweep := randomSweep(random)
		trace := level.Trace(sweep)
		if trace.StartSolid {
			continue
		}
		if trace.Fraction < 1 {
			hits++
		}
		if level.Trace(world.Sweep{Start: trace.End, End: trace.End, Box: sweep.Box, Mask: sweep.Mask}).AllSolid {
			t.Fatalf("%+v ends in a wall: %+v", sweep, trace)
		}
	}
	if hits < 200 {
		t.Errorf("only %d sweeps hit anything", hits)
	}
}

func TestTraceBoxAgreesWithABrush(t *testing.T) {
	level, random := sweptRoom(t), rand.New(rand.NewPCG(2, 2))
	for range 5000 {
		sweep := randomSweep(random)
		want := level.Trace(sweep)
		want.Surface, want.Flags = nil, 0
		if got := world.TraceBox(pillar, world.Solid, sweep); got != want {
			t.Fatalf("%+v\n got %+v\nwant %+v", sweep, got, want)
		}
		if got := world.TraceBox(pillar, world.Corpse, sweep); got.Fraction != 1 || got.StartSolid {
			t.Fatalf("a corpse stopped %+v", sweep)
		}
	}
}

// However the plank is turned, a ray at its end meets the face whose normal is its axis.
func TestTraceModelAnswersInLevelCoordinates(t *testing.T) {
	level, random := sweptRoom(t), rand.New(rand.NewPCG(3, 3))
	for range 500 {
		origin := randomSweep(random).Start
		angles := mgl32.Vec3{random.Float32() * 360, random.Float32() * 360, random.Float32() * 360}
		axis, _, _ := exact.AngleVectors(angles)
		trace := level.TraceModel(1, origin, angles, world.Sweep{Start: exact.MulAdd(origin, 300, axis), End: origin, Mask: world.Solid})
		above := exact.Dot(trace.End, trace.Plane.Normal) - trace.Plane.Dist
		if exact.Distance(trace.End, exact.MulAdd(origin, 100, axis)) > 0.04 || exact.Distance(trace.Plane.Normal, axis) > 1e-5 || above < 0.02 || above > 0.04 {
			t.Fatalf("at %v, turned %v: %+v, want the normal %v", origin, angles, trace, axis)
		}
	}
}

func TestTraceSurvivesNonsense(t *testing.T) {
	level := sweptRoom(t)
	through := world.Sweep{Start: mgl32.Vec3{0, 100, 0}, End: mgl32.Vec3{0, -100, 0}, Mask: world.AnyContents}
	for _, model := range []int32{-1, 2} {
		if trace := level.TraceModel(model, mgl32.Vec3{}, mgl32.Vec3{}, through); trace.Fraction != 1 || trace.End != through.End {
			t.Errorf("model %d stopped a sweep: %+v", model, trace)
		}
	}
	if empty := new(world.Level); empty.Trace(through).Fraction != 1 || empty.Contents(through.End) != 0 {
		t.Error("an empty level is solid")
	}
	for _, x := range []float64{math.NaN(), math.Inf(1), -math.MaxFloat32} {
		trace := level.Trace(world.Sweep{Start: mgl32.Vec3{0, 0, 100}, End: mgl32.Vec3{float32(x), 0, 100}, Box: sweptBox, Mask: world.Solid})
		if !(trace.Fraction >= 0 && trace.Fraction <= 1) {
			t.Errorf("a sweep to %v has the fraction %v", x, trace.Fraction)
		}
	}
}

func TestTraceIsSafeForConcurrentUse(t *testing.T) {
	level, random := sweptRoom(t), rand.New(rand.NewPCG(4, 4))
	want := map[world.Sweep]world.Trace{}
	for range 2000 {
		sweep := randomSweep(random)
		want[sweep] = level.Trace(sweep)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for sweep, trace := range want {
				if got := level.Trace(sweep); got != trace {
					t.Errorf("%+v gave %+v, and before %+v", sweep, got, trace)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestTracesAllocateNothing(t *testing.T) {
	level := sweptRoom(t)
	sweep := world.Sweep{Start: mgl32.Vec3{0, 0, 30}, End: mgl32.Vec3{300, 0, 0}, Box: sweptBox, Mask: world.Solid}
	if allocations := allocs.Count(10, func() {
		level.Trace(sweep)
		level.TraceModel(1, mgl32.Vec3{50}, mgl32.Vec3{0, 45}, sweep)
		world.TraceBox(pillar, world.Solid, sweep)
		level.ModelContents(1, mgl32.Vec3{50}, mgl32.Vec3{0, 45}, sweep.Start)
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestBrushesThatFillPartOfALeaf(t *testing.T) {
	for _, name := range []string{"quake3/mp_lobby.bsp", "source/testmap.bsp"} {
		path := testenv.Data(t, name)
		level, err := world.Load(os.DirFS(filepath.Dir(path)), filepath.Base(path))
		if err != nil {
			t.Fatal(err)
		}
		eye, _ := level.Start()
		random, hits := rand.New(rand.NewPCG(5, 5)), 0
		for range 500 {
			direction, _ := exact.Normalize(randomSweep(random).Start.Sub(mgl32.Vec3{0, 0, 200}))
			trace := level.Trace(world.Sweep{Start: eye, End: exact.MulAdd(eye, 8000, direction), Mask: world.Solid})
			if trace.Fraction < 1 && level.Contents(trace.End)&world.Solid == 0 && level.Contents(exact.MulAdd(trace.End, -0.1, trace.Plane.Normal))&world.Solid != 0 {
				hits++
			}
		}
		if hits < 490 { // a few graze an edge
			t.Errorf("%s: %d of 500 rays stopped between open space and a solid", name, hits)
		}
	}
}
