//go:build cgo

package vk

import (
	"encoding/binary"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// The gpu path culls and sorts the opaque world and models, lists faces' lights, sums light styles and
// moves swarms, all in shaders. The CPU sends the PVS and the entities, and makes a few indirect
// draws. It still lists brush models, and translucent things, which must be in order.
var gpuPath = register(pathKind{
	name: "gpu", label: "GPU-driven", rank: 4, textureArrays: true, lightmapUsage: vulkan.ImageUsageStorageBit, driven: true,
	open: openGPUPath, inOrder: (*level).drawRuns, lacks: gpuPathLacks,
	summary: "Culls in compute shaders, against a depth pyramid too, and draws indirectly, so the CPU never visits the faces.",
})

// phase is a half of drawing all that is opaque. The early one draws what the last frame's depth pyramid
// does not hide. The pyramid is then built anew, and the late one draws what that does not hide of the
// rest. So an old pyramid costs time after a turn or a teleport, and never changes the picture.
type phase uint8

const (
	early phase = iota
	late
	phaseCount
)

// The words of drivenPath.lists, as in shaders/lists.glsl.
const (
	trianglesDrawnWord = 2
	faceListsWord      = 3
	// lightListWords bounds the pairs of a face and a light that reaches it.
	lightListWords = 1 << 21
)

func gpuPathLacks(adapter *gpu.Adapter, m *mesh.Mesh) string {
	switch {
	case !adapter.Computes():
		return "a queue that both draws and computes"
	case m != nil && (!measureTables(m).fit(&adapter.Limits) || 4*luxelCount(m) > adapter.Limits.StorageRange):
		return "storage buffers large enough for this level"
	default:
		return ""
	}
}

// drivenPath is the gpu path or, with meshlets, the meshlet path.
type drivenPath struct {
	level       *level
	translucent *cull.Tree
	mixer       *computedMixer
	pyramid     *pyramid
	lists       *gpu.Buffer
	counts      [framesInFlight]*gpu.Buffer // of triangles

	world    *drivenWorld
	casters  *drivenCasters // only for the deferred looks
	entities drivenEntities
	swarms   map[renderer.Swarm]*drivenSwarm

	// Of the frame.
	swarm              *drivenSwarm // or nil
	sorted             []*sortedList
	projections        [phaseCount]uint32 // in the stream: what the pyramid is of, or 0 to hide nothing
	previousProjection mgl32.Mat4
}

func openGPUPath(l *level) path {
	p := newDrivenPath(l)
	p.world = p.newWorld(newFaceTables(l, newSurfaceBatches(l), l.opaqueFaces(), nil), nil)
	return p
}

// newDrivenPath makes all of one but its world.
func newDrivenPath(l *level) *drivenPath {
	p := &drivenPath{
		level: l, translucent: cull.NewTree(l.mesh, l.faces, l.isTranslucent), mixer: newComputedMixer(l),
		lists:  l.scope.NewBuffer(4*(faceListsWord+len(l.faces)+lightListWords), storageUsage|vulkan.BufferUsageTransferSrcBit, gpu.OnDevice),
		swarms: map[renderer.Swarm]*drivenSwarm{},
	}
	l.device.WriteBuffer(p.lists, 0, make([]byte, 4*faceListsWord))
	for i := range p.counts {
		p.counts[i] = l.scope.NewBuffer(4, vulkan.BufferUsageTransferDstBit, gpu.ReadBack)
		clear(p.counts[i].Mapped)
	}
	if l.casters != nil {
		p.casters = newDrivenCasters(l)
	}
	p.pyramid = newPyramid(l, p.lists)
	p.entities.sortedList = p.newSortedList("cull_models.comp", "", p.lists, mostEntityWork)
	return p
}

// driven returns the frame's path if the device drives it, or else nil.
func (f *frame) driven() *drivenPath { return f.level.driven() }

func (l *level) driven() *drivenPath {
	if l == nil {
		return nil
	}
	p, _ := l.path.(*drivenPath)
	return p
}

func (l *level) isTranslucent(face int32) bool {
	code := l.materials.codes[l.mesh.Faces[face].Material]
	return l.materials.batches[l.materials.batchOf(code.entry(0), false)].blended()
}

func (p *drivenPath) find(f *frame, v *view) {
	p.level.addWorldFaces(f, v, p.translucent.Visible(&v.culling))
	p.mixer.list(f)
	p.writeView(f, &v.culling)
	p.sorted, p.swarm = p.sorted[:0], p.swarms[f.scene.Swarm]
	// Only the device knows what it drew. It told this slot at the start of its last frame.
	if counted := p.counts[f.slot].Mapped; len(counted) > 0 {
		f.triangles += int(binary.LittleEndian.Uint32(counted))
	}
}

// writeView sends what the shaders cull by.
func (p *drivenPath) writeView(f *frame, view *cull.View) {
	level := p.level.mesh.Level
	f.uniforms.cullEye, f.uniforms.frustum = view.Eye.Vec4(1), view.Frustum
	f.uniforms.clusters = writeSet(f, level.PVS(view.Clusters[0]), level.PVS(view.Clusters[1]))
	f.uniforms.areas = writeSet(f, view.Areas, nil)
	p.projections = [phaseCount]uint32{}
	if !f.settings.LockPVS {
		p.projections = [phaseCount]uint32{early: f.writeMatrix(p.previousProjection), late: f.writeMatrix(f.uniforms.viewProjection)}
	}
	p.previousProjection = f.uniforms.viewProjection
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

// list adds the early draws of the level's faces.
func (p *drivenPath) list(f *frame, v *view) {
	p.level.drawGrouped(f, v.opaque)
	p.world.list(f)
	p.world.draw(f, early)
}

// listModels adds the early draws of the opaque models.
func (p *drivenPath) listModels(f *frame, v *view) {
	p.entities.list(f, v)
	if p.swarm != nil {
		p.swarm.listCrowds(f)
	}
	p.drawModels(f)
}

// drawModels adds their draws, which are the same in both phases.
func (p *drivenPath) drawModels(f *frame) {
	f.draws = append(f.draws, p.entities.draws...)
	if p.swarm != nil {
		p.swarm.drawCrowds(f)
	}
}

// compute readies the early phase.
func (p *drivenPath) compute(c *gpu.Commands, s *slot) {
	p.mixer.compute(c, s)
	c.Barrier(gpu.Anything, gpu.CopySource)
	c.CopyBuffer(p.lists, 4*trianglesDrawnWord, p.counts[s.number], 0, 4)
	c.Barrier(gpu.CopyTarget, gpu.HostRead)

	c.Barrier(gpu.Anything, gpu.CopyTarget)
	c.ZeroBuffer(p.lists, 4*faceListsWord)
	p.emptyLists(c)
	p.pyramid.ready(c)
	p.level.layouts.kernels.begin(c, s)
	p.world.listLights(c)
	p.sortLists(c, early)
}

// computeLate builds the pyramid from the depths of the early phase, and readies the late one.
func (p *drivenPath) computeLate(f *frame, s *slot, depths *gpu.Set) {
	c := s.commands
	c.Barrier(gpu.Anything, gpu.CopyTarget)
	p.emptyLists(c)
	p.level.layouts.kernels.begin(c, s)
	p.pyramid.build(c, depths, f.eye.Size, f.settings.Samples)
	p.sortLists(c, late)
}
