//go:build cgo

package vk

import (
	"math"
	"slices"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/renderer/vk/internal/graph"
	"github.com/q2vk/q2vk/shaders"
)

// pipelines compiles the variants that a level may need when it loads, and any other when it is first drawn.
type pipelines struct {
	scope    *gpu.Scope
	layouts  *layouts
	shared   sharedVariant
	targets  map[gpu.PassInfo]map[variant]*gpu.Pipeline // by signature
	prepared *level
}

// sharedVariant is what the settings add to every variant.
type sharedVariant struct {
	look                    look.Look
	samples                 int
	gamma                   bool
	wireframe, lightmapOnly bool
}

func (p *pipelines) configure(settings renderer.Settings, screen *screen) {
	shared := sharedVariant{
		look: look.All[settings.Look], samples: settings.Samples, gamma: screen.gammaExponent(settings.Gamma) != 1,
		wireframe: settings.Wireframe, lightmapOnly: settings.LightmapOnly,
	}
	if shared != p.shared {
		p.scope.Free()
		p.shared, p.targets = shared, map[gpu.PassInfo]map[variant]*gpu.Pipeline{}
	}
}

func (p *pipelines) compiledFor(target gpu.PassInfo) map[variant]*gpu.Pipeline {
	if p.targets[target] == nil {
		p.targets[target] = map[variant]*gpu.Pipeline{}
	}
	return p.targets[target]
}

// find gives each of a pass's draws its pipeline.
func (p *pipelines) find(draws []draw, step *graph.Step) {
	compiled := p.compiledFor(step.Signature())
	for i := range draws {
		d := &draws[i]
		if i > 0 && d.variant == draws[i-1].variant {
			d.pipeline = draws[i-1].pipeline
			continue
		}
		if compiled[d.variant] == nil {
			p.compile(step.Signature(), d.variant)
		}
		d.pipeline = compiled[d.variant]
	}
}

// prepare compiles what a level and any fight in it will need.
func (p *pipelines) prepare(l *level, graphs []*frameGraph) {
	for _, g := range graphs {
		for i, step := range g.steps {
			p.compile(step.Signature(), g.passes[i].variants(l)...)
		}
	}
	p.prepared = l
}

func (p *pipelines) compile(target gpu.PassInfo, variants ...variant) {
	compiled := p.compiledFor(target)
	variants = slices.DeleteFunc(slices.Clone(variants), func(v variant) bool { return compiled[v] != nil })
	infos := make([]gpu.PipelineInfo, len(variants))
	for i, v := range variants {
		infos[i] = p.describe(v, target)
	}
	for i, pipeline := range p.scope.NewPipelines(infos...) {
		compiled[variants[i]] = pipeline
	}
}

func (p *pipelines) describe(s variant, target gpu.PassInfo) gpu.PipelineInfo {
	program, solid := programs[s.program], s.program <= modelProgram
	info := gpu.PipelineInfo{
		Layout: p.layouts.graphics, Pass: target, Inputs: program.inputs,
		Vertex:    p.scope.Shader(shaders.Load(program.name+".vert", s.lighting.define())),
		Fragment:  p.scope.Shader(shaders.Load(program.name+".frag", s.lighting.define())),
		Constants: p.constants(s),
		CullBack:  solid && !s.traits.has(twoSided),
		Clockwise: s.traits.has(mirrored),
		Wireframe: solid && p.shared.wireframe,
		Lines:     s.traits.has(lineList),
	}
	switch {
	case s.traits.has(additive):
		info.Blend = gpu.Add
	case s.traits.has(translucent):
		info.Blend = gpu.Over
	}
	switch {
	case s.traits.has(onScreen|lineList) || s.program == postProgram:
		info.Depth = gpu.DepthIgnore
	case s.traits.has(translucent | additive | atInfinity):
		info.Depth = gpu.DepthTest
	}
	return info
}

func (p *pipelines) constants(s variant) []uint32 {
	shared := &p.shared
	bare := s.traits.has(untextured) || s.program == worldProgram && (shared.lightmapOnly || shared.wireframe)
	constants := []uint32{math.Float32bits(shared.look.Gain), bit(shared.look.ClampLight), bit(shared.gamma), bit(!bare), bit(shared.samples > 1)}
	for trait := lightmapped; trait <= translucent; trait <<= 1 {
		constants = append(constants, bit(s.traits.has(trait)))
	}
	return constants
}

func bit(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}
