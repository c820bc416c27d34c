package menu

import (
	"cmp"
	"image"
	"image/color"
	"strings"

	"github.com/q2vk/q2vk/client/internal/menu/paint"
	"github.com/q2vk/q2vk/renderer"
)

var (
	ground = color.NRGBA{14, 15, 18, 255}
	well   = color.NRGBA{4, 4, 6, 200}
	groove = color.NRGBA{62, 64, 72, 255}
	faint  = color.NRGBA{108, 108, 114, 255}
	muted  = color.NRGBA{156, 155, 154, 255}
	ink    = color.NRGBA{208, 205, 198, 255}
	bright = color.NRGBA{255, 252, 244, 255} // of the focused item
	accent = color.NRGBA{236, 146, 52, 255}
	alarm  = color.NRGBA{255, 116, 100, 255}

	titleText   = paint.Style{Size: 28, Bold: true, Color: bright}
	largeText   = paint.Style{Size: 19, Bold: true, Color: ink}
	bodyText    = paint.Style{Size: 15, Color: ink}
	smallText   = paint.Style{Size: 13, Color: muted}
	headingText = paint.Style{Size: 12, Bold: true, Color: accent}
)

func translucent(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// HidesHUD reports whether the menu is open, at a page that has no bearing on the HUD.
func (m *Menu) HidesHUD() bool { return m.IsOpen() && !m.top().clear }

// Draw lays the menu over a scene. The page that shows the player replaces its view.
func (m *Menu) Draw(scene *renderer.Scene) {
	if !m.IsOpen() {
		m.drawReminder(scene)
		return
	}
	p, v, l := &m.painter, m.top(), m.layout()
	p.Begin(scene, m.screen)
	if m.stack[0].arrival {
		scene.Particles, scene.Lights = scene.Particles[:0], scene.Lights[:0]
	}
	if c, counting := m.mode.(*countdown); counting {
		c.draw(p)
		return
	}
	if v.player != nil {
		m.drawPlayer(scene, l.aside, v.player())
	} else {
		m.drawBackdrop(l, scene.View.FOV > 0)
	}
	m.drawTitle(l)
	if v.panel != nil {
		v.panel.draw()
		return
	}
	p.Paragraph(l.about, v.about, bodyText.In(muted))
	if v.banner != nil {
		v.banner(l.banner)
	}
	for i := v.first; i < min(v.first+l.rows, len(v.rows)); i++ {
		m.drawRow(v.rows[i], l.row(i-v.first), i == v.focus)
	}
	m.drawScrollBar(l.scrollBar(), v.first, l.rows, len(v.rows))
	if row := v.focused(); row.aside != nil {
		row.aside(p, l.aside)
	} else if v.aside != nil {
		v.aside(p, l.aside)
	}
	m.drawHelp(l)
}

// drawBackdrop darkens the side that the items are on.
func (m *Menu) drawBackdrop(l layout, overView bool) {
	p, all := &m.painter, m.screen.Bounds()
	if !overView {
		p.Fill(all, ground)
		if picture := m.Store().Skin("pics/conback.pcx"); picture != nil {
			p.Stretch(all, picture, translucent(paint.White, 200))
		}
		p.Glow(l.aside.Inset(-all.Dy()/2), translucent(accent, 30))
	} else if !m.top().clear {
		p.Fill(all, translucent(ground, 130))
	}
	panel, rest := cutLeft(all, l.list.Max.X+14)
	fade, _ := cutLeft(rest, 120)
	if m.top().clear && overView {
		fade.Max.X = fade.Min.X + 24
	}
	p.Fill(panel, translucent(ground, 224))
	p.Fade(fade, translucent(ground, 224))
}

func (m *Menu) drawTitle(l layout) {
	p, box := &m.painter, l.title
	if m.hasBackButton() {
		style := smallText.At(paint.Centre)
		if m.pointer.seen && m.pointer.at.In(l.backButton()) {
			style.Color = accent
		}
		p.Text(l.backButton(), "‹ Back", style)
		box.Max.X = l.backButton().Min.X
	}
	p.Text(box, m.top().title, titleText)
	p.Fade(image.Rect(l.title.Min.X, l.title.Max.Y-2, l.list.Max.X+60, l.title.Max.Y), accent)
}

func (m *Menu) drawRow(row item, box image.Rectangle, focused bool) {
	p, style := &m.painter, bodyText
	label := image.Rect(box.Min.X+padding, box.Min.Y, box.Max.X-padding, box.Max.Y)
	if row.widget == nil {
		label.Min.Y += 6
		words := strings.ToUpper(row.label)
		_, rule := cutLeft(label, p.Width(words, headingText)+8)
		p.Text(label, words, headingText)
		p.Fill(strip(rule, 1), translucent(groove, 160))
		return
	}
	if m.top().large {
		style = largeText
	} else if row.primary {
		style.Bold = true
	}
	if focused {
		m.drawFocus(box)
		style.Color = bright
	}
	if row.refusal != "" {
		style.Color = faint
	}
	if b, isButton := row.widget.(button); isButton {
		label.Max.X -= min(p.Width(b.detail, smallText)+4, control(box).Dx())
	} else {
		label.Max.X = control(box).Min.X - 4
	}
	p.Text(label, row.label, style)
	row.widget.draw(m, control(box), style)
}

func (m *Menu) drawFocus(row image.Rectangle) {
	edge, _ := cutLeft(row, 3)
	m.painter.Fill(row, translucent(accent, 22))
	m.painter.Fade(row, translucent(accent, 60))
	m.painter.Fill(edge, accent)
}

func (m *Menu) drawScrollBar(track image.Rectangle, first, visible, total int) {
	if total <= visible {
		return
	}
	track.Min.X, track.Max.X = track.Min.X+5, track.Min.X+9
	length := max(track.Dy()*visible/total, 16)
	_, below := cutTop(track, (track.Dy()-length)*first/(total-visible))
	thumb, _ := cutTop(below, length)
	m.painter.Fill(track, translucent(groove, 140))
	m.painter.Fill(thumb, muted)
}

// A hint says what a key does.
type hint struct{ key, effect string }

func (m *Menu) drawHelp(l layout) {
	p, row, style := &m.painter, m.top().focused(), smallText
	if m.notice.problem {
		style.Color = alarm
	} else if m.notice.text != "" {
		style.Color = accent
	}
	p.Fill(image.Rect(l.help.Min.X, l.help.Min.Y-5, l.help.Max.X, l.help.Min.Y-4), translucent(groove, 160))
	p.Paragraph(l.help, cmp.Or(m.notice.text, row.refusal, row.help), style)
	m.drawHints(l.hints, m.hints(row))
}

func (m *Menu) drawHints(box image.Rectangle, hints []hint) {
	p := &m.painter
	for _, h := range hints {
		box = m.drawKey(box, h.key, muted)
		p.Text(box, h.effect, smallText)
		box.Min.X += p.Width(h.effect, smallText) + 12
	}
}

func (m *Menu) hints(row item) (hints []hint) {
	if m.mode != nil {
		return m.mode.hints(m.usesPad)
	}
	accept, erase, cancel := "Enter", "Del", "Esc"
	if m.usesPad {
		accept, erase, cancel = "A", "X", "B"
	}
	if _, steps := row.widget.(stepper); steps {
		hints = append(hints, hint{"◄ ►", "Change"})
	} else if row.widget != nil {
		hints = append(hints, hint{accept, "Select"})
	}
	if c, ok := row.widget.(choice); ok && len(c.options) > longestCycle {
		hints = append(hints, hint{accept, "List"})
	}
	if row.remove != nil {
		hints = append(hints, hint{erase, "Remove"})
	}
	if m.canGoBack() {
		hints = append(hints, hint{cancel, cmp.Or(m.top().backLabel, "Back")})
	}
	return hints
}

// drawKey draws a key's cap at the left of a box, and returns the rest of that.
func (m *Menu) drawKey(box image.Rectangle, label string, letters color.NRGBA) image.Rectangle {
	style := paint.Style{Size: 12, Color: letters, Align: paint.Centre}
	keycap, rest := cutLeft(box, min(max(m.painter.Width(label, style)+10, 18), box.Dx()))
	if keycap.Dx() >= 18 {
		m.painter.Fill(strip(keycap, 18), translucent(groove, 190))
		m.painter.Text(strip(keycap, 18), label, style)
	}
	rest.Min.X += 5
	return rest
}

// card is an aside of a title and some lines, on a plate.
func card(title, lines string) aside {
	return func(p *paint.Painter, box image.Rectangle) { drawCaption(p, drawPlate(p, box), title, lines) }
}

// drawPlate gives an aside a ground to be read on, and returns its inside.
func drawPlate(p *paint.Painter, box image.Rectangle) image.Rectangle {
	p.Fill(box, translucent(ground, 215))
	p.Outline(box, groove)
	return box.Inset(padding)
}

func drawCaption(p *paint.Painter, box image.Rectangle, title, lines string) image.Rectangle {
	box = p.Paragraph(box, title, bodyText.In(bright))
	box.Min.Y += 2
	return p.Paragraph(box, lines, smallText)
}
