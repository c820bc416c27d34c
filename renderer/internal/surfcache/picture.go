package surfcache

import (
	"encoding/binary"
	"image"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/renderer/internal/texel"
)

// picture is a texture's mipmaps, as far as each is exactly half the one before.
type picture []mipmap

// mipmap has a word for each texel, with red in the low byte.
type mipmap struct {
	size   image.Point
	texels []uint32
}

func newPicture(texture *asset.Texture, brightened bool, sideLimit int) (p picture) {
	for level := texel.Base(texture.Image, brightened, sideLimit); ; level = texel.Halve(level) {
		m := mipmap{level.Rect.Size(), make([]uint32, len(level.Pix)/4)}
		for i := range m.texels {
			m.texels[i] = binary.LittleEndian.Uint32(level.Pix[4*i:])
		}
		p = append(p, m)
		if m.size.X%2 != 0 || m.size.Y%2 != 0 {
			return p
		}
	}
}

// repeat fills a row with texels from a point rightward, as the texture repeats without end.
func (m *mipmap) repeat(row []uint32, from image.Point) {
	from = from.Mod(image.Rectangle{Max: m.size})
	source := m.texels[from.Y*m.size.X:][:m.size.X]
	for row = row[copy(row, source[from.X:]):]; len(row) > 0; {
		row = row[copy(row, source):]
	}
}

// halve writes the next mipmap of some opaque texels, whose sides are even.
func halve(to, from []uint32, width int) {
	const redBlue, green, opaque = 0xff00ff, 0xff00, 0xff000000
	for half := width / 2; len(from) > 0; from, to = from[2*width:], to[half:] {
		above, below := from[:width], from[width:][:width]
		for x := range to[:half] {
			a, b, c, d := above[2*x], above[2*x+1], below[2*x], below[2*x+1]
			outer := (a&redBlue + b&redBlue + c&redBlue + d&redBlue + 0x20002) >> 2
			middle := (a&green + b&green + c&green + d&green + 0x200) >> 2
			to[x] = outer&redBlue | middle&green | opaque
		}
	}
}
