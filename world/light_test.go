package world_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/bsptest"
)

// isLight allows for light being stored in bytes.
func isLight(got, want mgl32.Vec3) bool { return got.Mul(255).Sub(want).Len() < 1.5 }

func TestLightComesFromTheFloorBelow(t *testing.T) {
	scene := bsptest.Room(128)
	styles := [256]float32{0: 0.5, bsptest.Switched: 2}
	for _, file := range []*bsptest.File{scene.Quake2(false), scene.HalfLife(), scene.Source(bsptest.SourceOptions{Version: 20})} {
		level := parsed(t, file.Bytes())
		for spot, glow := range map[mgl32.Vec3]float32{{-70, 37, 90}: 2 * bsptest.Glow, {5, -100, 1}: 0, {127, 127, 60}: 0} {
			want := scene.Light(mgl32.Vec3{spot[0], spot[1]}).Mul(0.5).Add(mgl32.Vec3{glow, glow, glow})
			if got := level.LightAt(spot, &styles); !got.OK || mgl32.Abs(got.GroundZ) > 0.01 || !isLight(got.Color, want) {
				t.Errorf("%s at %v: got %v, want %v", level.Format, spot, got, want.Mul(1.0/255))
			}
		}
		if allocations := allocs.Count(1, func() { level.LightAt(westSpot, &styles) }); allocations > 0 {
			t.Errorf("%v allocations", allocations)
		}
	}
}

func TestLightComesFromTheGridWhenThereIsOne(t *testing.T) {
	scene := bsptest.Room(128)
	level := parsed(t, scene.Decoupled().Bytes())
	for _, spot := range []mgl32.Vec3{{-70, 37, 90}, {5, -100, 1}} {
		if got := level.LightAt(spot, nil); !got.OK || !isLight(got.Color, scene.Light(spot).Mul(2)) {
			t.Errorf("at %v: got %v", spot, got)
		}
	}
}

func TestLightOverSkyIsSteady(t *testing.T) {
	scene := bsptest.Room(128)
	scene.Faces[0].Flags = uint32(world.SurfaceSky)
	level := parsed(t, scene.Quake2(false).Bytes())
	first := level.LightAt(mgl32.Vec3{-120, -120, 50}, nil)
	for x := float32(-120); x < -8; x += 7 {
		if got := level.LightAt(mgl32.Vec3{x, x / 2, 50}, nil); got.Color != first.Color || got.Color[0] < 0.1 {
			t.Fatalf("at x = %v the light is %v, and elsewhere %v", x, got, first)
		}
	}
}

func TestAnUnlitLevelIsFullyBright(t *testing.T) {
	scene := bsptest.Room(128)
	scene.Unlit = true
	inEveryFormat(t, scene, func(t *testing.T, level *world.Level) {
		if got := level.LightAt(westSpot, nil); got.Color != (mgl32.Vec3{1, 1, 1}) || !got.OK {
			t.Errorf("got %v", got)
		}
	})
}

func TestALitFileColoursAQuakeMap(t *testing.T) {
	scene := bsptest.Room(128)
	spot := mgl32.Vec3{64, -64, 0}
	red := scene.Light(spot)[0]
	for _, c := range []struct {
		lit     []byte
		want    mgl32.Vec3
		warning string
	}{
		{scene.Lit(), scene.Light(spot), ""},
		{scene.Lit()[:100], mgl32.Vec3{red, red, red}, "ignoring the .lit file"},
	} {
		level, err := world.Load(fstest.MapFS{"e1m1.bsp": {Data: scene.Quake1(false).Bytes()}, "e1m1.lit": {Data: c.lit}}, "e1m1.bsp")
		if err != nil {
			t.Fatal(err)
		}
		warning, _, _ := strings.Cut(strings.Join(level.Warnings, ""), ":")
		if got := level.LightAt(spot.Add(mgl32.Vec3{0, 0, 9}), nil); !isLight(got.Color, c.want) || warning != c.warning {
			t.Errorf("got %v and warnings %q", got, level.Warnings)
		}
	}
}
