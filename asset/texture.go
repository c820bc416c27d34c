package asset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"path"
	"strings"

	"golang.org/x/image/bmp"

	"github.com/q2vk/q2vk/asset/internal/pcx"
	"github.com/q2vk/q2vk/asset/internal/raster"
	"github.com/q2vk/q2vk/asset/internal/tga"
	"github.com/q2vk/q2vk/asset/internal/vtf"
	"github.com/q2vk/q2vk/asset/internal/wal"
)

// Texture is a picture ready to draw. It is not changed once loaded, so its
// address identifies it.
type Texture struct {
	Name  string
	Image *image.NRGBA // see [Texture.Unpacked]
	// Width and Height are the size that texture coordinates and HUD layouts refer
	// to. A high-resolution replacement has a larger Image.
	Width, Height int
	HasAlpha      bool // some pixel is not opaque
	Missing       bool // no file was found, and this is the stand-in

	library *Library // that it was found in, or nil
	tier    int      // of the library's files
	packed  *picture // a paletted skin, in place of Image
}

// NewTexture wraps a picture, which must not change afterwards.
func NewTexture(name string, img *image.NRGBA) *Texture {
	return &Texture{Name: name, Image: img, Width: img.Rect.Dx(), Height: img.Rect.Dy(), HasAlpha: !img.Opaque()}
}

// PaletteColor returns a colour of Quake 2's palette, always opaque.
func PaletteColor(index uint8) color.NRGBA {
	rgb := raster.Quake2[index]
	return color.NRGBA{byte(rgb >> 16), byte(rgb >> 8), byte(rgb), 0xff}
}

// DecodeTexture decodes a WAL, PCX, TGA, PNG, JPEG, BMP or VTF picture. WAL has no
// signature, so it is told by the name's extension.
func DecodeTexture(name string, data []byte) (*Texture, error) {
	p, err := decodePicture(name, bytes.Clone(data))
	if err != nil {
		return nil, err
	}
	return NewTexture(name, p.colors(&raster.Quake2)), nil
}

// picture is a decoded file: in full colour, or else indexed.
type picture struct {
	full    *image.NRGBA
	indexed raster.Indexed
}

func decodePicture(name string, data []byte) (p picture, err error) {
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	extension := strings.ToLower(path.Ext(name))
	switch {
	case starts("\x89PNG"):
		p.full, err = decodeStandard(data, png.DecodeConfig, png.Decode)
	case starts("\xff\xd8\xff"):
		p.full, err = decodeStandard(data, jpeg.DecodeConfig, jpeg.Decode)
	case starts(vtf.Magic):
		p.full, err = vtf.Decode(data)
	case pcx.Matches(data):
		p.indexed, p.full, err = pcx.Decode(data)
	case extension == ".wal":
		p.indexed, err = wal.Decode(data)
	case tga.Matches(data):
		p.full, err = tga.Decode(data)
	case starts("BM"):
		p.full, err = decodeStandard(data, bmp.DecodeConfig, bmp.Decode)
	default:
		err = fmt.Errorf("not a WAL, PCX, TGA, PNG, JPEG, BMP or VTF picture: %w", errors.ErrUnsupported)
	}
	if err != nil {
		return picture{}, fmt.Errorf("%s: %w", name, explainEOF(err))
	}
	return p, nil
}

// mostPixelsPerByte is a PNG of one bit a pixel at deflate's best ratio.
const mostPixelsPerByte = 8 * 1032

func decodeStandard(data []byte, config func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) (*image.NRGBA, error) {
	size, err := config(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := raster.CheckSize(size.Width, size.Height, len(data)*mostPixelsPerByte); err != nil {
		return nil, err
	}
	decoded, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return toNRGBA(decoded), nil
}

func toNRGBA(decoded image.Image) *image.NRGBA {
	switch img := decoded.(type) {
	case *image.NRGBA:
		return img
	case *image.RGBA: // decoders use it only for opaque pictures
		return (*image.NRGBA)(img)
	case *image.YCbCr, *image.Gray:
		opaque := image.NewRGBA(img.Bounds()) // draw has fast paths only into RGBA
		draw.Draw(opaque, opaque.Rect, img, image.Point{}, draw.Src)
		return (*image.NRGBA)(opaque)
	case *image.Paletted:
		var colors [256][4]byte
		for i, entry := range img.Palette[:min(len(img.Palette), len(colors))] {
			c, _ := color.NRGBAModel.Convert(entry).(color.NRGBA)
			colors[i] = [4]byte{c.R, c.G, c.B, c.A}
		}
		full := image.NewNRGBA(img.Rect)
		for i, index := range img.Pix {
			*(*[4]byte)(full.Pix[4*i:]) = colors[index]
		}
		return full
	}
	full := image.NewNRGBA(decoded.Bounds())
	draw.Draw(full, full.Rect, decoded, image.Point{}, draw.Src)
	return full
}

func (p picture) colors(game *raster.Palette) *image.NRGBA {
	switch {
	case p.full != nil:
		return p.full
	case p.isGameArt(game):
		return p.indexed.ExpandWithHoles(game)
	}
	return p.indexed.Expand(p.indexed.Palette)
}

// isGameArt reports whether an indexed picture was made for the game's palette. Most
// of id's files carry drafts of it, which the game ignores; the earliest have little
// in common with it but the colour of holes.
func (p picture) isGameArt(game *raster.Palette) bool {
	own := p.indexed.Palette
	if own == nil {
		return true
	}
	same := 0
	for i := range own {
		if own[i] == game[i] || own[i] == raster.Quake2[i] {
			same++
		}
	}
	sameHoles := own[raster.Transparent] == raster.Quake2[raster.Transparent]
	return same >= len(own)/2 || sameHoles && bytes.IndexByte(p.indexed.Pix, raster.Transparent) >= 0
}

func (p picture) size() image.Point {
	if p.full != nil {
		return p.full.Rect.Size()
	}
	return image.Pt(p.indexed.Width, p.indexed.Height)
}

// standInImage is a quiet grey checker: it shows a level's shape and light, and is
// plainly not art. Its size is the most common among Quake's textures.
func standInImage() *image.NRGBA {
	const side, square = 64, 16
	img := raster.New(side, side)
	for y := range side {
		for x := range side {
			grey := uint8(80 + 24*((x/square+y/square)%2))
			img.SetNRGBA(x, y, color.NRGBA{grey, grey, grey, 0xff})
		}
	}
	return img
}
