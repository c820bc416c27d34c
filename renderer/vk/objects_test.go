//go:build cgo

package vk

import (
	"image"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/app/builtin"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// busyScene has the arena and one of everything.
func busyScene(t *testing.T) *renderer.Scene {
	t.Helper()
	level, err := world.Load(builtin.FS(), "maps/arena.bsp")
	if err != nil {
		t.Fatal(err)
	}
	library, s := asset.NewLibrary(builtin.FS(), asset.Options{}), &renderer.Scene{}
	s.Reset()
	s.World, err = mesh.Build(level, library)
	if err != nil {
		t.Fatal(err)
	}
	player, err := library.Model("players/male/tris.md2")
	if err != nil {
		t.Fatal(err)
	}
	eye, _ := level.Start()
	ahead := eye.Add(mgl32.Vec3{50, 0, 0})
	s.View, s.Assets = renderer.View{Origin: eye, FOV: 90}, &renderer.Assets{Models: []*asset.Model{player}}
	s.Entities = []renderer.Entity{{Model: player, Origin: ahead, Alpha: 1}, {Model: player, Origin: ahead, Alpha: 0.5}}
	s.Brushes = []renderer.Brush{{Model: 1, Alpha: 1}, {Model: 2, Alpha: 0.5}}
	s.Lights = []renderer.Light{{Origin: ahead, Radius: 200}}
	s.Particles = []renderer.Particle{{Origin: ahead, Size: 1, Color: look.MissingSky}}
	s.Overlay = []renderer.Quad{{Texture: library.Texture("pics/conchars"), Max: mgl32.Vec2{8, 8}}}
	return s
}

func openSmall(t *testing.T) *Renderer {
	t.Helper()
	r, err := New(Options{Size: image.Pt(32, 24)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

func mustDraw(t *testing.T, r *Renderer, scene *renderer.Scene) {
	t.Helper()
	if _, err := r.Draw(scene); err != nil {
		t.Fatal(err)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	r, scene := openSmall(t), busyScene(t)
	choices := []renderer.Settings{{Look: renderer.Enhanced}, {Look: renderer.Traced}}
	for _, path := range r.RunnablePaths() {
		choices = append(choices, renderer.Settings{Path: path})
	}
	for _, settings := range choices {
		settings.TimePasses = true
		if err := r.Configure(settings); err != nil {
			t.Fatal(err)
		}
		frame := func() {
			scene.Styles[0] = 1.5 - scene.Styles[0]
			mustDraw(t, r, scene)
		}
		for range framesInFlight {
			frame()
		}
		if allocations := allocs.Count(10, frame); allocations > 0 {
			t.Errorf("%s, %v: %d allocations in ten frames", settings.Path, settings.Look, allocations)
		}
	}
}

// The collections also provoke the binding's use after free, wherever the shim does not avoid it.
func TestLevelsAndSizesComeAndGoWithoutLeaking(t *testing.T) {
	r, scene, done := openSmall(t), busyScene(t), make(chan struct{})
	defer close(done)
	go func() {
		for range 200 {
			select {
			case <-done:
				return
			default:
				runtime.GC()
			}
		}
	}()
	var settled int
	for round := range 4 {
		again, assets := *scene.World, *scene.Assets
		scene.World, scene.Assets = &again, &assets
		if err := r.Resize(image.Pt(32+round, 24)); err != nil {
			t.Fatal(err)
		}
		for range framesInFlight {
			mustDraw(t, r, scene)
		}
		if round > 0 && r.device.Objects() != settled {
			t.Fatalf("round %d has %d Vulkan objects, after %d", round, r.device.Objects(), settled)
		}
		settled = r.device.Objects()
	}
	if err := r.Close(); err != nil || r.device.Objects() != 0 {
		t.Errorf("%d objects are left: %v", r.device.Objects(), err)
	}
	if _, err := r.Draw(scene); err == nil {
		t.Error("a closed renderer drew")
	}
}
