package canvas

import (
	"image"
	"image/color"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
)

// Cell is the width and the height of a character, in dots.
const Cell = 8

// Row is the height of a line of text that is easy to read, where no layout fixes it.
const Row = Cell + 2

// Glyphs of Quake 2's font that are not ASCII.
const (
	GlyphCursor byte = 11
	GlyphArrow  byte = 13
	GlyphDot    byte = 15
)

// altGlyphs is the half of the font that holds the second colour.
const altGlyphs = 0x80

// A Pen writes from left to right. Each method returns the pen as it then is, so a
// line is put together without building a string. Text is bytes: each names a glyph.
type Pen struct {
	At     image.Point
	canvas *Canvas
	tint   color.NRGBA
	flip   byte
}

// Pen starts a line with its top left corner at a dot.
func (c *Canvas) Pen(x, y int) Pen {
	return Pen{At: image.Pt(x, y), canvas: c, tint: White}
}

// Alt chooses the font's second colour, or its first.
func (p Pen) Alt(on bool) Pen {
	p.flip = 0
	if on {
		p.flip = altGlyphs
	}
	return p
}

// Tint multiplies what follows by a colour.
func (p Pen) Tint(tint color.NRGBA) Pen {
	p.tint = tint
	return p
}

// Skip moves over some cells.
func (p Pen) Skip(cells int) Pen {
	p.At.X += cells * Cell
	return p
}

// Glyph writes one character.
func (p Pen) Glyph(glyph byte) Pen {
	font := p.canvas.font
	if glyph&^altGlyphs != ' ' && font != nil {
		glyph ^= p.flip
		corner := mgl32.Vec2{float32(glyph%16) / 16, float32(glyph/16) / 16}
		p.canvas.add(image.Rect(0, 0, Cell, Cell).Add(p.At), renderer.Quad{
			Texture: font, UVMin: corner, UVMax: corner.Add(mgl32.Vec2{1.0 / 16, 1.0 / 16}),
			Color: p.tint, Smooth: isReplacement(font),
		})
	}
	return p.Skip(1)
}

// Text writes a string.
func (p Pen) Text(text string) Pen {
	for i := range len(text) {
		p = p.Glyph(text[i])
	}
	return p
}

// Bytes writes text held in a buffer.
func (p Pen) Bytes(text []byte) Pen {
	for _, glyph := range text {
		p = p.Glyph(glyph)
	}
	return p
}

// Int writes a number at the right of a field at least width cells wide.
func (p Pen) Int(n, width int) Pen {
	var buffer [24]byte
	digits := strconv.AppendInt(buffer[:0], int64(n), 10)
	return p.Skip(max(width-len(digits), 0)).Bytes(digits)
}

// Float is as [Pen.Int], with a fixed number of decimals.
func (p Pen) Float(x float64, width, decimals int) Pen {
	var buffer [48]byte
	digits := strconv.AppendFloat(buffer[:0], x, 'f', decimals, 64)
	return p.Skip(max(width-len(digits), 0)).Bytes(digits)
}

// Wrap splits off the first line of text that is at most columns wide. It breaks at
// a newline, else at the last space that fits, else in the middle of a word.
func Wrap(text string, columns int) (line, rest string) {
	columns = max(columns, 1)
	space := 0
	for i := range len(text) {
		if text[i] == '\n' {
			return text[:i], text[i+1:]
		}
		if text[i]&^altGlyphs == ' ' {
			space = i
		}
		if i == columns {
			if space > 0 {
				return text[:space], text[space+1:]
			}
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// Rows counts the lines that [Wrap] makes of text. Empty text has one.
func Rows(text string, columns int) int {
	rows := 1
	for _, text = Wrap(text, columns); text != ""; rows++ {
		_, text = Wrap(text, columns)
	}
	return rows
}
