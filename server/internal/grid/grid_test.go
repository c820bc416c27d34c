package grid

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
)

func cube(centre mgl32.Vec3, radius float32) world.Box {
	corner := mgl32.Vec3{radius, radius, radius}
	return world.Box{Mins: centre.Sub(corner), Maxs: centre.Add(corner)}
}

func somewhere(random *rand.Rand, reach float32) mgl32.Vec3 {
	return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, (random.Float32() - 0.5) / 8}.Mul(2 * reach)
}

func TestFindIsExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var grid Grid
	var boxes [2000]*world.Box
	found := 0
	grid.search = math.MaxUint32 - 100 // so that it wraps
	for round := range 30000 {
		id := sim.EntityID(random.IntN(len(boxes)))
		switch step := somewhere(random, 30); {
		case boxes[id] == nil:
			boxes[id] = new(cube(somewhere(random, 2000), 8/(random.Float32()*random.Float32()+0.0005)))
			grid.Place(id, *boxes[id])
		case random.IntN(5) == 0:
			grid.Remove(id)
			boxes[id] = nil
		default:
			*boxes[id] = world.Box{Mins: boxes[id].Mins.Add(step), Maxs: boxes[id].Maxs.Add(step)}
			grid.Place(id, *boxes[id])
		}
		if round%10 != 0 {
			continue
		}
		start := somewhere(random, 2000)
		region := Along(start, start.Add(somewhere(random, float32(int(1)<<random.IntN(12)))), cube(mgl32.Vec3{}, float32(random.IntN(40))))
		var want []sim.EntityID
		for id, box := range boxes {
			if box != nil && region.Touches(box) {
				want = append(want, sim.EntityID(id))
			}
		}
		got := grid.Find(nil, &region)
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Fatalf("round %d: found %v, want %v", round, got, want)
		}
		found += len(got)
	}
	if found < 3000 {
		t.Errorf("only %d boxes were found", found)
	}
}

func TestAnyNumbersAreSafe(t *testing.T) {
	var grid Grid
	odd := []float32{float32(math.NaN()), float32(math.Inf(1)), -3e38, 1e7, 0}
	for i := range 5000 {
		corner := func(n int) mgl32.Vec3 { return mgl32.Vec3{odd[n%5], odd[n/5%5], 0} }
		grid.Place(sim.EntityID(i%700), Bounded(world.Box{Mins: corner(i), Maxs: corner(i / 25)}))
		region := Along(corner(i/5), corner(i/125), world.Box{})
		grid.Find(nil, &region)
	}
	grid.Place(999, cube(mgl32.Vec3{500, 500, 500}, 1))
	if region := Around(cube(mgl32.Vec3{500, 500, 500}, 1)); !slices.Equal(grid.Find(nil, &region), []sim.EntityID{999}) {
		t.Error("an ordinary box is lost among them")
	}
}

// BenchmarkMoveAndFind moves one box and looks around it, in crowds of equal density.
func BenchmarkMoveAndFind(b *testing.B) {
	for _, count := range []int{327, 3276, 32760} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 2))
			var grid Grid
			var near []sim.EntityID
			places, steps := make([]mgl32.Vec3, count), make([]mgl32.Vec3, count)
			for i := range places {
				places[i], steps[i] = somewhere(random, 200*float32(math.Cbrt(float64(count)))), somewhere(random, 8)
				grid.Place(sim.EntityID(i), cube(places[i], 16))
			}
			for n := 0; b.Loop(); n++ {
				i := n % count
				if n/count%64 == 63 {
					steps[i] = steps[i].Mul(-1)
				}
				region := Along(places[i], places[i].Add(steps[i]), cube(mgl32.Vec3{}, 16))
				near, places[i] = grid.Find(near[:0], &region), places[i].Add(steps[i])
				grid.Place(sim.EntityID(i), cube(places[i], 16))
			}
		})
	}
}
