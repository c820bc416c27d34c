package gpu

// #include "shim.h"
import "C"

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	vk "github.com/vulkan-go/vulkan"
)

// Pipeline is compiled shaders and the state that they run in.
type Pipeline struct {
	handle vk.Pipeline
	layout *Layout
}

// PipelineInfo describes a graphics pipeline.
type PipelineInfo struct {
	Layout           *Layout
	Pass             PassInfo
	Vertex, Fragment []uint32 // SPIR-V; with no fragment shader, only depth is drawn
	Task, Mesh       []uint32 // in place of Vertex and Inputs
	Constants        []uint32 // the specialization constants, numbered from 0
	Inputs           []Input
	Blend            Blend
	Depth            Depth
	CullBack         bool
	Lines, Wireframe bool
}

// Input is a vertex buffer. Its attributes are packed in order and take consecutive
// locations, after those of earlier inputs.
type Input struct {
	Attributes  []Attribute
	PerInstance bool
}

// Only is the same buffer for a shader that reads only some of its attributes.
func (in Input) Only(kept ...int) Input {
	in.Attributes = slices.Clone(in.Attributes)
	for i := range in.Attributes {
		if !slices.Contains(kept, i) {
			in.Attributes[i].format = vk.FormatUndefined
		}
	}
	return in
}

// Attribute is the type of a vertex attribute.
type Attribute struct {
	format vk.Format
	size   uint32
}

// The attribute types.
var (
	Vec2      = Attribute{vk.FormatR32g32Sfloat, 8}
	Vec3      = Attribute{vk.FormatR32g32b32Sfloat, 12}
	Vec4      = Attribute{vk.FormatR32g32b32a32Sfloat, 16}
	UVec3     = Attribute{vk.FormatR32g32b32Uint, 12}
	Fractions = Attribute{vk.FormatR16g16b16a16Unorm, 8}
	Color     = Attribute{vk.FormatR8g8b8a8Unorm, 4}
)

// Blend is how a fragment combines with the picture.
type Blend uint8

// The blends.
const (
	Replace Blend = iota
	Over
	Add
	Premultiplied
	Stacked // Over, and alpha builds up too, where the others leave it as it was
)

// Depth is how a fragment is tested against the depth buffer, in which nearer is greater.
type Depth uint8

// The depth modes.
const (
	DepthWrite Depth = iota // drawn if nearer, and hides what is behind
	DepthTest               // drawn if no farther, and hides nothing
	DepthIgnore
)

// Shader passes on loaded SPIR-V, and makes a failure to load it the device's.
func (s *Scope) Shader(code []uint32, err error) []uint32 {
	s.device.fail(err)
	return code
}

// NewPipelines compiles graphics pipelines, on every core.
func (s *Scope) NewPipelines(infos ...PipelineInfo) []*Pipeline {
	modules := s.device.NewScope()
	defer modules.Free()
	jobs := make([]compilation, len(infos))
	for i, p := range infos {
		info := modules.describePipeline(p)
		defer info.Free()
		ref, _ := info.PassRef()
		jobs[i] = compilation{info: unsafe.Pointer(ref), layout: p.Layout}
	}
	return s.compile(s.device.shim.createGraphics, jobs...)
}

