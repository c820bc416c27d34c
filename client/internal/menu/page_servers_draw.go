package menu

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/menu/browser"
	"github.com/q2vk/q2vk/client/internal/menu/paint"
)

var (
	good     = color.NRGBA{132, 206, 120, 255}
	middling = color.NRGBA{228, 196, 96, 255}

	rowText = paint.Style{Size: 13, Color: ink}
)

func (s *serverList) draw() {
	m, l := s.menu, s.layout()
	p := &m.painter
	s.drawTable(l)
	s.drawSearch(l.search)
	p.Text(l.summary, s.summary(), smallText.At(paint.Right))
	s.drawDetails(l)

	focused, _ := s.focused()
	help := focused.help
	for _, part := range s.parts(l) {
		hovered := s.pointsAt(part.box)
		s.drawPart(part, part.box == focused.box, hovered)
		if hovered {
			help = part.help
		}
	}
	help = cmp.Or(help, s.caution())
	switch {
	case m.notice.text != "":
		p.Text(l.help, m.notice.text, smallText.In(alarm))
	case help != "":
		p.Text(l.help, help, smallText)
	case len(s.rows) > 0: // an empty table shows them itself
		p.Text(l.help, strings.Join(s.browser.Problems, " "), smallText.In(alarm))
	}
	m.drawHints(l.hints, s.hints())
}

func (s *serverList) pointsAt(box image.Rectangle) bool {
	return s.menu.pointer.seen && s.menu.pointer.at.In(box)
}

// caution says what may keep the player out of the selected server.
func (s *serverList) caution() string {
	switch server, _ := s.current(); {
	case server == nil:
	case server.Anticheat:
		return "This server asks for an anticheat module, which q2vk does not have."
	case server.Locked:
		return "This server needs a password."
	case server.Full():
		return "This server is full."
	}
	return ""
}

func (s *serverList) hints() []hint {
	accept, refresh, mark, back := "Enter", "Space", "Ins", hint{"Esc", "Back"}
	if s.menu.usesPad {
		accept, refresh, mark, back.key = "A", "Y", "X", "B"
	} else if s.text != "" {
		back.effect = "Clear"
	}
	hints := []hint{{accept, "Select"}, {"◄ ►", "Move"}}
	if _, onPart := s.focused(); !onPart {
		hints = []hint{{accept, "Join"}, {"◄ ►", "Sort"}, {mark, "Favourite"}}
	}
	if len(s.rows) == 0 && s.focus == tableZone {
		hints = nil
	}
	if s.text == "" || s.menu.usesPad {
		hints = append(hints, hint{refresh, s.partsIn(toolbarZone)[0].label})
	}
	if !s.menu.usesPad {
		hints = append(hints, hint{"Tab", "Next"})
	}
	return append(hints, back)
}

func (s *serverList) summary() string {
	if len(s.rows)+s.hidden == 0 {
		return ""
	}
	players := 0
	for _, server := range s.rows {
		players += len(server.Players)
	}
	summary := plural(len(s.rows), "server") + ", " + plural(players, "player")
	if s.hidden > 0 {
		summary += fmt.Sprintf("; %d hidden", s.hidden)
	}
	return summary
}

func plural(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}

func (s *serverList) drawPart(part part, focused, hovered bool) {
	p, box, style := &s.menu.painter, part.box, rowText.At(paint.Centre)
	if focused || hovered || part.on {
		style.Color = bright
	}
	if hovered && part.look != plainButton && part.look != mainButton {
		p.Fill(box, translucent(bright, 14))
	}
	switch part.look {
	case mainButton:
		style.Color, style.Bold = ground, true
		p.Fill(box, accent)
	case plainButton:
		p.Fill(box, groove)
		if part.on {
			style.Color = accent
		}
	case tab:
		_, rule := cutTop(box, box.Dy()-1)
		p.Fill(rule, groove)
		if part.on {
			rule.Min.Y -= 2
			p.Fill(rule, accent)
		}
		style.Bold = part.on
	case tickBox:
		box.Min.X += 4
		tick := strip(box, 12)
		tick.Max.X = tick.Min.X + 12
		p.Outline(tick, muted)
		if part.on {
			p.Fill(tick.Inset(3), accent)
		}
		box.Min.X, style.Align = tick.Max.X+6, paint.Left
	case columnTitle:
		part.label, style = s.columnTitle(part)
		box = inCell(box)
		if style.Align == paint.Right {
			box.Min.X -= padding // for the arrow
		}
	}
	if hovered && (part.look == plainButton || part.look == mainButton) {
		p.Fill(box, translucent(bright, 40))
	}
	p.Text(box, part.label, style)
	if focused {
		p.Outline(part.box, bright)
	}
}

