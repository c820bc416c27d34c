package world

import (
	"fmt"
	"image"
	"io/fs"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/world/internal/bsp"
)

// neighbours finds the files that lie beside a map.
type neighbours struct {
	files fs.FS // nil has none
	stem  string
}

// read returns the file whose name is the map's with another ending, or nil.
func (n neighbours) read(ending string) []byte {
	if n.files == nil {
		return nil
	}
	if info, err := fs.Stat(n.files, n.stem+ending); err != nil || info.Size() > bsp.MaxFileSize {
		return nil
	}
	data, _ := fs.ReadFile(n.files, n.stem+ending) // as good as absent
	return data
}

// lightmap returns a page of light that a Quake 3 map keeps in its own folder, or nil.
func (n neighbours) lightmap(page int) *image.NRGBA {
	for _, extension := range []string{"tga", "png", "jpg"} {
		name := fmt.Sprintf("/lm_%04d.%s", page, extension)
		if texture, err := asset.DecodeTexture(name, n.read(name)); err == nil {
			return texture.Image
		}
	}
	return nil
}