func (s *Scope) describePipeline(p PipelineInfo) *vk.GraphicsPipelineCreateInfo {
	assembly := &vk.PipelineInputAssemblyStateCreateInfo{SType: vk.StructureTypePipelineInputAssemblyStateCreateInfo, Topology: vk.PrimitiveTopologyTriangleList}
	raster := &vk.PipelineRasterizationStateCreateInfo{SType: vk.StructureTypePipelineRasterizationStateCreateInfo, LineWidth: 1}
	if p.Lines {
		assembly.Topology = vk.PrimitiveTopologyLineList
	}
	if p.Wireframe {
		raster.PolygonMode = vk.PolygonModeLine
	}
	if p.CullBack {
		raster.CullMode = vk.CullModeFlags(vk.CullModeBackBit)
	}
	var stages []vk.PipelineShaderStageCreateInfo
	kinds := [...]vk.ShaderStageFlagBits{vk.ShaderStageVertexBit, ShaderStageTask, ShaderStageMesh, vk.ShaderStageFragmentBit}
	for i, code := range [...][]uint32{p.Vertex, p.Task, p.Mesh, p.Fragment} {
		if code != nil {
			stages = append(stages, s.stage(kinds[i], code, p.Constants))
		}
	}
	return &vk.GraphicsPipelineCreateInfo{
		SType:      vk.StructureTypeGraphicsPipelineCreateInfo,
		StageCount: uint32(len(stages)), PStages: stages,
		PVertexInputState:   vertexState(p.Inputs),
		PInputAssemblyState: assembly,
		PViewportState:      &vk.PipelineViewportStateCreateInfo{SType: vk.StructureTypePipelineViewportStateCreateInfo, ViewportCount: 1, ScissorCount: 1},
		PRasterizationState: raster,
		PMultisampleState: &vk.PipelineMultisampleStateCreateInfo{
			SType: vk.StructureTypePipelineMultisampleStateCreateInfo, RasterizationSamples: vk.SampleCountFlagBits(p.Pass.Samples()),
		},
		PDepthStencilState: p.Depth.state(),
		PColorBlendState:   p.Blend.state(p.Pass.colors()),
		PDynamicState: &vk.PipelineDynamicStateCreateInfo{
			SType: vk.StructureTypePipelineDynamicStateCreateInfo, DynamicStateCount: 2,
			PDynamicStates: []vk.DynamicState{vk.DynamicStateViewport, vk.DynamicStateScissor},
		},
		Layout: p.Layout.handle, RenderPass: s.device.renderPass(p.Pass),
	}
}

// NewComputePipeline compiles a compute shader.
func (s *Scope) NewComputePipeline(layout *Layout, code []uint32) *Pipeline {
	modules := s.device.NewScope()
	defer modules.Free()
	info := &vk.ComputePipelineCreateInfo{
		SType: vk.StructureTypeComputePipelineCreateInfo, Stage: modules.stage(vk.ShaderStageComputeBit, code, nil), Layout: layout.handle,
	}
	defer info.Free()
	ref, _ := info.PassRef()
	return s.compile(s.device.shim.createCompute, compilation{unsafe.Pointer(ref), layout})[0]
}

// compilation is a pipeline's description, in C memory.
type compilation struct {
	info   unsafe.Pointer
	layout *Layout
}

func (s *Scope) compile(function unsafe.Pointer, jobs ...compilation) []*Pipeline {
	d := s.device
	handles, results := make([]vk.Pipeline, len(jobs)), make([]vk.Result, len(jobs))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(jobs)) {
		workers.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(jobs)) && d.err == nil; i = taken.Add(1) - 1 {
				results[i] = vk.Result(C.shimCreatePipeline(function, raw(d.handle), raw(d.cache.handle), jobs[i].info, unsafe.Pointer(&handles[i])))
			}
		})
	}
	workers.Wait()
	pipelines := make([]*Pipeline, len(jobs))
	for i, handle := range handles {
		pipelines[i] = &Pipeline{handle, jobs[i].layout}
		if d.check("compile a pipeline", results[i]) && handle != vk.NullPipeline {
			s.own(func() { vk.DestroyPipeline(d.handle, handle, nil) })
		}
	}
	return pipelines
}

