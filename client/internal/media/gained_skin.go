package media

import (
	"image"
	"slices"

	"github.com/q2vk/q2vk/asset"
)

// gainedSkins are brighter copies, all by the same factor.
type gainedSkins struct {
	gain   float32
	copies map[*asset.Texture]*asset.Texture
}

// GainedSkin multiplies a skin's colours, for a player who wants more light on models
// than a renderer gives them.
func (s *Store) GainedSkin(plain *asset.Texture, gain float32) *asset.Texture {
	g := &s.gained
	if g.copies == nil || g.gain != gain {
		*g = gainedSkins{gain, map[*asset.Texture]*asset.Texture{}}
	}
	if g.copies[plain] != nil {
		return g.copies[plain]
	}
	skin := *plain.Unpacked()
	skin.Image = &image.NRGBA{Pix: slices.Clone(skin.Image.Pix), Stride: skin.Image.Stride, Rect: skin.Image.Rect}
	for i, value := range skin.Image.Pix {
		if i%4 != 3 {
			skin.Image.Pix[i] = uint8(min(float32(value)*gain+0.5, 255))
		}
	}
	g.copies[plain] = &skin
	return &skin
}
