package matchhud

import (
	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

// A hint says what a key does.
type hint struct{ key, does string }

// drawPrompt tells one who is dead, watches or has the flag what to do.
func (h *HUD) drawPrompt(role Role) {
	p := &h.painter
	y := p.Size.Y * 66 / 100
	if h.status.Stage == hudinfo.Watching { // it stays up, so it keeps low, just over the pickups' line
		y = p.Size.Y - 148
	}
	var hints [3]hint
	switch stage := h.status.Stage; {
	case stage == hudinfo.Dying || stage == hudinfo.Dead:
		if killer := &h.players[h.status.Killer]; killer.present {
			h.drawHeadline(y, "Fragged by", killer)
		} else {
			h.drawLabel(y, "You died", largeText, 1)
		}
		if stage == hudinfo.Dead {
			hints = [...]hint{{h.KeyFor("+attack"), "Respawn"}, {h.KeyFor("score"), "Scores"}, {}}
		}
	case h.status.Following != 0:
		h.drawHeadline(y, "Following", h.shown)
		hints = [...]hint{{h.KeyFor("+moveup"), "Next player"}, {h.KeyFor("+attack"), "Fly"}, {}}
	case h.status.Page == hudinfo.TeamPage:
		hints[0] = hint{h.KeyFor("+attack"), "Play"}
	case stage == hudinfo.Watching:
		hints[0] = hint{h.KeyFor("+attack"), "Follow a player"}
	case h.carries(h.shown):
		advice := "Bring it to your own"
		if h.teams.Sides[h.shown.team].Flag != teams.Home {
			advice = "Your own must be back before you can score"
		}
		h.drawLabel(p.Size.Y*73/100, "You have their flag", largeText.In(teamInks[h.shown.team.Other()]), 1)
		h.drawLabel(p.Size.Y*73/100+largeText.Size+12, advice, smallText.In(ink), 1)
	}
	if h.inTeams && h.status.Stage == hudinfo.Watching {
		hints[2] = hint{"Esc", "Join a team"}
		if key := h.KeyFor("menu_team"); key != "menu_team" {
			hints[2].key = key
		}
	}
	if role != Onlooker {
		h.drawHints(y+36, hints)
	}
}

// drawLabel centres a line on a plate of its own.
func (h *HUD) drawLabel(y int, text string, style paint.Style, opacity float32) {
	p := &h.painter
	width := p.Width(text, style) + 3*padding
	line := box((p.Size.X-width)/2, y, width, style.Size+12)
	p.Fill(line, faded(plate, opacity))
	p.Text(line, text, style.At(paint.Centre).In(faded(style.Color, opacity)))
}

// drawHeadline is a label that ends in a player's name.
func (h *HUD) drawHeadline(y int, lead string, who *player) {
	p := &h.painter
	leadWidth, nameWidth := p.Width(lead, largeText)+6, p.Width(who.name, largeText)
	line := box((p.Size.X-leadWidth-nameWidth)/2, y, leadWidth+nameWidth, largeText.Size+12)
	p.Fill(box(line.Min.X-12, y, line.Dx()+24, line.Dy()), plate)
	p.Text(take(&line, leadWidth), lead, largeText.At(paint.Left))
	style := largeText.In(accent)
	if h.inTeams {
		style.Color = h.inkOf(who)
	}
	p.Text(line, who.name, style)
}

// drawHints centres a row of keys and what they do. It passes over blank ones.
func (h *HUD) drawHints(y int, hints [3]hint) {
	const height, gap = 28, 6
	p, width := &h.painter, 0
	for _, one := range hints {
		if one.does != "" {
			width += p.Width(one.key, smallText) + p.Width(one.does, bodyText) + 5*gap
		}
	}
	if width == 0 {
		return
	}
	line := box((p.Size.X-width)/2, y, width, height)
	p.Fill(line, plate)
	for _, one := range hints {
		if one.does == "" {
			continue
		}
		take(&line, gap)
		key := take(&line, p.Width(one.key, smallText)+2*gap)
		key.Min.Y, key.Max.Y = key.Min.Y+5, key.Max.Y-5
		p.Fill(key, groove)
		p.Text(key, one.key, smallText.At(paint.Centre).In(bright))
		p.Text(take(&line, p.Width(one.does, bodyText)+2*gap), one.does, bodyText.At(paint.Centre))
	}
}
