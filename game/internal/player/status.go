package player

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/game/internal/damage"
	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/game/internal/item"
	"github.com/q2vk/q2vk/protocol"
)

// Field is a part of the status bar. X is within a centred 320, and Y is from the bottom
// of the screen; a field with a positive Y is placed from the top right instead.
type Field struct {
	X, Y      int
	Place     string // in the layout language, instead of X and Y
	Draw      string // in the layout language
	ShownWith int    // the stat that hides it when zero, or Always
}

// Always is the ShownWith of a field that no stat hides.
const Always = -1

var commonFields = []Field{
	{X: 0, Y: -24, Draw: "hnum", ShownWith: Always},
	{X: 50, Y: -24, Draw: fmt.Sprint("pic ", protocol.StatHealthIcon), ShownWith: Always},
	{X: 100, Y: -24, Draw: "anum", ShownWith: protocol.StatAmmoIcon},
	{X: 150, Y: -24, Draw: fmt.Sprint("pic ", protocol.StatAmmoIcon), ShownWith: protocol.StatAmmoIcon},
	{X: 200, Y: -24, Draw: "rnum", ShownWith: protocol.StatArmorIcon},
	{X: 250, Y: -24, Draw: fmt.Sprint("pic ", protocol.StatArmorIcon), ShownWith: protocol.StatArmorIcon},
	{X: 296, Y: -24, Draw: fmt.Sprint("pic ", protocol.StatSelectedIcon), ShownWith: protocol.StatSelectedIcon},
	{X: 0, Y: -50, Draw: fmt.Sprint("pic ", protocol.StatPickupIcon), ShownWith: protocol.StatPickupIcon},
	{X: 26, Y: -42, Draw: fmt.Sprint("stat_string ", protocol.StatPickupString), ShownWith: protocol.StatPickupIcon},
	{X: 246, Y: -50, Draw: fmt.Sprint("num 3 ", protocol.StatTimer), ShownWith: protocol.StatTimerIcon},
	{X: 296, Y: -50, Draw: fmt.Sprint("pic ", protocol.StatTimerIcon), ShownWith: protocol.StatTimerIcon},
	{X: 148, Y: -50, Draw: fmt.Sprint("pic ", protocol.StatHelpIcon), ShownWith: protocol.StatHelpIcon},
}

// statusBar returns the layout that draws the fields.
func statusBar(fields []Field) string {
	var layout []string
	for _, field := range fields {
		words := fmt.Sprintf("xv %d yb %d %s", field.X, field.Y, field.Draw)
		if field.Place != "" {
			words = field.Place + " " + field.Draw
		} else if field.Y > 0 {
			words = fmt.Sprintf("xr %d yt %d %s", field.X, field.Y, field.Draw)
		}
		if field.ShownWith != Always {
			words = fmt.Sprintf("if %d %s endif", field.ShownWith, words)
		}
		layout = append(layout, words)
	}
	return strings.Join(layout, " ")
}

// Announce tells clients how to draw the status bar, and what players sound like.
func Announce(w *entity.World) {
	w.SetConfig(protocol.ConfigStatusBar, statusBar(slices.Concat(commonFields, RulesetOf(w).HUD().Fields)))
	for _, pair := range cries {
		w.Preload(pair[:]...)
	}
	w.Preload(
		"*death1.wav", "*death2.wav", "*death3.wav", "*death4.wav", "*fall1.wav", "*fall2.wav", "*gurp1.wav", "*gurp2.wav", "*jump1.wav",
		"player/gasp1.wav", "player/gasp2.wav", "player/watr_in.wav", "player/watr_out.wav", "player/watr_un.wav",
		"misc/udeath.wav", "misc/h2ohit1.wav", "misc/talk1.wav", "items/respawn1.wav", "weapons/noammo.wav",
		damage.MeatModel, damage.HeadModel, damage.SkullModel,
	)
}

// stat fits a number into a stat.
func stat(n int) int16 { return int16(min(max(n, math.MinInt16), math.MaxInt16)) }

// Blinking alternates every 0.8 seconds.
func Blinking(w *entity.World) bool { return w.Now/(8*entity.Frame)%2 == 1 }

// showStatus fills in the numbers and icons of the status bar.
func (p *Player) showStatus(w *entity.World, e *entity.Entity, stats *[32]int16) {
	gear := &p.Gear
	icon := func(id item.ID) int16 { return int16(w.Image(id.Item().Icon)) }
	stats[protocol.StatHealthIcon], stats[protocol.StatHealth] = icon(item.Health), stat(e.Health)
	stats[protocol.StatFrags] = stat(p.Record.Frags)
	if p.Watching {
		return
	}
	ammo, armor := gear.Held.Item().Ammo, gear.Armor()
	stats[protocol.StatAmmoIcon], stats[protocol.StatAmmo] = icon(ammo), stat(gear.Counts[ammo])
	stats[protocol.StatArmorIcon], stats[protocol.StatArmor] = icon(armor), stat(gear.Counts[armor])
	if gear.PowerArmor() != damage.NoPowerArmor && (armor == item.None || Blinking(w)) {
		stats[protocol.StatArmorIcon], stats[protocol.StatArmor] = icon(item.PowerShield), stat(gear.Counts[item.Cells])
	}
	stats[protocol.StatSelectedIcon], stats[protocol.StatSelectedItem] = icon(gear.Selected), int16(gear.Selected)
	if senses := &p.Senses; w.Now < senses.FoundUntil {
		stats[protocol.StatPickupIcon], stats[protocol.StatPickupString] = icon(senses.Found), int16(protocol.ItemConfig(int(senses.Found)))
	}
	if w.Now < p.Senses.FlashUntil {
		stats[protocol.StatFlashes] = p.Senses.Flashes
	}
	if power, ok := p.strongestPower(w); ok {
		stats[protocol.StatTimerIcon], stats[protocol.StatTimer] = icon(power.id), stat(int((power.until-w.Now)/time.Second))
	}
	if p.Help.News && Blinking(w) {
		stats[protocol.StatHelpIcon] = int16(w.Image("i_help"))
	} else if p.Profile.Side == 0 { // the gun is not drawn
		stats[protocol.StatHelpIcon] = icon(gear.Held)
	}
}
