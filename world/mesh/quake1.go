package mesh

import (
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world"
	"github.com/q2vk/q2vk/world/internal/miptex"
)

// quake1Stylist finds the textures of Quake and Half-Life in the map, in its WADs, or
// as loose pictures.
type quake1Stylist struct {
	level   *world.Level
	library *asset.Library
	palette *miptex.Palette
	wads    []func() *miptex.WAD // each is read when first needed; nil if it cannot be
}

const maxWADs = 64

func newQuake1Stylist(level *world.Level, library *asset.Library) *quake1Stylist {
	files := library.Files()
	palette, _ := fs.ReadFile(files, "gfx/palette.lmp") // Quake's own is built in
	s := &quake1Stylist{level: level, library: library, palette: miptex.ReadPalette(palette)}
	for _, name := range wadNames(worldspawn(level), files) {
		s.wads = append(s.wads, sync.OnceValue(func() *miptex.WAD {
			data, _ := fs.ReadFile(files, name)
			wad, _ := miptex.ReadWAD(data) // its textures are reported as missing
			return wad
		}))
	}
	return s
}

// wadNames lists the WADs that a map names and then any others. The map has their
// paths on its author's disk, so only the last part is of use.
func wadNames(worldspawn world.Entity, files fs.FS) []string {
	var present, named []string
	for _, folder := range []string{"", "gfx/", "maps/", "wads/", "textures/"} {
		names, _ := fs.Glob(files, folder+"*.wad")
		present = append(present, names...)
	}
	list := strings.ToLower(strings.ReplaceAll(worldspawn.Get("wad")+";"+worldspawn.Get("_wad"), `\`, "/"))
	for wanted := range strings.SplitSeq(list, ";") {
		if i := slices.IndexFunc(present, func(name string) bool { return path.Base(name) == path.Base(strings.TrimSpace(wanted)) }); i >= 0 {
			named, present = append(named, present[i]), slices.Delete(present, i, i+1)
		}
	}
	named = append(named, present...)
	return named[:min(len(named), maxWADs)]
}

func worldspawn(level *world.Level) world.Entity {
	if len(level.Entities) == 0 {
		return nil
	}
	return level.Entities[0]
}

func (s *quake1Stylist) lookOf(surface int32) (look, bool) { return lookOfFlags(s.level, surface) }

func (s *quake1Stylist) find(image string) *asset.Texture {
	if picture := s.decode(strings.TrimPrefix(image, "textures/")); picture != nil {
		return asset.NewTexture(image, picture)
	}
	// File names cannot hold the star that marks a liquid.
	return findIn(s.library, strings.ReplaceAll(image, "*", "#"))
}

func (s *quake1Stylist) decode(name string) *image.NRGBA {
	decode := func(data []byte, ownPalette bool) *image.NRGBA {
		palette := s.palette
		if ownPalette {
			palette = nil
		}
		picture, _ := miptex.Decode(data, palette) // one that is broken may be whole elsewhere
		return picture
	}
	picture := decode(s.level.Embedded(name), s.level.Family == world.HalfLife)
	for i := 0; picture == nil && i < len(s.wads); i++ {
		if wad := s.wads[i](); wad != nil {
			picture = decode(wad.Textures[name], wad.OwnPalette)
		}
	}
	return picture
}

func (s *quake1Stylist) sky() [6]*asset.Texture {
	for _, key := range []string{"sky", "_sky", "skyname"} {
		if name := worldspawn(s.level).Get(key); name != "" {
			if sides := findSides(s.library, "gfx/env/"+name); sides[0] != nil {
				return sides
			}
		}
	}
	if s.level.Family == world.HalfLife {
		return findSides(s.library, "gfx/env/desert")
	}
	for _, surface := range s.level.Surfaces {
		if surface.Flags&world.SurfaceSky == 0 {
			continue
		}
		if texture := s.find("textures/" + surface.Texture); texture != nil {
			return cloudBox(flattenClouds(texture.Image))
		}
	}
	return [6]*asset.Texture{}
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
