//go:build cgo

package vk

import (
	"slices"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world/mesh"
)

const (
	// mostBindlessImages is the length of the array of shaders/bindless.glsl, on a device that allows it.
	mostBindlessImages = 384
	// boundImages is those of the object's and the texture's sets, which count toward the same limit.
	boundImages = 5
)

func bindlessImages(adapter *gpu.Adapter) int {
	return max(min(adapter.Limits.IndexedImages-boundImages, mostBindlessImages), 0)
}

// surfaceBatches says which batch draws a face of the opaque world. If shaders find their own
// images, one batch stands for all that differ only in those.
type surfaceBatches struct {
	materials *materials
	bindless  bool
	firstWith map[variant]int32
}

// newSurfaceBatches goes bindless if the device has room for the level's images, and that would join any batches.
func newSurfaceBatches(l *level) *surfaceBatches {
	b := &surfaceBatches{materials: l.materials, firstWith: map[variant]int32{}}
	joins := false
	for i, batch := range l.materials.batches {
		if _, seen := b.firstWith[batch.variant]; !seen {
			b.firstWith[batch.variant] = int32(i)
		} else if !batch.blended() && batch.variant.program == worldProgram {
			joins = true
		}
	}
	b.bindless = joins && len(l.materials.images) <= bindlessImages(&l.device.Adapter)
	return b
}

// surfaceKey is all of a face that decides its batches.
type surfaceKey struct {
	material int32
	lit      bool
}

func surfaceOf(face *mesh.Face) surfaceKey {
	return surfaceKey{face.Material, face.Page != mesh.NoPage}
}

// cycle returns a surface's batch for each frame of its animation, or just one if they are all the same.
func (b *surfaceBatches) cycle(surface surfaceKey) (batches []int32) {
	code := b.materials.codes[surface.material]
	for frame := range code.frames() {
		batch := b.materials.batchOf(code.entry(frame), surface.lit)
		if b.bindless {
			batch = b.firstWith[b.materials.batches[batch].variant]
		}
		batches = append(batches, batch)
	}
	if slices.Min(batches) == slices.Max(batches) {
		return batches[:1]
	}
	return batches
}

// imageArray fills the array of shaders/bindless.glsl: with the level's images if they are wanted, and then with white.
func (l *level) imageArray(wanted bool) gpu.Resource {
	images := slices.Repeat([]gpu.Resource{l.layouts.white}, max(bindlessImages(&l.device.Adapter), 1))
	if wanted {
		copy(images, l.materials.images)
	}
	return gpu.Resource{Array: images}
}
