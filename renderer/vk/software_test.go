//go:build cgo

package vk_test

import (
	"image"
	"io/fs"
	"math"
	"os"
	"path"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/demoscenes"
	"github.com/q2vk/q2vk/internal/test/testenv"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/soft"
	"github.com/q2vk/q2vk/world/mesh"
)

func openSoftware(t testing.TB, size image.Point, settings renderer.Settings) *soft.Renderer {
	t.Helper()
	r, err := soft.New(soft.Options{Size: size, Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

// softwareAgrees holds the software renderer, bilinear and trilinear, against Vulkan's classic path, trilinear.
func softwareAgrees(t *testing.T, size image.Point, settings renderer.Settings, scenes ...*renderer.Scene) {
	t.Helper()
	settings.Path = "classic"
	baseline, trilinear := open(t, size.X, size.Y, settings), openSoftware(t, size, settings)
	settings.Filter = renderer.Bilinear
	bilinear := openSoftware(t, size, settings)
	worst := map[string]float64{"bilinear": math.Inf(1), "trilinear": math.Inf(1)}
	for i, scene := range scenes {
		want := picture(t, baseline, scene)
		for name, r := range map[string]*soft.Renderer{"bilinear": bilinear, "trilinear": trilinear} {
			drawn := picture(t, r, scene)
			score := psnr(drawn, want)
			if score < worst[name] {
				worst[name] = score
				keep(t, name, drawn)
				keep(t, name+"-baseline", want)
			}
			if score < 35 {
				t.Errorf("scene %d, of %s: %s is %.1f dB from Vulkan", i, scene.World.Level.Name, name, score)
			}
		}
	}
	t.Logf("%d scenes, at worst %.1f dB bilinear and %.1f trilinear", len(scenes), worst["bilinear"], worst["trilinear"])
}

func TestSoftwareAgreesOnTheReferenceViews(t *testing.T) {
	_, scenes := referenceViews(t)
	softwareAgrees(t, image.Pt(640, 480), classic, scenes...)
}

func TestSoftwareAgreesAlongTheDemo(t *testing.T) {
	size := image.Pt(640, 360)
	scenes := demoscenes.Record(t, size, 16)
	for _, look := range []renderer.Look{renderer.Classic, renderer.Modern} {
		t.Run(look.String(), func(t *testing.T) { softwareAgrees(t, size, renderer.Settings{Look: look, Shadows: true}, scenes...) })
	}
}

// turning returns a scene's view in three directions, the second lit and the third under water.
func turning(scene *renderer.Scene) (scenes []*renderer.Scene) {
	for i := range 3 {
		turned := *scene
		turned.View.Origin = scene.View.Origin.Add(mgl32.Vec3{0.3, 0.2, 0.1})
		turned.View.Angles[1] += float32(120 * i)
		turned.View.Underwater = i == 2
		if i == 1 {
			turned.Lights = []renderer.Light{{Origin: scene.View.Origin, Radius: 300, Color: mgl32.Vec3{1, 0.5, 0}}}
		}
		scenes = append(scenes, &turned)
	}
	return scenes
}

func TestSoftwareAgreesOnTheBuiltInMaps(t *testing.T) {
	var scenes []*renderer.Scene
	for _, name := range mapNames(t, builtin.FS()) {
		scenes = append(scenes, turning(sceneOf(t, builtin.FS(), name))...)
	}
	softwareAgrees(t, image.Pt(640, 360), renderer.Settings{}, scenes...)
}

func TestSoftwareAgreesOnEveryFamilyOfMap(t *testing.T) {
	for _, name := range []string{"oddmaps/baseq2/maps", "quake1", "quake3", "source"} {
		t.Run(path.Base(name), func(t *testing.T) {
			files := os.DirFS(testenv.Data(t, name))
			maps, err := fs.Glob(files, "*.bsp")
			if err != nil || len(maps) == 0 {
				t.Fatalf("no maps: %v", err)
			}
			var scenes []*renderer.Scene
			for _, file := range maps {
				scenes = append(scenes, turning(sceneOfFile(t, files, file))...)
			}
			softwareAgrees(t, image.Pt(400, 300), renderer.Settings{}, scenes...)
		})
	}
}

func TestSoftwareFollowsTheSettingsAsVulkanDoes(t *testing.T) {
	scene := turning(sceneOf(t, builtin.FS(), "arena"))[1]
	scene.Tint = mgl32.Vec4{0, 0, 1, 0.1}
	for name, settings := range map[string]renderer.Settings{
		"gamma": {Gamma: 1.5}, "half scale": {Scale: 0.5}, "double scale": {Scale: 2}, "picmip": {Picmip: 4}, "lightmap only": {LightmapOnly: true},
	} {
		t.Run(name, func(t *testing.T) { softwareAgrees(t, image.Pt(320, 240), settings, scene) })
	}
}

func TestSoftwareKeepsALockedPVSBehind(t *testing.T) {
	r, s := openSoftware(t, image.Pt(pictureSide, pictureSide), renderer.Settings{LockPVS: true}), newTestLevel()
	s.wall(100, mesh.Material{Texture: stripes(red)})
	s.View.Angles[1] = 180
	picture(t, r, s.Scene)
	s.View.Angles[1] = 0
	spots{32: black}.check(t, picture(t, r, s.Scene))
	configure(t, r, classic)
	spots{32: red}.check(t, picture(t, r, s.Scene))
}
