//go:build cgo

package vk

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/internal/engine/emitters"
	"github.com/q2vk/q2vk/renderer/internal/cull"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// level is a mesh on the device, arranged for one render path.
type level struct {
	mesh    *mesh.Mesh
	scope   *gpu.Scope
	device  *gpu.Device
	layouts *layouts
	look    *look.Look
	kind    *pathKind
	path    path

	materialMaps bool
	// For the deferred looks.
	lighting  *emitters.Lighting
	companion *gpu.Image // laid out like the lightmap: see shaders/gbuffer_world.frag
	haze      mgl32.Vec4
	halos     []halo
	casters   *cull.Casters
	rays      *rayScene // only for the traced look

	vertices, indices *gpu.Buffer
	materials         *materials
	lightmap          *gpu.Image
	set               *gpu.Set
	faces             []cull.Face
	drawn             []drawnFace

	sky     *gpu.Set
	brushes brushes
	groups  groups
}

// drawnFace is the little of a mesh's face that every frame reads.
type drawnFace struct {
	indices     world.Span
	material    materialCode
	lightmapped bool
}

// worldVertex has the layout of worldInput.
type worldVertex struct {
	position           mgl32.Vec3
	uv, lightUV        mgl32.Vec2
	color              [4]uint8
	material           materialCode
	modelAndPage, face uint32
	lightArea          [4]uint16
}

const modelBits = 20

func newLevel(r *Renderer, m *mesh.Mesh) (*level, error) {
	adapter := &r.device.Adapter
	kind, err := choosePath(&r.settings, adapter, m)
	if err != nil {
		return nil, err
	}
	if len(m.Pages) > adapter.Limits.ImageLayers {
		return nil, fmt.Errorf("%s has %d lightmap pages, and %s allows %d", m.Level.Name, len(m.Pages), adapter.Name, adapter.Limits.ImageLayers)
	}
	l := &level{
		mesh: m, scope: r.device.NewScope(), device: r.device, layouts: r.layouts, look: look.Of(&r.settings), kind: kind,
		faces: cull.Faces(m), materialMaps: usesMaterials(&r.settings),
	}
	l.materials = newMaterials(l, newSurfaceSampler(l.scope, r.settings))
	l.drawn = make([]drawnFace, len(m.Faces))
	for i := range m.Faces {
		if face := &m.Faces[i]; face.Indices.Count > 0 {
			l.drawn[i] = drawnFace{face.Indices, l.materials.codes[face.Material], face.Page != mesh.NoPage}
		}
	}
	l.uploadVertices()
	l.indices = l.scope.NewStaticBuffer(gpu.Bytes(m.Indices), vulkan.BufferUsageIndexBufferBit)
	l.uploadLightmap()
	if l.look.Deferred {
		l.prepareDeferred(r.lighting.of(m), &r.settings)
	}
	l.set = l.objectSet(l.materials.table)
	l.path = kind.open(l)
	return l, nil
}

// variants lists those that the level's faces can take: under any lights, and on a brush
// model that is made translucent.
func (l *level) variants() (variants []variant) {
	unlit := map[variant]bool{}
	for i := range l.mesh.Faces {
		if face := &l.mesh.Faces[i]; face.Indices.Count > 0 {
			s := l.materials.batches[l.itemOf(nil, int32(i), 0, nil).batch].variant
			unlit[s] = true
			if face.Model > 0 {
				s.traits |= translucent
				unlit[s] = true
			}
		}
	}
	if _, ok := l.path.(*cachedWalk); ok {
		variants = append(variants, variant{program: cachedProgram})
	}
	for s := range unlit {
		for s.lighting = range culledLights {
			if s.lighting == noLights || s.traits.has(lightmapped) {
				variants = append(variants, s)
			}
		}
	}
	return variants
}

// objectSet binds the level, with the buffer in which the device lists lights, if it does.
func (l *level) objectSet(lightLists *gpu.Buffer) *gpu.Set {
	return l.scope.NewSet(l.layouts.object,
		gpu.Resource{Buffer: l.materials.table}, gpu.Resource{Image: l.lightmap, Sampler: l.layouts.smooth}, gpu.Resource{Buffer: lightLists},
		sampledOr(l.companion, l.layouts.smooth, l.layouts.white))
}

func (l *level) storage(data []byte) gpu.Resource {
	return gpu.Resource{Buffer: l.scope.NewStaticBuffer(data, vulkan.BufferUsageStorageBufferBit)}
}

func (l *level) uploadVertices() {
	m, page := l.mesh, pageSize(l.mesh)
	vertices := make([]worldVertex, len(m.Vertices))
	for i := range m.Faces {
		face := &m.Faces[i]
		if face.Indices.Count == 0 {
			continue
		}
		material := &m.Materials[face.Material]
		grey, area := l.look.Grey(material), luxelCenters(face.Light, page)
		for v := face.Vertices.First; v < face.Vertices.First+face.Vertices.Count; v++ {
			from := &m.Vertices[v]
			color := from.Color
			if material.Flags&mesh.VertexLit == 0 {
				color = [4]uint8{grey, grey, grey, color[3]}
			}
			vertices[v] = worldVertex{
				from.Position, from.UV, from.LightUV, color, l.materials.codes[face.Material],
				uint32(face.Model) | uint32(max(face.Page, 0))<<modelBits, uint32(i), area,
			}
		}
	}
	l.vertices = l.scope.NewStaticBuffer(gpu.Bytes(vertices), vulkan.BufferUsageVertexBufferBit|vulkan.BufferUsageStorageBufferBit)
}

// luxelCenters bounds the centres of an area's luxels, in fractions of its page.
func luxelCenters(area image.Rectangle, page image.Point) [4]uint16 {
	center := func(luxel, side int) uint16 { return uint16((2*luxel + 1) * math.MaxUint16 / (2 * side)) }
	return [4]uint16{center(area.Min.X, page.X), center(area.Min.Y, page.Y), center(area.Max.X-1, page.X), center(area.Max.Y-1, page.Y)}
}

func (l *level) itemOf(f *frame, index int32, textureFrame uint32, lights []sphere) item {
	face := &l.drawn[index]
	it := item{face: index, batch: l.materials.batchOf(face.material.entry(textureFrame), face.lightmapped)}
	if len(lights) > 0 && l.materials.batches[it.batch].variant.traits.has(lightmapped) {
		it.lighting = f.lights.onFace(index, &l.faces[index], lights)
	}
	return it
}

// drawOf starts a draw of some of the level's faces.
func (l *level) drawOf(it item) draw {
	batch := &l.materials.batches[it.batch]
	d := draw{variant: batch.variant, source: fromIndices, vertices: l.vertices, firstInstance: it.instance}
	d.variant.lighting = it.lighting
	d.sets[objectSlot], d.sets[textureSlot] = l.set, batch.texture
	if d.variant.program == skyProgram {
		d.sets[textureSlot] = l.sky
	}
	return d
}

func (l *level) indicesOf(face int32) []uint32 {
	span := l.drawn[face].indices
	return l.mesh.Indices[span.First:][:span.Count]
}
