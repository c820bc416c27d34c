package asset

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"path"
	"strings"

	"github.com/q2vk/q2vk/asset/internal/field"
	"github.com/q2vk/q2vk/asset/internal/goldsrc"
	"github.com/q2vk/q2vk/asset/internal/mdl"
	"github.com/q2vk/q2vk/asset/internal/raster"
	"github.com/q2vk/q2vk/asset/internal/shape"
	"github.com/q2vk/q2vk/asset/internal/studio"
	"github.com/q2vk/q2vk/internal/base/palette"
	"github.com/q2vk/q2vk/internal/base/vmt"
)

func (l *Library) decodeQuake(data []byte) (*shape.Model, error) {
	colors, _ := l.files.ReadFile("gfx/palette.lmp") // Quake's own is built in
	return mdl.Decode(data, (*raster.Palette)(palette.Read(colors)))
}

// studioDecoder returns the decoder of a Half-Life or Source model, which spans several files.
func (l *Library) studioDecoder(key string, body int) func([]byte) (*shape.Model, error) {
	beside := func(ending string) ([]byte, error) {
		data, err := l.files.ReadFile(stemOf(key) + ending)
		if errors.Is(err, fs.ErrNotExist) {
			// The model is there, so this must not read as its absence.
			return nil, fmt.Errorf("its file %s is missing", path.Base(stemOf(key))+ending)
		}
		return data, err
	}
	return func(data []byte) (*shape.Model, error) {
		if len(data) >= 8 && field.Int32(data, 4) == goldsrc.Version {
			return goldsrc.Decode(data, beside)
		}
		return studio.Decode(data, beside, body)
	}
}

// ownSkins names the pictures that a model carries. Meshes that share one share its texture.
func ownSkins(model string, pictures []*image.NRGBA, known map[*image.NRGBA]*Texture) (skins []*Texture) {
	for _, picture := range pictures {
		if known[picture] == nil {
			known[picture] = NewTexture(fmt.Sprintf("%s_%d", stemOf(model), len(known)), picture)
		}
		skins = append(skins, known[picture])
	}
	return skins
}

// sourceSkins looks for each material in a model's folders, and returns its name and picture.
func (l *Library) sourceSkins(names, folders []string) (materials []string, skins []*Texture) {
	for _, name := range names {
		name, material := l.findMaterial(name, folders)
		materials = append(materials, name)
		switch {
		case material == nil:
			skins = append(skins, l.Texture(vmt.Path(name, ".vtf")))
		case material.Picture() == "":
			skins = append(skins, whiteTexture)
		default:
			skins = append(skins, l.Texture(vmt.Path(material.Picture(), ".vtf")))
		}
	}
	return materials, skins
}

var whiteTexture = func() *Texture {
	pixel := raster.New(1, 1)
	pixel.Set(0, 0, color.White)
	return NewTexture("white", pixel)
}()

func (l *Library) findMaterial(name string, folders []string) (string, *vmt.Material) {
	var first string
	for _, folder := range append(folders[:len(folders):len(folders)], "") {
		whole := strings.Trim(path.Clean(strings.ToLower(strings.ReplaceAll(folder+"/"+name, `\`, "/"))), "/")
		if material, _ := vmt.Load(l.files, whole); material != nil {
			return whole, material
		}
		first = cmp.Or(first, whole)
	}
	return first, nil
}
