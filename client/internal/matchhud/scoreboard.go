package matchhud

import (
	"image"
	"strconv"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

const (
	rowHeight     = 22
	captionHeight = 34
	footHeight    = 22
)

func (h *HUD) drawScoreboard(top int) {
	const statusBar = 56
	size := h.painter.Size
	h.drawBoard(image.Rect(0, top+margin, size.X, size.Y-statusBar))
}

// drawEnd draws the result, the scores, and how to go on.
func (h *HUD) drawEnd(role Role) {
	const headHeight, hintsHeight = 76, 44
	p := &h.painter
	p.Fill(p.Bounds(), faded(plate, 0.75))
	room := image.Rect(0, margin+headHeight, p.Size.X, p.Size.Y-hintsHeight)
	board := h.drawBoard(room)
	style := hugeText.In(accent)
	if lead := h.teamLead(); h.inTeams && lead != 0 {
		style.Color = teamInks[teams.Red]
		if lead < 0 {
			style.Color = teamInks[teams.Blue]
		}
	}
	p.Text(box(0, board.Min.Y-headHeight, p.Size.X, 44), h.words.verdict, style)
	p.Text(box(0, board.Min.Y-32, p.Size.X, 22), h.words.summary, bodyText.At(paint.Centre).In(bright))
	if role == Onlooker || h.status.Stage != hudinfo.Leaving {
		return
	}
	hints := [...]hint{{h.KeyFor("+attack"), "Play again"}, {}, {"Esc", "Menu"}}
	if !h.status.SameMap {
		hints[0].does = "Next map"
		if role == Host {
			hints[1] = hint{"Enter", "Play again"}
		}
	}
	h.drawHints(board.Max.Y+margin, hints)
}

// drawBoard draws a table of the players, or one for each team, and returns what it has covered.
func (h *HUD) drawBoard(room image.Rectangle) image.Rectangle {
	p := &h.painter
	width, heads, longest := 460, rowHeight, len(h.ranking)
	if h.inTeams {
		width, heads, longest = min(room.Dx()-2*margin, 760), 2*rowHeight+6, max(h.count(teams.Red), h.count(teams.Blue))
	}
	frame := captionHeight + heads + footHeight
	rows := max(min(longest, (room.Dy()-frame)/rowHeight), 1)
	height := frame + rows*rowHeight
	board := box((room.Dx()-width)/2, room.Min.Y+(room.Dy()-height)*2/5, width, height)
	p.Fill(board, faded(ground, 0.93))
	p.Outline(board, groove)

	caption := box(board.Min.X+12, board.Min.Y, width-24, captionHeight)
	p.Text(take(&caption, -p.Width(h.words.goal, bodyText)-padding), h.words.goal, bodyText.At(paint.Right).In(muted))
	p.Text(caption, h.words.title, largeText.At(paint.Left))
	tables, left := image.Rect(board.Min.X+4, caption.Max.Y, board.Max.X-4, board.Max.Y-footHeight), 0
	if h.inTeams {
		half := tables.Dx()/2 - 2
		left = h.drawTeam(take(&tables, half), teams.Red, rows) + h.drawTeam(take(&tables, -half), teams.Blue, rows)
	} else {
		p.Fill(box(tables.Min.X, tables.Min.Y, tables.Dx(), 1), accent)
		left = h.drawTable(tables, teams.Red, rows)
	}
	foot := box(board.Min.X+12, board.Max.Y-footHeight, width-24, footHeight)
	if left > 0 {
		p.Text(take(&foot, -32), "more", smallText.At(paint.Right))
		p.Text(take(&foot, -32), strconv.Itoa(min(left, 99)), smallText.At(paint.Right))
	}
	p.Text(foot, h.words.watchers, smallText)
	return board
}

// lists reports whether a player belongs in a team's table. With no teams there is one for all.
func (h *HUD) lists(p *player, team teams.Team) bool { return !h.inTeams || p.team == team }

func (h *HUD) count(team teams.Team) (count int) {
	for _, p := range h.ranking {
		if h.lists(p, team) {
			count++
		}
	}
	return count
}

func (h *HUD) drawTeam(within image.Rectangle, team teams.Team, rows int) (leftOut int) {
	head := box(within.Min.X, within.Min.Y, within.Dx(), rowHeight+6)
	h.painter.Fill(head, teamPlates[team])
	head.Min.X, head.Max.X = head.Min.X+padding, head.Max.X-padding
	h.painter.Text(head, teamNames[team], largeText.At(paint.Left))
	h.painter.Text(head, h.words.sides[team], largeText.At(paint.Right))
	within.Min.Y = head.Max.Y
	return h.drawTable(within, team, rows)
}

// drawTable lists the best players. The last row is the viewer's if it is not among them.
func (h *HUD) drawTable(within image.Rectangle, team teams.Team, rows int) (leftOut int) {
	line := box(within.Min.X, within.Min.Y, within.Dx(), rowHeight)
	h.drawNumbers(line, [...]string{"Score", "Deaths", "Hits", "Ping"}, smallText, smallText)
	owed := h.shown.plays() && h.lists(h.shown, team)
	for _, p := range h.ranking {
		switch {
		case !h.lists(p, team):
		case rows == 0 || rows == 1 && owed && p != h.shown:
			leftOut++
		default:
			line, rows, owed = line.Add(image.Pt(0, rowHeight)), rows-1, owed && p != h.shown
			h.drawRow(line, p, rows%2 == 0)
		}
	}
	return leftOut
}

func (h *HUD) drawRow(line image.Rectangle, who *player, shaded bool) {
	p, style := &h.painter, bodyText
	if who == h.shown {
		p.Fill(line, faded(accent, 0.16))
		p.Outline(line, faded(accent, 0.7))
		style.Color = bright
	} else if shaded {
		p.Fill(line, faded(groove, 0.15))
	}
	score := style.In(bright)
	score.Bold = true
	line = h.drawNumbers(line, [...]string{who.score, who.deaths, who.accuracy, who.ping}, score, style.In(muted))
	if !h.inTeams {
		p.Text(take(&line, 28), who.place, style.At(paint.Centre).In(muted))
	}
	if icon := take(&line, rowHeight).Inset(2); h.carries(who) {
		p.Stretch(icon, h.shapes.get().flag, teamInks[who.team.Other()])
	} else {
		_, portrait := h.Level.Player(int(who.id) - 1)
		h.drawIcon(icon, portrait, paint.White)
	}
	take(&line, 4)
	p.Text(line, who.name, style)
}

// drawNumbers fills a row's columns from the right, and returns the rest of it.
func (h *HUD) drawNumbers(line image.Rectangle, cells [4]string, first, others paint.Style) image.Rectangle {
	widths, extra := [...]int{36, 50, 46, 34}, min(max(line.Dx()-310, 0)/8, 16)
	take(&line, -padding)
	for i := len(cells) - 1; i > 0; i-- {
		h.painter.Text(take(&line, -widths[i]-extra), cells[i], others.At(paint.Right))
	}
	h.painter.Text(take(&line, -widths[0]), cells[0], first.At(paint.Right))
	return line
}