func (s *serverList) columnTitle(title part) (string, paint.Style) {
	style := paint.Style{Size: 12, Bold: true, Color: muted}
	for _, c := range columns {
		if c.label == title.label {
			style.Align = c.align
		}
	}
	if !title.on {
		return title.label, style
	}
	arrow := "▲"
	if (s.choice.Sort == browser.ByPlayers) != s.choice.Reversed {
		arrow = "▼"
	}
	return title.label + arrow, style.In(accent)
}

func inCell(box image.Rectangle) image.Rectangle {
	box.Min.X, box.Max.X = box.Min.X+1, box.Max.X-4
	return box
}

func (s *serverList) drawSearch(box image.Rectangle) {
	p := &s.menu.painter
	p.Fill(box, well)
	words, cross := cutLeft(box, box.Dx()-box.Dy())
	words.Min.X += 8
	if s.text == "" {
		p.Outline(box, groove)
		p.Text(words, "Type to filter", rowText.In(faint))
		return
	}
	text := s.text
	for p.Width(text, rowText) > words.Dx()-4 {
		text = text[1:]
	}
	caret := words.Min.X + p.Width(text, rowText)
	p.Outline(box, accent)
	p.Text(words, text, rowText.In(bright))
	p.Fill(strip(image.Rect(caret, box.Min.Y, caret+2, box.Max.Y), 14), accent)
	p.Text(cross, "×", bodyText.In(muted).At(paint.Centre))
}

func (s *serverList) drawTable(l serversLayout) {
	p := &s.menu.painter
	p.Fill(l.header, translucent(groove, 110))
	p.Fill(l.table, translucent(well, 150))
	if s.browser.Searching() {
		asking, known := s.browser.Progress()
		_, bar := cutTop(l.header, l.header.Dy()-2)
		bar, _ = cutLeft(bar, max(bar.Dx()*(known-asking)/max(known, 1), markWidth))
		p.Fill(bar, accent)
	}
	if len(s.rows) == 0 {
		s.drawNothing(l.table)
		return
	}
	first := max(min(s.first, len(s.rows)-l.rows), 0)
	_, current := s.current()
	for i := first; i < min(first+l.rows, len(s.rows)); i++ {
		box := l.row(i - first)
		switch {
		case i == current && s.focus == tableZone:
			s.menu.drawFocus(box)
		case i == current:
			p.Fill(box, translucent(accent, 26))
		case s.pointsAt(box):
			p.Fill(box, translucent(bright, 18))
		case i%2 == 1:
			p.Fill(box, translucent(bright, 5))
		}
		s.drawServer(l, box, s.rows[i], i == current)
	}
	s.menu.drawScrollBar(l.scrollBar, first, l.rows, len(s.rows))
}

// drawNothing says why the table is empty, and what to do.
func (s *serverList) drawNothing(box image.Rectangle) {
	title, advice, style := "No server has answered", "Refresh to ask again, or join one by its address.", smallText
	switch wanted := s.source().sources; {
	case s.hidden > 0:
		title, advice = "Nothing matches", "Your filters hide "+plural(s.hidden, "server")+"."
	case s.browser.Searching():
		title, advice = "Searching…", ""
	case wanted == browser.Favourites:
		title, advice = "No favourites yet", "Mark a server with ♥ to keep it here."
	case s.browser.Searched&wanted == 0:
		title, advice = "Press Refresh to find servers", "Nothing is sent until you do."
	case len(s.browser.Problems) > 0:
		advice, style = strings.Join(s.browser.Problems, "\n"), smallText.In(alarm)
	}
	_, box = cutTop(box.Inset(2*padding), box.Dy()/4)
	line, box := cutTop(box, 30)
	s.menu.painter.Text(line, title, largeText.At(paint.Centre))
	s.menu.painter.Paragraph(box, advice, style.At(paint.Centre))
}

