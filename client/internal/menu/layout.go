package menu

import "image"

// A layout is where the parts of a page are, in units. It depends on no font or
// picture, so the pointer hits the same things whether or not anything is drawn.
type layout struct {
	title, about, banner, list, help, hints, aside image.Rectangle
	rowHeight, rows                                int
}

const (
	padding      = 10 // between a row's edge and its content
	controlWidth = 176
)

func (m *Menu) layout() layout {
	const widest, tallest, gutter = 960, 680, 28
	v, size := m.top(), m.screen.Size
	frame := image.Rect(0, 0, min(size.X-2*(16+(size.X-640)/8), widest), min(size.Y-24-(size.Y-480)/4, tallest))
	frame = frame.Add(size.Sub(frame.Max).Div(2))
	left, right := frame.Min.X, frame.Min.X+min(frame.Dx()*63/100, 480)
	if v.banner != nil {
		right = left + min(frame.Dx(), 640)
	} else if v.panel != nil {
		right = frame.Max.X
	}
	band := func(top, height int) image.Rectangle { return image.Rect(left+padding, top, right-padding, top+height) }

	l := layout{rowHeight: 24, title: band(frame.Min.Y, 48), hints: band(frame.Max.Y-20, 20), help: band(frame.Max.Y-74, 52)}
	top := l.title.Max.Y + 10
	l.aside = image.Rect(right+gutter, top, frame.Max.X, l.help.Min.Y-10)
	if v.about != "" {
		l.about = band(top, 40)
		top = l.about.Max.Y + 10
	}
	if v.large {
		l.rowHeight = 31 + min(frame.Dy()-456, 100)/20
		l.rowHeight = max(min(l.rowHeight, (l.aside.Max.Y-top)/max(len(v.rows), 1)), 26) // rather than scroll
	}
	if v.banner != nil {
		l.banner = band(top, min(l.aside.Dy()-2*l.rowHeight, v.bannerHeight)-padding)
		top = l.banner.Max.Y + padding
	}
	l.rows = (l.aside.Max.Y - top) / l.rowHeight
	l.list = image.Rect(left, top, right, top+l.rows*l.rowHeight)
	return l
}

// row is the box of the row at a place among those in sight.
func (l layout) row(place int) image.Rectangle {
	return image.Rect(l.list.Min.X, 0, l.list.Max.X, l.rowHeight).Add(image.Pt(0, l.list.Min.Y+place*l.rowHeight))
}

// control is the part of a row that shows its value.
func control(row image.Rectangle) image.Rectangle {
	return image.Rect(row.Max.X-padding-controlWidth-(row.Dx()-380)/3, row.Min.Y, row.Max.X-padding, row.Max.Y)
}

func (l layout) scrollBar() image.Rectangle {
	return image.Rect(l.list.Max.X, l.list.Min.Y, l.list.Max.X+14, l.list.Max.Y)
}

// backButton is for those who use only the mouse.
func (l layout) backButton() image.Rectangle {
	return image.Rect(l.title.Max.X-60, l.title.Min.Y+10, l.list.Max.X, l.title.Max.Y-4)
}

// strip is a level band through the middle of a box.
func strip(box image.Rectangle, height int) image.Rectangle {
	top := box.Min.Y + (box.Dy()-height)/2
	return image.Rect(box.Min.X, top, box.Max.X, top+height)
}

// cutLeft splits a box into its first width units and the rest.
func cutLeft(box image.Rectangle, width int) (left, rest image.Rectangle) {
	left, rest = box, box
	left.Max.X, rest.Min.X = box.Min.X+width, box.Min.X+width
	return left, rest
}

// cutTop splits a box into its first height units and the rest.
func cutTop(box image.Rectangle, height int) (top, rest image.Rectangle) {
	top, rest = box, box
	top.Max.Y, rest.Min.Y = box.Min.Y+height, box.Min.Y+height
	return top, rest
}
