package menu

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/teams"
	"github.com/q2vk/q2vk/renderer"
)

const (
	countdownTime = 3 * time.Second
	reminderTime  = 15 * time.Second
	scoresLabel   = "Scores (hold)"
)

// A keyedAction is what the welcome names the keys of.
type keyedAction struct {
	label    string
	commands []string
}

// basicControls are what the welcome shows, in two columns.
var basicControls = [...]keyedAction{
	{"Move", []string{"+forward", "+moveleft", "+back", "+moveright"}}, {"Look", nil},
	{"Jump", []string{"+moveup"}}, {"Fire", []string{"+attack"}},
	{"Crouch", []string{"+movedown"}}, {"Next weapon", []string{"weapnext"}},
	{scoresLabel, []string{"score"}}, {"Weapon wheel (hold)", []string{"+wheel"}},
}

// followWelcome opens the welcome once the match is there, since joining one closes the menu.
func (m *Menu) followWelcome() {
	switch {
	case m.welcomeDue && m.Situation() == Match:
		m.welcomeDue = false
		m.openAt(welcomePage)
	case m.welcomeDue && m.Situation() == Campaign:
		m.welcomeDue, m.reminder = false, reminder{due: true}
	}
	if c, counting := m.mode.(*countdown); counting {
		c.advance(m)
	}
}

func welcomePage(m *Menu) page {
	start := func() { m.mode = &countdown{end: m.now + countdownTime} }
	goal := m.matchGoal()
	if kind := m.kindOf(m.variable(cvar.Gametype).get()); kind.gametype != teams.Deathmatch {
		start, goal = m.Close, teamGoal(kind.gametype) // the choice of a team comes next, and waits too
	}
	return page{
		title: "Welcome", about: goal + " Run over weapons, armour and health to pick them up.",
		banner: m.drawControls, bannerHeight: 170, large: true, onBack: start, backLabel: "Start", arrival: true,
		items: fixed(
			do("Start the match", "It waits until you do. In play, Esc opens the menu.", start),
			link("Main menu", "The campaign, other matches, your keys and the options.", mainPage),
		),
	}
}

func (m *Menu) matchGoal() string {
	frags, minutes := m.variable(cvar.FragLimit).number(), m.variable(cvar.TimeLimit).number()
	switch {
	case frags > 0 && minutes > 0:
		return fmt.Sprintf("Be the first to %v frags, or lead after %s minutes.", frags, plainNumber(minutes))
	case frags > 0:
		return fmt.Sprintf("Be the first to %v frags.", frags)
	case minutes > 0:
		return fmt.Sprintf("Have the most frags after %s minutes.", plainNumber(minutes))
	}
	return "Frag the other players."
}

func (m *Menu) drawControls(box image.Rectangle) {
	p := &m.painter
	box = drawPlate(p, box)
	width, height := box.Dx()/2, box.Dy()/(len(basicControls)/2)
	for i, c := range basicControls {
		if c.label == scoresLabel && m.Situation() == Campaign {
			c = keyedAction{"Mission", []string{"cmd help"}}
		}
		cell := image.Rect(0, 0, width, height).Add(box.Min).Add(image.Pt(i%2*width, i/2*height))
		label, keys := cutLeft(cell, 120+i%2*40)
		p.Text(label, c.label, bodyText)
		if c.commands == nil {
			m.drawKey(keys, "Mouse", bright)
		}
		for _, command := range c.commands {
			keys = m.drawKey(keys, cmp.Or(strings.TrimPrefix(m.Bindings.LabelFor(command), command), "none"), bright)
		}
	}
}

// reminder is the welcome of a campaign, which begins in peace: the controls show for a
// while, and play goes on under them.
type reminder struct {
	due bool // once a film has ended and the level is in view
	end time.Duration
}

func (m *Menu) drawReminder(scene *renderer.Scene) {
	const width, height, statusBar = 520, 108, 64
	r := &m.reminder
	if !r.due && m.now >= r.end || scene.World == nil || m.Situation() != Campaign {
		return
	}
	if r.due {
		*r = reminder{end: m.now + reminderTime}
	}
	m.painter.Begin(scene, m.screen)
	size := m.screen.Size
	m.drawControls(image.Rect(0, 0, width, height).Add(image.Pt((size.X-width)/2, size.Y-statusBar-height)))
}

// countdown is the mode in which the match waits for a last few seconds, in plain view.
type countdown struct {
	end     time.Duration
	seconds int // that are shown
}

func (c *countdown) advance(m *Menu) {
	seconds := int((c.end - m.now + time.Second - 1) / time.Second)
	if seconds <= 0 {
		m.Play(soundEnter)
		m.Close()
	} else if seconds != c.seconds {
		m.Play(soundMove)
	}
	c.seconds = seconds
}

func (*countdown) handle(m *Menu, e event.Event) {
	if e.Kind != event.Button || !e.Down || e.Repeat {
		return
	}
	switch actions[e.Key] {
	case cancel:
		m.mode = nil
	case accept:
		m.Close()
	}
}

func (*countdown) hints(bool) []hint { return nil }

func (c *countdown) draw(p *paint.Painter) {
	box := image.Rect(-70, -110, 70, 10).Add(p.Size.Div(2))
	words, number := cutTop(drawPlate(p, box), 24)
	p.Text(words, "Get ready", largeText.At(paint.Centre))
	p.Text(number, strconv.Itoa(max(c.seconds, 1)), paint.Style{Size: 64, Bold: true, Color: accent, Align: paint.Centre})
}
