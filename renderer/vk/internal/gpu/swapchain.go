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
		return 0, errors.New("the window has no format with 8 or 10 bits a colour: set the display to 24-bit colour")
	}
	return chosen.format, nil
}

// A hidden window may never hand out an image; the game must go on meanwhile.
const displayTimeout = 100 * time.Millisecond

// Swapchain is the images that a window shows in turn.
type Swapchain struct {
	Images []*Image
	Mode   vk.PresentMode
	// Stale is set once the window has changed and the swapchain should be made again.
	Stale bool

	device *Device
	handle vk.Swapchain
	pacer  pacer
	drawn  []vk.Semaphore // one for each image

	// An image may be acquired before the display lets go of it. A fence, unlike a semaphore,
	// holds back the CPU until then, and so the reading of input.
	acquired  *uint32 // written by C
	released  []vk.Fence
	acquiring bool

	presenting uint32 // the image
	presents   uint64 // how many, which is the latest one's id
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
	chain := &Swapchain{Mode: info.PresentMode, device: d, handle: handle, acquired: new(uint32), released: s.newFence()}
	chain.pacer = pacer{display: chain, fifo: isFIFO(chain.Mode), presentWait: d.presentWait, images: len(images), held: make([]uint32, 0, len(images))}
	s.own(func() { chain.awaitRelease() }) // a fence cannot be destroyed while the display may signal it
	for _, handle := range images {
		m := &Image{handle: handle, ImageInfo: ImageInfo{Size: size, Format: format, Levels: 1, Layers: 1, Samples: 1}}
		s.addView(m)
		chain.Images = append(chain.Images, m)
		chain.drawn = append(chain.drawn, s.newSemaphore())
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
	var modeCount uint32
	vk.GetPhysicalDeviceSurfacePresentModes(d.Adapter.handle, surface.handle(), &modeCount, nil)
	modes := make([]vk.PresentMode, modeCount)
	vk.GetPhysicalDeviceSurfacePresentModes(d.Adapter.handle, surface.handle(), &modeCount, modes)
	mode = choosePresentMode(modes, mode)
	info := &vk.SwapchainCreateInfo{
		SType: vk.StructureTypeSwapchainCreateInfo, Surface: surface.handle(), MinImageCount: chooseImageCount(mode, window.MinImageCount, window.MaxImageCount),
		ImageFormat: format, ImageColorSpace: vk.ColorSpaceSrgbNonlinear, ImageExtent: extent, ImageArrayLayers: 1,
		ImageUsage: vk.ImageUsageFlags(vk.ImageUsageColorAttachmentBit), PreTransform: window.CurrentTransform,
		// The lowest bit is opaque, where the window has it.
		CompositeAlpha: vk.CompositeAlphaFlagBits(window.SupportedCompositeAlpha & -window.SupportedCompositeAlpha),
		PresentMode:    mode, Clipped: vk.True,
	}
	if families := slices.Compact([]uint32{d.drawFamily, d.showFamily}); len(families) > 1 {
		info.ImageSharingMode, info.QueueFamilyIndexCount, info.PQueueFamilyIndices = vk.SharingModeConcurrent, 2, families
	}
	return info, nil
}

func (s *Scope) newSemaphore() vk.Semaphore {
	return create(s, "create a semaphore", &vk.SemaphoreCreateInfo{SType: vk.StructureTypeSemaphoreCreateInfo}, vk.CreateSemaphore, vk.DestroySemaphore)
}

// Next returns the image to draw the next frame to, once a display with some time between
// refreshes is ready for that frame. It returns the same one until that is presented.
func (c *Swapchain) Next(refresh time.Duration) (index int, ok bool) {
	c.device.awaitPresent()
	image, ok := c.pacer.next(refresh)
	return int(image), ok
}

func (c *Swapchain) acquire() (image uint32, ok bool) {
	if !c.acquiring {
		result := vk.AcquireNextImage(c.device.handle, c.handle, uint64(displayTimeout), vk.NullSemaphore, c.released[0], c.acquired)
		c.note("get an image from the window", result)
		c.acquiring = result == vk.Success || result == vk.Suboptimal
	}
	return *c.acquired, c.awaitRelease()
}

// awaitRelease reports whether an image was being acquired, and now is.
func (c *Swapchain) awaitRelease() bool {
	if !c.acquiring {
		return false
	}
	d := c.device
	result := vk.WaitForFences(d.handle, 1, c.released, vk.True, uint64(displayTimeout))
	if !d.check("wait for an image of the window", result) || result == vk.Timeout {
		return false
	}
	c.acquiring = false
	return d.check("reset a fence", vk.ResetFences(d.handle, 1, c.released))
}

func (c *Swapchain) awaitShown(queued int) {
	if d := c.device; c.presents > uint64(queued) && !c.Stale {
		result := C.shimAwaitPresent(d.shim, raw(d.handle), raw(c.handle), C.uint64_t(c.presents)-C.uint64_t(queued), C.uint64_t(displayTimeout))
		c.note("wait for the display", vk.Result(result))
	}
}

func (c *Swapchain) note(action string, result vk.Result) {
	if result == vk.Suboptimal || result == vk.ErrorOutOfDate {
		c.Stale = true
		return
	}
	c.device.check(action, result)
}
