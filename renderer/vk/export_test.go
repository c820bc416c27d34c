//go:build cgo

package vk

import (
	"slices"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// RunnablePaths lists those that the device has.
func (r *Renderer) RunnablePaths() []renderer.Path {
	return slices.DeleteFunc(Paths(), func(name renderer.Path) bool {
		_, err := choosePath(name, &r.device.Adapter, nil)
		return err != nil
	})
}

// Limits may be lowered before a level is drawn, so that the device stands in for a lesser one.
func (r *Renderer) Limits() *gpu.Limits { return &r.device.Adapter.Limits }
