//go:build cgo

package vk

import (
	"errors"
	"fmt"
	"image"
	"runtime"
	"time"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

// A swapchain may fail to be made while a window changes; one that keeps failing is an error.
const swapchainAttempts = 100

var presentModes = [...]struct {
	mode vulkan.PresentMode
	name string
}{
	renderer.VSync:     {vulkan.PresentModeFifo, "vsync"},
	renderer.Immediate: {vulkan.PresentModeImmediate, "immediate"},
	renderer.Mailbox:   {vulkan.PresentModeMailbox, "mailbox"},
	renderer.Adaptive:  {vulkan.PresentModeFifoRelaxed, "adaptive"},
}

// screen owns the images that frames are drawn to: a window's, or its own.
type screen struct {
	window  Window
	surface gpu.Surface
	device  *gpu.Device
	layouts *layouts
	format  vulkan.Format

	offscreenSize image.Point
	scale         float32
	present       renderer.PresentMode

	builtFor image.Point
	failures int

	chainScope *gpu.Scope
	size       image.Point
	swapchain  *gpu.Swapchain
	blitter    *gpu.Blitter // in place of the swapchain, or nil
	offscreen  *gpu.Image
	readBack   *gpu.Buffer

	scope     *gpu.Scope       // of the passes' images, which also depend on the settings
	resources *graph.Resources // nil until the passes have been planned
	prepared  bool
}

func (s *screen) open(device *gpu.Device, layouts *layouts, size image.Point) (err error) {
	s.device, s.layouts, s.format = device, layouts, vulkan.FormatB8g8r8a8Unorm
	s.scope, s.chainScope = device.NewScope(), device.NewScope()
	if s.window == nil {
		return s.resize(size)
	}
	s.format, err = device.SurfaceFormat(s.surface)
	return err
}

func (s *screen) free() {
	s.scope.Free()
	s.chainScope.Free()
}

func (s *screen) resize(size image.Point) error {
	if s.window != nil {
		return errors.New("a window's picture takes the window's size")
	}
	if limit := s.device.Adapter.Limits.ImageSize; min(size.X, size.Y) < 1 || max(size.X, size.Y) > limit {
		return fmt.Errorf("cannot draw %dx%d pixels: %s allows 1 to %d a side", size.X, size.Y, s.device.Adapter.Name, limit)
	}
	s.offscreenSize = size
	return nil
}

func (s *screen) configure(settings renderer.Settings) {
	if s.present != settings.Present {
		s.builtFor = image.Point{}
	}
	s.scale, s.present = settings.Scale, settings.Present
}

func (s *screen) wantedSize() image.Point {
	if s.window != nil {
		return s.window.FramebufferSize()
	}
	return s.offscreenSize
}

// refresh is the time between the display's refreshes.
func (s *screen) refresh() time.Duration {
	if window, ok := s.window.(interface{ RefreshRate() int }); ok && window.RefreshRate() > 0 {
		return time.Second / time.Duration(window.RefreshRate())
	}
	return time.Second / 60
}

func (s *screen) presentMode() string {
	if s.window == nil {
		return "offscreen"
	}
	for _, known := range presentModes {
		if s.swapchain != nil && known.mode == s.swapchain.Mode {
			return known.name
		}
	}
	return presentModes[s.present].name
}

// gammaExponent is the power that shaders raise colours to. For a window that only has
// sRGB formats, it also undoes their encoding.
func (s *screen) gammaExponent(gamma float32) float32 {
	if s.format == vulkan.FormatB8g8r8a8Srgb || s.format == vulkan.FormatR8g8b8a8Srgb {
		return 2.2 / gamma
	}
	return 1 / gamma
}

// newBlitter returns nil unless that is the quicker way to the window. It cannot wait for the display,
// and on Windows a window that has had a surface may refuse it.
func (s *screen) newBlitter(size image.Point) *gpu.Blitter {
	canvas, ok := s.window.(gpu.Canvas)
	if !ok || runtime.GOOS != "linux" || !s.device.Adapter.Software() || s.present != renderer.Immediate || s.format != gpu.BlitFormat {
		return nil
	}
	return s.chainScope.NewBlitter(canvas, size)
}

// ready makes the images match the window, and reports whether there is anything to draw to.
func (s *screen) ready() (bool, error) {
	size := s.wantedSize()
	if size.X <= 0 || size.Y <= 0 {
		return false, nil
	}
	if size == s.builtFor && (s.swapchain == nil || !s.swapchain.Stale) {
		return true, nil
	}
	s.device.Idle()
	s.free()
	s.builtFor, s.size, s.swapchain, s.offscreen, s.readBack, s.resources = image.Point{}, size, nil, nil, nil, nil
	s.blitter = s.newBlitter(size)
	if s.window != nil && s.blitter == nil {
		swapchain, err := s.chainScope.NewSwapchain(s.surface, size, s.format, presentModes[s.present].mode)
		if err != nil {
			s.failures++
			if s.failures >= swapchainAttempts || errors.Is(err, gpu.ErrLost) {
				return false, err
			}
		}
		if swapchain == nil || err != nil {
			return false, s.device.Err()
		}
		s.swapchain, s.size = swapchain, swapchain.Images[0].Size
	}
	s.builtFor, s.failures = size, 0
	return true, s.device.Err()
}
