//go:build cgo

package vk

import (
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world/mesh"
)

// load makes the device hold a level and a list of assets; either may be nil. With both,
// it also makes all else that play may need, so that no frame of it stalls.
func (r *Renderer) load(world *mesh.Mesh, list *renderer.Assets) (err error) {
	if r.level != nil && r.level.mesh != world {
		r.device.Idle()
		r.dropLevel()
		defer gpu.TrimHeap() // once the old assets have gone too
	}
	if r.level == nil && world != nil {
		r.level, err = newLevel(r, world)
		if err != nil {
			return err
		}
	}
	if r.level != nil && r.level.kind.driven != r.driven {
		r.driven = r.level.kind.driven
		if r.screen.resources != nil {
			r.device.Idle()
			r.plan()
		}
	}
	if list != r.assets.listed {
		r.device.Idle()
		r.assets.load(list)
	}
	if list == nil || r.level == nil || r.screen.resources == nil {
		return r.device.Err()
	}
	if !r.screen.prepared || r.pipelines.prepared != r.level {
		r.screen.prepared = true
		for _, g := range r.graphs {
			r.screen.prepare(g)
		}
		r.pipelines.prepare(r.level, r.graphs[:])
		for i := range r.slots {
			r.slots[i].reserve(0, r.layouts)
		}
	}
	return r.device.Err()
}

func (r *Renderer) dropLevel() {
	if r.level != nil {
		r.level.scope.Free()
		r.level, r.pipelines.prepared, r.frame.eye.locked = nil, nil, false
	}
}
