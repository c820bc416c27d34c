//go:build cgo

package vk

import "github.com/q2vk/q2vk/renderer/vk/internal/gpu"

// variant is all that tells one pipeline from another in the same pass.
type variant struct {
	program  *program
	lighting lighting
	traits   traits
}

// program is a pair of shaders, the vertices that they take, and any state that its traits do not decide.
type program struct {
	vertex, fragment shader
	inputs           []gpu.Input
	solid            bool      // it has a back, which is culled, and shows as a wireframe
	noDepth          bool      // it is drawn whatever is in the depth buffer
	blend            gpu.Blend // in place of Replace or Over
}

// shader is a file in shaders/, and one of its variants or "". The zero value is none.
type shader struct{ file, variant string }

var (
	worldInput    = gpu.Input{Attributes: []gpu.Attribute{gpu.Vec3, gpu.Vec2, gpu.Vec2, gpu.Color, gpu.UVec3, gpu.Fractions}}
	modelInput    = gpu.Input{Attributes: []gpu.Attribute{gpu.Vec2}}
	instanceInput = gpu.Input{PerInstance: true, Attributes: []gpu.Attribute{gpu.Vec4, gpu.Vec4, gpu.Vec4, gpu.Vec4, gpu.Vec4, gpu.Vec4, gpu.UVec3}}
	flatInput     = gpu.Input{Attributes: []gpu.Attribute{gpu.Vec3, gpu.Vec2, gpu.Color}}
)

// Draws are listed with these programs. A pass may put others in their place.
var (
	worldProgram    = forwardProgram("world", true, worldInput)
	skyProgram      = forwardProgram("sky", true, worldInput.Only(0, 4))
	modelProgram    = forwardProgram("model", true, modelInput, instanceInput)
	particleProgram = forwardProgram("particle", false)
	flatProgram     = forwardProgram("flat", false, flatInput)
)

func forwardProgram(name string, solid bool, inputs ...gpu.Input) *program {
	return &program{vertex: shader{file: name + ".vert"}, fragment: shader{file: name + ".frag"}, inputs: inputs, solid: solid}
}

// screenProgram runs a fragment shader on every pixel.
func screenProgram(fragment, variant string, blend gpu.Blend) *program {
	return &program{vertex: shader{file: "post.vert"}, fragment: shader{fragment, variant}, noDepth: true, blend: blend}
}

// deferred returns the program as the deferred looks draw it, with another fragment shader.
func (p program) deferred(fragment string, blend gpu.Blend) *program {
	p.vertex.variant, p.fragment, p.blend = "deferred", shader{file: fragment}, blend
	return &p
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

func (l lighting) define() string { return [...]string{"", "few", "many", "culled"}[l] }

// withDefined names a shader's variant that has one more name defined.
func withDefined(variant, name string) string {
	if variant == "" {
		return name
	}
	return variant + "+" + name
}

// traits are a pipeline's switches.
type traits uint16

// The first few are constants in shaders/variant.glsl, in this order.
const (
	lightmapped traits = 1 << iota
	masked
	warped
	layered
	additive
	onScreen
	atInfinity
	viewWeapon
	translucent

	untextured
	twoSided
	mirrored // only while models are listed: see [modelPart.draw]
	lineList
	bindless
	meshed // drawn by the task and mesh shaders of the world, in place of its vertex shader
)

func (t traits) has(some traits) bool { return t&some != 0 }
