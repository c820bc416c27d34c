package ruleset

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/player"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/sim"
)

// The menu's rows are the two teams, and then these.
const (
	rowFollow = 2 + iota
	rowWatch
	menuRows
)

func openMenu(w *entity.World, e *entity.Entity) {
	player.Of(e).Page = player.Page{Showing: player.Menu, Stale: true}
	memberOf(w, e).Cursor = int(Weaker(w))
}

// menuCommand works the menu with the inventory's commands, as in id's CTF.
func menuCommand(w *entity.World, e *entity.Entity, name string) bool {
	p := player.Of(e)
	switch open := p.Page.Showing == player.Menu; {
	case name == "inven" && open:
		p.Page = player.Page{}
	case name == "inven" && p.Watching:
		openMenu(w, e)
	case name == "invnext" && open:
		moveCursor(w, e, 1)
	case name == "invprev" && open:
		moveCursor(w, e, -1)
	case name == "invuse" && open:
		pick(w, e, memberOf(w, e).Cursor)
	default:
		return false
	}
	return true
}

// Steer works the menu with keys that everybody has bound: forward, back and fire.
func (TeamPlay) Steer(w *entity.World, e *entity.Entity, command sim.Command) bool {
	p, self := player.Of(e), memberOf(w, e)
	if p.Page.Showing != player.Menu {
		return false
	}
	push := cmp.Compare(0, command.Forward)
	if push != 0 && push != self.Pushing {
		moveCursor(w, e, push)
	}
	self.Pushing = push
	fired := p.Tapped&sim.ButtonAttack != 0
	p.Tapped = 0
	if fired {
		pick(w, e, self.Cursor)
	}
	return true
}

func moveCursor(w *entity.World, e *entity.Entity, step int) {
	self := memberOf(w, e)
	self.Cursor = (self.Cursor + step + menuRows) % menuRows
	player.Of(e).Page.Stale = true
}

func pick(w *entity.World, e *entity.Entity, row int) {
	switch p := player.Of(e); row {
	case rowFollow:
		p.Page = player.Page{}
		p.StartChasing(w, e)
	case rowWatch:
		p.Page = player.Page{}
		if p.Chasing != (entity.Handle{}) {
			p.StopChasing(e)
		}
	default:
		join(w, e, teams.Team(row))
	}
}

func menuLayout(w *entity.World, e *entity.Entity) string {
	const widest = 28 // characters that fit the panel
	m, sizes := matchOf(w), Sizes(w)
	title, _, _ := strings.Cut(w.Title, "\n")
	game := "TEAM DEATHMATCH"
	if m.Rules == teams.CTF {
		game = "CAPTURE THE FLAG"
	}
	layout := fmt.Appendf(nil, `xv 32 yv 8 picn inventory xv 0 yv 28 cstring2 "%s" yv 42 cstring %s `, game, player.Quote(title[:min(len(title), widest)]))
	if m.isLocked(w) {
		layout = append(layout, `yv 56 cstring2 "A match is on" `...)
	}
	rows := [menuRows]string{rowFollow: "Follow a player", rowWatch: "Look around"}
	for _, team := range teams.Both {
		rows[team] = fmt.Sprintf("Join %-4s  %2d playing", team, sizes[team])
	}
	for row, text := range rows {
		draw, cursor := "string", " "
		if row == memberOf(w, e).Cursor {
			draw, cursor = "string2", ">"
		}
		layout = fmt.Appendf(layout, `xv 64 yv %d %s "%s %s" `, 76+16*row, draw, cursor, text)
	}
	return string(layout) + `xv 0 yv 156 cstring "Forward and back choose," yv 168 cstring "and fire picks."`
}
