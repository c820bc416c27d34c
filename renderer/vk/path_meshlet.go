//go:build cgo

package vk

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/renderer/internal/meshlet"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world/mesh"
)

// The meshlet path is the gpu path, but for the world's walls: a task shader culls those in
// meshlets, and a mesh shader draws what remains, with no lists between the two.
var _ = register(pathKind{
	name: "meshlet", rank: 5, textureArrays: true, lightmapUsage: vulkan.ImageUsageStorageBit, driven: true, meshShaders: true,
	open: openMeshletPath, inOrder: (*level).drawRuns, lacks: meshletPathLacks,
	summary: "Culls meshlets of up to 64 triangles in a task shader, against a depth pyramid too, and draws them with a mesh shader.",
})

// As in shaders/meshlet.glsl.
const (
	meshletsPerTask = 32
	meshletWords    = int(unsafe.Sizeof(meshlet.Meshlet{}) / 4)
)

func meshletPathLacks(adapter *gpu.Adapter, m *mesh.Mesh) string {
	if !adapter.Limits.MeshShaders {
		return "task and mesh shaders (VK_EXT_mesh_shader)"
	}
	if m != nil {
		// At worst no triangles share a vertex, and every face ends a meshlet.
		triangles := len(m.Indices) / 3
		words := measureTables(m).tables + 4*triangles + meshletWords*(len(m.Faces)+triangles/(meshlet.MaxVertices/3))
		if max(4*words, len(m.Vertices)*int(unsafe.Sizeof(worldVertex{}))) > adapter.Limits.StorageRange {
			return "storage buffers large enough for this level"
		}
	}
	return gpuPathLacks(adapter, m)
}

// drivenMeshlets is the world's meshlets on the device.
type drivenMeshlets struct {
	table     uint32 // where they start in the tables
	runs      []meshletRun
	postponed *gpu.Buffer
}

// meshletRun is the meshlets of one draw.
type meshletRun struct {
	batches      []int32 // by frame of their textures
	first, count int
}

// surfaceGroup is faces that are in the same batch at any time.
type surfaceGroup struct{ batches, faces []int32 }

func openMeshletPath(l *level) path {
	p, batches := newDrivenPath(l), newSurfaceBatches(l)
	set, m := meshlet.NewSet(l.mesh), &drivenMeshlets{}
	var skies []int32
	for _, group := range groupSurfaces(l, batches) {
		if l.materials.batches[group.batches[0]].variant.program == skyProgram {
			skies = append(skies, group.faces...)
			continue
		}
		const mostInADraw = gpu.MaxTaskGroups * meshletsPerTask
		first := len(set.Meshlets)
		set.Add(group.faces)
		for ; first < len(set.Meshlets); first += mostInADraw {
			m.runs = append(m.runs, meshletRun{group.batches, first, min(len(set.Meshlets)-first, mostInADraw)})
		}
	}

	t := newFaceTables(l, batches, skies, set.Faces)
	data := t.add(set.Data...)
	for i := range set.Meshlets {
		set.Meshlets[i].FirstFace += uint32(len(skies))
		set.Meshlets[i].Data += data
	}
	m.table = t.add(unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(set.Meshlets))), meshletWords*len(set.Meshlets))...)
	m.postponed = l.scope.NewBuffer(4*len(set.Meshlets), storageUsage, gpu.OnDevice)
	p.world = p.newWorld(t, m)
	return p
}

// groupSurfaces divides the opaque world. The largest groups come first, as they hide the most.
func groupSurfaces(l *level, batches *surfaceBatches) (groups []*surfaceGroup) {
	bySurface, byCycle := map[surfaceKey]*surfaceGroup{}, map[string]*surfaceGroup{}
	for _, face := range l.opaqueFaces() {
		surface := surfaceOf(&l.mesh.Faces[face])
		if bySurface[surface] == nil {
			cycle := batches.cycle(surface)
			name := fmt.Sprint(cycle)
			if byCycle[name] == nil {
				byCycle[name] = &surfaceGroup{batches: cycle}
				groups = append(groups, byCycle[name])
			}
			bySurface[surface] = byCycle[name]
		}
		bySurface[surface].faces = append(bySurface[surface].faces, face)
	}
	slices.SortStableFunc(groups, func(a, b *surfaceGroup) int { return cmp.Compare(len(b.faces), len(a.faces)) })
	return groups
}

func (m *drivenMeshlets) draw(f *frame, w *drivenWorld, in phase) {
	for _, run := range m.runs {
		d := w.drawOf(run.batches[f.uniforms.textureFrame%uint32(len(run.batches))], w.listingJob != 0)
		d.variant.traits |= meshed
		d.source, d.count, d.worldSet = fromMeshlets, uint32(groupsFor(run.count, meshletsPerTask)), w.worldSet
		d.pushed = writeRecords(&f.stream, m.table, uint32(run.first), uint32(run.count), uint32(in), w.path.projections[in])
		f.draws = append(f.draws, d)
	}
}

func (m *drivenMeshlets) appendVariants(variants []variant, w *drivenWorld, lights bool) []variant {
	for _, run := range m.runs {
		for _, batch := range run.batches {
			v := w.drawOf(batch, lights).variant
			v.traits |= meshed
			variants = append(variants, v)
		}
	}
	return variants
}
