package export

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/export/internal/scene"
	"github.com/q2vk/q2vk/world/mesh"
)

// materialKey tells the scene's materials apart. It has one of source, page and skin.
type materialKey struct {
	source      *mesh.Material
	lightmapped bool
	page        *bake.Page
	skin        *asset.Texture
	light       mgl32.Vec3 // on a skin
}

// surfaces returns a brush model's faces around a pivot, or nil if it shows none.
func (e *levelExport) surfaces(name string, model int32, pivot mgl32.Vec3) *scene.Mesh {
	var order []*scene.Material
	welders := map[*scene.Material]*scene.Welder{}
	for _, face := range e.faces[model] {
		source := &e.mesh.Materials[face.Material]
		material, has := e.materialOf(face), e.attributesOf(face)
		if welders[material] == nil {
			welders[material], order = scene.NewWelder(has), append(order, material)
		}
		for triangle := range slices.Chunk(e.mesh.Indices[face.Indices.First:][:face.Indices.Count], 3) {
			var corners [3]scene.Vertex
			for i, index := range triangle {
				v := &e.mesh.Vertices[index]
				corners[i] = scene.Vertex{Position: e.position(v.Position.Sub(pivot)), Normal: yUp(v.Normal), UV: v.UV}
				if e.isBaked(face) {
					corners[i].UV = e.atlas.UV(face, index)
				}
				if has.LightUV {
					corners[i].LightUV = e.lightmaps.UV(face, v)
				}
				if has.Color {
					corners[i].Color = e.vertexColor(source, v.Color)
				}
			}
			welders[material].Add(corners)
		}
	}
	out := &scene.Mesh{Name: name}
	for _, material := range order {
		if geometry := welders[material].Geometry; len(geometry.Indices) > 0 {
			out.Primitives = append(out.Primitives, scene.Primitive{Geometry: &geometry, Material: material})
		}
	}
	if len(out.Primitives) == 0 {
		return nil
	}
	return out
}

func (e *levelExport) isBaked(face *mesh.Face) bool {
	return e.Lighting == Baked && face.Page != mesh.NoPage
}

func (e *levelExport) attributesOf(face *mesh.Face) scene.Attributes {
	source := &e.mesh.Materials[face.Material]
	return scene.Attributes{
		UV:      true,
		LightUV: e.Lighting == UV2 && face.Page != mesh.NoPage,
		Color:   !e.isBaked(face) && (e.hasVertexLight(source) || hasVertexBlend(source)),
	}
}

func (e *levelExport) hasVertexLight(m *mesh.Material) bool {
	return m.Flags&mesh.VertexLit != 0 && e.Lighting != Unlit
}

// hasVertexBlend is false where a viewer would take the weight for transparency.
func hasVertexBlend(m *mesh.Material) bool { return m.Second != nil && m.Blend == mesh.Opaque }

var shades = func() (levels [256]uint16) {
	for i := range levels {
		levels[i] = uint16(scene.Shade(float32(i)/255)*math.MaxUint16 + 0.5)
	}
	return levels
}()

func (e *levelExport) vertexColor(m *mesh.Material, stored [4]uint8) [4]uint16 {
	c := [4]uint16{math.MaxUint16, math.MaxUint16, math.MaxUint16, math.MaxUint16}
	if e.hasVertexLight(m) {
		c[0], c[1], c[2] = shades[stored[0]], shades[stored[1]], shades[stored[2]]
	}
	if hasVertexBlend(m) {
		c[3] = uint16(stored[3]) * 0x101
	}
	return c
}

func (e *levelExport) materialOf(face *mesh.Face) *scene.Material {
	source := &e.mesh.Materials[face.Material]
	if e.isBaked(face) {
		e.pictures.note(source.Texture)
		e.pictures.note(source.Second)
		index := e.atlas.PageOf(face)
		return e.material(materialKey{page: &e.atlas.Pages[index]}, func() *scene.Material { return e.pageMaterial(index) })
	}
	key := materialKey{source: source, lightmapped: e.attributesOf(face).LightUV}
	return e.material(key, func() *scene.Material { return e.tilingMaterial(source, key.lightmapped) })
}

func (e *levelExport) material(key materialKey, build func() *scene.Material) *scene.Material {
	if e.materials[key] == nil {
		e.materials[key] = build()
	}
	return e.materials[key]
}

var white = mgl32.Vec4{1, 1, 1, 1}

func coverOf(blend mesh.Blend) scene.Cover {
	switch blend {
	case mesh.Masked:
		return scene.Masked
	case mesh.Translucent, mesh.Additive:
		return scene.Blended
	}
	return scene.Opaque
}

func (e *levelExport) pageMaterial(index int) *scene.Material {
	page, name := &e.atlas.Pages[index], fmt.Sprintf("baked_%d", index)
	return &scene.Material{
		Name: name, Color: white, Cover: coverOf(page.Blend), TwoSided: page.TwoSided, Unlit: true,
		Texture: e.pictures.add(name, true, func(p *bake.Painter) *image.NRGBA { return p.Paint(index) }),
	}
}

func (e *levelExport) tilingMaterial(source *mesh.Material, lightmapped bool) *scene.Material {
	m := &scene.Material{
		Name: text.FromLine(source.Name), Color: mgl32.Vec4{1, 1, 1, mgl32.Clamp(source.Alpha, 0, 1)},
		Cover: coverOf(source.Blend), TwoSided: source.Flags&mesh.TwoSided != 0, Extras: map[string]string{},
	}
	tone := bake.Tone{Blend: source.Blend}
	if e.Lighting == Baked {
		m.Unlit, tone = true, bake.GameTone(source, false)
	} else {
		m.Glowing = source.Flags&mesh.Glowing != 0 || source.Blend == mesh.Additive
	}
	m.Texture = e.pictures.texture(source.Texture, tone)
	if hasVertexBlend(source) {
		m.Second = e.pictures.texture(source.Second, tone)
	}
	if lightmapped {
		if e.lightmap == nil {
			e.lightmap = e.pictures.add("lightmap", true, func(*bake.Painter) *image.NRGBA { return e.lightmaps.Image })
		}
		m.Lightmap, m.Extras["lightmap_intensity"] = e.lightmap, "1"
		if source.Flags&mesh.Brightened != 0 {
			m.Extras["lightmap_intensity"] = "4.6" // twice as bright on a display, in linear light
		}
	}
	if source.Flags&mesh.Warp != 0 {
		m.Extras["liquid"] = "1"
	}
	if source.Flags&mesh.Flowing != 0 {
		m.Extras["flowing"] = "1"
	}
	return m
}
