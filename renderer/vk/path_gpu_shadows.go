//go:build cgo

package vk

import (
	"github.com/go-gl/mathgl/mgl32"
	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world"
)

// trianglesPerShadowRun is about as few as are worth a draw of their own.
const trianglesPerShadowRun = 2048

// drivenCasters draws the world into shadow maps in long runs, of which the vertex shader drops the faces that cast none.
type drivenCasters struct {
	level   *level
	indices *gpu.Buffer
	set     *gpu.Set
	runs    []world.Span
}

// shadowRunInput has the layout that shaders/shadow.vert reads.
type shadowRunInput struct {
	projection mgl32.Mat4
	within     sphere
	light      mgl32.Vec3
}

var shadowRunsProgram = &program{vertex: shader{"shadow.vert", "runs"}, inputs: []gpu.Input{worldInput.Only(0, 4)}}

func newDrivenCasters(l *level) *drivenCasters {
	faces := l.storage(gpu.Bytes(l.faces))
	return &drivenCasters{
		level: l, indices: l.scope.NewStaticBuffer(gpu.Bytes(l.casters.Indices()), vulkan.BufferUsageIndexBufferBit),
		set: l.scope.NewSet(l.layouts.object, faces, l.layouts.white, faces, l.layouts.white), runs: make([]world.Span, 0, usualEntities),
	}
}

func (c *drivenCasters) draw(f *frame, v *shadowView, seen *cull.LightView) {
	c.runs = c.level.casters.AppendRuns(c.runs[:0], seen, 3*trianglesPerShadowRun)
	for i, run := range c.runs {
		d := draw{
			variant: variant{program: shadowRunsProgram}, source: fromIndices, vertices: c.level.vertices, indices: c.indices,
			first: uint32(run.First), count: uint32(run.Count),
		}
		d.sets[objectSlot] = c.set
		if i == 0 {
			d.pushed, d.viewport = writeRecords(&f.stream, shadowRunInput{v.projection, sphere{seen.Center, seen.Radius}, seen.Light}), v.tile
		}
		f.add(d)
	}
}
