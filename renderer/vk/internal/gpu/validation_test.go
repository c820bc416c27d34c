//go:build cgo

package gpu

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	vk "github.com/vulkan-go/vulkan"
)

// withDevice runs work on a validated device and returns what the layer said.
func withDevice(t *testing.T, work func(*Device, *Scope)) (messages string, closeErr error) {
	t.Helper()
	instance, err := NewInstance(nil, func(message string) { messages += message + "\n" })
	if err != nil {
		t.Fatal(err)
	}
	adapter, err := ChooseAdapter(instance.Adapters(NoSurface), "", false)
	if err != nil {
		t.Fatal(err)
	}
	device, err := NewDevice(instance, adapter, false, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	scope := device.NewScope()
	work(device, scope)
	device.Idle()
	scope.Free()
	device.Close()
	closeErr = instance.Close()
	return messages, closeErr
}

// Other tests pass by the layer's silence, so it must be shown to speak.
func TestAMissingBarrierIsReported(t *testing.T) {
	messages, err := withDevice(t, func(_ *Device, s *Scope) {
		const usage = vk.BufferUsageTransferSrcBit | vk.BufferUsageTransferDstBit
		a, b, c := s.NewBuffer(64, usage, OnDevice), s.NewBuffer(64, usage, OnDevice), s.NewCommands()
		c.Begin()
		c.CopyBuffer(a, 0, b, 0, 64)
		c.CopyBuffer(b, 0, a, 0, 64)
		c.Submit(nil)
	})
	if err == nil || !strings.Contains(messages, "READ_AFTER_WRITE") {
		t.Errorf("got %v and %q", err, messages)
	}
}

func TestAnUploadLargerThanTheStagingBuffer(t *testing.T) {
	data := make([]byte, 2*stagingSize+12345)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	messages, err := withDevice(t, func(d *Device, s *Scope) {
		there, back := s.NewStaticBuffer(data, vk.BufferUsageTransferSrcBit), s.NewBuffer(len(data), vk.BufferUsageTransferDstBit, ReadBack)
		d.FlushUploads()
		c := s.NewCommands()
		c.Begin()
		c.CopyBuffer(there, 0, back, 0, len(data))
		c.Barrier(CopyTarget, HostRead)
		c.Submit(nil)
		c.Wait()
		if !bytes.Equal(back.Mapped, data) {
			t.Error("the bytes changed on the way")
		}
	})
	if err != nil {
		t.Error(err, messages)
	}
}
