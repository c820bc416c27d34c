//go:build cgo

package vk_test

import (
	"flag"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
)

var brightnessMaps = flag.String("maps", "", "patterns, separated by commas, of further maps in folders named maps whose brightness to check")

// The new looks are compared with modern, and their light alone with classic.
func TestNewLooksKeepALevelsBrightness(t *testing.T) {
	levels, names := []fs.FS{builtin.FS()}, []string{"arena"}
	for pattern := range strings.SplitSeq(*brightnessMaps, ",") {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			levels, names = append(levels, os.DirFS(filepath.Dir(filepath.Dir(path)))), append(names, strings.TrimSuffix(filepath.Base(path), ".bsp"))
		}
	}
	looks := []renderer.Settings{
		{Look: renderer.Modern}, {Look: renderer.Enhanced}, {Look: renderer.Traced},
		classic, {Look: renderer.Enhanced, LightOnly: true}, {Look: renderer.Traced, LightOnly: true},
	}
	renderers, cache := make([]*vk.Renderer, len(looks)), t.TempDir()
	for i, settings := range looks {
		r, err := vk.New(vk.Options{Size: image.Pt(96, 72), Settings: settings, CacheDir: cache})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = r.Close() }()
		renderers[i] = r
	}
	for i, name := range names {
		t.Run(name, func(t *testing.T) {
			scene, baked := sceneOf(t, levels[i], name), 0.0
			for j, settings := range looks {
				mean := brightnessAllAround(t, renderers[j], *scene)
				if settings.Look < renderer.Enhanced {
					baked = mean
					continue
				}
				if baked < 1 {
					t.Skip("these views are black")
				}
				t.Logf("%v, light only %v: %.2f times %.1f", settings.Look, settings.LightOnly, mean/baked, baked)
				if mean < 0.8*baked || mean > 1.5*baked {
					t.Fail()
				}
			}
		})
	}
}

// brightnessAllAround looks four ways, from the start and from above some items.
func brightnessAllAround(t *testing.T, r *vk.Renderer, scene renderer.Scene) float64 {
	places := []mgl32.Vec3{scene.View.Origin}
	for _, e := range scene.World.Level.Entities {
		if class := e.Get("classname"); strings.HasPrefix(class, "item_") || strings.HasPrefix(class, "weapon_") {
			places = append(places, e.Vec3("origin").Add(mgl32.Vec3{2: 24}))
		}
	}
	sum, count := 0, 0
	for i := range 4 {
		scene.View.Origin = places[i*len(places)/4]
		scene.View.Angles[1] += 90
		pixels := picture(t, r, &scene).Pix
		for i := 0; i < len(pixels); i += 4 {
			sum, count = sum+int(pixels[i])+int(pixels[i+1])+int(pixels[i+2]), count+3
		}
	}
	return float64(sum) / float64(count)
}
