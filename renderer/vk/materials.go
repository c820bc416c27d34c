//go:build cgo

package vk

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	vulkan "github.com/vulkan-go/vulkan"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/internal/texel"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/mesh"
)

// materials holds a level's textures. A material has an entry for each frame of its
// animation, and entries that can be drawn together share a batch.
type materials struct {
	codes        []materialCode // by material
	table        *gpu.Buffer    // of materialEntry
	entryBatches []int32        // by entry: without a lightmap, then with one
	batches      []batch
	batchIndex   map[batch]int32
	images       []gpu.Resource // those of every batch's texture set, in one list
}

// materialEntry has the layout of Entry in shaders/world_vertex.glsl.
type materialEntry struct {
	scale         mgl32.Vec2
	layer, alpha  float32
	firstImage, _ uint32
}

// batch is all that must be bound to draw a face.
type batch struct {
	variant variant
	texture *gpu.Set
}

func (b *batch) blended() bool { return b.variant.traits.has(translucent | additive) }

// materialCode is a material as shaders/frame.glsl reads it.
type materialCode uint32

const (
	entryBits                = 22
	flows       materialCode = 1 << 30
	liquidFlows materialCode = 1 << 31
)

func (c materialCode) frames() uint32 { return uint32(c >> entryBits & look.MostFrames) }

func (c materialCode) entry(textureFrame uint32) uint32 {
	first := uint32(c & (1<<entryBits - 1))
	if frames := c.frames(); frames > 1 {
		return first + textureFrame%frames
	}
	return first
}

func (m *materials) batchOf(entry uint32, lightmap bool) int32 {
	return m.entryBatches[2*entry+bit(lightmap)]
}

func (m *materials) intern(b batch) int32 {
	index, ok := m.batchIndex[b]
	if !ok {
		index = int32(len(m.batches))
		m.batches, m.batchIndex[b] = append(m.batches, b), index
	}
	return index
}

// faded is a batch as it is drawn on a translucent brush model.
func (m *materials) faded(index int32) int32 {
	b := m.batches[index]
	b.variant.traits |= translucent
	return m.intern(b)
}

func newMaterials(l *level, sampler gpu.Sampler) *materials {
	all := l.mesh.Materials
	m := &materials{codes: make([]materialCode, len(all)), batchIndex: map[batch]int32{}}
	slots := l.uploadTextures()
	type surface struct {
		set        *gpu.Set
		firstImage uint32
	}
	surfaces := map[[2]*gpu.Image]surface{}
	bind := func(first, second pictureSlot) surface {
		pair := [2]*gpu.Image{first.array, second.array}
		if surfaces[pair].set == nil {
			images := l.layouts.surfaceImages(sampler, first.array, second.array, first.materials)
			surfaces[pair] = surface{l.scope.NewSet(l.layouts.texture, images...), uint32(len(m.images))}
			m.images = append(m.images, images...)
		}
		return surfaces[pair]
	}
	var entries []materialEntry
	for i := range all {
		material, first := &all[i], len(entries)
		for _, frame := range look.Animation(all, i, min(look.MostFrames, max(1, 1<<entryBits/len(all)))) {
			slot := slots[l.pictureOf(material, all[frame].Texture)]
			images := bind(slot, slots[l.pictureOf(material, material.Second)])
			entries = append(entries, materialEntry{scale: slot.scale, layer: slot.layer, alpha: alphaOf(material), firstImage: images.firstImage})
			b := batch{variant: variantOf(material, l.mesh.Level.Family), texture: images.set}
			unlit := m.intern(b)
			if b.variant.program == worldProgram && !b.variant.traits.has(warped) {
				b.variant.traits |= lightmapped
			}
			m.entryBatches = append(m.entryBatches, unlit, m.intern(b))
		}
		m.codes[i] = materialCode(first|(len(entries)-first)<<entryBits) | scrollOf(material)
	}
	m.table = l.scope.NewStaticBuffer(gpu.Bytes(entries), vulkan.BufferUsageStorageBufferBit)
	return m
}

func alphaOf(material *mesh.Material) float32 {
	if material.Blend == mesh.Translucent {
		return material.Alpha
	}
	return 1
}

