package mesh

import (
	"fmt"
	"image"
	"image/color"
	"path"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
)

// A tint is a copy of a picture, so that every renderer and every format of export shows it.
const (
	maxTintedTexels   = 1 << 26
	maxTintedPictures = 4096
)

// tintOf returns an entity's colour. Its alpha counts only in some render modes.
func tintOf(entity world.Entity) color.NRGBA {
	level := func(value float32) uint8 { return uint8(min(max(value, 0), 255)) }
	tint := opaqueWhite
	if entity.Get("rendercolor") != "" {
		rgb := entity.Vec3("rendercolor")
		tint.R, tint.G, tint.B = level(rgb[0]), level(rgb[1]), level(rgb[2])
	}
	if entity.Int("rendermode") != 0 && entity.Get("renderamt") != "" {
		tint.A = level(entity.Float("renderamt"))
	}
	return tint
}

var opaqueWhite = color.NRGBA{255, 255, 255, 255}

// tinter decides which pictures get a tinted copy, and reports the tints that are lost.
type tinter struct {
	builder        *builder
	materialReader *sourceMaterialReader
	copies         map[picture]bool
	texels         int
}

func newTinter(b *builder, materialReader *sourceMaterialReader) *tinter {
	return &tinter{builder: b, materialReader: materialReader, copies: map[picture]bool{}}
}

// apply returns the picture of a material under a tint.
func (t *tinter) apply(own picture, material string, tint color.NRGBA) picture {
	file, tinted := t.materialReader.load(material), own
	tinted.color, tinted.treatment = color.NRGBA{tint.R, tint.G, tint.B, 255}, tintAll
	switch {
	case tint == color.NRGBA{} || tinted.color == opaqueWhite:
		return own
	case file.Material == nil || file.Is("$notint") || own.treatment != asItIs:
		return own
	case file.Parameters["$tintmasktexture"] != "":
		t.builder.leaveOut("tint", "through a mask texture", "")
		return own
	case file.Is("$blendtintbybasealpha"):
		tinted.treatment = tintByAlpha
	}
	if !t.copies[tinted] && !t.admit(tinted) {
		t.builder.leaveOut("tint", "past the limit", "")
		return own
	}
	return tinted
}

func (t *tinter) admit(tinted picture) bool {
	texels := 1
	if texture := t.materialReader.find(tinted.name); texture != nil {
		texels = len(texture.Image.Pix) / 4
	}
	if len(t.copies) == maxTintedPictures || t.texels+texels > maxTintedTexels {
		return false
	}
	t.copies[tinted] = true
	t.texels += texels
	return true
}

func tintedCopy(texture *asset.Texture, how picture) *asset.Texture {
	tinted := &image.NRGBA{Pix: slices.Clone(texture.Image.Pix), Stride: texture.Image.Stride, Rect: texture.Image.Rect}
	for pixel := range slices.Chunk(tinted.Pix, 4) {
		weight := 255
		if how.treatment == tintByAlpha {
			weight = int(pixel[3])
		}
		for i, level := range [...]uint8{how.color.R, how.color.G, how.color.B} {
			pixel[i] = uint8(int(pixel[i]) * (255*255 - weight*int(255-level)) / (255 * 255))
		}
	}
	ending := path.Ext(texture.Name)
	name := fmt.Sprintf("%s_%02x%02x%02x%s", strings.TrimSuffix(texture.Name, ending), how.color.R, how.color.G, how.color.B, ending)
	return asset.NewTexture(name, tinted)
}
