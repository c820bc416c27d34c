package soft_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/test/testenv/allocs"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/soft"
)

func Example() {
	r, err := soft.New(soft.Options{Size: image.Pt(64, 48)})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer func() { _ = r.Close() }()

	var scene renderer.Scene
	scene.Reset()
	scene.Overlay = append(scene.Overlay, renderer.Quad{Max: mgl32.Vec2{32, 48}, Color: color.NRGBA{R: 255, A: 255}})
	picture, err := r.Picture(&scene)
	fmt.Println(picture.At(10, 10), picture.At(50, 10), err)
	// Output: {255 0 0 255} {0 0 0 255} <nil>
}

func TestThreadsLoopsAndEarlierFramesLeaveThePictureAlone(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 1))
		options := soft.Options{Size: image.Pt(100+random.IntN(600), 50+random.IntN(150)), Threads: 1, Settings: randomSettings(random)}
		plain := open(t, options)
		plain.UsePlainGo()
		options.Threads = 2 + random.IntN(6)
		fast, scene := open(t, options), fight(t, random)
		earlier := fight(t, random)
		earlier.View = scene.View
		picture(t, fast, earlier)
		if want, got := picture(t, plain, scene), picture(t, fast, scene); !bytes.Equal(want.Pix, got.Pix) {
			t.Errorf("seed %d: %s is %.1f dB from plain Go on one thread", seed, fast.Device().Driver, psnr(want, got))
		}
	}
}

// With only white in a sealed level, any other colour is a crack, or a texel from outside a surface.
func TestThereAreNoCracks(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	blank := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	blank.Pix = bytes.Repeat([]byte{255}, len(blank.Pix))
	white, level := asset.NewTexture("white", blank), *arena(t, random).World
	level.Materials, level.Pages = slices.Clone(level.Materials), slices.Clone(level.Pages)
	for i := range level.Materials {
		level.Materials[i].Texture, level.Materials[i].Flags = white, 0
	}
	for i := range level.Pages {
		lit := image.NewRGBA(level.Pages[i].Layers[0].Rect)
		lit.Pix = bytes.Repeat([]byte{255}, len(lit.Pix))
		level.Pages[i].Layers = [4]*image.RGBA{lit, lit, lit, lit}
	}
	r := open(t, soft.Options{Size: image.Pt(637, 359), Settings: renderer.Settings{Look: renderer.Classic}})
	for view := range 60 {
		scene := arena(t, random)
		scene.World, scene.Sky.Sides = &level, [6]*asset.Texture{white, white, white, white, white, white}
		if at := slices.IndexFunc(picture(t, r, scene).Pix, func(value uint8) bool { return value != 255 }); at >= 0 {
			t.Errorf("view %d: pixel %d, %d is not white", view, at/4%637, at/4/637)
		}
	}
}

func TestALevelFarLargerThanTheCacheLooksTheSame(t *testing.T) {
	options, random := soft.Options{Size: image.Pt(400, 300)}, rand.New(rand.NewPCG(3, 3))
	roomy := open(t, options)
	for _, limit := range []int{1, 5000, 50_000} {
		cramped := open(t, options)
		cramped.LimitCache(limit)
		for range 8 {
			scene := arena(t, random)
			if score := psnr(picture(t, cramped, scene), picture(t, roomy, scene)); score < 40 {
				t.Errorf("with %d texels the picture is %.1f dB from that with enough", limit, score)
			}
		}
		if used := cramped.CachedTexels(); used > limit || used < limit/10 || roomy.CachedTexels() < 5*limit {
			t.Errorf("%d of %d texels are used, and %d without a limit", used, limit, roomy.CachedTexels())
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	r := open(t, soft.Options{Size: image.Pt(320, 240), Threads: 3, Settings: renderer.Settings{Shadows: true, TimePasses: true}})
	scenes := []*renderer.Scene{fight(t, random), fight(t, random), fight(t, random)}
	scenes[0].View.Underwater = true
	draw := func() {
		for _, scene := range scenes {
			if _, err := r.Draw(scene); err != nil {
				t.Fatal(err)
			}
		}
	}
	draw()
	if count := allocs.Count(10, draw); count > 0 {
		t.Errorf("%d allocations", count)
	}
}

// window keeps what it is shown, between two pixels that must stay as they are.
type window struct {
	size   image.Point
	memory []uint32
	shown  int
	err    error
}

const guard = 0x12345678

func (w *window) FramebufferSize() image.Point { return w.size }

func (w *window) Pixels(size image.Point) ([]uint32, error) {
	w.memory = slices.Repeat([]uint32{guard}, size.X*size.Y+2)
	return w.memory[1 : len(w.memory)-1], w.err
}

func (w *window) Show() error {
	w.shown++
	return nil
}

func TestAWindowOfAnySizeIsFilledAndNoMore(t *testing.T) {
	random, w := rand.New(rand.NewPCG(5, 5)), &window{}
	r := open(t, soft.Options{Window: w})
	for _, w.size = range []image.Point{{1, 1}, {7, 3}, {8, 33}, {1, 900}, {16384, 2}, {513, 65}, {9, 9}} {
		scene, before := fight(t, random), w.shown
		if _, err := r.Draw(scene); err != nil || w.shown != before+1 {
			t.Fatalf("%v: shown %d times: %v", w.size, w.shown-before, err)
		}
		want := picture(t, r, scene)
		for i, pixel := range w.memory[1 : len(w.memory)-1] {
			if got := []byte{byte(pixel >> 16), byte(pixel >> 8), byte(pixel)}; !bytes.Equal(got, want.Pix[4*i:][:3]) {
				t.Fatalf("%v: pixel %d is %v", w.size, i, got)
			}
		}
		if w.memory[0] != guard || w.memory[len(w.memory)-1] != guard {
			t.Errorf("%v: memory outside the picture was written", w.size)
		}
	}
	w.size = image.Point{}
	if stats, err := r.Draw(&renderer.Scene{}); err != nil || !stats.Skipped {
		t.Errorf("minimised: %+v, %v", stats, err)
	}
	w.size, w.err = image.Pt(4, 4), errors.New("no shared memory")
	if _, err := r.Draw(&renderer.Scene{}); !errors.Is(err, w.err) {
		t.Errorf("a failing window: %v", err)
	}
}

func TestRefusalsLeaveTheRendererWorking(t *testing.T) {
	var warnings []string
	r := open(t, soft.Options{Size: image.Pt(8, 8), Warn: func(message string) { warnings = append(warnings, message) }})
	if err := r.Resize(image.Pt(1<<20, 8)); err == nil || !strings.Contains(err.Error(), "a side") {
		t.Errorf("a huge size: %v", err)
	}
	if err := r.Configure(renderer.Settings{Wireframe: true}); !errors.Is(err, renderer.ErrUnsupported) {
		t.Errorf("wireframe: %v", err)
	}
	for _, look := range []renderer.Look{renderer.Traced, renderer.Enhanced} {
		if err := r.Configure(renderer.Settings{Look: look}); err != nil {
			t.Error(err)
		}
	}
	if stats, err := r.Draw(&renderer.Scene{}); err != nil || stats.Look != renderer.Modern || len(warnings) != 1 || r.Size() != image.Pt(8, 8) {
		t.Errorf("%+v, %v, %q", stats, err, warnings)
	}
	_ = r.Close()
	if _, err := r.Draw(&renderer.Scene{}); err == nil {
		t.Error("a closed renderer drew")
	}
}
