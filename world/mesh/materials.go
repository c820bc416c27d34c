package mesh

import (
	"cmp"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
)

const (
	maxMaterials = 1 << 16
	undrawn      = -1 // in place of a material
)

// materialTable numbers the distinct looks of a level.
type materialTable struct {
	level          *world.Level
	library        *asset.Library
	materialReader materialReader
	transparencies map[int32]transparency

	looks   []look
	numbers map[look]int32
	byUse   map[use]int32
}

// use is all that decides a face's material.
type use struct {
	surface      int32
	offered      lighting
	transparency transparency
}

func newMaterialTable(level *world.Level, library *asset.Library) *materialTable {
	return &materialTable{
		level: level, library: library, materialReader: newMaterialReader(level, library), transparencies: transparenciesOf(level),
		numbers: make(map[look]int32), byUse: make(map[use]int32),
	}
}

// forFace returns a face's material, or undrawn.
func (t *materialTable) forFace(face, model int32) int32 {
	u := use{surface: t.level.Faces[face].Surface, offered: t.offered(face), transparency: t.transparencies[model]}
	material, known := t.byUse[u]
	if !known {
		material = t.forUse(u)
		t.byUse[u] = material
	}
	return material
}

// offered returns the light that a face has. In Quake 2 a material is the same with a lightmap or without.
func (t *materialTable) offered(face int32) lighting {
	if t.level.Family == world.Quake2 {
		return byLightmap
	}
	switch light := t.level.FaceLight(face); {
	case light.ByVertex:
		return byVertex
	case light.Width == 0:
		return unlit
	}
	return byLightmap
}

func (t *materialTable) forUse(u use) int32 {
	l, drawn := t.materialReader.lookOf(u.surface)
	if !drawn {
		return undrawn
	}
	if u.transparency.blend != Opaque && l.blend != Sky {
		l.blend, l.alpha = u.transparency.blend, u.transparency.alpha
		if t.level.Family == world.HalfLife {
			l.lighting = unlit
		}
	}
	return t.lit(l, u.offered)
}

// lit returns the material of a look that gets the lesser of the light that it takes and the light on offer.
func (t *materialTable) lit(l look, offered lighting) int32 {
	l.lighting = max(l.lighting, offered)
	if l.lighting == byVertex {
		l.flags |= VertexLit
	}
	return t.add(l)
}

func (t *materialTable) add(l look) int32 {
	number, known := t.numbers[l]
	if !known {
		number = int32(len(t.looks))
		t.numbers[l], t.looks = number, append(t.looks, l)
		if l.later != "" {
			t.add(l.advanced())
		}
	}
	return number
}

// load returns the materials with their textures. There is always at least one, so
// that even a face that is never drawn names a material.
func (t *materialTable) load() []Material {
	looks := t.looks
	if len(looks) == 0 {
		looks = []look{{name: "none"}}
	}
	textures := loadTextures(looks, t.materialReader, t.library)
	materials := make([]Material, len(looks))
	for i, l := range looks {
		m := Material{
			Name: cmp.Or(l.name, strings.TrimPrefix(l.image.name, "textures/")), Texture: textures[l.image],
			Blend: l.blend, Flags: l.flags, Alpha: 1, Next: -1,
		}
		if l.blend == Translucent {
			m.Alpha = l.alpha
		}
		if l.second.name != "" {
			m.Second = textures[l.second]
		}
		if l.later != "" {
			m.Next = t.numbers[l.advanced()]
		}
		materials[i] = m
	}
	if t.level.Family != world.Quake2 {
		brightenDark(materials, looks)
	}
	return materials
}

// brightenDark decides how each lit material gets the factor of two by which the other
// games let light exceed a texture's own brightness. Doubling the texture keeps the
// highlights but would bleach a bright one, so that has its light doubled instead.
func brightenDark(materials []Material, looks []look) {
	for i := range materials {
		m := &materials[i]
		// The frames of an animation share their light, so they must agree.
		suits := looks[i].lighting != unlit && m.Blend <= Masked && m.Flags&Warp == 0 && m.Next < 0
		if suits && bearsDoubling(m.Texture) && bearsDoubling(m.Second) {
			m.Flags |= Brightened
		}
	}
}

// uvScale returns what turns a shape's texture coordinates into repeats.
func (t *materialTable) uvScale(material int32, texture *asset.Texture) [2]float64 {
	l := &t.looks[material]
	switch {
	case t.level.Family != world.Quake2:
		return [2]float64{float64(cmp.Or(l.scale[0], 1)), float64(cmp.Or(l.scale[1], 1))}
	case l.flags&Warp != 0 || l.blend == Sky:
		return [2]float64{1.0 / 64, 1.0 / 64} // whatever the texture's size, as in id's renderer
	}
	return [2]float64{1 / float64(max(texture.Width, 1)), 1 / float64(max(texture.Height, 1))}
}
