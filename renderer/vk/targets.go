//go:build cgo

package vk

import (
	"encoding/binary"
	"image"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// targets are a screen's images. Each is made when first needed, so a feature that is
// off takes no memory.
type targets struct {
	size      image.Point
	swapchain *gpu.Swapchain
	shown     []*target // one for each of the swapchain's images
	offscreen *target
	readBack  *gpu.Buffer

	view    *target // the scene, when it is scaled or rippled afterward
	viewSet *gpu.Set
	depth   *gpu.Image
	sampled *gpu.Image // for MSAA
}

// target is an image that ends a pass.
type target struct {
	image       *gpu.Image
	then        gpu.Use
	scene, post *gpu.Framebuffer
}

func (s *screen) newTarget(size image.Point, usage vulkan.ImageUsageFlagBits, then gpu.Use) *target {
	return &target{then: then, image: s.scope.NewImage(gpu.ImageInfo{Size: size, Format: s.format, Usage: usage | vulkan.ImageUsageColorAttachmentBit})}
}

func (s *screen) offscreenTarget() *target {
	if s.offscreen == nil {
		s.offscreen = s.newTarget(s.size, vulkan.ImageUsageTransferSrcBit, gpu.CopySource)
	}
	return s.offscreen
}

// nextTarget returns the window's next image and its swapchain. A frame that the window
// cannot take is drawn offscreen all the same, since it may carry uploads.
func (s *screen) nextTarget() (*target, *gpu.Swapchain) {
	if s.swapchain != nil {
		if index, ok := s.swapchain.Next(s.refresh()); ok {
			return s.shown[index], s.swapchain
		}
	}
	return s.offscreenTarget(), nil
}

// viewSize is the size that the scene is drawn at.
func (s *screen) viewSize() image.Point {
	scale := min(s.scale, float32(s.device.Adapter.Limits.ImageSize)/float32(max(s.size.X, s.size.Y)))
	return image.Pt(max(int(float32(s.size.X)*scale), 1), max(int(float32(s.size.Y)*scale), 1))
}

func (s *screen) viewTarget() *target {
	if s.view == nil {
		s.view = s.newTarget(s.viewSize(), vulkan.ImageUsageSampledBit, gpu.Sampled)
		s.viewSet = s.layouts.textureSet(s.scope, s.view.image, s.layouts.smooth)
	}
	return s.view
}

// sceneFramebuffer draws the scene into t. With a render scale, t is always the view,
// so one depth buffer fits every target that asks.
func (s *screen) sceneFramebuffer(t *target) *gpu.Framebuffer {
	if t.scene != nil {
		return t.scene
	}
	scratch := func(format vulkan.Format, usage vulkan.ImageUsageFlagBits) *gpu.Image {
		return s.scope.NewImage(gpu.ImageInfo{Size: t.image.Size, Samples: s.samples, Format: format, Usage: usage | vulkan.ImageUsageTransientAttachmentBit})
	}
	if s.depth == nil {
		s.depth = scratch(s.device.Adapter.DepthFormats[0], vulkan.ImageUsageDepthStencilAttachmentBit)
	}
	images := []*gpu.Image{t.image, s.depth}
	if s.samples > 1 {
		if s.sampled == nil {
			s.sampled = scratch(s.format, vulkan.ImageUsageColorAttachmentBit)
		}
		images = []*gpu.Image{s.sampled, s.depth, t.image}
	}
	t.scene = s.scope.NewFramebuffer(s.pass(true, t.then), images...)
	return t.scene
}

// preparePost makes the images of the second pass, before the player first dives.
func (s *screen) preparePost() {
	s.sceneFramebuffer(s.viewTarget())
	for _, t := range s.shown {
		s.postFramebuffer(t)
		if s.scale == 1 {
			s.sceneFramebuffer(t)
		}
	}
	if s.swapchain == nil {
		s.postFramebuffer(s.offscreenTarget())
	}
}

func (s *screen) postFramebuffer(t *target) *gpu.Framebuffer {
	if t.post == nil {
		t.post = s.scope.NewFramebuffer(s.pass(false, t.then), t.image)
	}
	return t.post
}

func (s *screen) readBackBuffer() *gpu.Buffer {
	if s.readBack == nil {
		s.readBack = s.scope.NewBuffer(4*s.size.X*s.size.Y, vulkan.BufferUsageTransferDstBit, gpu.ReadBack)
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
