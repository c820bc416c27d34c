package asset

import (
	"errors"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// MaterialMaps are the pictures that a pack files beside a texture, to say how its surface takes
// light. Any may be nil, and their sizes may differ. All are opaque, and must not be changed.
type MaterialMaps struct {
	Color     *image.NRGBA // that the others were made for, if it is not the texture's own Image
	Normal    *image.NRGBA // in tangent space; green may point up or down
	Roughness *image.NRGBA // white is rough
	Glow      *image.NRGBA // white where the texture's own colour glows
	Emission  *image.NRGBA // the light that is given off
}

// MaterialMaps reads the texture's maps anew: NAME_n, NAME_r, NAME_light and NAME_glow, as PNG,
// TGA or JPEG, and for a wall also in overrides/. One that is damaged is left out, with a warning.
// Only a texture from a [Library] has any.
func (t *Texture) MaterialMaps() (maps MaterialMaps) {
	if t.library == nil {
		return maps
	}
	search := t.library.searchBeside(t)
	maps.Normal, maps.Emission = search.findNormal(), overBlack(search.find("_light"))
	// Without a normal map beside them, "door_r" and a bright "wall_light" are more likely other textures.
	if maps.Normal != nil {
		maps.Roughness = opaque(search.find("_r"))
	} else if maps.Emission != nil && !isOnBlack(maps.Emission) {
		maps.Emission = nil
	}
	if glow := search.find("_glow"); !isSkin(t.Name) {
		maps.Glow = maskOf(glow)
	} else if maps.Emission == nil {
		maps.Emission = overBlack(glow)
	}

	painted := t.Unpacked().Image
	if override := search.findOverride(); override != nil {
		painted, maps.Color = override, opaque(override)
	}
	// Quake II RTX keeps roughness in the alpha of the colour.
	if (maps.Normal != nil || maps.Color != nil) && !isCutOut(painted) {
		maps.Color = opaque(painted)
		if maps.Roughness == nil {
			maps.Roughness = maskOf(painted)
		}
	}
	return maps
}

// mapSearch is where one texture's maps may be.
type mapSearch struct {
	library  *Library
	tiers    []tier
	stem     string
	override string // a stem that is tried first, or empty
}

// searchBeside looks no lower than the texture's own game directory, since maps there were made for
// another picture. For the same reason, built-in art and a game's never mix.
func (l *Library) searchBeside(t *Texture) mapSearch {
	search := mapSearch{library: l, stem: t.Name}
	if slices.Contains(slices.Concat(replacementExtensions, originalExtensions, foreignExtensions), path.Ext(t.Name)) {
		search.stem = strings.TrimSuffix(t.Name, path.Ext(t.Name))
	}
	if strings.HasPrefix(t.Name, "textures/") {
		search.override = "overrides/" + path.Base(search.stem)
	}
	builtIn := l.files.tiers[t.tier].fallback
	if builtIn || !l.options.Originals {
		search.tiers = slices.DeleteFunc(slices.Clone(l.files.tiers[:t.tier+1]), func(t tier) bool { return t.fallback != builtIn })
	}
	return search
}

func (s *mapSearch) find(suffix string) *image.NRGBA {
	found, _ := s.findFile(suffix)
	return found
}

func (s *mapSearch) findFile(suffix string) (found *image.NRGBA, name string) {
	var stems []string
	if s.override != "" {
		stems = append(stems, s.override+suffix)
	}
	// With a WAL of its own, "wall_light" is another wall.
	if _, isWall := s.library.files.Source(s.stem + suffix + ".wal"); !isWall {
		stems = append(stems, s.stem+suffix)
	}
	return s.read(stems...)
}

func (s *mapSearch) findOverride() *image.NRGBA {
	if s.override == "" {
		return nil
	}
	found, _ := s.read(s.override)
	return found
}

func (s *mapSearch) findNormal() *image.NRGBA {
	found, name := s.findFile("_n")
	if found != nil && !facesOutward(found) {
		s.library.Warn(name + ": not a normal map, which is mostly blue; it is left out")
		return nil
	}
	return opaque(found)
}

// read returns the first picture that is there and sound.
func (s *mapSearch) read(stems ...string) (found *image.NRGBA, name string) {
	for _, t := range s.tiers {
		for _, stem := range stems {
			for _, extension := range replacementExtensions {
				p, err := t.readPicture(stem + extension)
				if err == nil {
					return p.colors(s.library.palette()), stem + extension
				}
				if !errors.Is(err, fs.ErrNotExist) {
					s.library.Warn(err.Error() + "; it is left out")
				}
			}
		}
	}
	return nil, ""
}

func facesOutward(normals *image.NRGBA) bool {
	var blue int
	for i := 2; i < len(normals.Pix); i += 4 {
		blue += int(normals.Pix[i])
	}
	return blue > 150*len(normals.Pix)/4
}

func isOnBlack(picture *image.NRGBA) bool {
	var black int
	for texel := range slices.Chunk(picture.Pix, 4) {
		if max(texel[0], texel[1], texel[2]) < 16 {
			black++
		}
	}
	return 5*black >= len(picture.Pix)/4
}

// isCutOut reports whether nearly every texel is solid or a hole, and a good share are solid.
func isCutOut(picture *image.NRGBA) bool {
	var solid, holes int
	for i := 3; i < len(picture.Pix); i += 4 {
		switch picture.Pix[i] {
		case 255:
			solid++
		case 0:
			holes++
		}
	}
	texels := len(picture.Pix) / 4
	return 4*(solid+holes) >= 3*texels && 20*solid >= texels
}

func opaque(picture *image.NRGBA) *image.NRGBA {
	return flatten(picture, func(p []uint8) (r, g, b uint8) { return p[0], p[1], p[2] })
}

func overBlack(picture *image.NRGBA) *image.NRGBA {
	return flatten(picture, func(p []uint8) (r, g, b uint8) {
		shown := func(value uint8) uint8 { return uint8(int(value) * int(p[3]) / 255) }
		return shown(p[0]), shown(p[1]), shown(p[2])
	})
}

// maskOf is a picture's alpha as a grey, or the picture itself if it has none.
func maskOf(picture *image.NRGBA) *image.NRGBA {
	return flatten(picture, func(p []uint8) (r, g, b uint8) { return p[3], p[3], p[3] })
}

// flatten copies a picture that has alpha to one that has none. Any other, or nil, is returned as it is.
func flatten(picture *image.NRGBA, colorOf func(texel []uint8) (r, g, b uint8)) *image.NRGBA {
	if picture == nil || picture.Opaque() {
		return picture
	}
	flat := image.NewNRGBA(picture.Rect)
	for i := 0; i < len(flat.Pix); i += 4 {
		flat.Pix[i], flat.Pix[i+1], flat.Pix[i+2] = colorOf(picture.Pix[i:])
		flat.Pix[i+3] = 255
	}
	return flat
}
