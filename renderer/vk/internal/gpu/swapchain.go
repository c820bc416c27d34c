package gpu

// #include "shim.h"
import "C"

import (
	"errors"
	"image"
	"slices"
	"time"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Surface is a window as Vulkan sees it.
type Surface uint64

// NoSurface is for drawing offscreen.
const NoSurface Surface = 0

func (s Surface) handle() vk.Surface { return *(*vk.Surface)(unsafe.Pointer(&s)) }

// DestroySurface frees a surface that has no swapchain.
func (i *Instance) DestroySurface(s Surface) { vk.DestroySurface(i.handle, s.handle(), nil) }

// SurfaceFormat picks the format of a window's images.
func (d *Device) SurfaceFormat(surface Surface) (vk.Format, error) {
	chosen, ok := chooseSurfaceFormat(enumerate[surfaceFormat](func(count *C.uint32_t, out unsafe.Pointer) {
		C.shimSurfaceFormats(raw(d.instance.handle), raw(d.Adapter.handle), C.Handle(surface), count, out)
	}))
	if !ok {
		return 0, errors.New("the window has no format with 8 bits a colour: set the display to 24-bit colour")
	}
	return chosen.format, nil
}

// A hidden window may never hand out an image; the game must go on meanwhile.
const acquireTimeout = 100 * time.Millisecond

// Swapchain is the images that a window shows in turn.
type Swapchain struct {
	Images []*Image
	Mode   vk.PresentMode
	// Stale is set once the window has changed and the swapchain should be made again.
	Stale bool

	device     *Device
	handle     vk.Swapchain
	current    *uint32        // written by C
	acquires   []vk.Semaphore // used in rotation
	turn       int
	drawnImage []vk.Semaphore // one for each image
}

// NewSwapchain returns nil, and no error, for a window that has no area or is changing.
func (s *Scope) NewSwapchain(surface Surface, size image.Point, format vk.Format, mode vk.PresentMode) (*Swapchain, error) {
	d := s.device
	info, err := d.describeSwapchain(surface, size, format, mode)
	if info == nil || d.err != nil {
		return nil, err
	}
	defer info.Free()
	size = image.Pt(int(info.ImageExtent.Width), int(info.ImageExtent.Height))
	var handle vk.Swapchain
	if err := failure("create a swapchain", vk.CreateSwapchain(d.handle, info, nil, &handle)); err != nil {
		return nil, err
	}
	s.own(func() { vk.DestroySwapchain(d.handle, handle, nil) })

	var count uint32
	d.check("list a swapchain's images", vk.GetSwapchainImages(d.handle, handle, &count, nil))
	images := make([]vk.Image, count)
	d.check("list a swapchain's images", vk.GetSwapchainImages(d.handle, handle, &count, images))
	chain := &Swapchain{Mode: info.PresentMode, device: d, handle: handle, current: new(uint32), acquires: []vk.Semaphore{s.newSemaphore()}}
	for _, handle := range images {
		m := &Image{handle: handle, ImageInfo: ImageInfo{Size: size, Format: format, Levels: 1, Layers: 1, Samples: 1}}
		s.addView(m)
		chain.Images = append(chain.Images, m)
		chain.acquires, chain.drawnImage = append(chain.acquires, s.newSemaphore()), append(chain.drawnImage, s.newSemaphore())
	}
	return chain, d.err
}

func (d *Device) describeSwapchain(surface Surface, size image.Point, format vk.Format, mode vk.PresentMode) (*vk.SwapchainCreateInfo, error) {
	var window vk.SurfaceCapabilities
	defer window.Free()
	if err := failure("ask about the window", vk.GetPhysicalDeviceSurfaceCapabilities(d.Adapter.handle, surface.handle(), &window)); err != nil {
		return nil, err
	}
	window.Deref()
	window.MinImageExtent.Deref()
	window.MaxImageExtent.Deref()
	extent := vk.Extent2D{
		Width:  min(max(uint32(size.X), window.MinImageExtent.Width), window.MaxImageExtent.Width),
		Height: min(max(uint32(size.Y), window.MinImageExtent.Height), window.MaxImageExtent.Height),
	}
	if extent.Width == 0 || extent.Height == 0 {
		return nil, nil
	}
	count := max(window.MinImageCount, 3)
	if window.MaxImageCount != 0 {
		count = min(count, window.MaxImageCount)
	}
	var modeCount uint32
	vk.GetPhysicalDeviceSurfacePresentModes(d.Adapter.handle, surface.handle(), &modeCount, nil)
	modes := make([]vk.PresentMode, modeCount)
	vk.GetPhysicalDeviceSurfacePresentModes(d.Adapter.handle, surface.handle(), &modeCount, modes)
	info := &vk.SwapchainCreateInfo{
		SType: vk.StructureTypeSwapchainCreateInfo, Surface: surface.handle(), MinImageCount: count,
		ImageFormat: format, ImageColorSpace: vk.ColorSpaceSrgbNonlinear, ImageExtent: extent, ImageArrayLayers: 1,
		ImageUsage: vk.ImageUsageFlags(vk.ImageUsageColorAttachmentBit), PreTransform: window.CurrentTransform,
		// The lowest bit is opaque, where the window has it.
		CompositeAlpha: vk.CompositeAlphaFlagBits(window.SupportedCompositeAlpha & -window.SupportedCompositeAlpha),
		PresentMode:    choosePresentMode(modes, mode), Clipped: vk.True,
	}
	if families := slices.Compact([]uint32{d.drawFamily, d.showFamily}); len(families) > 1 {
		info.ImageSharingMode, info.QueueFamilyIndexCount, info.PQueueFamilyIndices = vk.SharingModeConcurrent, 2, families
	}
	return info, nil
}

func (s *Scope) newSemaphore() vk.Semaphore {
	return create(s, "create a semaphore", &vk.SemaphoreCreateInfo{SType: vk.StructureTypeSemaphoreCreateInfo}, vk.CreateSemaphore, vk.DestroySemaphore)
}

func (c *Swapchain) acquired() vk.Semaphore { return c.acquires[c.turn] }
func (c *Swapchain) drawn() vk.Semaphore    { return c.drawnImage[*c.current] }

// Acquire takes the next image to draw to. If it has one, a submission and Present must follow.
func (c *Swapchain) Acquire() (index int, ok bool) {
	c.device.awaitPresent()
	next := (c.turn + 1) % len(c.acquires)
	result := vk.AcquireNextImage(c.device.handle, c.handle, uint64(acquireTimeout), c.acquires[next], vk.NullFence, c.current)
	c.note("get an image from the window", result)
	if result != vk.Success && result != vk.Suboptimal {
		return 0, false
	}
	c.turn = next
	return int(*c.current), true
}

func (c *Swapchain) note(action string, result vk.Result) {
	if result == vk.Suboptimal || result == vk.ErrorOutOfDate {
		c.Stale = true
		return
	}
	c.device.check(action, result)
}
