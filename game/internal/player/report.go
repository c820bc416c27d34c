package player

import (
	"fmt"
	"math"
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/server"
	"github.com/q2vk/q2vk/sim"
)

// How often the numbers that change all the time are sent.
const (
	rowRefresh     = 2 * time.Second
	arsenalRefresh = time.Second / 2
)

// rowsInATick spreads a full server's rows, for one who has just joined, over several packets.
const rowsInATick = 32

// report is what a client with the match HUD has been told on this level.
type report struct {
	wanted, firstPerson bool // as its userinfo asks

	begun   bool
	status  hudinfo.Status
	arsenal hudinfo.Arsenal
	rows    []toldRow // by entity
}

type toldRow struct {
	hudinfo.Row
	present bool
}

func (t *report) follow(info protocol.Userinfo) {
	t.wanted, t.firstPerson = info.Get(hudinfo.WantsHUD) == "1", info.Get(hudinfo.WantsFirstPerson) == "1"
}

// forget has everything told anew, to a client that has loaded a level.
func (t *report) forget() { t.begun, t.rows = false, nil }

// weaponItems is in the order of [hudinfo.Weapons].
var weaponItems = func() (ids [len(hudinfo.Weapons)]item.ID) {
	for i, weapon := range hudinfo.Weapons {
		ids[i] = item.Named(weapon.Name)
	}
	return ids
}()

// weaponsByCause has indices into [hudinfo.Weapons].
var weaponsByCause = map[damage.Cause]hudinfo.Weapon{
	damage.Blaster: 0, damage.Shotgun: 1, damage.SuperShotgun: 2, damage.Machinegun: 3, damage.Chaingun: 4,
	damage.HandGrenade: 5, damage.HandGrenadeSplash: 5, damage.HeldGrenade: 5, damage.Grenade: 6, damage.GrenadeSplash: 6,
	damage.Rocket: 7, damage.RocketSplash: 7, damage.Hyperblaster: 8, damage.Railgun: 9,
	damage.BFGLaser: 10, damage.BFGBlast: 10, damage.BFGFlash: 10, damage.Grapple: 11,
}

func killOf(victim, killer *entity.Entity, cause damage.Cause) hudinfo.Kill {
	kill := hudinfo.Kill{Victim: victim.ID(), Weapon: hudinfo.NoWeapon}
	if weapon, ok := weaponsByCause[cause]; ok {
		kill.Weapon = weapon
	}
	if killer != nil {
		kill.Killer = killer.ID()
	}
	return kill
}

// isMatch reports whether a level is played for a score that the match HUD can show.
func isMatch(w *entity.World) bool { return w.IntermissionAlways && w.MaxPlayers <= hudinfo.MaxPlayers }

// matchClock is the value of [hudinfo.StatClock].
func matchClock(w *entity.World) int16 {
	now := w.Now
	if w.Exit.Intermission {
		now = w.Exit.Since
	}
	now -= w.PlayBegan
	if w.TimeLimit <= 0 {
		return stat(-1 - int(now/time.Second))
	}
	left := max(entity.Duration(min(w.TimeLimit*60, math.MaxInt16))-now, 0)
	return stat(int((left + time.Second - 1) / time.Second))
}

func (r *Roster) tell(to *entity.Entity, index protocol.ConfigIndex, value fmt.Stringer, delivery server.Delivery) {
	r.w.SendConfig(to, index, value.String(), delivery)
}

// report tells a client with the match HUD what has changed.
func (r *Roster) report(e *entity.Entity, p *Player) {
	w, told := r.w, &r.seats[e.ID()].told
	if !told.wanted {
		if told.begun {
			w.SendConfig(e, hudinfo.StatusConfig, "", server.Reliable)
		}
		told.begun = false
		return
	}
	if isMatch(w) {
		r.reportNews(e, p)
		r.reportRows(e, told)
	}
	if status := p.status(w, e); status != told.status || !told.begun {
		told.status = status
		r.tell(e, hudinfo.StatusConfig, status, server.Reliable)
	}
	if arsenal := p.arsenal(); !told.begun || arsenal.Held != told.arsenal.Held || arsenal != told.arsenal && w.Every(arsenalRefresh) {
		told.arsenal = arsenal
		r.tell(e, hudinfo.ArsenalConfig, arsenal, server.Reliable)
	}
	told.begun = true
}

