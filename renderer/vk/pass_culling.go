//go:build cgo

package vk

import (
	"image"
	"math/bits"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

// opaquePasses draw the models and the world: at once or, where the device culls them, in two phases.
// The programs, if any, stand in for the usual ones.
func opaquePasses(s *frameSetup, to graph.Target, programs map[*program]*program, faces func(*level) []variant) []pass {
	models, world := modelsPass(to), worldPass(to)
	models.programs, world.programs, world.variants = programs, programs, faces
	if !s.driven {
		return []pass{models, world}
	}
	world.variants = func(l *level) []variant { return append(faces(l), l.driven().world.variants()...) }
	lateModels, lateWorld := models, world
	lateModels.list = ifDriven((*drivenPath).drawModels)
	lateWorld.list = ifDriven(func(p *drivenPath, f *frame) { p.world.draw(f, late) })
	models.Target.Resolve, world.Target.Resolve = graph.Image{}, graph.Image{}
	return []pass{models, world, cullingPass(to.Depth), lateModels, lateWorld}
}

func ifDriven(list func(*drivenPath, *frame)) func(*frame) {
	return func(f *frame) {
		if p := f.driven(); p != nil {
			list(p, f)
		}
	}
}

// cullingPass lies between the phases.
func cullingPass(depth graph.Image) pass {
	return pass{
		Pass: graph.Pass{Name: "culling", Reads: []graph.Image{depth}}, stage: renderer.PassPrepare, variants: fixed(), list: func(*frame) {},
		compute: func(f *frame, s *slot, inputs *gpu.Set) {
			if p := f.driven(); p != nil {
				p.computeLate(f, s, inputs)
			}
		},
	}
}

// The sizes of shaders/pyramid.glsl and pyramid.comp.
const (
	pyramidSideBits  = 9
	leastCellBits    = 2
	pyramidGroupSide = 8
)

// pyramid holds the farthest depth in ever larger cells of the view. Its size does not depend on the view's.
type pyramid struct {
	kernels                   *kernels
	image                     *gpu.Image
	set                       *gpu.Set
	first, multisampled, next *gpu.Pipeline
	laidOut                   bool
}

// newPyramid takes any buffer, for the bindings that its shader does not use.
func newPyramid(l *level, spare *gpu.Buffer) *pyramid {
	const side, file = 1 << pyramidSideBits, "pyramid.comp"
	k := l.layouts.kernels
	m := l.scope.NewImage(gpu.ImageInfo{Size: image.Pt(side+side/2, side), Format: vulkan.FormatR32Sfloat, Usage: vulkan.ImageUsageStorageBit})
	return &pyramid{
		kernels: k, image: m, set: l.kernelSet(spare, spare, spare, m),
		first: k.get(file, "first"), multisampled: k.get(file, "multisampled"), next: k.get(file, ""),
	}
}

// ready lets shaders bind the image. They do not read it until it has been built.
func (p *pyramid) ready(c *gpu.Commands) {
	if !p.laidOut {
		p.laidOut = true
		c.Transition(p.image, gpu.Computed)
	}
}

// build makes the levels down to one of at most four texels a side, which is the last that a test reads.
func (p *pyramid) build(c *gpu.Commands, depths *gpu.Set, view image.Point, samples int) {
	kernel, sideBits := p.first, bits.Len(uint(max(view.X, view.Y)-1))
	if samples > 1 {
		kernel = p.multisampled
	}
	c.BindSet(p.kernels.layout, kernelInputSlot, depths)
	cellBits := max(sideBits-pyramidSideBits, leastCellBits)
	for level := range max(sideBits-cellBits-1, 1) {
		pixels := pyramidGroupSide << (cellBits + level)
		p.kernels.run(c, kernel, p.set, uint32(level), groupsFor(view.X, pixels)*groupsFor(view.Y, pixels))
		c.Barrier(gpu.Computed, gpu.Computed)
		kernel = p.next
	}
}
