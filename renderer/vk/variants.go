//go:build cgo

package vk

import "github.com/q2vk/q2vk/renderer/vk/internal/gpu"

// variant is all that tells one pipeline from another in the same pass.
type variant struct {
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

func (l lighting) define() string { return [...]string{"", "few", "many", "culled"}[l] }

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
	mirrored
	lineList
)

func (t traits) has(some traits) bool { return t&some != 0 }
