//go:build cgo

package vk

import (
	"image"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/place"
	"github.com/q2vk/q2vk/renderer/internal/texel"
	"github.com/q2vk/q2vk/renderer/vk/internal/gpu"
)

// assets holds all that scenes refer to besides the level, uploaded on first sight.
type assets struct {
	scope    *gpu.Scope
	device   *gpu.Device
	layouts  *layouts
	settings renderer.Settings

	listed  *renderer.Assets
	sampler gpu.Sampler
	skins   map[*asset.Texture]*skin
	models  map[*asset.Model]*model
	skies   map[[6]*asset.Texture]*gpu.Set
	overlay overlay
	shadow  *gpu.Set
	billows *gpu.Set
}

// skin is the texture of a model or a sprite.
type skin struct {
	set      *gpu.Set
	number   int // for sorting
	hasAlpha bool
}

func (a *assets) configure(settings renderer.Settings) {
	a.settings = settings
	a.load(nil)
}

func (a *assets) free() { a.scope.Free() }

// load drops everything, which the device must have finished with, and uploads a list.
func (a *assets) load(list *renderer.Assets) {
	a.free()
	*a = assets{
		scope: a.scope, device: a.device, layouts: a.layouts, settings: a.settings, listed: list,
		sampler: newSurfaceSampler(a.scope, a.settings),
		skins:   map[*asset.Texture]*skin{nil: {set: a.layouts.blank}},
		models:  map[*asset.Model]*model{},
		skies:   map[[6]*asset.Texture]*gpu.Set{},
	}
	if list == nil {
		return
	}
	for _, m := range list.Models {
		if m != nil {
			a.model(m)
		}
	}
	for _, texture := range place.Skins(list) {
		a.skin(texture)
	}
	for _, texture := range list.Pictures {
		a.overlayPicture(texture)
	}
	a.overlayPicture(nil)
	a.shadowSet()
}

func (a *assets) skin(texture *asset.Texture) *skin {
	s := a.skins[texture]
	if s == nil {
		s = a.uploadSkin(texture.Unpacked())
		a.skins[texture] = s
	}
	return s
}

func (a *assets) uploadSkin(texture *asset.Texture) *skin {
	s, limit := &skin{number: len(a.skins), hasAlpha: texture.HasAlpha}, a.device.Adapter.Limits.ImageSize
	if !usesMaterials(&a.settings) {
		s.set = a.layouts.surfaceSet(a.scope, a.sampler, a.mipmapped(texel.Base(texture.Image, true, limit)), nil, nil)
		return s
	}
	material := texel.NewMaterial(texture, texture.MaterialMaps(), texel.Role{Brightened: true, Skin: true}, limit)
	s.set = a.layouts.surfaceSet(a.scope, a.sampler, a.mipmapped(material.Albedo), nil, a.mipmapped(material.Map))
	s.hasAlpha = !material.Albedo.Opaque()
	return s
}

func (a *assets) mipmapped(base *image.NRGBA) *gpu.Image {
	return uploadMipmapped(a.device, a.scope, base.Rect.Size(), 1, func(int) *image.NRGBA { return base })
}
