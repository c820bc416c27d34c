package soft

import (
	"slices"

	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// batch is some of the frame's faces, which one thread turns into polygons. What they point
// to stays valid when a store grows, since nothing is changed once it is appended.
type batch struct {
	faces    []shownFace
	polygons []polygon
	edges    []edge
	lights   []pointLight
	points   []point
}

// The triangles that make a batch worth another thread's time.
const batchTriangles = 512

// setUpFaces turns the frame's faces into polygons.
func (f *frame) setUpFaces() {
	lists := &f.faces
	lists.batches = lists.batches[:0]
	first, indices := 0, int32(0)
	for i := range lists.all {
		count := f.level.mesh.Faces[lists.all[i].index].Indices.Count
		indices, f.triangles = indices+count, f.triangles+int(count)/3
		if indices >= 3*batchTriangles || i == len(lists.all)-1 {
			lists.batches = extended(lists.batches)
			lists.batches[len(lists.batches)-1].faces = lists.all[first : i+1]
			first, indices = i+1, 0
		}
	}
	f.pool.Run(len(lists.batches), f.jobs.setUp)
}

func (f *frame) setUpBatch(_, index int) {
	b := &f.faces.batches[index]
	b.polygons, b.edges, b.lights = slices.Grow(b.polygons[:0], batchTriangles/2), slices.Grow(b.edges[:0], 2*batchTriangles), slices.Grow(b.lights[:0], 256)
	b.points = slices.Grow(b.points[:0], 2*mostOutlined)
	for i := range b.faces {
		shown, first := &b.faces[i], len(b.polygons)
		shown.area = area{nothing, nothing}
		shown.needed.Store(0)
		f.addPolygons(b, shown)
		shown.polygons = b.polygons[first:]
		if len(shown.polygons) > 0 {
			f.setPaint(b, shown)
		}
	}
}

func (f *frame) addPolygons(b *batch, shown *shownFace) {
	m, shape := f.level.mesh, &f.level.faces[shown.index].shape
	if shape.outline != nil {
		b.points = b.points[:0]
		for _, vertex := range shape.outline {
			b.points = append(b.points, shown.holder.apply(&m.Vertices[vertex].Position))
		}
		var largest [3]point
		for i, vertex := range shape.largest {
			largest[i] = shown.holder.apply(&m.Vertices[vertex].Position)
		}
		f.addPolygon(b, shown, b.points, &largest, shape.largest)
		return
	}
	source := &m.Faces[shown.index]
	b.points = resized(b.points, int(source.Vertices.Count))
	for i := range b.points {
		b.points[i] = shown.holder.apply(&m.Vertices[int(source.Vertices.First)+i].Position)
	}
	for triangle := range slices.Chunk(m.Indices[source.Indices.First:][:source.Indices.Count], 3) {
		var corners [3]point
		for i, vertex := range triangle {
			corners[i] = b.points[vertex-uint32(source.Vertices.First)]
		}
		f.addPolygon(b, shown, corners[:], &corners, [3]uint32(triangle))
	}
}

// addPolygon takes an outline, and a triangle in its plane with that triangle's vertices.
func (f *frame) addPolygon(b *batch, shown *shownFace, outline []point, triangle *[3]point, vertices [3]uint32) {
	l, material := f.level, f.level.materialOf(shown.index)
	turn := facing(&triangle[0], &triangle[1], &triangle[2])
	if front := turn > 0 || turn < 0 && material.Flags&mesh.TwoSided != 0; !front || f.eye.misses(outline) {
		return
	}
	b.polygons = extended(b.polygons)
	p := &b.polygons[len(b.polygons)-1]
	b.edges = p.outline(&f.eye, outline, b.edges)
	if p.rows.empty() {
		b.polygons = b.polygons[:len(b.polygons)-1]
		return
	}
	shown.area = area{shown.rows.with(p.rows), shown.columns.with(p.columns)}
	first, second, third := &l.mesh.Vertices[vertices[0]], &l.mesh.Vertices[vertices[1]], &l.mesh.Vertices[vertices[2]]
	var weights basis
	weights.set(&triangle[0], &triangle[1], &triangle[2])
	flow := f.flowOf(material)
	p.paint, p.detail, p.w = &shown.paint, varying, weights.interpolate(1, 1, 1)
	p.u = weights.interpolate(first.UV[0]-flow, second.UV[0]-flow, third.UV[0]-flow)
	p.v = weights.interpolate(first.UV[1], second.UV[1], third.UV[1])
	channel := func(c int) gradient {
		return weights.interpolate(float32(first.Color[c])/255, float32(second.Color[c])/255, float32(third.Color[c])/255)
	}
	switch l.faces[shown.index].lighting {
	case byLightmap:
		for axis := range 2 {
			p.light[axis] = weights.interpolate(first.LightUV[axis], second.LightUV[axis], third.LightUV[axis])
		}
	case byVertex:
		p.light = [3]gradient{channel(0), channel(1), channel(2)}
	default:
	}
	if material.Second != nil {
		p.share = channel(3)
	}
}

func (f *frame) flowOf(material *mesh.Material) float32 {
	switch material.Flags & (mesh.Flowing | mesh.Warp) {
	case mesh.Flowing:
		return f.clocks.Flow
	case mesh.Flowing | mesh.Warp:
		return f.clocks.LiquidFlow
	default:
		return 0
	}
}

func (f *frame) setPaint(b *batch, shown *shownFace) {
	l, h, index := f.level, shown.holder, f.level.mesh.Faces[shown.index].Material
	material, p := &l.mesh.Materials[index], &shown.paint
	*p = paint{blend: blendOf(material, h), lighting: l.faces[shown.index].lighting, limit: l.limit(), gain: l.gain(), lens: &f.eye, depthScale: 1, face: shown}
	shown.surfaces = [cachedLevels]*span.Sampler{}
	if material.Blend == mesh.Sky {
		if l.mesh.Level.Family == world.Quake2 {
			p.depthScale = skyDepthScale
		}
		return
	}
	textures := l.texturesOf(index, p.lighting)
	p.texture, p.second, p.opacity = textures.frames[h.textureFrame%uint32(len(textures.frames))], textures.second, opacityOf(h.alpha)
	if material.Blend == mesh.Translucent {
		p.opacity = opacityOf(material.Alpha * h.alpha)
	}
	if p.lighting != byLightmap {
		return
	}
	first := len(b.lights)
	for i := range h.lights {
		if light := &h.lights[i]; look.Reaches(&light.center, light.reach, &l.culled[shown.index]) {
			b.lights = append(b.lights, *light)
		}
	}
	p.lightmap, p.lights = &shown.lightmap, b.lights[first:]
}
