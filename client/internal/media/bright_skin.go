package media

import (
	"image"
	"image/color"

	"github.com/q2vk/q2vk/asset"
)

type brightSkin struct {
	plain *asset.Texture
	paint color.NRGBA
}

// BrightSkin repaints a skin in one colour, with enough of its pattern left to show the
// figure's shape. It returns nil for nil.
func (s *Store) BrightSkin(plain *asset.Texture, paint color.NRGBA) *asset.Texture {
	key := brightSkin{plain, paint}
	if plain == nil || s.brightSkins[key] != nil {
		return s.brightSkins[key]
	}
	bounds := plain.Image.Rect
	painted := image.NewNRGBA(bounds)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			p := plain.Image.NRGBAAt(x, y)
			shade := min(0.5+float32(max(p.R, p.G, p.B))/320, 1)
			painted.SetNRGBA(x, y, color.NRGBA{uint8(shade * float32(paint.R)), uint8(shade * float32(paint.G)), uint8(shade * float32(paint.B)), p.A})
		}
	}
	skin := asset.NewTexture(plain.Name+"#bright", painted)
	skin.Width, skin.Height = plain.Width, plain.Height
	s.brightSkins[key] = skin
	return skin
}
