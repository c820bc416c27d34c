package gpu

// #include <stdlib.h>
// #include "driven.h"
import "C"

import (
	"slices"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// What the binding's headers lack.
const (
	ShaderStageTask vk.ShaderStageFlagBits = C.SHADER_TASK
	ShaderStageMesh vk.ShaderStageFlagBits = C.SHADER_MESH
)

const (
	indirectCount      = "VK_KHR_draw_indirect_count"
	descriptorIndexing = "VK_EXT_descriptor_indexing"
	meshShader         = "VK_EXT_mesh_shader"

	// MaxTaskGroups is what every device with mesh shaders allows in one draw.
	MaxTaskGroups = 65535
	// meshStorageBuffers is how many the renderer's mesh shaders bind, which is more than Vulkan promises.
	meshStorageBuffers = 8
	// otherResources is room in a fragment shader's for its buffers and attachments.
	otherResources = 8
)

// readDriven reads the optional features with which a device decides what it draws.
func (a *Adapter) readDriven(instance *Instance, api uint32, limits *vk.PhysicalDeviceLimits, features *vk.PhysicalDeviceFeatures) {
	has := func(extension string) bool { return slices.Contains(a.Extensions, extension) }
	if has(indirectCount) && features.MultiDrawIndirect == vk.True {
		a.Limits.CountedDraws = int(min(limits.MaxDrawIndirectCount, 1<<30))
	}
	if has(descriptorIndexing) && features.ShaderSampledImageArrayDynamicIndexing == vk.True && C.shimHasIndexing(raw(instance.handle), raw(a.handle)) != 0 {
		a.Limits.IndexedImages = int(min(limits.MaxPerStageDescriptorSamplers, limits.MaxPerStageDescriptorSampledImages,
			limits.MaxDescriptorSetSamplers, limits.MaxDescriptorSetSampledImages, limits.MaxPerStageResources-otherResources, 1<<20))
	}
	// Their SPIR-V is of Vulkan 1.2, and a task shader writes to buffers.
	if has(meshShader) && api >= vk.MakeVersion(1, 2, 0) && features.VertexPipelineStoresAndAtomics == vk.True && a.Limits.StorageBuffers >= meshStorageBuffers {
		a.Limits.MeshShaders = C.shimHasMeshShaders(raw(instance.handle), raw(a.handle)) != 0
	}
}

// drivenExtensions names those that the features of readDriven need.
func (a *Adapter) drivenExtensions() (names []string) {
	if a.Limits.CountedDraws > 0 {
		names = append(names, indirectCount)
	}
	if a.Limits.IndexedImages > 0 {
		names = append(names, descriptorIndexing)
	}
	if a.Limits.MeshShaders {
		names = append(names, meshShader)
	}
	return names
}

// withDrivenFeatures puts them before a device's other features, in memory that must be freed.
func (a *Adapter) withDrivenFeatures(others unsafe.Pointer) (features unsafe.Pointer, free func()) {
	memory := C.malloc(C.sizeof_DrivenFeatures)
	indexing, mesh := C.int(bool32(a.Limits.IndexedImages > 0)), C.int(bool32(a.Limits.MeshShaders))
	return C.shimDrivenFeatures((*C.DrivenFeatures)(memory), indexing, mesh, others), func() { C.free(memory) }
}

// IfMeshShaders returns some stages on a device that has mesh shaders, and else none.
func (a *Adapter) IfMeshShaders(stages vk.ShaderStageFlagBits) vk.ShaderStageFlagBits {
	if a.Limits.MeshShaders {
		return stages
	}
	return 0
}

// drivenFunctions is an allocation of its own without Go pointers, so that C may be handed it.
type drivenFunctions = C.DrivenShim

func (d *Device) loadDrivenFunctions() {
	d.driven = new(drivenFunctions)
	C.shimLoadDriven(d.driven, raw(d.instance.handle), raw(d.handle))
}

func (d *Device) writeImages(set vk.DescriptorSet, binding int, images []Resource) {
	descriptors := make([]C.ImageDescriptor, len(images))
	for i, r := range images {
		descriptors[i] = C.ImageDescriptor{sampler: raw(r.Sampler.handle), view: raw(r.Image.view), layout: C.uint32_t(uses[Sampled].layout)}
	}
	C.shimWriteImages(d.shim, raw(d.handle), raw(set), C.uint32_t(binding), C.uint32_t(len(images)), &descriptors[0])
}

// DrawCounted makes up to some number of indirect draws that start at an offset in a buffer.
// How many is in the same buffer, at another offset.
func (c *Commands) DrawCounted(b *Buffer, drawsOffset, countOffset int, most uint32) {
	C.shimDrawCounted(c.device.driven, raw(c.handle), raw(b.handle), C.uint64_t(drawsOffset), C.uint64_t(countOffset), C.uint32_t(most), IndirectDrawSize)
}

// DrawMeshTasks runs up to [MaxTaskGroups] groups of a task shader.
func (c *Commands) DrawMeshTasks(groups uint32) {
	C.shimDrawMeshTasks(c.device.driven, raw(c.handle), C.uint32_t(groups))
}

// ZeroBuffer clears the first bytes of a buffer, as a [CopyTarget].
func (c *Commands) ZeroBuffer(b *Buffer, size int) {
	vk.CmdFillBuffer(c.handle, b.handle, 0, vk.DeviceSize(size), 0)
}
