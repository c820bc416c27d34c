package export

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/internal/engine/emitters"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/export/internal/scene"
	"github.com/q2vk/q2vk/world/mesh"
)

// materialKey tells the scene's materials apart. Without a page or a skin, it names one of the mesh's.
type materialKey struct {
	material    int32
	lightmapped bool
	glow        emitters.Glow
	page        *bake.Page
	skin        *asset.Texture
	light       mgl32.Vec3 // on a model, or zero
}

// surfaces returns some faces around a pivot, or nil if they show nothing.
func (e *levelExport) surfaces(name string, faces []*face, pivot mgl32.Vec3) *scene.Mesh {
	var order []*scene.Material
	welders := map[*scene.Material]*scene.Welder{}
	for _, f := range faces {
		material, has := e.materialOf(f), e.attributesOf(f.Face)
		if welders[material] == nil {
			welders[material], order = scene.NewWelder(has), append(order, material)
		}
		vertex := func(index uint32) scene.Vertex { return e.vertex(f.Face, index, has, pivot) }
		for t := range slices.Chunk(e.mesh.Indices[f.Indices.First:][:f.Indices.Count], 3) {
			welders[material].Add([3]scene.Vertex{vertex(t[0]), vertex(t[1]), vertex(t[2])})
		}
		for _, polygon := range f.polygons {
			corners := make([]scene.Vertex, len(polygon))
			for i, index := range polygon {
				corners[i] = vertex(index)
			}
			welders[material].AddOutline(corners)
		}
	}
	out := &scene.Mesh{Name: name}
	for _, material := range order {
		if geometry := welders[material].Result(); geometry != nil {
			out.Primitives = append(out.Primitives, scene.Primitive{Geometry: geometry, Material: material})
		}
	}
	if len(out.Primitives) == 0 {
		return nil
	}
	return out
}

func (e *levelExport) vertex(face *mesh.Face, index uint32, has scene.Attributes, pivot mgl32.Vec3) scene.Vertex {
	v := &e.mesh.Vertices[index]
	out := scene.Vertex{Position: e.position(v.Position.Sub(pivot)), Normal: yUp(v.Normal), UV: v.UV}
	if e.isBaked(face) {
		out.UV = e.atlas.UV(face, index)
	}
	if has.LightUV {
		out.LightUV = e.lightmaps.UV(face, v)
	}
	if has.Color {
		out.Color = e.vertexColor(&e.mesh.Materials[face.Material], v.Color)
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
	return m.Flags&mesh.VertexLit != 0 && e.keepsLightmaps()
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

func (e *levelExport) materialOf(f *face) *scene.Material {
	if !e.isBaked(f.Face) {
		return e.tilingMaterial(materialKey{material: f.Material, lightmapped: e.attributesOf(f.Face).LightUV, glow: f.glow})
	}
	e.pictures.note(e.mesh.Materials[f.Material].Texture)
	e.pictures.note(e.mesh.Materials[f.Material].Second)
	index := e.atlas.PageOf(f.Face)
	return e.material(materialKey{page: &e.atlas.Pages[index]}, func() *scene.Material { return e.pageMaterial(index) })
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

func (e *levelExport) tilingMaterial(key materialKey) *scene.Material {
	return e.material(key, func() *scene.Material { return e.newTilingMaterial(key) })
}

func (e *levelExport) newTilingMaterial(key materialKey) *scene.Material {
	source := &e.mesh.Materials[key.material]
	m := &scene.Material{
		Name: text.FromLine(source.Name), Color: cmp.Or(key.light, white.Vec3()).Vec4(mgl32.Clamp(source.Alpha, 0, 1)),
		Cover: coverOf(source.Blend), TwoSided: source.Flags&mesh.TwoSided != 0, Extras: map[string]string{},
	}
	tone := bake.Tone{Blend: source.Blend}
	if source.Flags&mesh.Glowing != 0 || source.Blend == mesh.Additive {
		m.Glow = 1
	}
	switch e.Lighting {
	case Baked:
		m.Unlit, m.Glow, tone = true, 0, bake.GameTone(source, false)
	case UV2:
		e.connectLight(m, bake.GameTone(source, key.lightmapped), key.lightmapped)
	case Relight:
		m.Matte, tone.Gain = true, e.physical.Gains[key.material]
		if key.glow.Strength > 0 {
			m.Glow = key.glow.Strength
			m.Extras["light_strength"], m.Extras["seen_strength"] = number(key.glow.Strength), number(key.glow.Seen)
		}
	}
	m.Texture = e.pictures.texture(source.Texture, tone)
	if hasVertexBlend(source) {
		m.Second = e.pictures.texture(source.Second, tone)
	}
	if source.Flags&mesh.Flowing != 0 {
		m.Extras["flowing"] = "1"
	}
	switch {
	case source.Flags&mesh.Warp != 0:
		asLiquid(m)
	case e.level.Family == world.Source:
		e.skins.finish(m, source.Name, source.Texture)
	case e.level.Family != world.Quake3 && source.Blend == mesh.Translucent:
		asGlass(m)
	}
	return m
}

// connectLight says how bright a UV2 material is in the game, with the lightmap or by its own colours.
func (e *levelExport) connectLight(m *scene.Material, tone bake.Tone, lightmapped bool) {
	intensity := "1"
	if tone.Brighten && !tone.Halve {
		intensity = "4.6" // twice as bright on a display, in linear light
	}
	if !lightmapped {
		m.Extras["baked_intensity"] = intensity
		return
	}
	if e.lightmap == nil {
		e.lightmap = e.pictures.add("lightmap", true, func(*bake.Painter) *image.NRGBA { return e.lightmaps.Image })
	}
	m.Lightmap, m.Extras["lightmap_intensity"] = e.lightmap, intensity
}
