//go:build cgo

package vk

import (
	"math"
	"slices"

	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/shaders"
)

// style is all that tells one pipeline from another under the same settings.
type style struct {
	program  program
	lighting lighting
	traits   traits
}

// program is a pair of shaders and the vertices that they take.
type program uint8

const (
	worldProgram program = iota
	skyProgram
	modelProgram
	particleProgram
	flatProgram
	postProgram
)

var (
	worldInput    = gpu.Input{Attributes: []gpu.Attribute{gpu.Vec3, gpu.Vec2, gpu.Vec2, gpu.Color, gpu.UVec3, gpu.Fractions}}
	modelInput    = gpu.Input{Attributes: []gpu.Attribute{gpu.Vec2}}
	instanceInput = gpu.Input{PerInstance: true, Attributes: []gpu.Attribute{gpu.Vec4, gpu.Vec4, gpu.Vec4, gpu.Vec4, gpu.Vec4, gpu.Vec4, gpu.UVec3}}
	flatInput     = gpu.Input{Attributes: []gpu.Attribute{gpu.Vec3, gpu.Vec2, gpu.Color}}
)

var programs = [...]struct {
	name   string
	inputs []gpu.Input
}{
	worldProgram:    {"world", []gpu.Input{worldInput}},
	skyProgram:      {"sky", []gpu.Input{worldInput.Only(0, 4)}},
	modelProgram:    {"model", []gpu.Input{modelInput, instanceInput}},
	particleProgram: {"particle", nil},
	flatProgram:     {"flat", []gpu.Input{flatInput}},
	postProgram:     {"post", nil},
}

// lighting is how dynamic lights are applied: see shaders/lights.glsl.
type lighting uint8

const (
	noLights lighting = iota
	fewLights
	manyLights
	culledLights
)

const mostFewLights = 2

func lightingFor(count int) lighting {
	switch {
	case count == 0:
		return noLights
	case count <= mostFewLights:
		return fewLights
	default:
		return manyLights
	}
}

func (l lighting) variant() string { return [...]string{"", "few", "many", "culled"}[l] }

// traits are a pipeline's switches.
type traits uint16

// The first few are constants in shaders/style.glsl, in this order.
const (
	lightmapped traits = 1 << iota
	masked
	warped
	layered
	additive
	onScreen
	distant
	viewWeapon
	translucent

	untextured
	twoSided
	mirrored
	hairlines
	afterPost // in the pass that scales or ripples the view
)

func (t traits) has(some traits) bool { return t&some != 0 }

// pipelines compiles the styles that a level may need when it loads, and any other when it is first drawn.
type pipelines struct {
	scope    *gpu.Scope
	layouts  *layouts
	shared   sharedStyle
	compiled map[style]*gpu.Pipeline
	prepared *level
}

// sharedStyle is what the settings add to every style.
type sharedStyle struct {
	scenePass, postPass     *gpu.Pass
	look                    look
	gamma                   bool
	wireframe, lightmapOnly bool
}

func (p *pipelines) configure(settings renderer.Settings, screen *screen) {
	shared := sharedStyle{
		scenePass: screen.pass(true, gpu.Sampled), postPass: screen.pass(false, gpu.CopySource),
		look: looks[settings.Look], gamma: screen.gammaExponent(settings.Gamma) != 1,
		wireframe: settings.Wireframe, lightmapOnly: settings.LightmapOnly,
	}
	if shared != p.shared {
		p.scope.Free()
		p.shared, p.compiled, p.prepared = shared, map[style]*gpu.Pipeline{}, nil
	}
}

func (p *pipelines) get(s style) *gpu.Pipeline {
	if p.compiled[s] == nil {
		p.compiled[s] = p.scope.NewPipelines(p.describe(s))[0]
	}
	return p.compiled[s]
}

func (p *pipelines) describe(s style) gpu.PipelineInfo {
	program, solid := programs[s.program], s.program <= modelProgram
	info := gpu.PipelineInfo{
		Layout: p.layouts.graphics, Pass: p.shared.scenePass, Inputs: program.inputs,
		Vertex:    p.scope.Shader(shaders.Load(program.name+".vert", s.lighting.variant())),
		Fragment:  p.scope.Shader(shaders.Load(program.name+".frag", s.lighting.variant())),
		Constants: p.constants(s),
		CullBack:  solid && !s.traits.has(twoSided),
		Clockwise: s.traits.has(mirrored),
		Wireframe: solid && p.shared.wireframe,
		Lines:     s.traits.has(hairlines),
	}
	switch {
	case s.traits.has(additive):
		info.Blend = gpu.Add
	case s.traits.has(translucent):
		info.Blend = gpu.Over
	}
	switch {
	case s.traits.has(onScreen | hairlines | afterPost):
		info.Depth = gpu.DepthIgnore
	case s.traits.has(translucent | additive | distant):
		info.Depth = gpu.DepthTest
	}
	if s.traits.has(afterPost) {
		info.Pass = p.shared.postPass
	}
	return info
}

func (p *pipelines) constants(s style) []uint32 {
	shared := &p.shared
	bare := s.traits.has(untextured) || s.program == worldProgram && (shared.lightmapOnly || shared.wireframe)
	constants := []uint32{math.Float32bits(shared.look.gain), bit(shared.look.clampLight), bit(shared.gamma), bit(!bare), bit(shared.scenePass.Samples > 1)}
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

// prepare compiles what a level and any fight in it will need.
func (p *pipelines) prepare(l *level) {
	var styles []style
	var infos []gpu.PipelineInfo
	for _, s := range slices.Concat(l.styles(), modelStyles(), flatStyles[:]) {
		if p.compiled[s] == nil && !slices.Contains(styles, s) {
			styles, infos = append(styles, s), append(infos, p.describe(s))
		}
	}
	for i, pipeline := range p.scope.NewPipelines(infos...) {
		p.compiled[styles[i]] = pipeline
	}
	p.prepared = l
}

// modelStyles has a body and a weapon in either hand, each with every kind of skin and as a shell.
func modelStyles() (styles []style) {
	for _, place := range [...]traits{0, viewWeapon, viewWeapon | mirrored} {
		for light := range culledLights {
			for _, skin := range [...]traits{0, masked, translucent} {
				styles = append(styles, style{modelProgram, light, place | skin})
			}
		}
		styles = append(styles, style{modelProgram, noLights, place | untextured | translucent})
	}
	return styles
}

// flatStyles are those of all but the level and models.
var flatStyles = [...]style{
	particleStyle,
	{program: flatProgram, traits: translucent},
	{program: flatProgram, traits: translucent | untextured},
	{program: flatProgram, traits: translucent | untextured | hairlines},
	{program: flatProgram, traits: translucent | onScreen},
	{program: flatProgram, traits: translucent | onScreen | afterPost},
	{program: postProgram, traits: afterPost},
	{program: postProgram, traits: afterPost | warped},
}
