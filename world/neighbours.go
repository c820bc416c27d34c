package world

import (
	"fmt"
	"image"
	"io/fs"
	"strings"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/internal/base/crc16"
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

// entities returns the entity text that applies, and where it is from. A fix for one
// edition of a map is named for the CRC of the lump without its last byte.
func (n neighbours) entities(lump string) (text, origin string) {
	crc := crc16.Sum([]byte(lump[:max(len(lump)-1, 0)]))
	for _, ending := range []string{fmt.Sprintf("@%04x.ent", crc), ".ent"} {
		if replacement := n.read(ending); len(replacement) > 0 {
			return string(replacement), n.stem + ending
		}
	}
	text, _, _ = strings.Cut(lump, "\x00")
	return text, "entity text"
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
