package mesh

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/q2vk/q2vk/asset"
)

// loadTextures returns the texture of every picture in some looks.
func loadTextures(looks []look, materialReader materialReader, library *asset.Library) map[picture]*asset.Texture {
	var names []string
	numbers := map[string]int{"": -1}
	for _, l := range looks {
		for _, name := range [...]string{l.image.name, l.second.name} {
			if _, listed := numbers[name]; !listed {
				numbers[name], names = len(names), append(names, name)
			}
		}
	}
	found := findAll(names, materialReader)
	for i, name := range names {
		if found[i] == nil {
			found[i] = library.Texture(name) // warns, in the same order every time
		}
	}

	textures := make(map[picture]*asset.Texture)
	for _, l := range looks {
		for _, p := range [...]picture{l.image, l.second} {
			switch {
			case textures[p] != nil:
			case p.name == "":
				textures[p] = plain(cmp.Or(p.color, opaqueWhite))
			default:
				textures[p] = treated(found[numbers[p.name]], p)
			}
		}
	}
	return textures
}

// findAll decodes on every core.
func findAll(names []string, materialReader materialReader) []*asset.Texture {
	found := make([]*asset.Texture, len(names))
	inParallel(len(names), func(i int) { found[i] = materialReader.find(names[i]) })
	return found
}

func inParallel(count int, do func(i int)) {
	var taken atomic.Int32
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < count; i = int(taken.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}

// findIn returns a library's texture, or nil.
func findIn(library *asset.Library, image string) *asset.Texture {
	texture, err := library.FindTexture(image)
	if err != nil {
		return nil
	}
	return texture
}

func plain(c color.NRGBA) *asset.Texture {
	pixel := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	pixel.SetNRGBA(0, 0, c)
	return asset.NewTexture(fmt.Sprintf("color_%02x%02x%02x", c.R, c.G, c.B), pixel)
}

func treated(texture *asset.Texture, how picture) *asset.Texture {
	switch {
	case how.treatment == asItIs || texture.Missing:
		return texture
	case how.treatment == tintAll || how.treatment == tintByAlpha:
		return tintedCopy(texture, how)
	}
	shade := image.NewNRGBA(texture.Image.Rect)
	for i := 0; i < len(shade.Pix); i += 4 {
		rgb := texture.Image.Pix[i:]
		shade.Pix[i+3] = uint8((int(rgb[0]) + int(rgb[1]) + int(rgb[2])) / 3)
		switch how.treatment {
		case shadeWhereDark:
			shade.Pix[i+3] ^= 255
		case shadeBelowGrey:
			shade.Pix[i+3] = uint8(max(254-2*int(shade.Pix[i+3]), 0))
		}
	}
	return asset.NewTexture(texture.Name+"_shade", shade)
}

// bearsDoubling reports whether a texture is dark enough to keep its detail when it is
// doubled and clamped. It looks at a few thousand texels.
func bearsDoubling(texture *asset.Texture) bool {
	const tooBright, oneIn = 140, 50
	if texture == nil {
		return true
	}
	seen, bright, pixels := 0, 0, texture.Image.Pix
	for i := 0; i < len(pixels); i += 4 * (len(pixels)>>14 | 1) {
		seen++
		if max(pixels[i], pixels[i+1], pixels[i+2]) > tooBright {
			bright++
		}
	}
	return bright*oneIn <= seen
}
