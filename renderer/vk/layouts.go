//go:build cgo

package vk

import (
	"image"
	"slices"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// The slots of the descriptor sets, as in shaders/variant.glsl.
const (
	frameSlot   = iota // the uniforms and the stream
	objectSlot         // the level or a model
	textureSlot        // a texture, the one that it blends toward, and its material map
	inputSlot          // the images that a pass reads
	raySlot            // what rays meet; only on a device that traces them

	worldSlot = inputSlot // what bindless and mesh shaders read, in passes that have no inputs
)

// maxInputs is the most images that a pass may read. Devices that trace rays allow more than Vulkan promises.
func maxInputs(adapter *gpu.Adapter) int {
	if adapter.Limits.RayQueries {
		return 12
	}
	return 8
}

const textureFormat = vulkan.FormatR8g8b8a8Unorm

// layouts holds what all pipelines have in common.
type layouts struct {
	scope                         *gpu.Scope
	frame, object, texture, input *gpu.SetLayout
	rays                          *gpu.SetLayout // or nil
	world                         *gpu.SetLayout
	graphics, withWorld           *gpu.Layout // the same up to worldSlot
	kernels                       *kernels
	smooth, sharp                 gpu.Sampler  // clamped, without mipmaps
	white, plain                  gpu.Resource // plain is a flat, rough material map
	blank                         *gpu.Set     // a white texture
}

func newLayouts(device *gpu.Device) *layouts {
	task, mesh := device.Adapter.IfMeshShaders(gpu.ShaderStageTask), device.Adapter.IfMeshShaders(gpu.ShaderStageMesh)
	drawing := vulkan.ShaderStageVertexBit | mesh | vulkan.ShaderStageFragmentBit
	sampled := gpu.Binding{Type: vulkan.DescriptorTypeCombinedImageSampler, Stages: vulkan.ShaderStageFragmentBit}
	input := gpu.Binding{Type: sampled.Type, Stages: sampled.Stages | vulkan.ShaderStageComputeBit}
	s := device.NewScope()
	l := &layouts{
		scope: s,
		frame: s.NewSetLayout(
			gpu.Binding{Type: vulkan.DescriptorTypeUniformBuffer, Stages: task | drawing | vulkan.ShaderStageComputeBit},
			gpu.Binding{Type: vulkan.DescriptorTypeStorageBuffer, Stages: task | drawing | vulkan.ShaderStageComputeBit}),
		object: s.NewSetLayout( // materials or poses; the lightmap; lists of lights made on the device; the lightmap's companion
			gpu.Binding{Type: vulkan.DescriptorTypeStorageBuffer, Stages: vulkan.ShaderStageVertexBit | mesh},
			sampled,
			gpu.Binding{Type: vulkan.DescriptorTypeStorageBuffer, Stages: drawing},
			sampled),
		texture: s.NewSetLayout(sampled, sampled, sampled),
		input:   s.NewSetLayout(slices.Repeat([]gpu.Binding{input}, maxInputs(&device.Adapter))...),
		world:   newWorldSetLayout(s),
		smooth:  s.NewSampler(gpu.SamplerInfo{Linear: true}),
		sharp:   s.NewSampler(gpu.SamplerInfo{}),
	}
	sets := []*gpu.SetLayout{l.frame, l.object, l.texture, l.input}
	if device.Adapter.Limits.RayQueries {
		l.rays = newRaySetLayout(s)
		sets = append(sets, l.rays)
	}
	l.graphics = s.NewLayout(vulkan.PipelineBindPointGraphics, sets...)
	l.withWorld = s.NewLayout(vulkan.PipelineBindPointGraphics, l.frame, l.object, l.texture, l.world)
	l.kernels = newKernels(s, l.frame, l.input)
	l.white = gpu.Resource{Image: newTexture(s, image.Pt(1, 1), 1, 1), Sampler: l.sharp}
	device.WriteImage(l.white.Image, 0, 0, image.Rect(0, 0, 1, 1), []byte{255, 255, 255, 255})
	l.plain = gpu.Resource{Image: newTexture(s, image.Pt(1, 1), 1, 1), Sampler: l.sharp}
	device.WriteImage(l.plain.Image, 0, 0, image.Rect(0, 0, 1, 1), []byte{128, 128, 200, 0})
	l.blank = s.NewSet(l.texture, l.white, l.white, l.plain)
	return l
}

func (l *layouts) textureSet(s *gpu.Scope, m *gpu.Image, sampler gpu.Sampler) *gpu.Set {
	return s.NewSet(l.texture, gpu.Resource{Image: m, Sampler: sampler}, l.white, l.plain)
}

// surfaceImages are a surface's images, any of which may be nil, as shaders take them.
func (l *layouts) surfaceImages(sampler gpu.Sampler, first, second, material *gpu.Image) []gpu.Resource {
	return []gpu.Resource{sampledOr(first, sampler, l.white), sampledOr(second, sampler, l.white), sampledOr(material, sampler, l.plain)}
}

func (l *layouts) surfaceSet(s *gpu.Scope, sampler gpu.Sampler, first, second, material *gpu.Image) *gpu.Set {
	return s.NewSet(l.texture, l.surfaceImages(sampler, first, second, material)...)
}

func (l *layouts) inputSet(s *gpu.Scope, images []*gpu.Image) *gpu.Set {
	resources := slices.Repeat([]gpu.Resource{l.white}, maxInputs(&s.Device().Adapter))
	for i, m := range images {
		resources[i] = sampledOr(m, l.smooth, l.white)
		if m != nil && m.Usage&vulkan.ImageUsageDepthStencilAttachmentBit != 0 {
			resources[i].Sampler = l.sharp // depth cannot be filtered everywhere
		}
	}
	return s.NewSet(l.input, resources...)
}

func sampledOr(m *gpu.Image, sampler gpu.Sampler, otherwise gpu.Resource) gpu.Resource {
	if m == nil {
		return otherwise
	}
	return gpu.Resource{Image: m, Sampler: sampler}
}
