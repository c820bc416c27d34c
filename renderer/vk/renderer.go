//go:build cgo

package vk

import (
	"errors"
	"fmt"
	"image"
	"unsafe"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// ErrDeviceLost is wrapped by the error of a renderer whose device was reset or
// unplugged. Close it and make another: scenes upload their assets again.
var ErrDeviceLost = gpu.ErrLost

// Options are the choices that last for a renderer's life.
type Options struct {
	Window   Window      // nil draws offscreen
	Size     image.Point // of the offscreen picture
	Device   string      // an index or part of a name; empty picks the best
	Validate bool        // run the Khronos layer; Close fails if it finds anything
	CacheDir string      // for compiled pipelines and levels' lights; empty keeps none
	Settings renderer.Settings
	Warn     func(message string) // may be nil
}

// Window is a place to show frames. It may also have RefreshRate() int, in hertz.
type Window interface {
	// InstanceExtensions names the extensions that CreateSurface needs.
	InstanceExtensions() []string
	// CreateSurface makes a VkSurfaceKHR for a VkInstance.
	CreateSurface(instance unsafe.Pointer) (surface uint64, err error)
	// FramebufferSize is the size in pixels, zero when minimised.
	FramebufferSize() image.Point
}

// Renderer is a [renderer.Renderer] on one Vulkan device.
type Renderer struct {
	instance *gpu.Instance
	device   *gpu.Device
	settings renderer.Settings
	lighting levelLighting

	warnedOfRays bool

	layouts   *layouts
	screen    *screen
	pipelines *pipelines
	assets    *assets
	graphs    [graphCount]*frameGraph
	driven    bool   // the graphs are for such a path
	level     *level // nil without a world
	slots     [framesInFlight]slot
	turn      int
	frame     frame
	work      renderer.Work  // of the latest picture
	timed     renderer.Stats // of the latest finished frame, its times alone
}

var _ renderer.Renderer = (*Renderer)(nil)

// New opens a device.
func New(options Options) (*Renderer, error) {
	var extensions []string
	if options.Window != nil {
		extensions = options.Window.InstanceExtensions()
	}
	var report func(string)
	if options.Validate {
		report = options.Warn
		if report == nil {
			report = func(string) {}
		}
	}
	instance, err := gpu.NewInstance(extensions, report)
	if err != nil {
		return nil, err
	}
	r := &Renderer{instance: instance, screen: &screen{window: options.Window}, lighting: levelLighting{cacheDir: options.CacheDir, warn: options.Warn}}
	if err := r.open(options); err != nil {
		_ = r.Close() // the first error is the one to report
		return nil, err
	}
	return r, nil
}

func (r *Renderer) open(options Options) error {
	if options.Window != nil {
		surface, err := options.Window.CreateSurface(r.instance.Pointer())
		if err != nil {
			return fmt.Errorf("cannot draw to the window: %w", err)
		}
		r.screen.surface = gpu.Surface(surface)
	}
	adapter, err := gpu.ChooseAdapter(r.instance.Adapters(r.screen.surface), options.Device, options.Window != nil)
	if err != nil {
		return err
	}
	r.device, err = gpu.NewDevice(r.instance, adapter, options.Window != nil, options.CacheDir)
	if err != nil {
		return err
	}
	r.layouts = newLayouts(r.device)
	r.pipelines = &pipelines{scope: r.device.NewScope(), layouts: r.layouts}
	r.assets = &assets{scope: r.device.NewScope(), device: r.device, layouts: r.layouts}
	for i := range r.slots {
		r.slots[i] = newSlot(r.device, i)
	}
	if err := r.screen.open(r.device, r.layouts, options.Size); err != nil {
		return err
	}
	r.settings, err = r.resolve(options.Settings)
	if err != nil {
		return err
	}
	r.screen.configure(r.settings)
	r.pipelines.configure(r.settings, r.screen)
	r.assets.configure(r.settings)
	return r.device.Err()
}

// Close frees everything. With validation on, it fails if the layer found anything.
func (r *Renderer) Close() error {
	if r.instance == nil {
		return nil
	}
	if r.device != nil {
		r.device.Idle()
		r.dropLevel()
		r.assets.free()
		r.pipelines.scope.Free()
		r.screen.free()
		for i := range r.slots {
			r.slots[i].free()
		}
		r.layouts.scope.Free()
		r.device.Close()
	}
	if r.screen.surface != gpu.NoSurface {
		r.instance.DestroySurface(r.screen.surface)
	}
	err := r.instance.Close()
	r.instance = nil
	return err
}

var errClosed = errors.New("the renderer is closed")

func (r *Renderer) usable() error {
	if r.instance == nil {
		return errClosed
	}
	return r.device.Err()
}

// Finish waits until every submitted frame is done.
func (r *Renderer) Finish() error {
	if err := r.usable(); err != nil {
		return err
	}
	r.device.Idle()
	return r.device.Err()
}

// Size is the picture's size in pixels.
func (r *Renderer) Size() image.Point { return r.screen.wantedSize() }

// Resize changes the size of an offscreen picture. A window's is followed by itself.
func (r *Renderer) Resize(size image.Point) error {
	if err := r.usable(); err != nil {
		return err
	}
	return r.screen.resize(size)
}

// PresentMode names how frames reach the window: "vsync", "immediate", "mailbox" or
// "adaptive", or "offscreen" without one.
func (r *Renderer) PresentMode() string { return r.screen.presentMode() }

// Device describes the device in use.
func (r *Renderer) Device() renderer.Device { return describe(&r.device.Adapter) }

// Devices describes every Vulkan device of this machine.
func Devices() ([]renderer.Device, error) {
	instance, err := gpu.NewInstance(nil, nil)
	if err != nil {
		return nil, err
	}
	var devices []renderer.Device
	for _, adapter := range instance.Adapters(gpu.NoSurface) {
		devices = append(devices, describe(&adapter))
	}
	return devices, instance.Close()
}

func describe(a *gpu.Adapter) renderer.Device {
	return renderer.Device{Index: a.Index, Name: a.Name, Kind: a.KindName(), Driver: a.Driver, API: a.API, Software: a.Software(), Memory: a.VideoMemory()}
}
