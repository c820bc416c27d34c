//go:build cgo

package vk

import (
	"encoding/binary"
	"image"
	"time"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

// pictureImage stands in a graph for whichever output a frame goes to.
func (s *screen) pictureImage() graph.Image {
	return graph.Image{Name: "picture", Size: s.size, Format: s.format}
}

// viewSize is the size that the scene is drawn at.
func (s *screen) viewSize() image.Point {
	scale := min(s.scale, float32(s.device.Adapter.Limits.ImageSize)/float32(max(s.size.X, s.size.Y)))
	return image.Pt(max(int(float32(s.size.X)*scale), 1), max(int(float32(s.size.Y)*scale), 1))
}

func (s *screen) offscreenOutput() graph.Output {
	if s.offscreen == nil {
		const usage = vulkan.ImageUsageTransferSrcBit | vulkan.ImageUsageColorAttachmentBit
		s.offscreen = s.chainScope.NewImage(gpu.ImageInfo{Size: s.size, Format: s.format, Usage: usage})
	}
	return graph.Output{Image: s.offscreen, Then: gpu.CopySource}
}

// nextOutput returns the window's next image and its swapchain. A frame that the window
// cannot take is drawn offscreen all the same, since it may carry uploads.
func (s *screen) nextOutput() (graph.Output, *gpu.Swapchain) {
	if s.blitter != nil {
		return graph.Output{Image: s.blitter.Next(), Then: gpu.HostRead}, nil
	}
	if s.swapchain != nil {
		if index, ok := s.swapchain.Next(s.refresh()); ok {
			return graph.Output{Image: s.swapchain.Images[index], Then: gpu.Presented}, s.swapchain
		}
	}
	return s.offscreenOutput(), nil
}

// submit runs a frame's commands and shows the output, which is of the swapchain if that is not nil.
// It returns how long showing took.
func (s *screen) submit(c *gpu.Commands, swapchain *gpu.Swapchain) time.Duration {
	if s.blitter != nil {
		c.Barrier(gpu.CopyTarget, gpu.HostRead) // render passes end by making their pictures ready to copy
	}
	c.Submit(swapchain)
	start := clock.Now()
	switch {
	case s.device.Err() != nil:
	case swapchain != nil:
		swapchain.Present()
	case s.blitter != nil:
		s.blitter.Present()
	}
	return clock.Since(start)
}

// prepare makes a graph's images and framebuffers before any frame needs them.
func (s *screen) prepare(g *frameGraph) {
	var outputs []graph.Output
	switch {
	case s.swapchain != nil:
		for _, m := range s.swapchain.Images {
			outputs = append(outputs, graph.Output{Image: m, Then: gpu.Presented})
		}
	case s.blitter != nil:
		for _, m := range s.blitter.Images {
			outputs = append(outputs, graph.Output{Image: m, Then: gpu.HostRead})
		}
	default:
		outputs = append(outputs, s.offscreenOutput())
	}
	for _, step := range g.steps {
		for _, to := range outputs {
			s.resources.Bind(step, to)
			to.Odd = true
			s.resources.Bind(step, to)
		}
	}
}

func (s *screen) readBackBuffer() *gpu.Buffer {
	if s.readBack == nil {
		s.readBack = s.chainScope.NewBuffer(4*s.size.X*s.size.Y, vulkan.BufferUsageTransferDstBit, gpu.ReadBack)
	}
	return s.readBack
}

// picture converts what was read back.
func (s *screen) picture() *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: s.size})
	copy(picture.Pix, s.readBack.Mapped)
	blueFirst := s.format == vulkan.FormatB8g8r8a8Unorm || s.format == vulkan.FormatB8g8r8a8Srgb || s.format == vulkan.FormatA2r10g10b10UnormPack32
	tenBits := s.format == vulkan.FormatA2r10g10b10UnormPack32 || s.format == vulkan.FormatA2b10g10r10UnormPack32
	for pixel := picture.Pix; len(pixel) > 0; pixel = pixel[4:] {
		if tenBits {
			packed := binary.LittleEndian.Uint32(pixel)
			pixel[0], pixel[1], pixel[2] = uint8(packed>>2), uint8(packed>>12), uint8(packed>>22)
		}
		if blueFirst {
			pixel[0], pixel[2] = pixel[2], pixel[0]
		}
		pixel[3] = 255
	}
	return picture
}
