//go:build cgo

package vk

import (
	"unsafe"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer/internal/raytable"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// rayScene is a level, and the things in it, as rays meet them: see shaders/trace_rays.glsl.
type rayScene struct {
	level    *level
	set      *gpu.Set
	pictures *hitPictures
	// allLit is every face with a lightmap. Rays hit those out of view too, so all follow their styles.
	allLit []item

	brushes []levelStructure // by model, the world's first
	liquids levelStructure
	top     *gpu.Structure

	models      map[*asset.Model]*rayModel
	corners     *gpu.Buffer
	cornerCount int
	inputs      [framesInFlight]buildInputs

	rayFrame
}

// levelStructure is the bottom level of a run of the level's triangles. It is nil for an empty run.
type levelStructure struct {
	*gpu.Structure
	firstTriangle uint32
}

// buildInputs is what one frame's structures are built from, in memory that the device reads.
type buildInputs struct {
	coordinates                 []float32 // of posed vertices
	placements                  []gpu.Placement
	coordinatesAt, placementsAt gpu.Address
}

// The most that rays meet in a frame. Models that are farthest from the eye are left out.
const (
	mostTracedModels  = 128
	mostPosedVertices = 1 << 18 // of those whose pose has changed
	mostCorners       = 1 << 20 // of all the kinds of model in a level
)

func newRaySetLayout(s *gpu.Scope) *gpu.SetLayout {
	binding := func(kind vulkan.DescriptorType) gpu.Binding {
		return gpu.Binding{Type: kind, Stages: vulkan.ShaderStageFragmentBit}
	}
	table, picture := binding(vulkan.DescriptorTypeStorageBuffer), binding(vulkan.DescriptorTypeCombinedImageSampler)
	return s.NewSetLayout(binding(gpu.DescriptorTypeStructure), table, table, table, table, picture, picture)
}

func newRayScene(l *level) *rayScene {
	r := &rayScene{level: l, pictures: newHitPictures(l), models: map[*asset.Model]*rayModel{}}
	surfaces := make([]raytable.Surface, len(l.mesh.Materials))
	for i := range surfaces {
		material := &l.mesh.Materials[i]
		surfaces[i] = raytable.Surface{Picture: r.pictures.ofMaterial(material), Unlit: l.look.Grey(material), Reflectivity: l.lighting.Reflectivity[i]}
	}
	for i := range l.mesh.Faces {
		if l.mesh.Faces[i].Page != mesh.NoPage {
			r.allLit = append(r.allLit, item{face: int32(i)})
		}
	}
	geometry := raytable.NewGeometry(l.mesh, surfaces)
	r.buildLevel(geometry)

	// A brush model is placed once for shadows and once for sight, and the world has its liquids.
	placements := 2*len(r.brushes) + mostTracedModels + 2
	r.top = l.scope.NewStructure(gpu.Instances, placements, l.scope)
	for i := range r.inputs {
		in := &r.inputs[i]
		in.coordinates, in.coordinatesAt = newBuildInput[float32](l.scope, 3*mostPosedVertices)
		in.placements, in.placementsAt = newBuildInput[gpu.Placement](l.scope, placements)
	}
	r.corners = l.scope.NewBuffer(4*mostCorners, vulkan.BufferUsageStorageBufferBit|vulkan.BufferUsageTransferDstBit, gpu.OnDevice)
	// A pixel that no emitter reaches still reads the first, so there must be one.
	emitters := append(raytable.Emitters(l.lighting.Emitters), raytable.Emitter{})
	r.set = l.scope.NewSet(l.layouts.rays, gpu.Resource{Structure: r.top},
		l.storage(gpu.Bytes(emitters)), l.storage(gpu.Bytes(raytable.Lists(l.lighting, len(l.mesh.Faces)))),
		l.storage(gpu.Bytes(geometry.Triangles)), gpu.Resource{Buffer: r.corners},
		gpu.Resource{Image: l.lightmap, Sampler: l.layouts.smooth},
		gpu.Resource{Image: r.pictures.array, Sampler: l.scope.NewSampler(gpu.SamplerInfo{Linear: true, Repeat: true, Mipmaps: true})})
	return r
}

// buildLevel makes the bottom levels of the world and its brush models.
func (r *rayScene) buildLevel(g *raytable.Geometry) {
	device := r.level.device
	temporary := device.NewScope()
	defer temporary.Free()
	positions := device.Address(temporary.NewStaticBuffer(gpu.Bytes(g.Positions), gpu.BufferUsageBuildInput))
	var builds []gpu.Build
	structureOf := func(run world.Span) levelStructure {
		if run.Count == 0 {
			return levelStructure{}
		}
		s := r.level.scope.NewStructure(gpu.FixedTriangles, int(run.Count), temporary)
		builds = append(builds, s.From(positions+gpu.Address(run.First)*triangleSize, int(run.Count)))
		return levelStructure{s, uint32(run.First)}
	}
	for _, run := range g.Models {
		r.brushes = append(r.brushes, structureOf(run))
	}
	r.liquids = structureOf(g.Liquids)
	device.BuildNow(builds)
}

const triangleSize = gpu.Address(unsafe.Sizeof(gpu.Triangle{}))

// newBuildInput returns an empty list that lies in mapped memory. It must not outgrow its capacity.
func newBuildInput[T any](s *gpu.Scope, capacity int) ([]T, gpu.Address) {
	var item T
	buffer := s.NewBuffer(capacity*int(unsafe.Sizeof(item)), gpu.BufferUsageBuildInput, gpu.Streamed)
	if buffer.Mapped == nil {
		return nil, 0
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&buffer.Mapped[0])), capacity)[:0], s.Device().Address(buffer)
}
