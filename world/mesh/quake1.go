package mesh

import (
	"cmp"
	"image"
	"io/fs"
	"strings"
	"sync"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/palette"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/miptex"
)

// quake1MaterialReader finds the textures of Quake and Half-Life in the map, in its WADs, or
// as loose pictures.
type quake1MaterialReader struct {
	level   *world.Level
	library *asset.Library
	palette *palette.Palette
	wads    func() wadList // made when first needed
}

func newQuake1MaterialReader(level *world.Level, library *asset.Library) *quake1MaterialReader {
	colors, _ := fs.ReadFile(library.Files(), "gfx/palette.lmp") // Quake's own is built in
	wads := sync.OnceValue(func() wadList { return findWADs(worldspawn(level), library) })
	return &quake1MaterialReader{level, library, palette.Read(colors), wads}
}

func worldspawn(level *world.Level) world.Entity {
	if len(level.Entities) == 0 {
		return nil
	}
	return level.Entities[0]
}

func (s *quake1MaterialReader) lookOf(surface int32) (look, bool) {
	return lookOfFlags(s.level, surface)
}

func (s *quake1MaterialReader) find(image string) *asset.Texture {
	if picture := s.decode(strings.TrimPrefix(image, "textures/")); picture != nil {
		return asset.NewTexture(image, picture)
	}
	// File names cannot hold the star that marks a liquid.
	texture := findIn(s.library, strings.ReplaceAll(image, "*", "#"))
	// Maps name every WAD that their author had open, so one is missed only with a texture.
	if texture == nil && len(s.wads().missing) > 0 {
		s.library.Warn("missing WAD " + strings.Join(s.wads().missing, ", "))
	}
	return texture
}

func (s *quake1MaterialReader) decode(name string) *image.NRGBA {
	decode := func(data []byte, ownPalette bool) *image.NRGBA {
		palette := s.palette
		if ownPalette {
			palette = nil
		}
		picture, _ := miptex.Decode(data, palette) // one that is broken may be whole elsewhere
		return picture
	}
	picture := decode(s.level.Embedded(name), s.level.Family == world.HalfLife)
	for i := 0; picture == nil && i < len(s.wads().found); i++ {
		if wad := s.wads().found[i](); wad != nil {
			picture = decode(wad.Textures[name], wad.OwnPalette)
		}
	}
	return picture
}

func (s *quake1MaterialReader) sky() (box skyBox) {
	keys := worldspawn(s.level)
	if name := cmp.Or(keys.Get("sky"), keys.Get("_sky"), keys.Get("skyname")); name != "" {
		box = findSides(s.library, "gfx/env/"+name)
	}
	if box.sides[0] != nil {
		return box
	}
	usual := s.usualSky()
	if box.missing != nil {
		usual.missing = box.missing
	}
	return usual
}

// usualSky is the one that the game shows when a map has no box of its own.
func (s *quake1MaterialReader) usualSky() (box skyBox) {
	if s.level.Family == world.HalfLife {
		return findSides(s.library, "gfx/env/desert")
	}
	for _, surface := range s.level.Surfaces {
		if surface.Flags&world.SurfaceSky == 0 {
			continue
		}
		name := "textures/" + surface.Texture
		if texture := s.find(name); texture != nil {
			return skyBox{sides: cloudBox(flattenClouds(texture.Image))}
		}
		box.missing = []string{name}
	}
	return box
}

// flattenClouds lays the left half of a Quake sky, where it is not black, over the right.
func flattenClouds(halves *image.NRGBA) *image.NRGBA {
	width, height := max(halves.Rect.Dx()/2, 1), halves.Rect.Dy()
	flat := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			color := halves.NRGBAAt(x, y)
			if color.R|color.G|color.B == 0 {
				color = halves.NRGBAAt(x+width, y)
			}
			flat.SetNRGBA(x, y, color)
		}
	}
	return flat
}
