//go:build cgo

package vk

import (
	"image"

	scale "golang.org/x/image/draw"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/internal/raytable"
	"github.com/q2vk/q2vk/renderer/internal/texel"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
	"github.com/q2vk/q2vk/world/mesh"
)

// hitPictures holds all that a reflection can show, at one size in one array: the sky's sides,
// a plain grey, and then textures and skins as they are met. Once it is full they are grey.
type hitPictures struct {
	device *gpu.Device
	array  *gpu.Image
	layers map[*asset.Texture]uint16
	sky    [6]*asset.Texture
}

const (
	greyLayer    = 6
	roomForSkins = 96
)

func newHitPictures(l *level) *hitPictures {
	size := image.Pt(raytable.PictureSide, raytable.PictureSide)
	textures := map[*asset.Texture]bool{}
	for i := range l.mesh.Materials {
		textures[l.mesh.Materials[i].Texture] = true
	}
	layers := min(greyLayer+1+len(textures)+roomForSkins, l.device.Adapter.Limits.ImageLayers, 1<<10)
	p := &hitPictures{device: l.device, array: newTexture(l.scope, size, texel.Levels(size), layers), layers: map[*asset.Texture]uint16{nil: greyLayer}}
	for layer := range greyLayer + 1 {
		p.write(layer, nil, layer == greyLayer)
	}
	return p
}

func (p *hitPictures) ofMaterial(material *mesh.Material) uint16 {
	if material.Blend != mesh.Opaque {
		return greyLayer
	}
	return p.layerOf(material.Texture, material.Flags&mesh.Brightened != 0)
}

func (p *hitPictures) layerOf(texture *asset.Texture, brighten bool) uint16 {
	if layer, ok := p.layers[texture]; ok {
		return layer
	}
	layer := greyLayer + len(p.layers)
	if layer >= p.array.Layers {
		return greyLayer
	}
	p.write(layer, texture, brighten)
	p.layers[texture] = uint16(layer)
	return uint16(layer)
}

func (p *hitPictures) setSky(sides [6]*asset.Texture) {
	for layer, side := range sides {
		if side != p.sky[layer] {
			p.write(layer, side, false)
		}
	}
	p.sky = sides
}

// write fills a layer and its mipmaps. Without a texture it takes the colour of a missing sky.
func (p *hitPictures) write(layer int, texture *asset.Texture, brighten bool) {
	source := &image.NRGBA{Pix: []uint8{look.MissingSky.R, look.MissingSky.G, look.MissingSky.B, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	if texture != nil {
		source = texture.Unpacked().Image
	}
	base, picture := texel.Base(source, brighten, 2*raytable.PictureSide), image.NewNRGBA(image.Rectangle{Max: p.array.Size})
	// Alpha is not used, and RGBA has the fast path.
	scale.ApproxBiLinear.Scale((*image.RGBA)(picture), picture.Rect, (*image.RGBA)(base), base.Rect, scale.Src, nil)
	for level := range p.array.Levels {
		p.device.WriteImage(p.array, level, layer, picture.Rect, picture.Pix)
		picture = texel.Halve(picture)
	}
}
