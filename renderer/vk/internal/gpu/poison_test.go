//go:build cgo

package gpu

import (
	"bytes"
	"testing"

	vk "github.com/vulkan-go/vulkan"
)

func TestValidationPoisonsNewMemory(t *testing.T) {
	instance, err := NewInstance(nil, func(message string) { t.Error(message) })
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = instance.Close() }()
	adapter, err := ChooseAdapter(instance.Adapters(NoSurface), "", false)
	if err != nil {
		t.Fatal(err)
	}
	if !adapter.Software() {
		t.Skip("the CPU may not reach this device's memory")
	}
	device, err := NewDevice(instance, adapter, false, "")
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	s := device.NewScope()
	defer s.Free()

	const size = 5000
	written := bytes.Repeat([]byte{7}, size)
	first := s.NewStaticBuffer(written, vk.BufferUsageTransferSrcBit)
	device.FlushUploads()
	second := s.NewBuffer(size, vk.BufferUsageTransferSrcBit, OnDevice) // in the same block
	read, c := s.NewBuffer(3*size, vk.BufferUsageTransferDstBit, ReadBack), s.NewCommands()
	c.Begin()
	c.CopyBuffer(first, 0, read, 0, size)
	c.CopyBuffer(second, 0, read, size, size)
	c.Barrier(CopyTarget, HostRead)
	c.Submit(nil)
	c.Wait()
	if !bytes.Equal(read.Mapped[:size], written) {
		t.Error("poison overwrote a neighbour")
	}
	if poisoned := bytes.Count(read.Mapped[size:], []byte{0xff}); poisoned != 2*size {
		t.Errorf("%d of %d unwritten bytes are poisoned", poisoned, 2*size)
	}
}