func (s *serverList) drawServer(l serversLayout, box image.Rectangle, server *browser.Server, selected bool) {
	p, style := &s.menu.painter, rowText
	mark, _ := cutLeft(box, markWidth)
	if server.Favourite != "" {
		p.Text(mark, "♥", rowText.In(accent).At(paint.Centre))
	} else if s.pointsAt(box) {
		p.Text(mark, "♥", rowText.In(groove).At(paint.Centre))
	}
	switch {
	case selected:
		style.Color = bright
	case len(server.Players) == 0:
		style.Color = muted
	}
	name := inCell(l.cell(box, 0))
	if !server.Known() {
		state := map[browser.State]string{browser.Unasked: "not asked yet", browser.Asking: "asking…", browser.Silent: "no answer"}[server.State]
		p.Text(name.Union(inCell(l.cell(box, 2))), server.Title(), style)
		p.Text(inCell(l.cell(box, 3).Union(l.cell(box, 4))), state, rowText.In(faint).At(paint.Right))
		return
	}
	if server.Locked || server.Anticheat {
		drawPadlock(p, name)
		name.Min.X += 13
	}
	crowd := style.At(paint.Right)
	if server.Full() {
		crowd.Color = alarm
	}
	p.Text(name, server.Title(), style)
	p.Text(inCell(l.cell(box, 1)), server.Mod, style)
	p.Text(inCell(l.cell(box, 2)), server.Map, style)
	p.Text(inCell(l.cell(box, 3)), fmt.Sprintf("%d/%d", len(server.Players), server.Slots), crowd)
	p.Text(inCell(l.cell(box, 4)), strconv.FormatInt(min(server.Ping.Milliseconds(), 999), 10), rowText.In(pingColor(server.Ping)).At(paint.Right))
}

func pingColor(ping time.Duration) color.NRGBA {
	switch {
	case ping < 70*time.Millisecond:
		return good
	case ping < 150*time.Millisecond:
		return middling
	}
	return alarm
}

// drawPadlock draws one at the left of a box.
func drawPadlock(p *paint.Painter, box image.Rectangle) {
	corner := strip(box, 11).Min
	p.Outline(image.Rect(2, 0, 7, 6).Add(corner), middling)
	p.Fill(image.Rect(0, 5, 9, 11).Add(corner), middling)
}

func (s *serverList) drawDetails(l serversLayout) {
	p := &s.menu.painter
	box := drawPlate(p, l.details)
	server, _ := s.current()
	if server == nil {
		p.Paragraph(box, "Choose a server to see who is playing.", smallText.In(faint))
		return
	}
	box.Max.Y = l.actions[0].Min.Y - 4
	box = drawCaption(p, box, server.Title(), describeServer(server))
	if !server.Known() {
		return
	}
	box.Min.Y += 6
	line, box := cutTop(box, playerRowHeight+2)
	drawPlayerRow(p, line, [...]string{"PLAYER", "SCORE", "PING"}, paint.Style{Size: 10, Bold: true, Color: accent})
	room := box.Dy() / playerRowHeight
	if len(server.Players) == 0 {
		p.Paragraph(box, "Nobody is playing.", smallText.In(faint))
	}
	players := server.Players[max(min(s.firstPlayer, len(server.Players)-room), 0):]
	for i, player := range players[:max(min(len(players), room), 0)] {
		line, box = cutTop(box, playerRowHeight)
		if i == room-1 && len(players) > room {
			p.Text(line, fmt.Sprintf("and %d more", len(players)-i), smallText.In(faint))
		} else {
			drawPlayerRow(p, line, [...]string{player.Name, strconv.Itoa(player.Frags), strconv.Itoa(player.Ping)}, rowText)
		}
	}
}

func drawPlayerRow(p *paint.Painter, box image.Rectangle, cells [3]string, style paint.Style) {
	box, ping := cutLeft(box, box.Dx()-33)
	name, score := cutLeft(box, box.Dx()-38)
	name.Max.X += 8 // few scores fill their column
	p.Text(name, cells[0], style)
	p.Text(score, cells[1], style.At(paint.Right))
	if !style.Bold {
		style.Color = muted
	}
	p.Text(ping, cells[2], style.At(paint.Right))
}

func describeServer(server *browser.Server) string {
	if !server.Known() {
		return "Refresh to ask it, or just join."
	}
	lines := []string{server.Target(), server.Map + ", " + server.Mod}
	var limits []string
	if server.FragLimit > 0 {
		limits = append(limits, plural(server.FragLimit, "frag"))
	}
	if server.TimeLimit > 0 {
		limits = append(limits, plural(server.TimeLimit, "minute"))
	}
	if limits != nil {
		lines = append(lines, strings.Join(limits, " or "))
	}
	return strings.Join(lines, "\n")
}
