//go:build cgo

package gpu

import (
	"bytes"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// poison sets every bit of a new resource, if the CPU can reach it, so that reading it before writing it gives
// NaNs and huge indices. A software driver's new memory is mostly zero, which hides that mistake.
func (d *Device) poison(b *block, offset, size uint64) {
	if b.mapped != nil {
		setAllBits(b.mapped[offset:][:size])
		return
	}
	if d.Adapter.Memory[b.kind].Flags&mappable != mappable {
		return
	}
	var address unsafe.Pointer
	if d.check("map memory", vk.MapMemory(d.handle, b.memory, vk.DeviceSize(offset), vk.DeviceSize(size), 0, &address)) {
		setAllBits(unsafe.Slice((*byte)(address), size))
		vk.UnmapMemory(d.handle, b.memory)
	}
}

func setAllBits(memory []byte) {
	ones := bytes.Repeat([]byte{0xff}, 4096)
	for len(memory) > 0 {
		memory = memory[copy(memory, ones):]
	}
}
