package export

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/vmt"
	"github.com/q2vk/q2vk/world/export/internal/bake"
	"github.com/q2vk/q2vk/world/export/internal/scene"
)

// The indices of refraction.
const waterIndex, glassIndex = 1.333, 1.5

// asLiquid makes a material smooth. Light still gets through by its alpha, since a path
// tracer finds no lamps through refraction.
func asLiquid(m *scene.Material) {
	m.Extras["liquid"] = "1"
	if m.Cover == scene.Blended && !m.Unlit {
		m.Roughness, m.Refraction, m.Transmission, m.Matte = 0.08, waterIndex, 0.5, false
	}
}

func asGlass(m *scene.Material) {
	m.Extras["glass"] = "1"
	if !m.Unlit {
		m.Roughness, m.Refraction, m.Transmission, m.Matte = 0.04, glassIndex, 0.5, false
	}
}

// finish gives a material what else the Source material of some name has and glTF has a slot for.
func (w *wardrobe) finish(m *scene.Material, name string, base *asset.Texture) {
	source, _ := vmt.Load(w.library.Files(), name)
	if source == nil {
		return
	}
	if source.Shader == "water" {
		asLiquid(m)
	}
	reflects := source.Parameters["$envmap"] != ""
	if m.Cover == scene.Blended && source.Shader != "water" && (reflects || source.Shader == "refract" || source.Parameters["$surfaceprop"] == "glass") {
		asGlass(m)
	}
	if m.Unlit {
		return
	}
	m.Normal = w.normalMap(source)
	if exponent := source.Numbers("$phongexponent", ""); source.Is("$phong") {
		m.Roughness, m.Matte = float32(math.Pow(2/(2+float64(max(append(exponent, 16)[0], 1))), 0.25)), false
	} else if reflects {
		m.Roughness, m.Matte = cmp.Or(m.Roughness, 0.4), false
	}
	switch {
	case m.Glow > 0:
	case strings.HasPrefix(source.Shader, "unlit"):
		m.Glow = 1
	case source.Is("$selfillum") && !base.Missing:
		m.Glow, m.GlowTexture = 1, w.pictures.derived(base, "glow", glowByAlpha)
	}
}

func (w *wardrobe) normalMap(source *vmt.Material) *scene.Image {
	name := cmp.Or(source.Parameters["$normalmap"], source.Parameters["$bumpmap"])
	if name == "" {
		return nil
	}
	texture := w.library.Texture(vmt.Path(name, ".vtf"))
	switch {
	case texture.Missing:
		w.pictures.note(texture)
		return nil
	case source.Is("$ssbump"):
		return w.pictures.derived(texture, "normal", normalFromShadows)
	}
	return w.pictures.derived(texture, "normal", func(p []byte) { p[1], p[3] = 255-p[1], 255 }) // Source's green points down
}

func glowByAlpha(p []byte) {
	for channel := range 3 {
		p[channel] = byte(int(p[channel]) * int(p[3]) / 255)
	}
	p[3] = 255
}

// normalFromShadows converts a self-shadowing bump map, whose channels are the light from three directions.
func normalFromShadows(p []byte) {
	directions := [3]mgl32.Vec3{{0.8165, 0, 0.5774}, {-0.4082, -0.7071, 0.5774}, {-0.4082, 0.7071, 0.5774}}
	normal := mgl32.Vec3{0, 0, 1}
	for i, direction := range directions {
		normal = normal.Add(direction.Mul(float32(p[i])))
	}
	for i, component := range normal.Normalize() {
		p[i] = byte(127.5*component + 128)
	}
	p[3] = 255
}

// derived returns a picture made from a texture pixel by pixel. The kind tells such pictures apart.
func (p *pictures) derived(t *asset.Texture, kind string, change func(pixel []byte)) *scene.Image {
	return p.once(pictureKey{source: t.Image, kind: kind}, pictureName(t)+"_"+kind, func(*bake.Painter) *image.NRGBA {
		picture := *t.Image
		picture.Pix = slices.Clone(picture.Pix)
		for pixel := range slices.Chunk(picture.Pix, 4) {
			change(pixel)
		}
		return &picture
	})
}
