package paint

import (
	"image"
	"image/color"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/q2vk/q2vk/renderer"
)

// Align is where a line sits in its box.
type Align uint8

// The alignments, each as many halves of the spare width as come before the line.
const (
	Left Align = iota
	Centre
	Right
)

// Style is how text looks.
type Style struct {
	Size  int // in units
	Bold  bool
	Color color.NRGBA
	Align Align
}

// In is the style in another colour.
func (s Style) In(paint color.NRGBA) Style {
	s.Color = paint
	return s
}

// At is the style with another alignment.
func (s Style) At(align Align) Style {
	s.Align = align
	return s
}

// Leading is the height of a line of a paragraph.
func (s Style) Leading() int { return s.Size * 4 / 3 }

func (p *Painter) glyph(letter rune, style Style) *glyph {
	return p.fonts.glyph(letter, max(int(p.pixels(style.Size)), 4), style.Bold)
}

// fit returns as much of text as is at most room pixels wide, and how wide that is.
func (p *Painter) fit(text string, style Style, room int) (part string, width int) {
	for i, letter := range text {
		advance := p.glyph(letter, style).advance
		if width+advance > room {
			return text[:i], width
		}
		width += advance
	}
	return text, width
}

// Width is how many units a line takes.
func (p *Painter) Width(text string, style Style) int {
	_, width := p.fit(text, style, 1<<20)
	return int(float32(width)/p.Unit) + 1
}

// Text writes one line, half way down a box. One that is too long ends in an ellipsis.
func (p *Painter) Text(box image.Rectangle, text string, style Style) {
	const ellipsis, capitalHeight = "…", 0.72
	least, most := p.corner(box.Min), p.corner(box.Max)
	room, ending := int(most[0]-least[0]), ""
	part, width := p.fit(text, style, room+1)
	if len(part) < len(text) {
		_, extra := p.fit(ellipsis, style, room)
		part, width = p.fit(text, style, room-extra)
		ending, width = ellipsis, width+extra
	}
	pen := image.Pt(int(least[0])+(room-width)*int(style.Align)/2, int(least[1]+most[1]+capitalHeight*p.pixels(style.Size)+1)/2)
	p.write(p.write(pen, part, style), ending, style)
}

func (p *Painter) write(pen image.Point, text string, style Style) image.Point {
	for _, letter := range text {
		g := p.glyph(letter, style)
		if !g.area.Empty() {
			corner, sheet := pen.Add(g.offset), g.sheet.Image.Rect.Size()
			share := func(at image.Point) mgl32.Vec2 {
				return mgl32.Vec2{float32(at.X) / float32(sheet.X), float32(at.Y) / float32(sheet.Y)}
			}
			p.add(renderer.Quad{
				Texture: g.sheet, Min: vector(corner), Max: vector(corner.Add(g.area.Size())),
				UVMin: share(g.area.Min), UVMax: share(g.area.Max), Color: style.Color,
			})
		}
		pen.X += g.advance
	}
	return pen
}

func vector(p image.Point) mgl32.Vec2 { return mgl32.Vec2{float32(p.X), float32(p.Y)} }

// Paragraph writes as many lines as a box holds, and returns the part of it below them.
func (p *Painter) Paragraph(box image.Rectangle, text string, style Style) image.Rectangle {
	for text != "" && box.Dy() >= style.Leading() {
		line, _, _ := strings.Cut(text, "\n")
		if roomForMore := box.Dy() >= 2*style.Leading(); roomForMore {
			line = p.firstLine(line, style, int(p.pixels(box.Dx())))
		}
		p.Text(image.Rect(box.Min.X, box.Min.Y, box.Max.X, box.Min.Y+style.Leading()), line, style)
		text = strings.TrimPrefix(strings.TrimLeft(text[len(line):], " "), "\n")
		box.Min.Y += style.Leading()
	}
	return box
}

// firstLine ends at the last space that fits, else within a word.
func (p *Painter) firstLine(text string, style Style, room int) string {
	part, _ := p.fit(text, style, room)
	if space := strings.LastIndexByte(part, ' '); len(part) < len(text) && space > 0 {
		return part[:space]
	}
	return part
}
