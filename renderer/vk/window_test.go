//go:build cgo && !headless && linux

package vk

import (
	"fmt"
	"image"
	"image/color"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/platform"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

var desktopSize, windowSize = image.Pt(64, 48), image.Pt(32, 24)

// hideable is a window that can be minimised without a window manager.
type hideable struct {
	*platform.Window
	hidden bool
	pixels []uint32
	shown  []uint32 // the last pixel of each picture that was shown from memory
}

func (w *hideable) Pixels(size image.Point) (_ []uint32, err error) {
	w.pixels, err = w.Window.Pixels(size)
	return w.pixels, err
}

func (w *hideable) Show() error {
	w.shown = append(w.shown, w.pixels[len(w.pixels)-1]&0xffffff)
	return w.Window.Show()
}

func (w *hideable) FramebufferSize() image.Point {
	if w.hidden {
		return image.Point{}
	}
	return w.Window.FramebufferSize()
}

// openWindowed draws to a window on a virtual display of the test's own.
func openWindowed(t testing.TB, bitsPerPixel int, present renderer.PresentMode) (*Renderer, *hideable) {
	runtime.LockOSThread()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", fmt.Sprintf("%dx%dx%d", desktopSize.X, desktopSize.Y, bitsPerPixel), "-nolisten", "tcp", "-noreset")
	announced, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Skipf("%v; scripts/test installs it", err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	var display int
	if _, err := fmt.Fscanln(announced, &display); err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	t.Setenv("DISPLAY", fmt.Sprint(":", display))
	opened, err := platform.OpenWindow("test", windowSize, false, new(event.Queue))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Close() })
	window := &hideable{Window: opened}
	r, err := New(Options{Window: window, Settings: renderer.Settings{Present: present}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r, window
}

// drawAt draws until a frame of some size has been shown.
func drawAt(t *testing.T, size image.Point, r *Renderer, window *hideable, scene *renderer.Scene) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		window.Poll(0)
		if stats, err := r.Draw(scene); err != nil {
			t.Fatal(err)
		} else if !stats.Skipped && r.screen.size == size {
			return
		}
	}
	t.Fatalf("the picture stays at %v, not %v", r.screen.size, size)
}

func TestFullscreenReloadsNothingAndLeaksNothing(t *testing.T) {
	t.Run("mailbox", func(t *testing.T) { switchFullscreen(t, renderer.Mailbox) })
	t.Run("immediate", func(t *testing.T) { switchFullscreen(t, renderer.Immediate) })
}

func switchFullscreen(t *testing.T, present renderer.PresentMode) {
	r, window := openWindowed(t, 24, present)
	scene := busyScene(t)
	scene.View.FOV = 5 // so that there is little to draw
	for range framesInFlight {
		drawAt(t, windowSize, r, window, scene)
	}
	// A frame that a changing window refuses is drawn offscreen, and the device keeps that render pass.
	if _, err := r.Picture(scene); err != nil {
		t.Fatal(err)
	}
	thereAndBack := func() {
		window.SetFullscreen(true)
		drawAt(t, desktopSize, r, window, scene)
		window.SetFullscreen(false)
		drawAt(t, windowSize, r, window, scene)
	}
	level := r.level
	thereAndBack()
	objects := r.device.Objects()
	for range 50 {
		thereAndBack()
	}
	if r.level != level || r.device.Objects() != objects {
		t.Errorf("%d Vulkan objects, after %d; the level was uploaded again: %v", r.device.Objects(), objects, r.level != level)
	}
}

// lostSurface is one whose window has gone, so that no swapchain can be made for it.
func lostSurface(t *testing.T, r *Renderer) gpu.Surface {
	window, err := glfw.CreateWindow(8, 8, "lost", nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer window.Destroy()
	address, err := window.CreateWindowSurface((*byte)(r.instance.Pointer()), nil)
	if err != nil {
		t.Fatal(err)
	}
	surface := **(**gpu.Surface)(unsafe.Pointer(&address))
	t.Cleanup(func() { r.instance.DestroySurface(surface) })
	return surface
}

func TestFramesAreSkippedWhileThereIsNowhereToDraw(t *testing.T) {
	r, window := openWindowed(t, 24, renderer.Mailbox)
	var scene renderer.Scene
	scene.Reset()
	expectSkip := func(when string) {
		t.Helper()
		if stats, err := r.Draw(&scene); err != nil || !stats.Skipped {
			t.Fatalf("%s: %+v, %v", when, stats, err)
		}
	}
	drawAt(t, windowSize, r, window, &scene)
	window.hidden = true
	for range 2 * swapchainAttempts {
		expectSkip("minimised")
	}
	window.hidden = false
	drawAt(t, windowSize, r, window, &scene)

	good := r.screen.surface
	defer func() { r.screen.surface = good }()
	r.screen.surface, r.screen.swapchain.Stale = lostSurface(t, r), true
	expectSkip("with no swapchain")
	if r.screen.failures != 1 {
		t.Errorf("the swapchain has failed %d times", r.screen.failures)
	}
	r.screen.surface = good
	drawAt(t, windowSize, r, window, &scene)
}

func TestADisplayWithTenBitsAColour(t *testing.T) {
	r, window := openWindowed(t, 30, renderer.VSync)
	paint := color.NRGBA{200, 100, 50, 255}
	scene := renderer.Scene{Overlay: []renderer.Quad{{Max: mgl32.Vec2{8, 8}, Color: paint}}}
	drawAt(t, windowSize, r, window, &scene)
	picture, err := r.Picture(&scene)
	if err != nil || picture.NRGBAAt(4, 4) != paint {
		t.Errorf("the screenshot has %v: %v", picture.NRGBAAt(4, 4), err)
	}
}

func TestASoftwareDeviceShowsEveryFrameFromMemoryUnlessItMustWait(t *testing.T) {
	r, window := openWindowed(t, 24, renderer.Immediate)
	if !r.Device().Software {
		t.Skip("a GPU has a swapchain")
	}
	var want []uint32
	for _, present := range []renderer.PresentMode{renderer.Immediate, renderer.VSync, renderer.Immediate} {
		if err := r.Configure(renderer.Settings{Present: present}); err != nil {
			t.Fatal(err)
		}
		for frame := range uint8(5) {
			scene := renderer.Scene{Overlay: []renderer.Quad{{Max: mgl32.Vec2{99, 99}, Color: color.NRGBA{frame, 100, 200, 255}}}}
			drawAt(t, windowSize, r, window, &scene)
			if present == renderer.Immediate {
				want = append(want, uint32(frame)<<16|100<<8|200)
			}
		}
	}
	if err := r.Close(); err != nil || !slices.Equal(window.shown, want) {
		t.Errorf("showed %x, want %x: %v", window.shown, want, err)
	}
}
