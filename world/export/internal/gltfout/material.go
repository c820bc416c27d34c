package gltfout

import (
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
	if m.Glowing {
		out.EmissiveTexture, out.EmissiveFactor = surface.BaseColorTexture, [3]float64{1, 1, 1}
	}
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
