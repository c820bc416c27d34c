package matchhud

import (
	"image/color"
	"math"
	"time"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/internal/engine/hudinfo"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/protocol"
)

// How long each cue shows.
const (
	feedTime  = 6 * time.Second
	hitTime   = 350 * time.Millisecond
	fragTime  = 1800 * time.Millisecond
	woundTime = 1400 * time.Millisecond
)

// cues are what has just happened. The lists have the newest last.
type cues struct {
	feed   [5]kill
	wounds [4]wound
	hit    timer
	heavy  bool // the hit
	frag   timer
	victim string // of the frag
	news   announcement
	sides  [2]teams.Side // as of the news
}

type kill struct {
	timer
	killer, victim       string
	killerInk, victimInk color.NRGBA
	weapon               hudinfo.Weapon
	own                  bool
}

type wound struct {
	timer
	yaw float32
}

// A timer runs for a while of the level's time.
type timer struct{ start, length time.Duration }

// left is the share that remains, which is none before the start.
func (t timer) left(now time.Duration) float32 {
	if now < t.start || now >= t.start+t.length {
		return 0
	}
	return 1 - float32(now-t.start)/float32(t.length)
}

func push[T any](list []T, newest T) {
	copy(list, list[1:])
	list[len(list)-1] = newest
}

func (h *HUD) noteEvent(m *protocol.ConfigString) {
	const heavyBlow = 50
	now := h.Level.Time()
	if !h.Active() || now == 0 { // a recording begins with the last events before it
		return
	}
	if m.Index == hudinfo.KillConfig {
		h.noteKill(m.Value, now)
	} else if blows, ok := hudinfo.ParseBlows(m.Value); ok {
		if blows.Dealt > 0 {
			h.hit, h.heavy = timer{now, hitTime}, blows.Dealt >= heavyBlow
		}
		if blows.Taken > 0 {
			push(h.wounds[:], wound{timer{now, woundTime}, float32(blows.Yaw)})
		}
	}
}

func (h *HUD) noteKill(text string, now time.Duration) {
	told, ok := hudinfo.ParseKill(text)
	if !ok {
		return
	}
	h.read(h.Level)
	killer, victim := &h.players[told.Killer], &h.players[told.Victim]
	push(h.feed[:], kill{
		timer: timer{now, feedTime}, killer: killer.name, victim: victim.name, killerInk: h.inkOf(killer), victimInk: h.inkOf(victim),
		weapon: told.Weapon, own: killer == h.shown || victim == h.shown,
	})
	if killer == h.shown && killer.present {
		h.frag, h.victim = timer{now, fragTime}, "Fragged "+victim.name
	}
}

func (h *HUD) drawFeed(top int) {
	const height, icon, gap = 20, 20, 6
	p := &h.painter
	for i := range h.feed {
		k := &h.feed[i]
		opacity := 10 * k.left(h.Level.Time())
		if opacity == 0 {
			continue
		}
		killerWidth, victimWidth := p.Width(k.killer, bodyText), p.Width(k.victim, bodyText)
		if k.killer != "" {
			killerWidth += gap
		}
		width := killerWidth + icon + victimWidth + 3*gap
		line := box(p.Size.X-margin-width, top+3, width, height)
		top = line.Max.Y
		p.Fill(line, faded(plate, opacity))
		if k.own {
			p.Outline(line, faded(accent, opacity))
		}
		take(&line, gap)
		p.Text(take(&line, killerWidth), k.killer, bodyText.In(faded(k.killerInk, opacity)))
		if means := take(&line, icon); k.weapon == hudinfo.NoWeapon {
			p.Stretch(means.Inset(3), h.shapes.get().cross, faded(alarm, opacity))
		} else {
			h.drawIcon(means, h.Picture(hudinfo.Weapons[k.weapon].Icon), faded(paint.White, opacity))
		}
		take(&line, gap)
		p.Text(line, k.victim, bodyText.In(faded(k.victimInk, opacity)))
	}
}

// drawCues marks the crosshair for a hit, and draws an arc towards each attacker.
func (h *HUD) drawCues(yaw float32) {
	const radius, dots, step = 84, 14, 0.028
	p, now := &h.painter, h.Level.Time()
	middle := p.Size.Div(2)
	for _, w := range h.wounds {
		opacity, bearing := 2*w.left(now), float64(yaw-w.yaw)*math.Pi/180
		for dot := -dots; dot <= dots && opacity > 0; dot++ {
			size := 11 - max(dot, -dot)/2
			p.Glow(square(around(middle, radius, bearing+float64(dot)*step), size), faded(color.NRGBA{255, 36, 24, 130}, opacity))
		}
	}
	if opacity := 2 * h.hit.left(now); opacity > 0 {
		size, tint := 12, bright
		if h.heavy {
			size, tint = 16, accent
		}
		p.Stretch(square(middle, size).Inset(-1), h.shapes.get().cross, faded(plate, opacity))
		p.Stretch(square(middle, size), h.shapes.get().cross, faded(tint, opacity))
	}
	if opacity := 5 * h.frag.left(now); opacity > 0 && h.status.Stage != hudinfo.Dying && h.status.Stage != hudinfo.Dead {
		h.drawLabel(middle.Y+44, h.victim, bodyText.In(bright), opacity)
	}
}
