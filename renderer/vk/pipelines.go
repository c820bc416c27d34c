//go:build cgo

package vk

import (
	"cmp"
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
	disabled                renderer.Effects
	detail                  uint32
	lightOnly, traced       bool
}

func (p *pipelines) configure(settings renderer.Settings, screen *screen) {
	shared := sharedVariant{
		look: *look.Of(&settings), samples: settings.Samples, gamma: screen.gammaExponent(settings.Gamma) != 1,
		wireframe: settings.Wireframe, lightmapOnly: settings.LightmapOnly,
		disabled: settings.Disabled, detail: budgets[settings.Quality].detail, lightOnly: settings.LightOnly, traced: settings.Look == renderer.Traced,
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
			variants := slices.Clone(g.passes[i].variants(l))
			for j := range variants {
				g.passes[i].substitute(&variants[j])
			}
			p.compile(step.Signature(), variants...)
		}
	}
	p.prepared = l
}

func (p *pipelines) compile(target gpu.PassInfo, variants ...variant) {
	compiled := p.compiledFor(target)
	var missing []variant
	var infos []gpu.PipelineInfo
	for _, v := range variants {
		if compiled[v] == nil && !slices.Contains(missing, v) {
			missing, infos = append(missing, v), append(infos, p.describe(v, target))
		}
	}
	for i, pipeline := range p.scope.NewPipelines(infos...) {
		compiled[missing[i]] = pipeline
	}
}

func (p *pipelines) load(s shader, v variant) []uint32 {
	if s.file == "" {
		return nil
	}
	name := cmp.Or(s.variant, v.lighting.define())
	if v.traits.has(bindless) {
		name = withDefined(name, "bindless")
	}
	return p.scope.Shader(shaders.Load(s.file, name))
}

func (p *pipelines) describe(v variant, target gpu.PassInfo) gpu.PipelineInfo {
	info := gpu.PipelineInfo{
		Layout: p.layouts.graphics, Pass: target, Fragment: p.load(v.program.fragment, v),
		Constants: p.constants(v),
		CullBack:  v.program.solid && !v.traits.has(twoSided),
		Wireframe: v.program.solid && p.shared.wireframe,
		Lines:     v.traits.has(lineList),
	}
	if v.traits.has(bindless | meshed) {
		info.Layout = p.layouts.withWorld
	}
	if v.traits.has(meshed) {
		info.Task, info.Mesh = p.load(shader{file: "world.task"}, variant{}), p.load(shader{"world.mesh", v.program.vertex.variant}, v)
	} else {
		info.Vertex, info.Inputs = p.load(v.program.vertex, v), v.program.inputs
	}
	switch {
	case v.program.blend != gpu.Replace:
		info.Blend = v.program.blend
	case v.traits.has(additive):
		info.Blend = gpu.Add
	case v.traits.has(translucent):
		info.Blend = gpu.Over
	}
	switch {
	case v.traits.has(onScreen|lineList) || v.program.noDepth:
		info.Depth = gpu.DepthIgnore
	case v.traits.has(translucent | additive | atInfinity):
		info.Depth = gpu.DepthTest
	}
	return info
}

// constants are those of shaders/variant.glsl, and then of shaders/deferred.glsl.
func (p *pipelines) constants(v variant) []uint32 {
	shared := &p.shared
	bare := v.traits.has(untextured) || v.program.vertex.file == worldProgram.vertex.file && (shared.lightmapOnly || shared.wireframe)
	constants := []uint32{math.Float32bits(shared.look.Gain), bit(shared.look.ClampLight), bit(shared.gamma), bit(!bare), bit(shared.samples > 1)}
	for trait := lightmapped; trait <= translucent; trait <<= 1 {
		constants = append(constants, bit(v.traits.has(trait)))
	}
	return append(constants, uint32(^shared.disabled), shared.detail, bit(shared.lightOnly), bit(shared.traced), bit(v.traits.has(lineList)))
}

func bit(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}
