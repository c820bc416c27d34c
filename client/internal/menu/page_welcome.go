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
)

const countdownTime = 3 * time.Second

// basicControls are what the welcome shows, in two columns.
var basicControls = [...]struct {
	label    string
	commands []string
}{
	{"Move", []string{"+forward", "+moveleft", "+back", "+moveright"}}, {"Look", nil},
	{"Jump", []string{"+moveup"}}, {"Fire", []string{"+attack"}},
	{"Crouch", []string{"+movedown"}}, {"Next weapon", []string{"weapnext"}},
	{"Scores (hold)", []string{"score"}}, {"Weapon wheel (hold)", []string{"+wheel"}},
}

// followWelcome opens the welcome once the match is there, since joining one closes the menu.
func (m *Menu) followWelcome() {
	if m.welcomeDue && m.Situation() == Match {
		m.welcomeDue = false
		m.openAt(welcomePage)
	}
	if c, counting := m.mode.(*countdown); counting {
		c.advance(m)
	}
}

func welcomePage(m *Menu) page {
	start := func() { m.mode = &countdown{end: m.now + countdownTime} }
	return page{
		title: "Welcome", about: m.matchGoal() + " Run over weapons, armour and health to pick them up.",
		banner: m.drawControls, bannerHeight: 170, large: true, onBack: start,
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
	if e.Kind == event.Button && e.Down && !e.Repeat && actions[e.Key] == cancel {
		m.mode = nil
	}
}

func (*countdown) hints(bool) []hint { return nil }

func (c *countdown) draw(p *paint.Painter) {
	box := image.Rect(-70, -110, 70, 10).Add(p.Size.Div(2))
	words, number := cutTop(drawPlate(p, box), 24)
	p.Text(words, "Get ready", largeText.At(paint.Centre))
	p.Text(number, strconv.Itoa(max(c.seconds, 1)), paint.Style{Size: 64, Bold: true, Color: accent, Align: paint.Centre})
}
