//go:build cgo

package vk_test

import (
	"image"
	"image/png"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

var classic = renderer.Settings{Look: renderer.Classic}

// open makes a renderer whose every validation message fails the test.
func open(t testing.TB, width, height int, settings renderer.Settings) *vk.Renderer {
	t.Helper()
	r, err := vk.New(vk.Options{
		Size: image.Pt(width, height), Settings: settings, Validate: true, Warn: func(message string) { t.Error(message) },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
	return r
}

func configure(t testing.TB, r renderer.Renderer, settings renderer.Settings) {
	t.Helper()
	if err := r.Configure(settings); err != nil {
		t.Fatal(err)
	}
}

func picture(t testing.TB, r renderer.Renderer, scene *renderer.Scene) *image.NRGBA {
	t.Helper()
	picture, err := r.Picture(scene)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func dataFiles(t testing.TB, basedir string) fs.FS {
	t.Helper()
	files, err := asset.Open(asset.SearchPath{Dirs: []string{filepath.Join(basedir, "baseq2")}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = files.Close() })
	return files
}

// sceneOf is a level's world alone, seen from where players start.
func sceneOf(t testing.TB, files fs.FS, name string) *renderer.Scene {
	t.Helper()
	return sceneOfFile(t, files, "maps/"+name+".bsp")
}

func sceneOfFile(t testing.TB, files fs.FS, name string) *renderer.Scene {
	t.Helper()
	level, err := world.Load(files, name)
	if err != nil {
		t.Fatal(err)
	}
	library, scene := asset.NewLibrary(files, asset.Options{Originals: true}), &renderer.Scene{}
	scene.Reset()
	scene.World, err = mesh.Build(level, library)
	if err != nil {
		t.Fatal(err)
	}
	scene.World = scene.World.WithProps(func(message string) { t.Error(message) })
	scene.Sky.Sides = mesh.LevelSky(level, library)
	scene.View.Origin, scene.View.Angles = level.Start()
	scene.View.FOV = 90
	return scene
}

func psnr(a, b image.Image) float64 {
	var squares float64
	area := a.Bounds()
	for y := range area.Dy() {
		for x := range area.Dx() {
			r1, g1, b1, _ := a.At(x, y).RGBA()
			r2, g2, b2, _ := b.At(x, y).RGBA()
			for _, pair := range [3][2]uint32{{r1, r2}, {g1, g2}, {b1, b2}} {
				difference := float64(pair[0]>>8) - float64(pair[1]>>8)
				squares += difference * difference
			}
		}
	}
	return 10 * math.Log10(255*255*float64(3*area.Dx()*area.Dy())/squares)
}

// keep saves a picture for a person to look at, if Q2VK_PICTURES names a folder.
func keep(t testing.TB, name string, picture image.Image) {
	t.Helper()
	dir := os.Getenv("Q2VK_PICTURES")
	if dir == "" {
		return
	}
	file, err := os.Create(filepath.Join(dir, strings.ReplaceAll(t.Name()+"-"+name, "/", "-")+".png"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if err := png.Encode(file, picture); err != nil {
		t.Fatal(err)
	}
}

// samePictureOnEveryPath draws each scene on each path, and returns the baseline's pictures.
func samePictureOnEveryPath(t *testing.T, r *vk.Renderer, settings renderer.Settings, scenes ...*renderer.Scene) (baseline []*image.NRGBA) {
	t.Helper()
	for _, settings.Path = range r.RunnablePaths() {
		configure(t, r, settings)
		for i, scene := range scenes {
			drawn := picture(t, r, scene)
			if i == len(baseline) {
				baseline = append(baseline, drawn)
			} else if score := psnr(drawn, baseline[i]); score < 45 {
				keep(t, string(settings.Path), drawn)
				keep(t, "baseline", baseline[i])
				t.Errorf("scene %d: %s is %.1f dB from the baseline", i, settings.Path, score)
			}
		}
	}
	return baseline
}

func mapNames(t testing.TB, files fs.FS) []string {
	t.Helper()
	names, err := fs.Glob(files, "maps/*.bsp")
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range names {
		names[i] = strings.TrimSuffix(filepath.Base(name), ".bsp")
	}
	return names
}
