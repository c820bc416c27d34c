//go:build cgo

package gpu

import (
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Buffer is a run of bytes that the device can use.
type Buffer struct {
	Size   int
	Mapped []byte // nil when it lives OnDevice
	handle vk.Buffer
}

// NewBuffer makes a buffer with undefined contents.
func (s *Scope) NewBuffer(size int, usage vk.BufferUsageFlagBits, residence Residence) *Buffer {
	d := s.device
	b := &Buffer{Size: max(size, 16)} // Vulkan has no empty buffers
	b.handle = create(s, "create a buffer", &vk.BufferCreateInfo{
		SType: vk.StructureTypeBufferCreateInfo, Size: vk.DeviceSize(b.Size), Usage: vk.BufferUsageFlags(usage),
	}, vk.CreateBuffer, vk.DestroyBuffer)
	if d.err != nil {
		return b
	}
	var requirements vk.MemoryRequirements
	vk.GetBufferMemoryRequirements(d.handle, b.handle, &requirements)
	if block, offset := s.place(needOf(&requirements, blockUse{residence: residence})); block != nil {
		d.check("bind a buffer", vk.BindBufferMemory(d.handle, b.handle, block.memory, vk.DeviceSize(offset)))
		if block.mapped != nil {
			b.Mapped = block.mapped[offset:][:b.Size]
		}
	}
	return b
}

// NewStaticBuffer makes a buffer on the device and fills it.
func (s *Scope) NewStaticBuffer(data []byte, usage vk.BufferUsageFlagBits) *Buffer {
	b := s.NewBuffer(len(data), usage|vk.BufferUsageTransferDstBit, OnDevice)
	s.device.WriteBuffer(b, 0, data)
	return b
}

// Bytes is the memory of items, which must hold no pointers.
func Bytes[T any](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}
