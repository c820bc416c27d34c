package player

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
)

// Page is what a player has called up over the view.
type Page struct {
	Showing Sheet
	Stale   bool // the client does not have it yet
}

// Sheet is one of the pages.
type Sheet uint8

// The pages.
const (
	NoSheet Sheet = iota
	Scores
	Computer
	Inventory
	Menu // the ruleset's
)

const (
	pageRefresh = 32 * entity.Frame
	scoreRows   = 6 // in each of two columns
)

func (p *Page) toggle(sheet Sheet) {
	if p.Showing == sheet {
		sheet = NoSheet
	}
	*p = Page{Showing: sheet, Stale: true}
}

func (p *Player) showPage(w *entity.World, stats *[32]int16) {
	switch p.Page.Showing {
	case Scores, Computer, Menu:
		stats[protocol.StatLayouts] = protocol.ShowLayout
	case Inventory:
		stats[protocol.StatLayouts] = protocol.ShowInventory
	}
	if p.Watching && !w.Exit.Intermission {
		stats[protocol.StatSpectator] = 1
	}
}

func (r *Roster) updatePage(e *entity.Entity, p *Player) {
	if p.Page.Stale {
		p.Page.Stale = false
		r.sendPage(e, p, server.Reliable)
	} else if r.w.Every(pageRefresh) {
		r.sendPage(e, p, server.Unreliable)
	}
}

func (r *Roster) sendPage(e *entity.Entity, p *Player, delivery server.Delivery) {
	if r.seats[e.ID()].bot {
		return
	}
	switch p.Page.Showing {
	case Scores, Menu:
		layout := RulesetOf(r.w).Layout(r.w, e, func(e *entity.Entity) time.Duration { return r.seats[e.ID()].shared.Ping })
		if layout == "" {
			layout = r.scoreboard(e, p)
		}
		r.w.ShowLayout(e, layout, delivery)
	case Computer:
		r.w.ShowLayout(e, helpComputer(r.w), delivery)
	case Inventory:
		var inventory protocol.Inventory
		for id := item.None + 1; id < item.Count; id++ {
			inventory.Counts[id] = stat(p.Gear.Counts[id])
		}
		r.w.Send(e.ID(), &inventory)
	}
}

// ranking returns the players, best first, with spectators last.
func ranking(w *entity.World) []*entity.Entity {
	players := slices.Collect(w.Players())
	rank := func(e *entity.Entity) int {
		if Of(e).Watching {
			return math.MinInt
		}
		return Of(e).Record.Frags
	}
	slices.SortStableFunc(players, func(a, b *entity.Entity) int { return cmp.Compare(rank(b), rank(a)) })
	return players
}

// scoreboard lays out a card for each of the best players, and for the viewer.
func (r *Roster) scoreboard(viewer *entity.Entity, p *Player) string {
	const cards, width, height, portrait = 2 * scoreRows, 160, 32, 32
	players := slices.DeleteFunc(ranking(r.w), func(e *entity.Entity) bool { return Of(e).Watching })
	if slices.Index(players, viewer) >= cards {
		players[cards-1] = viewer
	}
	var layout []byte
	for i, e := range players[:min(len(players), cards)] {
		x, y := i/scoreRows*width, (i%scoreRows+1)*height
		if e == viewer {
			layout = fmt.Appendf(layout, "xv %d yv %d picn tag1 ", x+portrait, y)
		} else if e.Handle() == p.Killer {
			layout = fmt.Appendf(layout, "xv %d yv %d picn tag2 ", x+portrait, y)
		}
		record := Of(e).Record
		layout = fmt.Appendf(layout, "client %d %d %d %d %d %d ", x, y, e.ID()-1,
			record.Frags, r.seats[e.ID()].shared.Ping.Milliseconds(), (r.w.Now-record.Joined)/time.Minute)
	}
	return string(layout)
}

// helpComputer lays out the level's objectives and tallies.
func helpComputer(w *entity.World) string {
	skills := [...]string{"easy", "medium", "hard", "hard+"}
	tallies := fmt.Sprintf("%3d/%3d     %d/%d       %d/%d",
		w.Monsters.Done, w.Monsters.Total, w.Goals.Done, w.Goals.Total, w.Secrets.Done, w.Secrets.Total)
	return "xv 32 yv 8 picn help xv 202 yv 12 string2 " + skills[w.Skill] +
		" xv 0 yv 24 cstring2 " + Quote(w.Title) +
		" yv 54 cstring2 " + Quote(w.Unit.Help[0]) +
		" yv 110 cstring2 " + Quote(w.Unit.Help[1]) +
		" xv 50 yv 164 string2 " + Quote(" kills     goals    secrets") +
		" yv 172 string2 " + Quote(tallies)
}

// Quote makes a map's text one word of a layout, and short enough for all to fit a packet.
func Quote(text string) string {
	const longest = 256
	return `"` + strings.ReplaceAll(text[:min(len(text), longest)], `"`, "'") + `"`
}

// heedHelp calls the player to the help computer, three times, when its objectives change.
func (p *Player) heedHelp(w *entity.World, e *entity.Entity) {
	if p.Help.Seen != w.Unit.HelpChanges {
		p.Help = Help{Seen: w.Unit.HelpChanges, Beeps: 3, News: true}
		p.Page.Stale = p.Page.Stale || p.Page.Showing == Computer
	}
	if p.Help.Beeps > 0 && w.Every(64*entity.Frame) {
		p.Help.Beeps--
		w.PlayFading(e, protocol.ChannelVoice, "misc/pc_up.wav", protocol.AttenuationStatic)
	}
}
