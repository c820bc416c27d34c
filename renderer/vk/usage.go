//go:build cgo

package vk

import "github.com/q2vk/q2vk/renderer"

// Usage tells how much device memory the renderer holds, and what its latest picture took.
func (r *Renderer) Usage() renderer.Usage {
	if r.usable() != nil {
		return renderer.Usage{}
	}
	return renderer.Usage{MemoryUsed: r.device.Allocated(), Work: r.work}
}
