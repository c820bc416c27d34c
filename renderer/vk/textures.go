//go:build cgo

package vk

import (
	"image"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/texel"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

func newTexture(s *gpu.Scope, size image.Point, levels, layers int) *gpu.Image {
	return s.NewImage(gpu.ImageInfo{
		Size: size, Levels: levels, Layers: layers, Format: textureFormat,
		Usage: vulkan.ImageUsageSampledBit | vulkan.ImageUsageTransferDstBit,
	})
}

// uploadMipmapped makes an array with a picture in each layer, repeated if it is smaller.
func uploadMipmapped(device *gpu.Device, s *gpu.Scope, size image.Point, layers int, base func(layer int) *image.NRGBA) *gpu.Image {
	array := newTexture(s, size, texel.Levels(size), layers)
	var repeated []byte
	for layer := range layers {
		picture := base(layer)
		for level := range array.Levels {
			area, texels := image.Rectangle{Max: texel.LevelSize(size, level)}, picture.Pix
			if area != picture.Rect {
				repeated = texel.Repeat(repeated, picture, area.Max)
				texels = repeated
			}
			device.WriteImage(array, level, layer, area, texels)
			picture = texel.Halve(picture)
		}
	}
	return array
}

// newSurfaceSampler makes the sampler for walls and skins that the settings ask for.
func newSurfaceSampler(s *gpu.Scope, settings renderer.Settings) gpu.Sampler {
	return s.NewSampler(gpu.SamplerInfo{
		Linear: settings.Filter != renderer.Nearest, Repeat: true, Mipmaps: true,
		BlendMipmaps: settings.Filter != renderer.Bilinear, Anisotropy: float32(settings.Anisotropy), FinestLevel: float32(min(max(settings.Picmip, 0), 31)),
	})
}
