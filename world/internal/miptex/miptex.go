// Package miptex decodes the textures of Quake and Half-Life, which lie in maps and
// in WAD files.
package miptex

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/q2vk/q2vk/internal/base/palette"
	"github.com/q2vk/q2vk/world/internal/bsp"
)

// MaxSide limits a texture's width and height.
const MaxSide = 8192

// Header describes a texture. A map that leaves the pixels to a WAD still has this.
type Header struct {
	Name          string // in lower case
	Width, Height int
	pixels, end   int // the offsets of the largest mip level and of the smallest one's end
}

// ReadHeader decodes the start of a texture.
func ReadHeader(data []byte) (Header, error) {
	r := bsp.NewReader(data)
	h := Header{Name: strings.ToLower(r.Name(16)), Width: int(r.Int32()), Height: int(r.Int32()), pixels: int(r.Int32())}
	r.Skip(8)
	h.end = int(r.Int32()) + h.Width/8*(h.Height/8)
	if r.Short() {
		return h, errors.New("its header is cut short")
	}
	if h.Width < 1 || h.Height < 1 || h.Width > MaxSide || h.Height > MaxSide {
		return h, fmt.Errorf("it is %dx%d, and the limit is %d a side", h.Width, h.Height, MaxSide)
	}
	return h, nil
}

// HasPixels reports whether the picture follows the header.
func (h Header) HasPixels() bool { return h.pixels > 0 }

// Decode returns the largest mip level. With nil colors the texture has its own palette,
// as Half-Life's do. In one whose name begins with "{", the last colour is a hole.
func Decode(data []byte, colors *palette.Palette) (*image.NRGBA, error) {
	h, err := ReadHeader(data)
	if err != nil {
		return nil, err
	}
	if !h.HasPixels() || h.Width*h.Height > len(data)-h.pixels {
		return nil, errors.New("its pixels are cut short")
	}
	if colors == nil {
		const countSize = 2
		colors = palette.Read(data[min(max(h.end+countSize, 0), len(data)):])
	}
	masked := strings.HasPrefix(h.Name, "{")
	picture := image.NewNRGBA(image.Rect(0, 0, h.Width, h.Height))
	for i, index := range data[h.pixels:][:h.Width*h.Height] {
		if color := colors[index]; index != 255 || !masked {
			*(*[4]byte)(picture.Pix[4*i:]) = [4]byte{byte(color >> 16), byte(color >> 8), byte(color), 255}
		}
	}
	return picture, nil
}

// WAD is an archive of textures.
type WAD struct {
	Textures   map[string][]byte // by lower-case name
	OwnPalette bool              // each texture has one
}

// ReadWAD indexes a WAD2 or WAD3 file. The result refers to data.
func ReadWAD(data []byte) (*WAD, error) {
	const entrySize, quakeTexture, halfLifeTexture = 32, 'D', 'C'
	r := bsp.NewReader(data)
	magic, count, start := r.Name(4), int(r.Uint32()), int(r.Uint32())
	if magic != "WAD2" && magic != "WAD3" {
		return nil, fmt.Errorf("found %q where WAD2 or WAD3 should be", magic)
	}
	if start < 0 || count < 0 || start > len(data) || count > (len(data)-start)/entrySize {
		return nil, errors.New("its directory is cut short")
	}
	wad := &WAD{Textures: make(map[string][]byte), OwnPalette: magic == "WAD3"}
	r = bsp.NewReader(data[start:])
	for range count {
		span := r.Span()
		r.Skip(4) // the unpacked size: no tool ever packed an entry
		kind := r.Quad()[0]
		name := strings.ToLower(r.Name(16))
		if (kind == quakeTexture || kind == halfLifeTexture) && span.Within(len(data)) {
			wad.Textures[name] = bsp.Slice(data, span)
		}
	}
	return wad, nil
}
