//go:build cgo

package gpu

import (
	"slices"

	vk "github.com/vulkan-go/vulkan"
)

// Scope owns objects that share a lifetime, and the memory behind them.
type Scope struct {
	device     *Device
	destroyers []func()
	blocks     []*block
	pool       vk.DescriptorPool
	poolRoom   int
}

// NewScope returns an empty scope.
func (d *Device) NewScope() *Scope { return &Scope{device: d} }

// Device is the one that the scope belongs to.
func (s *Scope) Device() *Device { return s.device }

// Free destroys what the scope owns, which the device must have finished with. The
// scope can then be used again.
func (s *Scope) Free() {
	for _, destroy := range slices.Backward(s.destroyers) {
		destroy()
	}
	s.device.objects -= len(s.destroyers)
	*s = Scope{device: s.device}
}

func (s *Scope) own(destroy func()) {
	s.destroyers = append(s.destroyers, destroy)
	s.device.objects++
}

// createInfo is a struct of the binding, which holds C memory until it is freed.
type createInfo interface{ Free() }

// create makes an object with one of Vulkan's vkCreate functions and gives it to the scope.
func create[I createInfo, H any](s *Scope, action string, info I,
	construct func(vk.Device, I, *vk.AllocationCallbacks, *H) vk.Result,
	destroy func(vk.Device, H, *vk.AllocationCallbacks),
) H {
	defer info.Free()
	d, handle := s.device, new(H)
	if d.err == nil && d.check(action, construct(d.handle, info, nil, handle)) {
		s.own(func() { destroy(d.handle, *handle, nil) })
	}
	return *handle
}
