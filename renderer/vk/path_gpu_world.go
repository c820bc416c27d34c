//go:build cgo

package vk

import (
	"slices"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// drivenWorld is the opaque faces of the world, as the device culls them.
type drivenWorld struct {
	*sortedList
	level     *level
	batches   *surfaceBatches
	draws     []faceDraw
	order     []int           // of the draws
	meshlets  *drivenMeshlets // nil on the gpu path
	objectSet *gpu.Set
	worldSet  *gpu.Set // nil if no draw needs one

	lights     *gpu.Pipeline
	faceCount  int
	listingJob uint32 // or 0 in a frame without lights
}

// newWorldSetLayout has the array of shaders/bindless.glsl, and then the resources of the task and mesh shaders.
func newWorldSetLayout(s *gpu.Scope) *gpu.SetLayout {
	adapter := &s.Device().Adapter
	bindings := []gpu.Binding{{Type: vulkan.DescriptorTypeCombinedImageSampler, Stages: vulkan.ShaderStageFragmentBit, Length: bindlessImages(adapter)}}
	if adapter.Limits.MeshShaders {
		bindings = append(bindings, kernelBindings(gpu.ShaderStageTask|gpu.ShaderStageMesh)...)
		bindings = append(bindings, gpu.Binding{Type: vulkan.DescriptorTypeStorageBuffer, Stages: gpu.ShaderStageMesh})
	}
	return s.NewSetLayout(bindings...)
}

func (p *drivenPath) newWorld(t *faceTables, meshlets *drivenMeshlets) *drivenWorld {
	l := p.level
	tables := l.scope.NewBuffer(4*int(t.end()), storageUsage, gpu.OnDevice)
	l.device.WriteBuffer(tables, 0, gpu.Bytes(t.faces))
	l.device.WriteBuffer(tables, 4*faceWords*len(t.faces), gpu.Bytes(t.words))
	descriptions, workWords := t.describeDraws()
	w := &drivenWorld{
		sortedList: p.newSortedList("cull_faces.comp", "", tables, workWords),
		level:      l, batches: t.batches, draws: t.draws, order: t.drawOrder(), meshlets: meshlets, objectSet: l.objectSet(p.lists),
		lights: l.layouts.kernels.get("face_lights.comp", ""), faceCount: len(t.faces),
	}
	w.items, w.descriptions = t.sorted, descriptions

	resources := []gpu.Resource{l.imageArray(w.batches.bindless)}
	if meshlets != nil {
		resources = slices.Concat(resources, kernelResources(tables, meshlets.postponed, p.lists, p.pyramid.image), []gpu.Resource{{Buffer: l.vertices}})
	}
	if meshlets != nil || w.batches.bindless {
		w.worldSet = l.scope.NewSet(l.layouts.world, resources...)
	}
	return w
}

// list readies a frame's work for the device.
func (w *drivenWorld) list(f *frame) {
	w.submit(f, 0)
	w.listingJob = 0
	if len(f.lights.spheres) > 0 && w.faceCount > 0 {
		w.listingJob = writeRecords(&f.stream, uint32(w.faceCount), uint32(faceListsWord+len(w.level.faces)))
	}
}

func (w *drivenWorld) listLights(c *gpu.Commands) {
	if w.listingJob != 0 {
		w.level.layouts.kernels.run(c, w.lights, w.set, w.listingJob, groupsFor(w.faceCount, itemsPerGroup))
	}
}

func (w *drivenWorld) draw(f *frame, in phase) {
	if w.meshlets != nil {
		w.meshlets.draw(f, w, in)
	}
	for _, number := range w.order {
		faces := &w.draws[number]
		if faces.sky && in == early {
			continue
		}
		d := w.drawOf(faces.batch, w.listingJob != 0)
		w.indirect(&d, number)
		d.indices = w.work
		if faces.section != copied {
			d.source, d.indices, d.count = fromCounted, w.level.indices, faces.room
		}
		f.draws = append(f.draws, d)
	}
}

// drawOf starts a draw of a batch, in a frame with dynamic lights or without.
func (w *drivenWorld) drawOf(batch int32, lights bool) draw {
	d := w.level.drawOf(item{batch: batch})
	d.sets[objectSlot] = w.objectSet
	if lights && d.variant.traits.has(lightmapped) {
		d.variant.lighting = culledLights
	}
	if w.batches.bindless && d.variant.program == worldProgram {
		d.variant.traits |= bindless
		d.worldSet = w.worldSet
	}
	return d
}

// variants lists those that the draws can take.
func (w *drivenWorld) variants() (variants []variant) {
	for _, lights := range [...]bool{false, true} {
		for _, faces := range w.draws {
			variants = append(variants, w.drawOf(faces.batch, lights).variant)
		}
		if w.meshlets != nil {
			variants = w.meshlets.appendVariants(variants, w, lights)
		}
	}
	return variants
}
