//go:build cgo

package gpu

import (
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Statistics are laid out as the device writes those of countedStatistics.
type Statistics struct{ Primitives, Vertices, Clipped, Fragments, Compute uint64 }

const (
	// meshStatistics are all that Vulkan lets a query count while a mesh shader draws.
	meshStatistics    = vk.QueryPipelineStatisticFragmentShaderInvocationsBit | vk.QueryPipelineStatisticComputeShaderInvocationsBit
	countedStatistics = vk.QueryPipelineStatisticInputAssemblyPrimitivesBit | vk.QueryPipelineStatisticVertexShaderInvocationsBit |
		vk.QueryPipelineStatisticClippingPrimitivesBit | meshStatistics
)

// Counter gathers the pipeline statistics of a command buffer.
type Counter struct {
	device      *Device
	pool        vk.QueryPool
	meshShaders bool
}

// NewCounter makes a counter, or returns nil if the device has none. One for commands
// that use mesh shaders counts only Fragments and Compute.
func (s *Scope) NewCounter(meshShaders bool) *Counter {
	if !s.device.Adapter.Limits.Statistics {
		return nil
	}
	counted := countedStatistics
	if meshShaders {
		counted = meshStatistics
	}
	return &Counter{s.device, create(s, "create a query pool", &vk.QueryPoolCreateInfo{
		SType: vk.StructureTypeQueryPoolCreateInfo, QueryType: vk.QueryTypePipelineStatistics, QueryCount: 1,
		PipelineStatistics: vk.QueryPipelineStatisticFlags(counted),
	}, vk.CreateQueryPool, vk.DestroyQueryPool), meshShaders}
}

// Start begins counting, outside any pass.
func (n *Counter) Start(c *Commands) {
	vk.CmdResetQueryPool(c.handle, n.pool, 0, 1)
	vk.CmdBeginQuery(c.handle, n.pool, 0, 0)
}

// Stop ends it, outside any pass.
func (n *Counter) Stop(c *Commands) { vk.CmdEndQuery(c.handle, n.pool, 0) }

// Read fetches the counts, once the commands have run. They are zero if the device has none ready.
func (n *Counter) Read() Statistics {
	counts := new(Statistics)
	first, size := unsafe.Pointer(counts), unsafe.Sizeof(*counts)
	if n.meshShaders {
		first, size = unsafe.Pointer(&counts.Fragments), size-unsafe.Offsetof(counts.Fragments)
	}
	vk.GetQueryPoolResults(n.device.handle, n.pool, 0, 1, uint(size), first, vk.DeviceSize(size), vk.QueryResultFlags(vk.QueryResult64Bit))
	return *counts
}

// Allocated counts the bytes of memory that are held from the device.
func (d *Device) Allocated() uint64 { return d.allocated }

// VideoMemory is the size in bytes of the largest heap that is local to the device.
func (a *Adapter) VideoMemory() (size uint64) {
	for _, kind := range a.Memory {
		if kind.Flags&vk.MemoryPropertyDeviceLocalBit != 0 {
			size = max(size, kind.HeapSize)
		}
	}
	return size
}
