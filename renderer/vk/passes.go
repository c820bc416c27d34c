//go:build cgo

package vk

import (
	"image"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
)

// pass is a part of a frame. It declares the images that it reads and draws to; render passes,
// barriers and timings follow from that.
type pass struct {
	graph.Pass
	stage    renderer.Pass          // that its time counts toward
	list     func(*frame)           // adds its draws
	variants func(*level) []variant // that it may draw, to be compiled when a level loads
	programs map[*program]*program  // that it draws with in place of others, without their lights
	// compute, in a pass without a target, records its work.
	compute func(f *frame, s *slot, inputs *gpu.Set)
}

func (p *pass) substitute(v *variant) {
	if other := p.programs[v.program]; other != nil {
		v.program, v.lighting = other, noLights
	}
}

// screenPass runs a program on every pixel of a target.
func screenPass(name string, stage renderer.Pass, v variant, to graph.Target, reads ...graph.Image) pass {
	return pass{
		Pass: graph.Pass{Name: name, Reads: reads, Target: to, Covers: true}, stage: stage, variants: fixed(v),
		list: func(f *frame) { f.add(draw{variant: v, count: 3}) },
	}
}

func fixed(variants ...variant) func(*level) []variant {
	return func(*level) []variant { return variants }
}

// frameSetup is what a look's passes depend on.
type frameSetup struct {
	renderer.Settings
	picture    graph.Image
	viewSize   image.Point
	depth      vulkan.Format
	underwater bool
	driven     bool // as the level's path is
}

func (s *frameSetup) has(effect renderer.Effects) bool { return s.Disabled&effect == 0 }

// The graphs of a renderer.
const (
	inAir = iota
	underwater
	withoutView
	graphCount
)

// lookPasses gives each look's passes, in order.
var lookPasses = [...]func(frameSetup) []pass{
	renderer.Modern:   forwardPasses,
	renderer.Classic:  forwardPasses,
	renderer.Enhanced: enhancedPasses,
	renderer.Traced:   tracedPasses,
}

// frameGraph is a look's passes, without those whose pictures nothing uses.
type frameGraph struct {
	passes []pass
	steps  []*graph.Step // by pass
}

// plan makes the graphs. They change with the settings, the size and the kind of path.
func (r *Renderer) plan() {
	s := r.screen
	s.scope.Free()
	s.prepared, r.frame.history.frames = false, 0
	s.resources = graph.NewResources(s.scope, s.pictureImage(), func(images []*gpu.Image) *gpu.Set { return s.layouts.inputSet(s.scope, images) })
	for i := range r.graphs {
		g := &frameGraph{}
		all := lookPasses[r.settings.Look](frameSetup{r.settings, s.pictureImage(), s.viewSize(), r.device.Adapter.DepthFormats[0], i == underwater, r.driven})
		if i == withoutView {
			all = []pass{overlayPass(graph.Into(s.pictureImage()))}
		}
		declared := make([]graph.Pass, len(all))
		for i := range all {
			declared[i] = all[i].Pass
		}
		for i, step := range graph.Plan(declared, s.pictureImage()) {
			if step != nil {
				g.passes, g.steps = append(g.passes, all[i]), append(g.steps, step)
			}
		}
		r.graphs[i] = g
	}
}
