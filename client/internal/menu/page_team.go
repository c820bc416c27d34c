package menu

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"strconv"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/teams"
)

var (
	teamNames  = [2]string{teams.Red: "Red", teams.Blue: "Blue"}
	teamPlates = [2]color.NRGBA{teams.Red: {160, 38, 34, 235}, teams.Blue: {36, 78, 172, 235}}
)

const teamTitle = "Choose a team"

// followTeams opens the choice of a team, once for each time that the server offers it, and
// closes it when its game has gone.
func (m *Menu) followTeams() {
	if m.IsOpen() && m.top().title == teamTitle {
		if _, inTeams := m.Lineup(); !inTeams {
			m.Close()
		}
	}
	switch offered := m.TeamOffered(); {
	case !offered:
		m.teamAsked = false
	case !m.teamAsked && !m.IsOpen():
		m.teamAsked = true
		m.openAt(teamPage)
	}
}

func teamGoal(rules string) string {
	if rules == teams.CTF {
		return "Take the enemy's flag, and bring it to your own while that is at home."
	}
	return "Frag the other team's players."
}

func teamPage(m *Menu) page {
	lineup, _ := m.Lineup()
	send := func(words ...string) func() { return func() { m.launch(append([]string{"cmd"}, words...)...) } }
	var items []item
	for _, team := range teams.Both {
		row := do("Join "+team.String(), "", send("team", team.String()))
		switch {
		case !lineup.Playing && team == lineup.Weaker():
			row.help, row.preferred = "This team needs a player most.", true
		case lineup.Playing:
			row = row.withHelp("Your score starts again from 0.").unless(team == lineup.Own, "You are on this team.")
		}
		items = append(items, row)
	}
	chosen := page{title: teamTitle, about: teamGoal(lineup.Rules), large: true, aside: m.drawLineup, items: fixed(append(items,
		do("Follow a player", "Watch through the players' eyes.", send("observer", "follow")),
		do("Look around", "Fly through the level, unseen.", send("observer", "free")),
	)...)}
	if !m.IsOpen() && !lineup.Playing {
		chosen.onBack, chosen.backLabel = send("observer", "free"), "Look around"
	}
	return chosen
}

// drawLineup lists each team under its score.
func (m *Menu) drawLineup(p *paint.Painter, box image.Rectangle) {
	const headHeight, lineHeight, gap = 26, 18, 8
	lineup, _ := m.Lineup()
	room := ((box.Dy()-gap)/2 - headHeight - gap) / lineHeight
	for team, names := range lineup.Names {
		lines := min(max(len(lineup.Names[teams.Red]), len(lineup.Names[teams.Blue]), 1), room)
		var plate image.Rectangle
		plate, box = cutTop(box, headHeight+lines*lineHeight+gap)
		box.Min.Y += gap
		drawPlate(p, plate)
		head, list := cutTop(plate, headHeight)
		p.Fill(head, teamPlates[team])
		head.Min.X, head.Max.X = head.Min.X+padding, head.Max.X-padding
		p.Text(head, teamNames[team], largeText.In(bright))
		p.Text(head, strconv.Itoa(lineup.Sides[team].Score), largeText.In(bright).At(paint.Right))
		list = image.Rect(head.Min.X, list.Min.Y+gap/2, head.Max.X, list.Max.Y)
		for i, name := range names[:min(len(names), lines)] {
			if i == lines-1 && len(names) > lines {
				name = fmt.Sprintf("and %d more", len(names)-i)
			}
			var line image.Rectangle
			line, list = cutTop(list, lineHeight)
			p.Text(line, cmp.Or(name, "unnamed"), smallText.In(ink))
		}
	}
}
