//go:build cgo

package vk

import (
	"image"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/expand"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// frame is a scene turned into draws. Its memory is reused, so a steady frame allocates nothing.
type frame struct {
	scene    *renderer.Scene
	expander expand.Expander
	settings *renderer.Settings
	look     *look.Look
	level    *level // nil without a world or a view of it
	assets   *assets
	size     image.Point // of the picture
	slot     int

	stream
	lights lights
	eye    view

	// For the deferred looks.
	history   history
	clustered clusteredLights
	shadows   shadows

	graph      *frameGraph
	draws      []draw
	passStarts []int // in draws, and then the end
	triangles  int
}

// draw is one draw call and what it needs bound.
type draw struct {
	variant  variant
	pipeline *gpu.Pipeline
	sets     [inputSlot]*gpu.Set // nil where any will do
	worldSet *gpu.Set            // for a variant that is bindless or meshed

	source   source
	vertices *gpu.Buffer // nil: the frame's flat vertices, or none
	indices  *gpu.Buffer // nil: the frame's own
	indirect *gpu.Buffer

	first, count             uint32
	firstInstance, instances uint32
	output                   uint32 // the word of indirect at which its instances or its counted draws start

	pushed   uint32          // a place in the stream that the vertex shader is told, or 0
	viewport image.Rectangle // empty is as it was
}

// source says what a draw's first and count refer to.
type source uint8

const (
	fromVertices source = iota
	fromIndices
	fromIndirect // first is the index of an indirect draw
	fromCounted  // the same, but that holds the count of up to count others
	fromMeshlets // count is of the task shader's groups
)

// list finds what the eye sees, and has each of the look's passes add its draws.
func (r *Renderer) list(scene *renderer.Scene) {
	f := &r.frame
	if !r.level.movesSwarm(scene.Swarm) {
		scene = f.expander.Expand(scene)
	}
	f.scene, f.settings, f.look, f.level, f.assets = scene, &r.settings, look.Of(&r.settings), nil, r.assets
	f.size, f.slot, f.graph = r.screen.size, r.turn, r.graphs[withoutView]
	f.draws, f.passStarts, f.triangles = emptied(f.draws, usualListLength/8), append(f.passStarts[:0], 0), 0
	f.reset()
	f.setScreenUniforms(r.screen)
	if scene.View.FOV > 0 {
		f.level, f.graph = r.level, r.graphs[inAir]
		if scene.View.Underwater {
			f.graph = r.graphs[underwater]
		}
		f.setViewUniforms(r.screen)
		f.lights.gather(f)
		if f.look.Deferred {
			f.beginDeferred()
		}
		f.listRayScene()
		f.find(&f.eye)
	} else {
		f.history.frames = 0
	}
	for i := range f.graph.passes {
		p := &f.graph.passes[i]
		p.list(f)
		f.passStarts = append(f.passStarts, len(f.draws))
		for j := f.passStarts[i]; p.programs != nil && j < len(f.draws); j++ {
			p.substitute(&f.draws[j].variant)
		}
	}
	if scene.View.FOV > 0 {
		f.lights.publish(f)
	}
}

func (f *frame) drawsOf(pass int) []draw { return f.draws[f.passStarts[pass]:f.passStarts[pass+1]] }

func (f *frame) add(d draw) {
	d.instances = max(d.instances, 1)
	if !d.variant.traits.has(lineList) {
		f.triangles += int(d.count / 3 * d.instances)
	}
	f.draws = append(f.draws, d)
}
