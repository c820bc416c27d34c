package export_test

import (
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/q2vk/q2vk/world/export"
	"github.com/q2vk/q2vk/world/internal/bsptest"
)

func TestAMissingTextureRepeatsAtAnOrdinarySize(t *testing.T) {
	b := build(t, "room.bsp", bsptest.Room(128).Quake2(false).Bytes(), fstest.MapFS{})
	scene := b.export(t, export.Options{Lighting: export.Unlit})
	triangles := reread(t, scene).triangles
	if len(triangles) == 0 || !slices.Contains(scene.Summary.MissingTextures, "textures/wall") {
		t.Fatalf("%d triangles, and %q missing", len(triangles), scene.Summary.MissingTextures)
	}
	for _, tri := range triangles {
		u, v := tri.uv[1].Sub(tri.uv[0]), tri.uv[2].Sub(tri.uv[0])
		repeats := math.Abs(float64(u[0]*v[1] - u[1]*v[0]))
		if side := math.Sqrt(float64(tri.facing().Len())/repeats) / inch; !(side >= 16 && side <= 256) {
			t.Errorf("at %v the texture repeats every %g units", tri.corner, side)
		}
	}
}
