//go:build cgo

package vk

import (
	"unsafe"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/shaders"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// The gpu path culls the world, builds its indices and sums its light styles in compute
// shaders. The CPU sends the PVS and makes one indirect draw for each batch. It still
// lists brush models and translucent faces, which must be in order.
var gpuPath = register(pathKind{
	name: "gpu", label: "GPU-driven", rank: 4, textureArrays: true, lightmapUsage: vulkan.ImageUsageStorageBit,
	open: openComputedPath, inOrder: (*level).drawRuns, lacks: computedPathLacks,
	summary: "Culls in compute shaders and draws indirectly, so the CPU never visits the faces.",
})

const (
	cullBuffers   = 7
	facesPerGroup = 64
	// lightListWords bounds the pairs of a face and a light that reaches it.
	lightListWords = 1 << 21
)

func computedPathLacks(adapter *gpu.Adapter, m *mesh.Mesh) string {
	switch limit := adapter.Limits.StorageRange; {
	case !adapter.Computes():
		return "a queue that both draws and computes"
	case adapter.Limits.StorageBuffers <= cullBuffers:
		return "8 storage buffers in one shader"
	case m != nil && max(len(m.Faces)*int(unsafe.Sizeof(culledFace{})), 4*len(m.Indices), 4*luxelCount(m)) > limit:
		return "storage buffers large enough for this level"
	default:
		return ""
	}
}

type computedPath struct {
	level       *level
	translucent *cull.Tree
	mixer       *computedMixer

	kernel    kernel
	faceCount int
	batches   []int32 // of each indirect draw
	set       *gpu.Set

	indices, draws, lists *gpu.Buffer
	blank                 *gpu.Buffer // the empty draws, then the start of the lists
	counts                [framesInFlight]*gpu.Buffer
	slot                  int
}

// kernel is a compute shader with its resources.
type kernel struct {
	layout   *gpu.Layout
	pipeline *gpu.Pipeline
	set      *gpu.Set
}

func (l *level) newKernel(shader string, resources ...gpu.Resource) kernel {
	bindings := make([]gpu.Binding, len(resources))
	for i, resource := range resources {
		bindings[i] = gpu.Binding{Type: vulkan.DescriptorTypeStorageBuffer, Stages: vulkan.ShaderStageComputeBit}
		if resource.Image != nil {
			bindings[i].Type = vulkan.DescriptorTypeStorageImage
		}
	}
	own := l.scope.NewSetLayout(bindings...)
	layout := l.scope.NewLayout(vulkan.PipelineBindPointCompute, l.layouts.frame, own)
	return kernel{layout, l.scope.NewComputePipeline(layout, l.scope.Shader(shaders.Load(shader, ""))), l.scope.NewSet(own, resources...)}
}

func (k *kernel) run(c *gpu.Commands, s *slot, groups int) {
	c.BindPipeline(k.pipeline)
	c.BindSet(k.layout, frameSlot, s.set)
	c.BindSet(k.layout, objectSlot, k.set)
	c.Dispatch(groups)
}

func (l *level) storage(data []byte) gpu.Resource {
	return gpu.Resource{Buffer: l.scope.NewStaticBuffer(data, vulkan.BufferUsageStorageBufferBit)}
}

func openComputedPath(l *level) path {
	const storage, resettable = vulkan.BufferUsageStorageBufferBit, vulkan.BufferUsageStorageBufferBit | vulkan.BufferUsageTransferDstBit
	tables := newCullTables(l)
	p := &computedPath{
		level: l, translucent: cull.NewTree(l.mesh, l.faces, l.isTranslucent), mixer: newComputedMixer(l),
		faceCount: len(tables.faces), batches: tables.batches,
		indices: l.scope.NewBuffer(4*tables.indexCount, storage|vulkan.BufferUsageIndexBufferBit, gpu.OnDevice),
		draws: l.scope.NewBuffer(len(tables.draws)*gpu.IndirectDrawSize,
			resettable|vulkan.BufferUsageIndirectBufferBit|vulkan.BufferUsageTransferSrcBit, gpu.OnDevice),
		lists: l.scope.NewBuffer(4*(2+len(l.faces)+lightListWords), resettable, gpu.OnDevice),
	}
	listsStart := []uint32{0, uint32(2 + len(l.faces))}
	p.blank = l.scope.NewStaticBuffer(append(gpu.Bytes(tables.draws), gpu.Bytes(listsStart)...), vulkan.BufferUsageTransferSrcBit)
	for i := range p.counts {
		p.counts[i] = l.scope.NewBuffer(p.draws.Size, vulkan.BufferUsageTransferDstBit, gpu.ReadBack)
		clear(p.counts[i].Mapped)
	}
	p.set = l.objectSet(p.lists)
	p.kernel = l.newKernel("cull.comp",
		l.storage(gpu.Bytes(tables.faces)), l.storage(gpu.Bytes(tables.places)), l.storage(gpu.Bytes(tables.drawOf)),
		gpu.Resource{Buffer: l.indices}, gpu.Resource{Buffer: p.indices}, gpu.Resource{Buffer: p.draws}, gpu.Resource{Buffer: p.lists})
	return p
}

func (l *level) isTranslucent(face int32) bool {
	code := l.materials.codes[l.mesh.Faces[face].Material]
	return l.materials.batches[l.materials.batchOf(code.entry(0), false)].blended()
}

func (p *computedPath) find(f *frame, v *view) {
	p.level.addWorldFaces(f, v, p.translucent.Visible(&v.culling))
}

func (p *computedPath) list(f *frame, v *view) {
	l := p.level
	l.drawGrouped(f, v.opaque)
	p.mixer.list(f)
	p.writeView(f, &v.culling)

	p.slot = f.slot
	// Only the device knows what it drew, so the triangles counted are those of this slot's last frame.
	drawn := unsafe.Slice((*gpu.IndirectDraw)(unsafe.Pointer(unsafe.SliceData(p.counts[p.slot].Mapped))), len(p.batches))
	for i, batch := range p.batches {
		d := l.drawOf(item{batch: batch})
		if len(f.lights.spheres) > 0 && d.variant.traits.has(lightmapped) {
			d.variant.lighting = culledLights
		}
		d.sets[objectSlot], d.source, d.indices, d.indirect = p.set, fromIndirect, p.indices, p.draws
		d.first, d.count = uint32(i), drawn[i].Count
		f.add(d)
	}
}

// writeView sends what shaders/cull.comp decides by.
func (p *computedPath) writeView(f *frame, view *cull.View) {
	level := p.level.mesh.Level
	f.uniforms.cullEye, f.uniforms.frustum = view.Eye.Vec4(1), view.Frustum
	f.uniforms.clusters = writeSet(f, level.PVS(view.Clusters[0]), level.PVS(view.Clusters[1]))
	f.uniforms.areas = writeSet(f, view.Areas, nil)
}

// writeSet writes the union of two sets after its size in bits, or if the first is nil, the set of everything.
func writeSet(f *frame, first, second world.Bits) uint32 {
	at := f.here()
	if first == nil {
		f.words = append(f.words, everything)
		return at
	}
	f.words = append(f.words, uint32(8*len(first)))
	room, _ := f.reserveBytes(len(first))
	copy(room, first)
	if unsafe.SliceData(second) != unsafe.SliceData(first) {
		for i := range min(len(room), len(second)) {
			room[i] |= second[i]
		}
	}
	return at
}

func (p *computedPath) compute(c *gpu.Commands, s *slot) {
	p.mixer.compute(c, s)
	if p.faceCount == 0 {
		return
	}
	drawsSize := len(p.batches) * gpu.IndirectDrawSize
	c.Barrier(gpu.Drawn, gpu.CopyTarget)
	c.CopyBuffer(p.blank, 0, p.draws, 0, drawsSize)
	c.CopyBuffer(p.blank, drawsSize, p.lists, 0, 8)
	c.Barrier(gpu.CopyTarget, gpu.Computed)
	p.kernel.run(c, s, (p.faceCount+facesPerGroup-1)/facesPerGroup)
	c.Barrier(gpu.Computed, gpu.Drawn)
	c.CopyBuffer(p.draws, 0, p.counts[p.slot], 0, drawsSize)
	c.Barrier(gpu.CopyTarget, gpu.HostRead)
}
