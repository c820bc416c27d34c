package paint

import (
	"image"
	"image/draw"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/q2vk/q2vk/asset"
)

var typefaces = sync.OnceValue(func() map[bool]*opentype.Font {
	// Parsing these embedded files cannot fail.
	plain, _ := opentype.Parse(gomedium.TTF)
	bold, _ := opentype.Parse(gobold.TTF)
	return map[bool]*opentype.Font{false: plain, true: bold}
})

// sheetLength is how many neighbours in Unicode are rasterised together.
const sheetLength = 128

// A glyph is a letter's picture, in pixels.
type glyph struct {
	sheet   *asset.Texture  // nil if the typeface lacks the letter
	area    image.Rectangle // of the sheet
	offset  image.Point     // from the pen, which is on the baseline
	advance int
}

type sheetKey struct {
	pixels int
	bold   bool
	first  rune
}

// fonts rasterises letters as they are first needed.
type fonts struct {
	sheets map[sheetKey]*[sheetLength]glyph
}

func (f *fonts) glyph(letter rune, pixels int, bold bool) *glyph {
	key := sheetKey{pixels, bold, letter - letter%sheetLength}
	sheet := f.sheets[key]
	if sheet == nil {
		if f.sheets == nil {
			f.sheets = map[sheetKey]*[sheetLength]glyph{}
		}
		sheet = rasterise(key)
		f.sheets[key] = sheet
	}
	if found := &sheet[letter%sheetLength]; found.sheet != nil || letter == '?' {
		return found
	}
	return f.glyph('?', pixels, bold)
}

func rasterise(key sheetKey) *[sheetLength]glyph {
	var glyphs [sheetLength]glyph
	face, _ := opentype.NewFace(typefaces()[key.bold], &opentype.FaceOptions{Size: float64(key.pixels), DPI: 72}) // never fails
	present, size := pack(face, key, &glyphs)
	if len(present) == 0 {
		return &glyphs
	}
	coverage, picture := image.NewAlpha(image.Rectangle{Max: size}), image.NewNRGBA(image.Rectangle{Max: size})
	for _, i := range present {
		_, mask, from, _, _ := face.Glyph(fixed.Point26_6{}, key.first+i)
		draw.Draw(coverage, glyphs[i].area, mask, from, draw.Src)
	}
	for i, alpha := range coverage.Pix {
		copy(picture.Pix[4*i:], []uint8{255, 255, 255, alpha})
	}
	sheet := asset.NewTexture("menu font", picture)
	for _, i := range present {
		glyphs[i].sheet = sheet
	}
	return &glyphs
}

// pack gives each letter that the typeface has a place on a sheet, in rows.
func pack(face font.Face, key sheetKey, glyphs *[sheetLength]glyph) (present []rune, size image.Point) {
	size.X = 8 * (key.pixels + 2)
	var pen image.Point
	for i := range rune(sheetLength) {
		bounds, advance, ok := face.GlyphBounds(key.first + i)
		if !ok || key.first+i < ' ' {
			continue
		}
		box := image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil())
		if pen.X+box.Dx() > size.X {
			pen = image.Pt(0, size.Y)
		}
		glyphs[i] = glyph{area: box.Sub(box.Min).Add(pen), offset: box.Min, advance: advance.Round()}
		pen.X += box.Dx() + 1
		size.Y = max(size.Y, pen.Y+box.Dy()+1)
		present = append(present, i)
	}
	return present, size
}
