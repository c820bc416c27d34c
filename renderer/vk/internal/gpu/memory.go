//go:build cgo

package gpu

import (
	"fmt"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Small resources share blocks, because a device may allow as few as 4,096 allocations.
const blockSize = 16 << 20

// block is one allocation, handed out from front to back.
type block struct {
	memory     vk.DeviceMemory
	kind       int
	use        blockUse
	size, used uint64
	mapped     []byte
}

// Buffers and images never share a block, so bufferImageGranularity cannot matter.
type blockUse struct {
	residence Residence
	images    bool
}

// need is what a resource asks of its memory.
type need struct {
	size, alignment uint64
	kinds           uint32
	use             blockUse
}

func needOf(requirements *vk.MemoryRequirements, use blockUse) need {
	requirements.Deref()
	defer requirements.Free()
	return need{uint64(requirements.Size), uint64(requirements.Alignment), requirements.MemoryTypeBits, use}
}

func (b *block) take(n need) (offset uint64, ok bool) {
	offset = (b.used + n.alignment - 1) / n.alignment * n.alignment
	if b.use != n.use || n.kinds&(1<<b.kind) == 0 || offset+n.size > b.size {
		return 0, false
	}
	b.used = offset + n.size
	return offset, true
}

// place finds room for a resource, and returns nil when there is none.
func (s *Scope) place(n need) (*block, uint64) {
	b, offset := s.findRoom(n)
	if b != nil && s.device.instance.validator != nil {
		s.device.poison(b, offset, n.size)
	}
	return b, offset
}

func (s *Scope) findRoom(n need) (*block, uint64) {
	for _, b := range s.blocks {
		if offset, ok := b.take(n); ok {
			return b, offset
		}
	}
	d := s.device
	b, err := newBlock(&d.Adapter, n, s.allocate)
	if err != nil {
		d.fail(err)
		return nil, 0
	}
	if n.use.residence != OnDevice {
		var address unsafe.Pointer
		if !d.check("map memory", vk.MapMemory(d.handle, b.memory, 0, vk.DeviceSize(b.size), 0, &address)) {
			return nil, 0
		}
		b.mapped = unsafe.Slice((*byte)(address), b.size)
	}
	s.blocks = append(s.blocks, b)
	return b, 0
}

// newBlock tries each suitable memory type in turn, since the best one may be full.
// The block it returns already holds the resource, at offset 0.
func newBlock(adapter *Adapter, n need, allocate func(kind int, size uint64) (vk.DeviceMemory, vk.Result)) (*block, error) {
	if limit := uint64(adapter.Limits.AllocationSize); limit > 0 && n.size > limit {
		return nil, fmt.Errorf("cannot allocate %d MB at once: %s allows %d", n.size>>20+1, adapter.Name, limit>>20)
	}
	sizes := []uint64{blockSize, n.size}
	if n.size > blockSize/4 || n.use.residence != OnDevice {
		sizes = sizes[1:]
	}
	result := vk.ErrorOutOfDeviceMemory
	for _, kind := range adapter.memoryOrder(n.kinds, n.use.residence) {
		for _, size := range sizes {
			if size > adapter.Memory[kind].HeapSize {
				continue
			}
			var memory vk.DeviceMemory
			memory, result = allocate(kind, size)
			if result == vk.Success {
				return &block{memory: memory, kind: kind, use: n.use, size: size, used: n.size}, nil
			}
		}
	}
	return nil, failure(fmt.Sprintf("allocate %d MB on %s", n.size>>20+1, adapter.Name), result)
}

func (s *Scope) allocate(kind int, size uint64) (vk.DeviceMemory, vk.Result) {
	info := vk.MemoryAllocateInfo{SType: vk.StructureTypeMemoryAllocateInfo, AllocationSize: vk.DeviceSize(size), MemoryTypeIndex: uint32(kind)}
	info.PNext = s.device.allocationChain()
	defer info.Free()
	if s.device.Adapter.Software() {
		defer bypassPools()()
	}
	var memory vk.DeviceMemory
	device := s.device.handle
	result := vk.AllocateMemory(device, &info, nil, &memory)
	if result == vk.Success {
		s.device.allocated += size
		s.own(func() {
			vk.FreeMemory(device, memory, nil)
			s.device.allocated -= size
		})
	}
	return memory, result
}