func (r *Roster) reportNews(e *entity.Entity, p *Player) {
	shown := p
	if chased := Of(r.w.Get(p.Chasing)); chased != nil {
		shown = chased
	}
	if shown.news.blows != (hudinfo.Blows{}) {
		r.tell(e, hudinfo.BlowsConfig, shown.news.blows, server.Unreliable)
	}
	for _, other := range playing(r.w) {
		if other.news.death.Victim != sim.World {
			r.tell(e, hudinfo.KillConfig, other.news.death, server.Reliable)
		}
	}
	if p.news.death.Victim != sim.World && !r.w.Exit.Intermission {
		p.Page = Page{} // the HUD has a prompt where others get the scores
	}
}

func (r *Roster) reportRows(e *entity.Entity, told *report) {
	w := r.w
	if len(told.rows) != w.MaxPlayers+1 {
		told.rows = make([]toldRow, w.MaxPlayers+1)
	}
	budget := rowsInATick
	refresh := w.Every(rowRefresh) || w.Exit.Intermission && told.status.Stage < hudinfo.Ended
	for id := sim.EntityID(1); int(id) <= w.MaxPlayers; id++ {
		row, last := r.row(id), &told.rows[id]
		urgent := row.present != last.present || row.Score != last.Score || row.Deaths != last.Deaths || row.Watching != last.Watching
		if row == *last || !urgent && !refresh || budget == 0 && !last.present {
			continue
		}
		budget = max(budget-1, 0)
		*last = row
		if row.present {
			r.tell(e, hudinfo.RowConfig(id), row.Row, server.Reliable)
		} else {
			w.SendConfig(e, hudinfo.RowConfig(id), "", server.Reliable)
		}
	}
}

func (r *Roster) row(id sim.EntityID) toldRow {
	const longestPing = 999
	_, p := r.player(id)
	if p == nil {
		return toldRow{}
	}
	row := hudinfo.Row{Score: p.Record.Frags, Deaths: p.Record.Deaths, Accuracy: p.aim.accuracy(), Ping: -1, Watching: p.Watching}
	if !p.Bot {
		row.Ping = int(min(r.seats[id].shared.Ping.Milliseconds(), longestPing))
	}
	return toldRow{row, true}
}

func (p *Player) status(w *entity.World, e *entity.Entity) hudinfo.Status {
	if !isMatch(w) {
		return hudinfo.Status{}
	}
	status := hudinfo.Status{Match: true, Stage: p.stage(w, e), FragLimit: w.FragLimit, CaptureLimit: w.CaptureLimit, SameMap: w.Exit.Target == w.Map.Name}
	switch p.Page.Showing {
	case NoSheet:
	case Scores:
		status.Page = hudinfo.Scores
	case Menu:
		status.Page = hudinfo.TeamPage
	default:
		status.Page = hudinfo.OtherPage
	}
	if killer := w.Get(p.Killer); Of(killer) != nil && killer != e {
		status.Killer = killer.ID()
	}
	if chased := w.Get(p.Chasing); Of(chased) != nil {
		status.Following = chased.ID()
	}
	return status
}

func (p *Player) stage(w *entity.World, e *entity.Entity) hudinfo.Stage {
	switch {
	case w.Exit.Intermission && w.Now >= w.Exit.Since+shortestIntermission:
		return hudinfo.Leaving
	case w.Exit.Intermission:
		return hudinfo.Ended
	case p.Watching:
		return hudinfo.Watching
	case !e.Is(entity.Dead):
		return hudinfo.Alive
	case w.Now-p.Died < mourning:
		return hudinfo.Dying
	}
	return hudinfo.Dead
}

func (p *Player) arsenal() hudinfo.Arsenal {
	const mostShots = 999
	arsenal := hudinfo.Arsenal{Held: hudinfo.NoWeapon}
	for i, id := range weaponItems {
		switch gun := id.Item(); {
		case p.Gear.Counts[id] == 0 || p.Watching:
			arsenal.Shots[i] = hudinfo.Missing
		case gun.Ammo == item.None:
			arsenal.Shots[i] = hudinfo.Endless
		default:
			arsenal.Shots[i] = min(p.Gear.Counts[gun.Ammo]/max(gun.Cost, 1), mostShots)
		}
		if id == p.Gear.Held {
			arsenal.Held = hudinfo.Weapon(i)
		}
	}
	return arsenal
}
