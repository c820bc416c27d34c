//go:build cgo

package vk

import (
	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/shaders"
)

// The slots of a compute shader's sets, after the frame's.
const (
	kernelSlot = frameSlot + 1 + iota
	kernelInputSlot
)

// itemsPerGroup is the size of a group of the shaders that have an invocation for each item.
const itemsPerGroup = 64

const storageUsage = vulkan.BufferUsageStorageBufferBit | vulkan.BufferUsageTransferDstBit

// kernels holds the compute shaders, each compiled when it is first asked for. Each binds three
// buffers and an image: with the stream, that is all the storage buffers that Vulkan promises a shader.
type kernels struct {
	scope    *gpu.Scope
	own      *gpu.SetLayout
	layout   *gpu.Layout
	compiled map[shader]*gpu.Pipeline
}

func newKernels(s *gpu.Scope, frame, input *gpu.SetLayout) *kernels {
	own := s.NewSetLayout(kernelBindings(vulkan.ShaderStageComputeBit)...)
	return &kernels{s, own, s.NewLayout(vulkan.PipelineBindPointCompute, frame, own, input), map[shader]*gpu.Pipeline{}}
}

// kernelBindings are those of shaders/culling.glsl.
func kernelBindings(stages vulkan.ShaderStageFlagBits) []gpu.Binding {
	buffer := gpu.Binding{Type: vulkan.DescriptorTypeStorageBuffer, Stages: stages}
	return []gpu.Binding{buffer, buffer, buffer, {Type: vulkan.DescriptorTypeStorageImage, Stages: stages}}
}

func kernelResources(tables, work, lists *gpu.Buffer, image *gpu.Image) []gpu.Resource {
	return []gpu.Resource{{Buffer: tables}, {Buffer: work}, {Buffer: lists}, {Image: image}}
}

func (l *level) kernelSet(tables, work, lists *gpu.Buffer, image *gpu.Image) *gpu.Set {
	return l.scope.NewSet(l.layouts.kernels.own, kernelResources(tables, work, lists, image)...)
}

func (k *kernels) get(file, variant string) *gpu.Pipeline {
	name := shader{file, variant}
	if k.compiled[name] == nil {
		k.compiled[name] = k.scope.NewComputePipeline(k.layout, k.scope.Shader(shaders.Load(file, variant)))
	}
	return k.compiled[name]
}

// begin gives later kernels a slot's frame.
func (k *kernels) begin(c *gpu.Commands, s *slot) { c.BindSet(k.layout, frameSlot, s.set) }

func (k *kernels) run(c *gpu.Commands, kernel *gpu.Pipeline, set *gpu.Set, pushed uint32, groups int) {
	c.BindPipeline(kernel)
	c.BindSet(k.layout, kernelSlot, set)
	c.Push(k.layout, pushed)
	c.Dispatch(groups)
}

func groupsFor(items, perGroup int) int { return (items + perGroup - 1) / perGroup }
