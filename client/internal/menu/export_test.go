package menu

import (
	"image"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/renderer"
)

// Row is what a user sees of an item.
type Row struct {
	Label, Variable string
	Values          []string        // of a choice
	Control         image.Rectangle // in pixels, if it is in sight
}

// Visible is what a user sees of the menu.
type Visible struct {
	Title, Focus, Notice string
	Rows                 []Row
	Back, ScrollBar      image.Rectangle
}

func (m *Menu) Visible() (s Visible) {
	if !m.IsOpen() {
		return s
	}
	v, l := m.top(), m.layout()
	pixels := func(box image.Rectangle) image.Rectangle {
		return image.Rectangle{box.Min.Mul(int(16 * m.screen.Unit)).Div(16), box.Max.Mul(int(16 * m.screen.Unit)).Div(16)}
	}
	s = Visible{Title: v.title, Focus: v.focused().label, Notice: m.notice.text, Back: pixels(l.backButton()), ScrollBar: pixels(l.scrollBar())}
	for i, it := range v.rows {
		row := Row{Label: it.label, Variable: it.variable}
		if i >= v.first && i < v.first+l.rows {
			row.Control = pixels(control(l.row(i - v.first)))
		}
		if c, ok := it.widget.(choice); ok {
			for _, o := range c.options {
				row.Values = append(row.Values, o.value)
			}
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}

// Overflows lists the texts of the page that would be cut short.
func (m *Menu) Overflows() (texts []string) {
	p, l := &m.painter, m.layout()
	p.Begin(new(renderer.Scene), m.screen)
	line := func(text string, style paint.Style, room int) {
		if p.Width(text, style) > room {
			texts = append(texts, text)
		}
	}
	paragraph := func(text string, style paint.Style, room image.Rectangle) {
		endless := image.Rect(0, 0, room.Dx(), 1000)
		if p.Paragraph(endless, text, style).Min.Y > room.Dy() {
			texts = append(texts, text)
		}
	}
	line(m.top().title, titleText, l.backButton().Min.X-l.title.Min.X)
	paragraph(m.top().about, bodyText, l.about)
	box := control(l.row(0))
	for _, it := range m.top().rows {
		paragraph(it.help, smallText, l.help)
		paragraph(it.refusal, smallText, l.help)
		if _, isButton := it.widget.(button); !isButton {
			line(it.label, bodyText, box.Min.X-l.title.Min.X-4)
		}
		if c, ok := it.widget.(choice); ok {
			for _, o := range c.options {
				line(o.label, bodyText, box.Dx()-24)
			}
		}
	}
	return texts
}
