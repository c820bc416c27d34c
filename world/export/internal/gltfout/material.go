package gltfout

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/unlit"

	"github.com/q2vk/q2vk/world/export/internal/files"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

func (d *document) material(m *scene.Material) int {
	if index, ok := d.materials[m]; ok {
		return index
	}
	surface := &gltf.PBRMetallicRoughness{BaseColorFactor: (*[4]float64)(widen(m.Color[:]...)), MetallicFactor: new(0.0)}
	out := &gltf.Material{Name: m.Name, PBRMetallicRoughness: surface, DoubleSided: m.TwoSided}
	if m.Texture != nil {
		surface.BaseColorTexture = &gltf.TextureInfo{Index: d.texture(m.Texture)}
	}
	switch m.Cover {
	case scene.Masked:
		out.AlphaMode, out.AlphaCutoff = gltf.AlphaMask, new(scene.MaskCutoff)
	case scene.Blended:
		out.AlphaMode = gltf.AlphaBlend
	}
	if m.Unlit {
		out.Extensions = d.extension(unlit.ExtensionName, unlit.Unlit{})
	}
	d.finish(out, m)
	if m.Lightmap != nil {
		// glTF has no slot for a lightmap. Every importer loads this one, with its UV set.
		out.OcclusionTexture = &gltf.OcclusionTexture{Index: new(d.texture(m.Lightmap)), TexCoord: 1}
	}
	extras := map[string]string{}
	maps.Copy(extras, m.Extras)
	if m.Second != nil {
		extras["blend_texture"] = strconv.Itoa(d.texture(m.Second))
	}
	if len(extras) > 0 {
		out.Extras = extras
	}
	d.materials[m] = add(&d.Materials, out)
	return d.materials[m]
}

// finish sets how a material takes and gives light.
func (d *document) finish(out *gltf.Material, m *scene.Material) {
	factor := func(extension, name string, value float32) {
		extensions := d.extension(extension, map[string]float32{name: value})
		maps.Copy(extensions, out.Extensions)
		out.Extensions = extensions
	}
	if m.Glow > 0 {
		level := float64(min(m.Glow, 1))
		out.EmissiveFactor = [3]float64{level, level, level}
		out.EmissiveTexture = &gltf.TextureInfo{Index: d.texture(cmp.Or(m.GlowTexture, m.Texture))}
	}
	if m.Glow > 1 {
		factor("KHR_materials_emissive_strength", "emissiveStrength", m.Glow)
	}
	if m.Normal != nil {
		out.NormalTexture = &gltf.NormalTexture{Index: new(d.texture(m.Normal))}
	}
	if m.Roughness > 0 {
		out.PBRMetallicRoughness.RoughnessFactor = new(float64(m.Roughness))
	}
	if m.Matte {
		factor("KHR_materials_specular", "specularFactor", 0)
		factor("KHR_materials_ior", "ior", 1) // says the same to Blender 3.4, which passes over the factor
	}
	if m.Transmission > 0 {
		factor("KHR_materials_transmission", "transmissionFactor", m.Transmission)
		factor("KHR_materials_ior", "ior", m.Refraction)
	}
}

func (d *document) texture(img *scene.Image) int {
	if index, ok := d.textures[img]; ok {
		return index
	}
	name := d.pictureNames.Unique(files.Plain(img.Name))
	out := &gltf.Image{Name: name, MimeType: "image/png"}
	if d.pictureFolder == "" {
		out.BufferView = new(d.view(img.PNG, gltf.TargetNone))
	} else {
		out.URI = d.pictureFolder + name + ".png"
		d.pictures = append(d.pictures, files.Bytes(out.URI, img.PNG))
	}
	d.textures[img] = add(&d.Textures, &gltf.Texture{Source: new(add(&d.Images, out)), Sampler: new(d.sampler(img.Clamp))})
	return d.textures[img]
}

func (d *document) sampler(clamp bool) int {
	wrap := gltf.WrapRepeat
	if clamp {
		wrap = gltf.WrapClampToEdge
	}
	if index := slices.IndexFunc(d.Samplers, func(s *gltf.Sampler) bool { return s.WrapS == wrap }); index >= 0 {
		return index
	}
	return add(&d.Samplers, &gltf.Sampler{MagFilter: gltf.MagLinear, MinFilter: gltf.MinLinearMipMapLinear, WrapS: wrap, WrapT: wrap})
}
