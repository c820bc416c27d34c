package gpu

// #include "shim.h"
import "C"

import vk "github.com/vulkan-go/vulkan"

// Use is one way of using a resource: it stands for stages, accesses and an image layout.
type Use uint8

// The uses.
const (
	Unused Use = iota
	CopySource
	CopyTarget
	Sampled   // by fragment shaders or, if a render pass left it so, by compute shaders too
	Computed  // read and written by compute shaders
	Drawn     // a buffer, read by anything at all
	Presented // shown in a window
	HostRead
	Attached // to a later render pass
	Built    // an acceleration structure, its scratch memory or its input
	Traced   // by fragment shaders
	Anything // reads and writes, by any command
)

var uses = [...]struct {
	stages vk.PipelineStageFlagBits
	access vk.AccessFlagBits
	layout vk.ImageLayout
}{
	Unused:     {vk.PipelineStageTopOfPipeBit, 0, vk.ImageLayoutUndefined},
	CopySource: {vk.PipelineStageTransferBit, vk.AccessTransferReadBit, vk.ImageLayoutTransferSrcOptimal},
	CopyTarget: {vk.PipelineStageTransferBit, vk.AccessTransferWriteBit, vk.ImageLayoutTransferDstOptimal},
	Sampled:    {vk.PipelineStageFragmentShaderBit, vk.AccessShaderReadBit, vk.ImageLayoutShaderReadOnlyOptimal},
	Computed:   {vk.PipelineStageComputeShaderBit, vk.AccessShaderReadBit | vk.AccessShaderWriteBit, vk.ImageLayoutGeneral},
	Drawn:      {vk.PipelineStageAllCommandsBit, vk.AccessMemoryReadBit, vk.ImageLayoutUndefined},
	Presented:  {vk.PipelineStageBottomOfPipeBit, 0, vk.ImageLayoutPresentSrc},
	Attached:   {},
	Built:      {stageBuild, accessStructureRead | accessStructureWrite | vk.AccessShaderReadBit, vk.ImageLayoutUndefined},
	Traced:     {vk.PipelineStageFragmentShaderBit, accessStructureRead, vk.ImageLayoutUndefined},
	Anything:   {vk.PipelineStageAllCommandsBit, vk.AccessMemoryReadBit | vk.AccessMemoryWriteBit, vk.ImageLayoutUndefined},
	HostRead:   {vk.PipelineStageHostBit, vk.AccessHostReadBit, vk.ImageLayoutGeneral},
}

// Barrier orders every earlier use of one kind before every later use of another.
func (c *Commands) Barrier(from, to Use) {
	a, b := uses[from], uses[to]
	C.shimBarrier(c.device.shim, raw(c.handle), C.uint32_t(a.stages), C.uint32_t(a.access), C.uint32_t(b.stages), C.uint32_t(b.access))
}

// Transition readies an image for its next use. Command buffers must be submitted in
// the order in which their transitions were recorded.
func (c *Commands) Transition(m *Image, to Use) {
	a, b := uses[m.use], uses[to]
	C.shimImageBarrier(c.device.shim, raw(c.handle), raw(m.handle),
		C.uint32_t(a.stages), C.uint32_t(a.access), C.uint32_t(a.layout),
		C.uint32_t(b.stages), C.uint32_t(b.access), C.uint32_t(b.layout))
	m.use = to
}
