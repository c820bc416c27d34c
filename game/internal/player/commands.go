package player

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/sim"
)

// call is a console command that a player has sent.
type call struct {
	*Roster
	e    *entity.Entity
	p    *Player
	args []string // after the command's name
}

func (c call) text() string { return strings.Join(c.args, " ") }

func (c call) reply(format string, args ...any) { tell(c.w, c.e, fmt.Sprintf(format, args...)) }

// command is something that players can ask for.
type command struct {
	run   func(call)
	needs need
}

// need is when a command is allowed.
type need uint8

const (
	anyTime need = iota
	inPlay       // not in an intermission
	alive
	cheating
)

var commands = map[string]command{
	"say":        {func(c call) { c.say(false) }, anyTime},
	"say_team":   {func(c call) { c.say(true) }, anyTime},
	"steam":      {func(c call) { c.say(true) }, anyTime},
	"players":    {call.listPlayers, anyTime},
	"playerlist": {call.listPlayers, anyTime},
	"score":      {func(c call) { c.show(RulesetOf(c.w).HUD().Score) }, inPlay},
	"help":       {func(c call) { c.show(RulesetOf(c.w).HUD().Help) }, inPlay},
	"inven":      {func(c call) { c.show(Inventory) }, alive},
	"putaway":    {func(c call) { c.p.Page = Page{} }, inPlay},
	"invnext":    {selecting(1, item.Usable), inPlay},
	"invprev":    {selecting(-1, item.Usable), inPlay},
	"invnextw":   {selecting(1, item.Weapon), inPlay},
	"invprevw":   {selecting(-1, item.Weapon), inPlay},
	"invnextp":   {selecting(1, item.Powerup), inPlay},
	"invprevp":   {selecting(-1, item.Powerup), inPlay},
	"invuse":     {func(c call) { c.use(c.selected()) }, alive},
	"invdrop":    {func(c call) { c.drop(c.selected()) }, alive},
	"use":        {func(c call) { c.use(c.named(c.text())) }, alive},
	"drop":       {func(c call) { c.drop(c.named(c.text())) }, alive},
	"weapnext":   {func(c call) { c.cycleWeapon(1) }, alive},
	"weapprev":   {func(c call) { c.cycleWeapon(-1) }, alive},
	"cycleweap":  {func(c call) { c.chooseWeapon(true) }, alive},
	"prefweap":   {func(c call) { c.chooseWeapon(false) }, alive},
	"weaplast":   {func(c call) { c.use(c.p.Gear.Previous) }, alive},
	"wave":       {call.wave, alive},
	"kill":       {call.kill, alive},
	"give":       {call.give, cheating},
	"god":        {toggling(entity.God, "God mode"), cheating},
	"notarget":   {toggling(entity.NoTarget, "Notarget"), cheating},
	"noclip":     {call.noclip, cheating},
}

// Command runs a player's console command. One that is not known is never chat, as it is in Quake 2.
func (r *Roster) Command(id sim.EntityID, args []string) {
	e, p := r.player(id)
	if p == nil || len(args) == 0 || RulesetOf(r.w).Command(r.w, e, args) {
		return
	}
	c := call{r, e, p, args[1:]}
	switch command, known := commands[strings.ToLower(args[0])]; {
	case !known && r.w.MaxPlayers == 1:
		c.reply("Unknown command %q.", args[0])
	case !known:
		c.reply("Unknown command %q. To talk, use say.", args[0])
	case command.needs >= inPlay && r.w.Exit.Intermission:
	case command.needs >= alive && (p.Watching || e.Is(entity.Dead)):
	case command.needs == cheating && !r.w.Cheats:
		c.reply("Cheats are off. The server needs \"cheats 1\" and a new map.")
	default:
		command.run(c)
	}
}

func (c call) listPlayers() {
	for _, e := range ranking(c.w) {
		p, role := Of(e), ""
		if p.Watching {
			role = " (watching)"
		}
		played := int((c.w.Now - p.Record.Joined) / time.Second)
		c.reply("%4d frags %4d ms %3d:%02d  %s%s", p.Record.Frags, c.seats[e.ID()].shared.Ping.Milliseconds(), played/60, played%60, p.Profile.Name, role)
	}
}

func (c call) show(sheet Sheet) {
	if sheet != NoSheet {
		c.p.Page.toggle(sheet)
	}
	if sheet == Computer {
		c.p.Help = Help{Seen: c.w.Unit.HelpChanges}
	}
}

// selecting returns a command that moves through the inventory, or a spectator through the players.
func selecting(step int, kinds item.Kinds) func(call) {
	return func(c call) {
		if c.p.Chasing != (entity.Handle{}) {
			c.p.chaseNext(c.w, c.e, step)
		} else if next := c.p.Gear.Next(c.p.Gear.Selected, step, kinds); next != item.None {
			c.p.Gear.Selected = next
		}
	}
}

func (c call) named(name string) item.ID {
	id := cmp.Or(item.Named(name), item.OfClass(name))
	if id == item.None {
		c.reply("No item is called %q.", name)
	}
	return id
}

func (c call) selected() item.ID {
	if c.p.Gear.Selected == item.None {
		c.reply("No item is selected.")
	}
	return c.p.Gear.Selected
}

func (c call) use(id item.ID) {
	if id != item.None {
		item.Use(c.w, c.e, id)
		c.p.Page.Stale = true
	}
}

func (c call) drop(id item.ID) {
	if id != item.None {
		item.Discard(c.w, c.e, id, c.p.View)
		c.p.Page.Stale = true
	}
}

// cycleWeapon counts from the weapon last asked for, so that a wheel can skip several.
func (c call) cycleWeapon(step int) {
	gear := &c.p.Gear
	id := cmp.Or(gear.Wanted, gear.Held)
	for range item.Count {
		id = gear.Next(id, step, item.Weapon)
		if gear.Loaded(id) {
			gear.Wanted = id
			if id == gear.Held {
				gear.Wanted = item.None
			}
			return
		}
	}
}

func (c call) wave() {
	number, err := strconv.Atoi(cmp.Or(c.text(), "0"))
	if err != nil {
		c.reply("wave takes a number from 0 to 4.")
	} else if !c.p.ducked() && c.p.Body.Priority <= Waving {
		c.p.Body.play(Waving, waves[min(uint(number), uint(len(waves)-1))])
	}
}

func (c call) kill() {
	if c.w.Now-c.p.Born < 5*time.Second && c.w.MaxPlayers > 1 {
		c.reply("You have only just appeared.")
		return
	}
	c.e.Set(entity.God, false)
	damage.Kill(c.w, c.e, damage.Blow{Cause: damage.Suicide, Inflictor: c.e})
}