func scrollOf(material *mesh.Material) materialCode {
	switch material.Flags & (mesh.Flowing | mesh.Warp) {
	case mesh.Flowing:
		return flows
	case mesh.Flowing | mesh.Warp:
		return liquidFlows
	default:
		return 0
	}
}

func variantOf(material *mesh.Material, family world.Family) variant {
	var t traits
	switch material.Blend {
	case mesh.Sky:
		if family == world.Quake2 {
			t = atInfinity
		}
		return variant{program: skyProgram, traits: t}
	case mesh.Masked:
		t = masked
	case mesh.Translucent:
		t = translucent
	case mesh.Additive:
		t = additive
	case mesh.Opaque:
	}
	if material.Flags&mesh.Warp != 0 {
		t |= warped
	}
	if material.Flags&mesh.TwoSided != 0 {
		t |= twoSided
	}
	if material.Second != nil {
		t |= layered
	}
	return variant{program: worldProgram, traits: t}
}

// picture is a texture as some materials need it.
type picture struct {
	texture    *asset.Texture
	brightened bool
	glowing    bool // only where there are material maps
	alone      bool // two blended textures share coordinates, so neither may repeat within a layer
}

func (l *level) pictureOf(material *mesh.Material, texture *asset.Texture) picture {
	return picture{texture, material.Flags&mesh.Brightened != 0, l.materialMaps && material.Flags&mesh.Glowing != 0, material.Second != nil}
}

// pictureSlot is where a picture lies on the device.
type pictureSlot struct {
	array, materials *gpu.Image // nil for none
	scale            mgl32.Vec2
	layer            float32
}

// uploadTextures puts the level's pictures in arrays, or each in its own if the path
// does without them.
func (l *level) uploadTextures() map[picture]pictureSlot {
	limits := &l.device.Adapter.Limits
	slots := map[picture]pictureSlot{}
	pictures := slices.DeleteFunc(l.pictures(), func(p picture) bool { return p.texture == nil })
	var prepared map[picture]texel.Material
	if l.materialMaps {
		prepared = prepareMaterials(pictures, limits.ImageSize)
	}
	sizeOf := func(p picture) image.Point {
		return texel.FitSize(cmp.Or(prepared[p].Albedo, p.texture.Image).Rect.Size(), limits.ImageSize)
	}
	upload := func(size image.Point, pictures []picture) {
		array := uploadMipmapped(l.device, l.scope, size, len(pictures), func(layer int) *image.NRGBA {
			if l.materialMaps {
				return prepared[pictures[layer]].Albedo
			}
			return texel.Base(pictures[layer].texture.Image, pictures[layer].brightened, limits.ImageSize)
		})
		var materials *gpu.Image
		if l.materialMaps {
			materials = uploadMipmapped(l.device, l.scope, size, len(pictures), func(layer int) *image.NRGBA { return prepared[pictures[layer]].Map })
		}
		for layer, p := range pictures {
			own := sizeOf(p)
			slots[p] = pictureSlot{array, materials, mgl32.Vec2{float32(own.X) / float32(size.X), float32(own.Y) / float32(size.Y)}, float32(layer)}
		}
	}
	var shared []picture
	var sizes []image.Point
	for _, p := range pictures {
		if size := sizeOf(p); p.alone || !l.kind.textureArrays {
			upload(size, []picture{p})
		} else {
			shared, sizes = append(shared, p), append(sizes, size)
		}
	}
	// Half the limit leaves room for a driver's padding.
	for _, array := range texel.PlanArrays(sizes, limits.ImageLayers, limits.AllocationSize/2) {
		pictures := make([]picture, len(array.Pictures))
		for layer, index := range array.Pictures {
			pictures[layer] = shared[index]
		}
		upload(array.Size, pictures)
	}
	return slots
}

func (l *level) pictures() (pictures []picture) {
	all, seen := l.mesh.Materials, map[picture]bool{}
	add := func(p picture) {
		if !seen[p] {
			seen[p], pictures = true, append(pictures, p)
		}
	}
	for i := range all {
		if material := &all[i]; material.Blend != mesh.Sky {
			for _, frame := range look.Animation(all, i, look.MostFrames) {
				add(l.pictureOf(material, all[frame].Texture))
			}
			add(l.pictureOf(material, material.Second))
		}
	}
	return pictures
}
