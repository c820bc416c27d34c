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
		_, err := choosePath(&renderer.Settings{Path: name}, &r.device.Adapter, nil)
		return err != nil
	})
}

// Limits may be lowered before a level is drawn, so that the device stands in for a lesser one.
func (r *Renderer) Limits() *gpu.Limits { return &r.device.Adapter.Limits }

// CachedTriangles counts those of the last frame that were drawn from lit surfaces.
func (r *Renderer) CachedTriangles() (count int) {
	for _, d := range r.frame.draws {
		if d.variant.program == cachedProgram {
			count += int(d.count / 3)
		}
	}
	return count
}