func (s *Scope) stage(stage vk.ShaderStageFlagBits, code, constants []uint32) vk.PipelineShaderStageCreateInfo {
	entries := make([]vk.SpecializationMapEntry, len(constants))
	for i := range entries {
		entries[i] = vk.SpecializationMapEntry{ConstantID: uint32(i), Offset: uint32(4 * i), Size: 4}
	}
	return vk.PipelineShaderStageCreateInfo{
		SType: vk.StructureTypePipelineShaderStageCreateInfo, Stage: stage, PName: "main\x00",
		Module: create(s, "load a shader", &vk.ShaderModuleCreateInfo{
			SType: vk.StructureTypeShaderModuleCreateInfo, CodeSize: uint(4 * len(code)), PCode: code,
		}, vk.CreateShaderModule, vk.DestroyShaderModule),
		PSpecializationInfo: []vk.SpecializationInfo{{
			MapEntryCount: uint32(len(entries)), PMapEntries: entries,
			DataSize: uint(4 * len(constants)), PData: unsafe.Pointer(unsafe.SliceData(constants)),
		}},
	}
}

func vertexState(inputs []Input) *vk.PipelineVertexInputStateCreateInfo {
	var bindings []vk.VertexInputBindingDescription
	var attributes []vk.VertexInputAttributeDescription
	var location uint32
	for i, input := range inputs {
		binding := vk.VertexInputBindingDescription{Binding: uint32(i)}
		if input.PerInstance {
			binding.InputRate = vk.VertexInputRateInstance
		}
		for _, a := range input.Attributes {
			if a.format != vk.FormatUndefined {
				attributes = append(attributes, vk.VertexInputAttributeDescription{
					Location: location, Binding: uint32(i), Format: a.format, Offset: binding.Stride,
				})
			}
			binding.Stride += a.size
			location++
		}
		bindings = append(bindings, binding)
	}
	return &vk.PipelineVertexInputStateCreateInfo{
		SType:                         vk.StructureTypePipelineVertexInputStateCreateInfo,
		VertexBindingDescriptionCount: uint32(len(bindings)), PVertexBindingDescriptions: bindings,
		VertexAttributeDescriptionCount: uint32(len(attributes)), PVertexAttributeDescriptions: attributes,
	}
}

func (d Depth) state() *vk.PipelineDepthStencilStateCreateInfo {
	state := &vk.PipelineDepthStencilStateCreateInfo{
		SType: vk.StructureTypePipelineDepthStencilStateCreateInfo, DepthTestEnable: bool32(d != DepthIgnore), DepthCompareOp: vk.CompareOpGreaterOrEqual,
	}
	if d == DepthWrite {
		state.DepthWriteEnable, state.DepthCompareOp = vk.True, vk.CompareOpGreater
	}
	return state
}

func (b Blend) state(colors int) *vk.PipelineColorBlendStateCreateInfo {
	attachment := vk.PipelineColorBlendAttachmentState{
		BlendEnable:         bool32(b != Replace),
		SrcColorBlendFactor: vk.BlendFactorSrcAlpha, DstColorBlendFactor: vk.BlendFactorOneMinusSrcAlpha,
		SrcAlphaBlendFactor: vk.BlendFactorZero, DstAlphaBlendFactor: vk.BlendFactorOne,
		ColorWriteMask: vk.ColorComponentFlags(vk.ColorComponentRBit | vk.ColorComponentGBit | vk.ColorComponentBBit | vk.ColorComponentABit),
	}
	if b == Add {
		attachment.DstColorBlendFactor = vk.BlendFactorOne
	}
	if b == Stacked {
		attachment.SrcAlphaBlendFactor, attachment.DstAlphaBlendFactor = vk.BlendFactorOne, vk.BlendFactorOneMinusSrcAlpha
	}
	if b == Premultiplied {
		attachment.SrcColorBlendFactor = vk.BlendFactorOne
	}
	return &vk.PipelineColorBlendStateCreateInfo{
		SType:           vk.StructureTypePipelineColorBlendStateCreateInfo,
		AttachmentCount: uint32(colors), PAttachments: slices.Repeat([]vk.PipelineColorBlendAttachmentState{attachment}, colors),
	}
}
