package mesh_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsptest"
	"github.com/q2vk/q2vk/world/mesh"
)

// exercise does with a map all that the engine would, and reports whether it loaded.
func exercise(t *testing.T, data []byte) bool {
	t.Helper()
	level, err := world.Parse("fuzz.bsp", data)
	if err != nil {
		if !strings.HasPrefix(err.Error(), "fuzz.bsp: ") || strings.Contains(err.Error(), "\n") {
			t.Fatalf("the error is not one line that names the file: %q", err)
		}
		return false
	}
	m, err := mesh.Build(level, asset.NewLibrary(fstest.MapFS{}, asset.Options{}))
	if err != nil {
		if !strings.Contains(err.Error(), "limit") {
			t.Fatal(err)
		}
		return false
	}
	if err := checkMesh(m); err != nil {
		t.Fatal(err)
	}

	eye, _ := level.Start()
	styles, areas := level.StartStyles(), world.NewAreas(level)
	areas.SetPortal(1, true)
	box := world.Box{Mins: mgl32.Vec3{-16, -16, -24}, Maxs: mgl32.Vec3{16, 16, 32}}
	for _, leaf := range level.BoxLeaves([]int32{level.LeafAt(eye)}, box) {
		level.PVS(level.Leaves[leaf].Cluster)
		level.PHS(level.Leaves[leaf].Cluster)
		areas.Visible(nil, level.Leaves[leaf].Area)
	}
	for _, end := range []mgl32.Vec3{{900, 30, 20}, {-20, 9, -900}, eye} {
		level.LightAt(end, &styles)
		level.Contents(end)
		sweep := world.Sweep{Start: eye, End: end, Box: box, Mask: world.AnyContents}
		level.Trace(sweep)
		for _, p := range level.Placements() {
			level.TraceModel(p.Model, p.Origin, p.Angles, sweep)
		}
	}
	level.ModelBrushes(0)
	return true
}

func fuzzFamily(f *testing.F, prefixes ...string) {
	for _, sample := range bsptest.Room(32).Samples() {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(sample.Name, prefix) }) {
			f.Add(sample.Data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) { exercise(t, data) })
}

func FuzzQuake2(f *testing.F) { fuzzFamily(f, "ibsp38", "qbsp", "bspx") }
func FuzzQuake1(f *testing.F) { fuzzFamily(f, "bsp2", "bsp30") }
func FuzzQuake3(f *testing.F) { fuzzFamily(f, "ibsp46") }
func FuzzSource(f *testing.F) { fuzzFamily(f, "vbsp") }

func FuzzWAD(f *testing.F) {
	data := bsptest.Room(32).HalfLife().Bytes()
	f.Add(bsptest.WAD("door", false))
	f.Add(bsptest.WAD("door", true))
	f.Fuzz(func(t *testing.T, wad []byte) { built(t, data, fstest.MapFS{"art.wad": {Data: wad}}) })
}

func FuzzShader(f *testing.F) {
	data := bsptest.Room(32).Quake3().Bytes()
	for body := range shaderCases {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		files := shaderFiles(body)
		mesh.LevelSky(built(t, data, files).Level, asset.NewLibrary(files, asset.Options{}))
	})
}

func FuzzVMT(f *testing.F) {
	data := bsptest.Room(32).Source(bsptest.SourceOptions{Version: 20}).Bytes()
	for vmt := range vmtCases {
		f.Add(vmt)
	}
	f.Fuzz(func(t *testing.T, vmt string) { built(t, data, fstest.MapFS{"materials/floor.vmt": text(vmt)}) })
}

// mutations is how many damaged copies of each format are tried.
const mutations = 300

func TestDamagedMapsAreRefusedOrWork(t *testing.T) {
	awkward := []any{
		0, 1, -1, 2, 255, math.MaxInt32, math.MinInt32, int16(-1), int16(3), uint8(0), uint8(255),
		float32(math.NaN()), float32(math.Inf(1)), float32(1e30), float32(1e7), float32(1e-30), float32(31.99),
	}
	for _, sample := range bsptest.Room(32).Samples() {
		random, loaded := rand.New(rand.NewPCG(1, 2)), 0
		for range mutations {
			data := slices.Clone(sample.Data)
			for range 1 + random.IntN(4) {
				// All but the light of a Quake 3 map lies in its first few kilobytes.
				copy(data[random.IntN(min(len(data), 8192))&^1:], bsptest.Pack(awkward[random.IntN(len(awkward))]))
			}
			if exercise(t, data) {
				loaded++
			}
		}
		if loaded == 0 || loaded == mutations {
			t.Errorf("%s: %d of %d loaded, so one outcome went untested", sample.Name, loaded, mutations)
		}
	}
}
