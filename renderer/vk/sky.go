//go:build cgo

package vk

import (
	"image"

	scale "golang.org/x/image/draw"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/internal/texel"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

func (a *assets) skySet(sky *renderer.Sky) *gpu.Set {
	set := a.skies[sky.Sides]
	if set == nil {
		set = a.uploadSky(sky.Sides)
		a.skies[sky.Sides] = set
	}
	return set
}

// uploadSky makes an array of the six sides, scaled to the largest of them.
func (a *assets) uploadSky(sides [6]*asset.Texture) *gpu.Set {
	size := image.Pt(1, 1)
	for _, side := range sides {
		if side != nil {
			size = image.Pt(max(size.X, side.Image.Rect.Dx()), max(size.Y, side.Image.Rect.Dy()))
		}
	}
	layer := image.NewNRGBA(image.Rectangle{Max: texel.FitSize(size, a.device.Adapter.Limits.ImageSize)})
	array := newTexture(a.scope, layer.Rect.Size(), 1, len(sides))
	for i, side := range sides {
		texels := layer.Pix
		switch {
		case side == nil:
			scale.Draw(layer, layer.Rect, image.NewUniform(look.MissingSky), image.Point{}, scale.Src)
		case side.Image.Rect == layer.Rect && side.Image.Stride == layer.Stride:
			texels = side.Image.Pix
		default:
			scale.ApproxBiLinear.Scale(layer, layer.Rect, side.Image, side.Image.Rect, scale.Src, nil)
		}
		a.device.WriteImage(array, 0, i, layer.Rect, texels)
	}
	return a.layouts.textureSet(a.scope, array, a.layouts.smooth)
}
