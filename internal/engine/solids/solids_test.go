package solids

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/sim"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// hills returns a level of nothing but a prop: rough ground, turned and scaled.
func hills(random *rand.Rand) *Level {
	const side, cell = 24, 32
	var ground asset.Mesh
	for i := range uint32(side * side) {
		x, y := i%side, i/side
		ground.Positions = append(ground.Positions, mgl32.Vec3{cell * (float32(x) - side/2), cell * (float32(y) - side/2), 12 * random.Float32()})
		if x > 0 && y > 0 {
			ground.Indices = append(ground.Indices, i, i-1, i-side-1, i, i-side-1, i-side)
		}
	}
	prop := mesh.Prop{Prop: world.Prop{Angles: mgl32.Vec3{0, 360 * random.Float32(), 0}, Scale: 2, Solid: true}, Entity: -1, Shape: &asset.Model{Meshes: []asset.Mesh{ground}}}
	return New(&mesh.Mesh{Level: &world.Level{Models: []world.Model{{}}}, Props: []mesh.Prop{prop}})
}

func still() sim.Command { return sim.Command{} }

func run(w *Walker, length time.Duration, next func() sim.Command) {
	for range length / (100 * time.Millisecond) {
		w.Advance(100*time.Millisecond, next)
	}
}

func TestAWalkerCrossesRoughGroundWithoutSinkingOrSticking(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		w := NewWalker(hills(random), mgl32.Vec3{0, 0, 200})
		run(w, time.Second, still)
		ahead := sim.Command{Forward: 400, Angles: [3]int16{1: int16(random.Uint32())}}
		run(w, 2*time.Second, func() sim.Command { return ahead })
		if feet, _ := w.Feet(); feet[2] < 0 || feet[2] > 40 || feet.Vec2().Len() < 480 {
			t.Errorf("at a yaw of %d the walk ends at %v", ahead.Angles[1], feet)
		}
	}
}

func TestASweepEndsJustShortOfTriangles(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	level := hills(random)
	for range 300 {
		at := func(z float32) mgl32.Vec3 {
			return mgl32.Vec3{600*random.Float32() - 300, 600*random.Float32() - 300, z}
		}
		sweep := world.Sweep{Start: at(100), End: at(-100), Box: standing, Mask: world.BlocksPlayer}
		hit := level.Trace(sweep)
		inside := func(p mgl32.Vec3) bool {
			return level.Trace(world.Sweep{Start: p, End: p, Box: standing, Mask: sweep.Mask}).StartSolid
		}
		if hit.Fraction == 1 || hit.Plane.Normal[2] < 0.7 || inside(hit.End) || !inside(hit.End.Sub(mgl32.Vec3{2: 0.2})) {
			t.Fatalf("%+v gives %+v", sweep, hit)
		}
	}
}

// isNearVisibleGround reports whether a drawn triangle is within a step of the bottom of a player's box.
func isNearVisibleGround(m *mesh.Mesh, feet mgl32.Vec3) bool {
	sole := world.Sweep{Start: feet, End: feet, Box: world.Box{Mins: mgl32.Vec3{-17, -17, -sim.StepHeight}, Maxs: mgl32.Vec3{17, 17, 2}}}
	var trace world.Trace
	for _, p := range append(m.Level.Placements(), world.Placement{}) {
		place := (&mesh.Prop{Prop: world.Prop{Origin: p.Origin, Angles: p.Angles, Scale: 1}}).Matrix()
		for _, face := range m.Faces {
			if face.Model != p.Model || m.Materials[face.Material].Blend == mesh.Sky {
				continue
			}
			for c := range slices.Chunk(m.Indices[face.Indices.First:][:face.Indices.Count], 3) {
				corners := triangle{m.Vertices[c[0]].Position, m.Vertices[c[1]].Position, m.Vertices[c[2]].Position}
				corners.placed(&place).clip(&sole, &trace)
			}
		}
	}
	return trace.StartSolid
}

func dropAtEverySpawnPoint(t *testing.T, files fs.FS, name string) {
	t.Helper()
	level, err := world.Load(files, name)
	if err != nil {
		t.Fatal(err)
	}
	m, err := mesh.Build(level, asset.NewLibrary(files, asset.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	solids, drawn := New(m), m.WithProps(func(string) {})
	for _, entity := range level.Entities {
		if class := entity.Get("classname"); !strings.HasPrefix(class, "info_player_") || class == "info_player_intermission" {
			continue
		}
		w := NewWalker(solids, entity.Vec3("origin").Add(mgl32.Vec3{2: level.Family.EyeHeight()}))
		if w == nil {
			t.Errorf("%s has no room at %s", name, entity.Get("origin"))
			continue
		}
		run(w, 3*time.Second, still)
		if feet, onGround := w.Feet(); !onGround || !isNearVisibleGround(drawn, feet) {
			t.Errorf("in %s a player falls from %s to %v", name, entity.Get("origin"), feet)
		}
	}
}

func TestPlayersLandOnTheVisibleGroundOfRealMaps(t *testing.T) {
	for _, name := range strings.Fields(`source/test2 source/testmap source/mp_lobby source/test_physcollide quake3/mp_lobby
		quake1/example-bsp29 quake1/example-halflife`) {
		dropAtEverySpawnPoint(t, os.DirFS(testenv.Data(t, ".")), name+".bsp")
	}
}
