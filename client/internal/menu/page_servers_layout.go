package menu

import (
	"image"

	"github.com/q2vk/q2vk/client/internal/menu/browser"
	"github.com/q2vk/q2vk/client/internal/menu/paint"
)

// columns each have a width, and a share in percent of what the table has over.
var columns = [...]struct {
	label        string
	sort         browser.Column
	width, share int
	align        paint.Align
}{
	{"Server", browser.ByName, 155, 64, paint.Left},
	{"Mod", browser.ByMod, 62, 16, paint.Left},
	{"Map", browser.ByMap, 68, 16, paint.Left},
	{"Players", browser.ByPlayers, 60, 2, paint.Right},
	{"Ping", browser.ByPing, 39, 2, paint.Right},
}

const (
	serverRowHeight = 20
	playerRowHeight = 17
	markWidth       = 20 // of a favourite's heart
)

// serversLayout is where the parts of the server browser are. Like [layout], it depends on no font.
type serversLayout struct {
	refresh, search, summary image.Rectangle
	tabs                     [4]image.Rectangle
	filters, actions         [3]image.Rectangle
	header, table, scrollBar image.Rectangle
	details, help, hints     image.Rectangle
	rows                     int
}

func newServersLayout(page layout) (l serversLayout) {
	const gap = 8
	box := image.Rect(page.title.Min.X, page.title.Max.Y+gap, page.title.Max.X, page.hints.Min.Y)
	l.hints = page.hints
	box, l.help = cutTop(box, box.Dy()-24)
	detailsWidth := min(box.Dx()*29/100, 250)

	toolbar, box := cutTop(box, 26)
	toolbar, l.search = cutLeft(toolbar, toolbar.Dx()-detailsWidth)
	l.refresh, toolbar = cutLeft(toolbar, 84)
	toolbar.Min.X += 2 * gap
	for i, width := range [...]int{48, 80, 56, 96} {
		l.tabs[i], toolbar = cutLeft(toolbar, width)
	}

	box.Min.Y += 4
	l.summary, box = cutTop(box, 24)
	for i, width := range [...]int{104, 88, 108} {
		l.filters[i], l.summary = cutLeft(l.summary, width)
	}

	box.Min.Y += 2
	l.rows = box.Dy()/serverRowHeight - 1
	box.Max.Y = box.Min.Y + (l.rows+1)*serverRowHeight
	box, l.details = cutLeft(box, box.Dx()-detailsWidth)
	box, l.scrollBar = cutLeft(box, box.Dx()-14)
	l.header, l.table = cutTop(box, serverRowHeight)
	l.scrollBar.Min.Y = l.table.Min.Y

	_, buttons := cutTop(l.details.Inset(gap), l.details.Dy()-2*gap-26)
	buttons, l.actions[2] = cutLeft(buttons, buttons.Dx()-30)
	l.actions[0], l.actions[1] = cutLeft(buttons, buttons.Dx()/2)
	l.actions[0].Max.X -= 4
	l.actions[1].Max.X -= 4
	return l
}

// row is the box of the row at a place among those in sight.
func (l serversLayout) row(place int) image.Rectangle {
	_, below := cutTop(l.table, place*serverRowHeight)
	row, _ := cutTop(below, serverRowHeight)
	return row
}

func (serversLayout) cell(row image.Rectangle, column int) image.Rectangle {
	spare := row.Dx() - markWidth
	for _, c := range columns {
		spare -= c.width
	}
	cell, rest := cutLeft(row, markWidth)
	for _, c := range columns[:column+1] {
		cell, rest = cutLeft(rest, c.width+spare*c.share/100)
	}
	return cell
}
