package menu

import (
	"image"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/event"
)

func (s *serverList) layout() serversLayout { return newServersLayout(s.menu.layout()) }

func (s *serverList) partsIn(z zone) []part {
	return slices.DeleteFunc(s.parts(s.layout()), func(p part) bool { return p.zone != z })
}

// focused returns false while the table has the focus.
func (s *serverList) focused() (part, bool) {
	parts := s.partsIn(s.focus)
	if len(parts) == 0 {
		return part{}, false
	}
	return parts[min(s.place, len(parts)-1)], true
}

// do plays a sound, does something, and shows its result.
func (s *serverList) do(sound string, work func()) {
	s.menu.notice = notice{}
	s.menu.Play(sound)
	work()
	s.update()
}

func (s *serverList) press(e event.Event) bool {
	server, _ := s.current()
	switch {
	case e.Key == event.KeyBackspace:
		s.text = s.text[:max(len(s.text)-1, 0)]
		s.update()
	case e.Key == event.KeyTab:
		s.do(soundMove, func() { s.enter(s.nextZone()) })
	case e.Repeat:
		return false
	case e.Key == event.PadNorth:
		s.do(soundEnter, s.searchOrStop)
	case server != nil && (e.Key == event.KeyInsert || actions[e.Key] == erase):
		s.do(soundMove, func() { s.toggleFavourite(server) })
	case e.Key == event.KeyEscape && s.text != "":
		s.do(soundBack, func() { s.text = "" })
	default:
		return false
	}
	return true
}

func (s *serverList) typed(e event.Event) {
	const longest = 40
	typed := e.Text
	if e.Kind == event.Char {
		typed = string(e.Rune)
	}
	if typed == " " && s.text == "" {
		s.do(soundEnter, s.searchOrStop)
		return
	}
	s.text += strings.Map(forSettings, typed)
	s.text, s.focus = s.text[:min(len(s.text), longest)], tableZone
	s.update()
}

func (s *serverList) nextZone() zone {
	if s.focus == tableZone && len(s.rows) == 0 {
		return toolbarZone
	}
	return (s.focus + 1) % zoneCount
}

// enter puts the focus in a zone: on the column that sorts, or else on the first part.
func (s *serverList) enter(z zone) {
	s.focus, s.place = z, 0
	if z == headerZone {
		s.place = max(slices.IndexFunc(s.partsIn(z), func(p part) bool { return p.on }), 0)
	}
}

func (s *serverList) act(act action) bool {
	server, row := s.current()
	page := s.layout().rows - 1
	focused, onPart := s.focused()
	switch {
	case act == cancel || act == dismiss || act == erase:
		return false
	case act == accept && onPart:
		s.do(soundEnter, focused.press)
	case act == accept && server != nil:
		s.do(soundEnter, func() { s.join(server, false) })
	case act == left || act == right:
		s.do(soundMove, func() { s.step(2*int(act-left) - 1) })
	case act == up && (onPart || row == 0):
		s.do(soundMove, func() { s.enter(max(s.focus, 1) - 1) })
	case act == down && onPart:
		s.do(soundMove, func() { s.enter(s.nextZone()) })
	default:
		s.selectRow(row + map[action]int{up: -1, down: 1, pageUp: -page, pageDown: page, toTop: -len(s.rows), toEnd: len(s.rows)}[act])
	}
	return true
}

// step moves along the focused zone. In the table it sorts by the next column.
func (s *serverList) step(by int) {
	if _, onPart := s.focused(); onPart {
		s.place = wrap(s.place+by, len(s.partsIn(s.focus)))
		return
	}
	titles := s.partsIn(headerZone)
	titles[wrap(slices.IndexFunc(titles, func(p part) bool { return p.on })+by, len(titles))].press()
}

func (s *serverList) selectRow(row int) {
	if len(s.rows) == 0 {
		return
	}
	row = min(max(row, 0), len(s.rows)-1)
	if server, _ := s.current(); server != s.rows[row] {
		s.menu.notice, s.firstPlayer = notice{}, 0
		s.menu.Play(soundMove)
	}
	s.focus, s.selected = tableZone, s.rows[row]
	s.scrollTo(min(max(s.first, row+1-s.layout().rows), row))
}

func (s *serverList) scrollTo(first int) { s.first = max(min(first, len(s.rows)-s.layout().rows), 0) }

func (s *serverList) wheel(rows int) {
	if server, _ := s.current(); server != nil && s.menu.pointer.at.In(s.layout().details) {
		s.firstPlayer = max(min(s.firstPlayer+rows, len(server.Players)-1), 0)
		return
	}
	s.scrollTo(s.first + rows)
}

func (s *serverList) click(at image.Point) {
	l := s.layout()
	parts := s.parts(l)
	i := slices.IndexFunc(parts, func(p part) bool { return at.In(p.box) })
	row := s.first + (at.Y-l.table.Min.Y)/serverRowHeight
	switch {
	case i >= 0:
		s.focus = tableZone // so that the arrows and Enter go on working there
		s.do(soundEnter, parts[i].press)
	case at.In(l.search) && at.X > l.search.Max.X-l.search.Dy():
		s.do(soundBack, func() { s.text = "" })
	case at.In(l.scrollBar):
		s.menu.pointer.drag = func(at image.Point) { s.scrollTo((at.Y-l.table.Min.Y)*len(s.rows)/l.table.Dy() - l.rows/2) }
		s.menu.pointer.drag(at)
	case at.In(l.table) && row < len(s.rows):
		s.clickRow(row, at.X < l.table.Min.X+markWidth)
	}
}

func (s *serverList) clickRow(row int, onMark bool) {
	const doubleClick = 400 * time.Millisecond
	server, now := s.rows[row], s.menu.now
	s.selectRow(row)
	switch {
	case onMark:
		s.do(soundMove, func() { s.toggleFavourite(server) })
	case server == s.clicked && now-s.clickedAt < doubleClick:
		s.do(soundEnter, func() { s.join(server, false) })
	default:
		s.clicked, s.clickedAt = server, now
	}
}
