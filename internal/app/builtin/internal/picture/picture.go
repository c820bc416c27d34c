// Package picture turns canvases into the picture files that Quake 2 engines read.
//
// A finely drawn picture is filed twice, the way texture packs do it: a paletted
// original gives the size that maps and HUD layouts refer to, and a PNG beside it
// replaces its pixels.
package picture

import (
	"bytes"
	"image"
	"image/png"
	"sync"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

// AddPic files a picture as stem.pcx and stem.png.
func AddPic(files catalog.Files, stem string, draw func() paint.Canvas) {
	canvas := sync.OnceValue(draw)
	files[stem+".png"] = func() []byte { return PNG(canvas().Image) }
	files[stem+".pcx"] = func() []byte { return PCX(Shrink(canvas().Image, canvas().Scale)) }
}

// AddTexture files a wall texture as textures/name.wal and textures/name.png.
func AddTexture(files catalog.Files, name string, draw func() paint.Canvas) {
	canvas := sync.OnceValue(draw)
	files["textures/"+name+".png"] = func() []byte { return PNG(canvas().Image) }
	files["textures/"+name+".wal"] = func() []byte { return wal(name, Shrink(canvas().Image, canvas().Scale)) }
}

// PNG encodes a picture without compression, since it is about to be decoded.
func PNG(picture *image.NRGBA) []byte {
	var file bytes.Buffer
	file.Grow(len(picture.Pix) + 4096)
	encoder := png.Encoder{CompressionLevel: png.NoCompression}
	_ = encoder.Encode(&file, picture) // fails only for an empty picture
	return file.Bytes()
}

// Shrink averages each square of factor by factor pixels, weighting them by opacity.
func Shrink(picture *image.NRGBA, factor int) *image.NRGBA {
	small := image.NewNRGBA(image.Rectangle{Max: picture.Rect.Size().Div(factor)})
	for y := range small.Rect.Dy() {
		for x := range small.Rect.Dx() {
			var r, g, b, a int
			for row := y * factor; row < (y+1)*factor; row++ {
				for p := picture.Pix[row*picture.Stride+x*factor*4:][:factor*4]; len(p) > 0; p = p[4:] {
					weight := int(p[3])
					r, g, b, a = r+int(p[0])*weight, g+int(p[1])*weight, b+int(p[2])*weight, a+weight
				}
			}
			if a > 0 {
				p := small.Pix[y*small.Stride+x*4:]
				p[0], p[1], p[2], p[3] = uint8(r/a), uint8(g/a), uint8(b/a), uint8(a/(factor*factor))
			}
		}
	}
	return small
}
