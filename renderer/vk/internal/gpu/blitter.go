//go:build cgo

package gpu

import (
	"image"

	vk "github.com/vulkan-go/vulkan"
)

// Canvas is a window that shows pictures from the CPU's memory, as 0xXXRRGGBB.
type Canvas interface {
	Pixels(size image.Point) ([]uint32, error)
	Show() error
}

// BlitFormat is the format of a [Blitter]'s images.
const BlitFormat = vk.FormatB8g8r8a8Unorm

// Blitter stands in for the swapchain of a software driver, which would write each picture to the
// X server's socket and draw nothing meanwhile. Another goroutine copies one image to a
// canvas while the next is drawn.
type Blitter struct {
	Images [2]*Image // they must be left for [HostRead]

	device   *Device
	canvas   Canvas
	pictures [2]mappedPicture
	next     int
	pending  int // pictures that the goroutine has not answered for
	requests chan *mappedPicture
	results  chan error
}

type mappedPicture struct {
	size   image.Point
	bytes  []byte
	stride int
	drawn  []vk.Fence
}

// NewBlitter returns nil if the device or the canvas cannot do it.
func (s *Scope) NewBlitter(canvas Canvas, size image.Point) *Blitter {
	d := s.device
	var format vk.FormatProperties
	vk.GetPhysicalDeviceFormatProperties(d.Adapter.handle, BlitFormat, &format)
	format.Deref()
	defer format.Free()
	if format.LinearTilingFeatures&vk.FormatFeatureFlags(vk.FormatFeatureColorAttachmentBlendBit) == 0 {
		return nil
	}
	// The first call sets the canvas up, which is for the window's own thread to do.
	if _, err := canvas.Pixels(size); err != nil {
		return nil
	}
	b := &Blitter{device: d, canvas: canvas, requests: make(chan *mappedPicture, 2), results: make(chan error, 2)}
	for i := range b.Images {
		p := &b.pictures[i]
		b.Images[i], p.bytes, p.stride = s.newMappedImage(ImageInfo{Size: size, Format: BlitFormat, Usage: vk.ImageUsageColorAttachmentBit})
		p.size, p.drawn = size, s.newFence()
	}
	go func() {
		for picture := range b.requests {
			b.results <- b.show(picture)
		}
	}()
	s.own(func() {
		b.AwaitShown()
		close(b.requests)
	})
	return b
}

// Next returns the image to draw the next frame to, once its last picture has been shown.
func (b *Blitter) Next() *Image {
	b.await(len(b.Images) - 1)
	return b.Images[b.next]
}

// Present shows the image from [Blitter.Next] once all that has been submitted has run.
func (b *Blitter) Present() {
	d, picture := b.device, &b.pictures[b.next]
	if d.check("show a frame", vk.QueueSubmit(d.drawQueue, 0, nil, picture.drawn[0])) {
		b.requests <- picture
		b.pending, b.next = b.pending+1, (b.next+1)%len(b.Images)
	}
}

// AwaitShown returns when every picture has been shown.
func (b *Blitter) AwaitShown() { b.await(0) }

func (b *Blitter) await(mostPending int) {
	for ; b.pending > mostPending; b.pending-- {
		b.device.fail(<-b.results)
	}
}

// show runs on the blitter's goroutine, so it leaves the device's state alone.
func (b *Blitter) show(p *mappedPicture) error {
	device := b.device.handle
	if err := failure("wait for a frame", vk.WaitForFences(device, 1, p.drawn, vk.True, vk.MaxUint64)); err != nil {
		return err
	}
	if err := failure("reset a fence", vk.ResetFences(device, 1, p.drawn)); err != nil {
		return err
	}
	pixels, err := b.canvas.Pixels(p.size)
	if err != nil {
		return err
	}
	to, row := Bytes(pixels), p.size.X*bytesPerTexel
	for y := range p.size.Y {
		copy(to[y*row:], p.bytes[y*p.stride:][:row])
	}
	return b.canvas.Show()
}
