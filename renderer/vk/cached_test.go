//go:build cgo

package vk_test

import (
	"image"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/renderer"
)

// wander steps and turns from a scene's view, while styles flicker, textures animate, doors
// swing and lights come and go.
func wander(start *renderer.Scene, frames int) (scenes []*renderer.Scene) {
	random := rand.New(rand.NewPCG(1, 2))
	near := func(reach float32) mgl32.Vec3 {
		return mgl32.Vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}.Mul(2 * reach)
	}
	for frame := range frames {
		s := *start
		s.Time = time.Duration(frame) * 300 * time.Millisecond
		s.View.Origin, s.View.Angles = s.View.Origin.Add(near(10)), s.View.Angles.Add(near(15)).Add(mgl32.Vec3{0, float32(frame/2) * 75, 0})
		s.Styles[0] = 1 - 0.3*float32(frame/3%2)
		for model := 1; model < len(s.World.Level.Models); model++ {
			s.Brushes = append(s.Brushes, renderer.Brush{Model: int32(model), Origin: near(4), Angles: near(0.2), Frame: int32(frame), Alpha: 1})
		}
		for range frame % 4 {
			s.Lights = append(s.Lights, renderer.Light{Origin: s.View.Origin.Add(near(80)), Radius: 250, Color: near(0.6).Add(mgl32.Vec3{0.4, 0.4, 0.4})})
		}
		scenes = append(scenes, &s)
	}
	return scenes
}

// strays counts the pixels that differ as those of a seam or a crack would.
func strays(a, b *image.NRGBA) (count int) {
	for i := 0; i < len(a.Pix); i += 4 {
		for c := i; c < i+3; c++ {
			if max(a.Pix[c], b.Pix[c])-min(a.Pix[c], b.Pix[c]) > 24 {
				count++
				break
			}
		}
	}
	return count
}

// compareCached returns how many triangles came from the cache.
func compareCached(t *testing.T, settings renderer.Settings, scenes []*renderer.Scene) (triangles int) {
	t.Helper()
	settings.Path = "batched"
	r := open(t, 400, 300, settings)
	var want []*image.NRGBA
	for _, scene := range scenes {
		want = append(want, picture(t, r, scene))
	}
	settings.Path = "cached"
	configure(t, r, settings)
	for i, scene := range scenes {
		got := picture(t, r, scene)
		triangles += r.CachedTriangles()
		if score, stray := psnr(got, want[i]), strays(got, want[i]); score < 45 || stray > 10 {
			keep(t, "cached", got)
			keep(t, "batched", want[i])
			t.Errorf("frame %d: %.1f dB, and %d pixels are far off", i, score, stray)
		}
	}
	return triangles
}

func TestCachedSurfacesFollowTheirLight(t *testing.T) {
	scenes := wander(sceneOf(t, builtin.FS(), "arena"), 8)
	for _, settings := range []renderer.Settings{{Look: renderer.Classic}, {Look: renderer.Modern, Filter: renderer.Bilinear, Gamma: 1.2}} {
		if compareCached(t, settings, scenes) == 0 {
			t.Errorf("%v: nothing was cached", settings.Look)
		}
	}
	if compareCached(t, renderer.Settings{Anisotropy: 4}, scenes[:1]) > 0 {
		t.Error("surfaces were filtered anisotropically")
	}
}

// mapsFolder shows a folder's files as those of "maps".
type mapsFolder struct{ fs.FS }

func (f mapsFolder) Open(name string) (fs.File, error) {
	return f.FS.Open(strings.TrimPrefix(name, "maps/"))
}

func TestCachedSurfacesInEveryFamily(t *testing.T) {
	for folder, name := range map[string]string{"quake1": "lq_e0m1", "quake3": "mp_lobby", "source": "mp_lobby"} {
		t.Run(folder, func(t *testing.T) {
			scenes := wander(sceneOf(t, mapsFolder{os.DirFS(testenv.Data(t, folder))}, name), 6)
			t.Log(compareCached(t, renderer.Settings{}, scenes), "triangles were cached")
		})
	}
}
