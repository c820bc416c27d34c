package hud

import (
	"image"
	"image/color"
	"time"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/renderer"
)

var backdrop = color.NRGBA{A: 150}

// Meter sums up recent frames, often enough to follow and seldom enough to read.
type Meter struct {
	Stats renderer.Stats // of the last frame drawn

	gathering, shown struct {
		frames       int
		total, worst time.Duration
	}
}

// Frame counts a frame that took some time.
func (m *Meter) Frame(elapsed time.Duration) {
	g := &m.gathering
	g.frames, g.total, g.worst = g.frames+1, g.total+elapsed, max(g.worst, elapsed)
	if g.total >= time.Second/2 {
		m.shown = *g
		g.frames, g.total, g.worst = 0, 0, 0
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// DrawRate draws the frame rate in the top right corner, below a deathmatch's score.
func (m *Meter) DrawRate(c *canvas.Canvas) {
	if m.shown.frames > 0 {
		rate := float64(m.shown.frames) / m.shown.total.Seconds()
		c.Pen(c.Size.X-10*canvas.Cell, 32).Alt(true).Float(rate, 5, 0).Text(" fps")
	}
}

// DrawStats draws what a scene holds and what the last frame cost.
func (m *Meter) DrawStats(c *canvas.Canvas, scene *renderer.Scene) {
	const columns = 20
	rows := 10
	if m.Stats.GPU > 0 {
		rows += 1 + len(m.Stats.Passes)
	}
	at := image.Pt(c.Size.X-(columns+1)*canvas.Cell, 48)
	c.Fill(image.Rect(0, 0, columns*canvas.Cell, rows*canvas.Row).Add(at).Inset(-4), backdrop)
	row := func(label string) canvas.Pen {
		pen := c.Pen(at.X, at.Y).Alt(true).Text(label).Alt(false).Skip(10 - len(label))
		at.Y += canvas.Row
		return pen
	}
	timing := func(label string, d time.Duration) { row(label).Float(milliseconds(d), 7, 2).Text(" ms") }

	row("path").Skip(10 - len(m.Stats.Path)).Text(string(m.Stats.Path))
	timing("frame", m.shown.total/time.Duration(max(m.shown.frames, 1)))
	timing("worst", m.shown.worst)
	timing("waiting", m.Stats.Wait)
	row("draws").Int(m.Stats.Draws, 10)
	row("triangles").Int(m.Stats.Triangles, 10)
	row("models").Int(len(scene.Entities), 10)
	row("brushes").Int(len(scene.Brushes), 10)
	row("lights").Int(len(scene.Lights), 10)
	row("particles").Int(len(scene.Particles), 10)
	if m.Stats.GPU > 0 {
		timing("GPU", m.Stats.GPU)
		for pass, spent := range m.Stats.Passes {
			timing(renderer.Pass(pass).String(), spent)
		}
	}
}
