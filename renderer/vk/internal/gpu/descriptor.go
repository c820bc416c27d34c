package gpu

// #include "shim.h"
import "C"

import vk "github.com/vulkan-go/vulkan"

const (
	setsPerPool = 128
	maxBindings = 12 // of one type, that a pool allows for each set
)

// SetLayout lists the kinds of resource in a descriptor set.
type SetLayout struct {
	handle    vk.DescriptorSetLayout
	bindings  []Binding
	poolShare int // how many of a pool's sets one takes the room of
}

// Binding is one resource of a set, and the stages that use it.
type Binding struct {
	Type   vk.DescriptorType
	Stages vk.ShaderStageFlagBits
	Length int // of an array of sampled images, or 0
}

// NewSetLayout numbers the bindings from 0.
func (s *Scope) NewSetLayout(bindings ...Binding) *SetLayout {
	list := make([]vk.DescriptorSetLayoutBinding, len(bindings))
	descriptors := 0
	for i, b := range bindings {
		count := max(b.Length, 1)
		descriptors += count
		list[i] = vk.DescriptorSetLayoutBinding{Binding: uint32(i), DescriptorType: b.Type, DescriptorCount: uint32(count), StageFlags: vk.ShaderStageFlags(b.Stages)}
	}
	return &SetLayout{bindings: bindings, poolShare: (descriptors + maxBindings - 1) / maxBindings, handle: create(s, "create a descriptor set layout", &vk.DescriptorSetLayoutCreateInfo{
		SType: vk.StructureTypeDescriptorSetLayoutCreateInfo, BindingCount: uint32(len(list)), PBindings: list,
	}, vk.CreateDescriptorSetLayout, vk.DestroyDescriptorSetLayout)}
}

// Set is a group of resources that shaders can use.
type Set struct{ handle vk.DescriptorSet }

// Resource fills one binding: with a Buffer, a Structure, an Array, or an Image and, to sample it, a Sampler.
type Resource struct {
	Buffer  *Buffer
	Size    int // how much of the buffer; zero is as much as a shader can address
	Image   *Image
	Sampler Sampler

	Structure *Structure
	Array     []Resource // of sampled images
}

// NewSet makes a set with a resource for each of the layout's bindings, or for the first few if its shaders use no others.
func (s *Scope) NewSet(layout *SetLayout, resources ...Resource) *Set {
	d := s.device
	if s.poolRoom < layout.poolShare {
		s.addDescriptorPool()
	}
	if d.err != nil {
		return &Set{}
	}
	s.poolRoom -= layout.poolShare
	info := vk.DescriptorSetAllocateInfo{
		SType: vk.StructureTypeDescriptorSetAllocateInfo, DescriptorPool: s.pool,
		DescriptorSetCount: 1, PSetLayouts: []vk.DescriptorSetLayout{layout.handle},
	}
	defer info.Free()
	var handle vk.DescriptorSet
	if !d.check("allocate a descriptor set", vk.AllocateDescriptorSets(d.handle, &info, &handle)) {
		return &Set{}
	}
	for i, r := range resources {
		d.writeDescriptor(handle, i, layout.bindings[i].Type, r)
	}
	return &Set{handle}
}

func (d *Device) writeDescriptor(set vk.DescriptorSet, binding int, kind vk.DescriptorType, r Resource) {
	if r.Structure != nil {
		d.writeStructure(set, binding, r.Structure)
		return
	}
	if r.Array != nil {
		d.writeImages(set, binding, r.Array)
		return
	}
	if r.Buffer != nil {
		if r.Size == 0 {
			r.Size = min(r.Buffer.Size, d.Adapter.Limits.StorageRange)
		}
		C.shimWriteBuffer(d.shim, raw(d.handle), raw(set), C.uint32_t(binding), C.uint32_t(kind), raw(r.Buffer.handle), C.uint64_t(r.Size))
		return
	}
	use := Sampled
	if kind == vk.DescriptorTypeStorageImage {
		use = Computed
	}
	C.shimWriteImage(d.shim, raw(d.handle), raw(set), C.uint32_t(binding), C.uint32_t(kind), raw(r.Sampler.handle), raw(r.Image.view), C.uint32_t(uses[use].layout))
}

func (s *Scope) addDescriptorPool() {
	var sizes []vk.DescriptorPoolSize
	for _, kind := range []vk.DescriptorType{
		vk.DescriptorTypeCombinedImageSampler, vk.DescriptorTypeStorageImage, vk.DescriptorTypeUniformBuffer, vk.DescriptorTypeStorageBuffer,
	} {
		sizes = append(sizes, vk.DescriptorPoolSize{Type: kind, DescriptorCount: setsPerPool * maxBindings})
	}
	if s.device.Adapter.Limits.RayQueries {
		sizes = append(sizes, vk.DescriptorPoolSize{Type: DescriptorTypeStructure, DescriptorCount: setsPerPool})
	}
	s.poolRoom = setsPerPool
	s.pool = create(s, "create a descriptor pool", &vk.DescriptorPoolCreateInfo{
		SType: vk.StructureTypeDescriptorPoolCreateInfo, MaxSets: setsPerPool, PoolSizeCount: uint32(len(sizes)), PPoolSizes: sizes,
	}, vk.CreateDescriptorPool, vk.DestroyDescriptorPool)
}

// Layout lists the sets that a family of pipelines uses.
type Layout struct {
	handle     vk.PipelineLayout
	bindPoint  vk.PipelineBindPoint
	pushStages vk.ShaderStageFlags
}

// NewLayout numbers the sets from 0. Vertex, task and compute shaders may also take one word by [Commands.Push].
func (s *Scope) NewLayout(bindPoint vk.PipelineBindPoint, sets ...*SetLayout) *Layout {
	handles := make([]vk.DescriptorSetLayout, len(sets))
	for i, set := range sets {
		handles[i] = set.handle
	}
	pushStages := vk.ShaderStageFlags(vk.ShaderStageVertexBit | s.device.Adapter.IfMeshShaders(ShaderStageTask))
	if bindPoint == vk.PipelineBindPointCompute {
		pushStages = vk.ShaderStageFlags(vk.ShaderStageComputeBit)
	}
	return &Layout{bindPoint: bindPoint, pushStages: pushStages, handle: create(s, "create a pipeline layout", &vk.PipelineLayoutCreateInfo{
		SType: vk.StructureTypePipelineLayoutCreateInfo, SetLayoutCount: uint32(len(handles)), PSetLayouts: handles,
		PushConstantRangeCount: 1, PPushConstantRanges: []vk.PushConstantRange{{StageFlags: pushStages, Size: 4}},
	}, vk.CreatePipelineLayout, vk.DestroyPipelineLayout)}
}
