package soft

import (
	"image"
	"image/color"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer"
	"github.com/q2vk/q2vk/renderer/internal/look"
	"github.com/q2vk/q2vk/renderer/internal/place"
	"github.com/q2vk/q2vk/renderer/internal/texel"
	"github.com/q2vk/q2vk/renderer/soft/internal/span"
)

// assets holds the models and textures that scenes refer to besides the level's, converted on first sight.
type assets struct {
	listed   *renderer.Assets
	surfaces sampling
	models   map[*asset.Model]*asset.Model // unpacked
	skins    map[*asset.Texture]*texture
	pictures map[*asset.Texture]*picture
	blank    *texture // white
	noSky    *picture
	shadow   *texture
}

// picture is a texture of the overlay or the sky.
type picture struct{ sharp, smooth span.Sampler }

func newPicture(m span.Image) picture {
	return picture{span.NewSampler(m, span.Clamp, false), span.NewSampler(m, span.Clamp, true)}
}

func surfaceSampling(s *renderer.Settings) sampling {
	return sampling{addressing: span.Repeat, bilinear: s.Filter != renderer.Nearest, mipmaps: true}
}

func newAssets(list *renderer.Assets, settings *renderer.Settings) *assets {
	a := &assets{
		listed: list, surfaces: surfaceSampling(settings),
		models: map[*asset.Model]*asset.Model{}, skins: map[*asset.Texture]*texture{}, pictures: map[*asset.Texture]*picture{},
		blank: newTexture(plainPicture(color.NRGBA{255, 255, 255, 255}), sampling{}), noSky: convertPicture(plainPicture(look.MissingSky)),
	}
	a.shadow = newTexture(place.ShadowDisc(), a.surfaces)
	if list == nil {
		return a
	}
	for _, skin := range place.Skins(list) {
		a.skin(skin)
	}
	for _, p := range list.Pictures {
		if p != nil {
			a.picture(p)
		}
	}
	return a
}

// meshes are a model's, with their poses.
func (a *assets) meshes(source *asset.Model) []asset.Mesh {
	m := a.models[source]
	if m == nil {
		m = source.Unpacked()
		a.models[source] = m
	}
	return m.Meshes
}

// skin is the texture of a model or a sprite, or white for nil.
func (a *assets) skin(source *asset.Texture) *texture {
	if source == nil {
		return a.blank
	}
	t := a.skins[source]
	if t == nil {
		t = newTexture(texel.Base(source.Unpacked().Image, true, mostTextureSide), a.surfaces)
		a.skins[source] = t
	}
	return t
}

func (a *assets) picture(source *asset.Texture) *picture {
	p := a.pictures[source]
	if p == nil {
		p = convertPicture(source.Unpacked().Image)
		a.pictures[source] = p
	}
	return p
}

func convertPicture(source *image.NRGBA) *picture {
	p := newPicture(newTexture(texel.Base(source, false, mostTextureSide), sampling{}).levels[0].Image)
	return &p
}
