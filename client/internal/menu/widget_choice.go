package menu

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

// A choice sets one of some values. Pressing a long one opens a list of them.
type choice struct {
	setting
	title   string
	options []option
}

type option struct {
	value, label string
	detail       string // in the list
	aside        aside  // in the list
}

const (
	longestCycle = 5
	arrowWidth   = 22
)

func choose(label string, s setting, options ...option) item {
	return s.item(label, choice{s, label, options})
}

// labelled makes options from values and their labels in turn.
func labelled(pairs ...string) (options []option) {
	for pair := range slices.Chunk(pairs, 2) {
		options = append(options, option{value: pair[0], label: pair[1]})
	}
	return options
}

// counted makes options whose values are 0, 1, 2 and so on.
func counted(labels ...string) (options []option) {
	for i, label := range labels {
		options = append(options, option{value: strconv.Itoa(i), label: label})
	}
	return options
}

// amounts makes options from numbers and a format. Zero has a label of its own.
func amounts(zero, format string, numbers ...int) []option {
	options := labelled("0", zero)
	for _, number := range numbers {
		options = append(options, option{value: strconv.Itoa(number), label: fmt.Sprintf(format, number)})
	}
	return options
}

// index is -1 for a value that has been set some other way.
func (c choice) index() int {
	value := c.get()
	return slices.IndexFunc(c.options, func(o option) bool { return strings.EqualFold(o.value, value) })
}

func (c choice) step(by int) {
	if len(c.options) == 0 {
		return
	}
	from := c.index()
	if from < 0 { // go to the neighbour of an unlisted number
		from = slices.IndexFunc(c.options, func(o option) bool { return leadingNumber(o.value) > leadingNumber(c.get()) })
		from, by = max(from, 0), min(by, 0)
	}
	c.set(c.options[wrap(from+by, len(c.options))].value)
}

func leadingNumber(text string) int {
	number, _ := strconv.Atoi(text[:len(text)-len(strings.TrimLeft(text, "0123456789"))])
	return number
}

func (c choice) press(m *Menu) {
	if len(c.options) > longestCycle {
		m.push(c.listPage)
	} else {
		c.step(1)
	}
}

func (c choice) listPage(m *Menu) page {
	items := make([]item, len(c.options))
	for i, o := range c.options {
		items[i] = entry(o.label, o.detail, m.top().focused().help, func() {
			m.back()
			c.set(o.value)
		}).beside(o.aside)
	}
	if i := c.index(); i >= 0 {
		items[i].preferred = true
	}
	list := page{title: c.title, items: fixed(items...), searchable: true, clear: m.top().clear}
	list.player = m.top().player
	if c.variable == cvar.Skin { // the preview shows the one that has the focus
		list.player = func() string { return c.options[m.top().focus].value }
	}
	return list
}

func (c choice) click(m *Menu, box image.Rectangle, at image.Point) {
	switch {
	case at.X < box.Min.X+arrowWidth:
		c.step(-1)
	case at.X >= box.Max.X-arrowWidth:
		c.step(1)
	default:
		c.press(m)
	}
}

func (c choice) draw(m *Menu, box image.Rectangle, style paint.Style) {
	label := c.get()
	if i := c.index(); i >= 0 {
		label = c.options[i].label
	}
	arrows := paint.Style{Size: 9, Color: muted}
	if style.Color == bright {
		arrows.Color = accent
	}
	m.painter.Text(box, "◄", arrows)
	m.painter.Text(box, "►", arrows.At(paint.Right))
	m.painter.Text(image.Rect(box.Min.X+12, box.Min.Y, box.Max.X-12, box.Max.Y), label, style.At(paint.Centre))
}
