package matchhud

import (
	"image"
	"strconv"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

// drawStanding draws the clock and the scores in the top right corner, and returns where they end.
func (h *HUD) drawStanding() (bottom int) {
	const width, height, lineHeight = 168, 30, 18
	p := &h.painter
	top := box(p.Size.X-margin-width, margin, width, height)
	line := box(top.Min.X, top.Max.Y, width, lineHeight)
	if h.inTeams {
		h.drawSides(top, line)
		return line.Max.Y
	}
	if !h.shown.plays() {
		top = take(&top, -width/2)
		p.Fill(top, plate)
		h.drawClock(top)
		return top.Max.Y
	}
	p.Fill(top.Union(line), plate)
	h.drawClock(take(&top, width/2))
	p.Fill(take(&top, 1), groove)
	p.Text(top, h.shown.score, largeText.In(accent))
	p.Fill(box(line.Min.X, line.Min.Y, width, 1), groove)
	style := smallText.At(paint.Centre).In(ink)
	p.Text(take(&line, width/2), h.words.place, style)
	p.Text(line, h.words.lead, style)
	return line.Max.Y
}

// seconds is what the clock shows, and whether it counts down.
func (h *HUD) seconds() (seconds int, down bool) {
	if h.inTeams && h.teams.SecondsLeft >= 0 {
		return h.teams.SecondsLeft, true
	}
	clock := int(h.Level.PlayerState().Stats[hudinfo.StatClock])
	if clock < 0 {
		return -1 - clock, false
	}
	return clock, true
}

// drawClock writes in parts, since strconv has the numbers below 100 ready made.
func (h *HUD) drawClock(within image.Rectangle) {
	const urgent = 30
	seconds, down := h.seconds()
	style, minutes := largeText.At(paint.Left), seconds/60
	if down && seconds <= urgent {
		style.Color = alarm
	}
	parts := [...]string{"", strconv.Itoa(minutes % 10), ":", strconv.Itoa(seconds % 60 / 10), strconv.Itoa(seconds % 10)}
	if minutes >= 10 {
		parts[0] = strconv.Itoa(min(minutes/10, 99))
	}
	width := 0
	for _, part := range parts {
		width += h.painter.Width(part, style)
	}
	take(&within, (within.Dx()-width)/2)
	for _, part := range parts {
		h.painter.Text(take(&within, h.painter.Width(part, style)), part, style)
	}
}

// drawSides puts the clock between the teams' scores, with their flags below.
func (h *HUD) drawSides(top, line image.Rectangle) {
	const sideWidth = 46
	p := &h.painter
	p.Fill(top.Union(line), plate)
	for team, width := range [...]int{teams.Red: sideWidth, teams.Blue: -sideWidth} {
		score, below := take(&top, width), take(&line, width)
		p.Fill(score, teamPlates[team])
		p.Text(score, h.words.sides[team], largeText)
		if h.shown.plays() && int(h.shown.team) == team {
			p.Outline(score, bright)
		}
		h.drawFlag(below, teams.Team(team))
	}
	h.drawClock(top)
	note := h.words.place
	switch h.teams.Phase {
	case teams.WarmUp:
		note = "Warm-up"
	case teams.Countdown:
		note = "Get ready"
	}
	p.Text(line, note, smallText.At(paint.Centre).In(ink))
}

func (h *HUD) drawFlag(within image.Rectangle, team teams.Team) {
	switch style := smallText.At(paint.Centre).In(accent); h.teams.Sides[team].Flag {
	case teams.Home:
		h.painter.Stretch(square(within.Min.Add(within.Max).Div(2), 7), h.shapes.get().flag, teamInks[team])
	case teams.Taken:
		h.painter.Text(within, "taken", style)
	case teams.Dropped:
		h.painter.Text(within, "loose", style)
	}
}

// carries reports whether a player has the other team's flag.
func (h *HUD) carries(p *player) bool {
	return h.inTeams && p.onTeam && h.teams.Sides[p.team.Other()].Carrier == int(p.id)
}
