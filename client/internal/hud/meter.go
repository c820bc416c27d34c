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
	stats   renderer.Stats // of the last frame
	drawnAt time.Duration

	gathering, shown struct {
		frames       int
		total, worst time.Duration
	}
}

// Frame counts a frame that has been drawn.
func (m *Meter) Frame(stats renderer.Stats, now time.Duration) {
	g, elapsed := &m.gathering, now-m.drawnAt
	m.stats, m.drawnAt = stats, now
	g.frames, g.total, g.worst = g.frames+1, g.total+elapsed, max(g.worst, elapsed)
	if g.total >= time.Second/2 {
		m.shown = *g
		g.frames, g.total, g.worst = 0, 0, 0
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// Rate is the frames a second of late.
func (m *Meter) Rate() int {
	return int(float64(m.shown.frames)/max(m.shown.total.Seconds(), 1e-3) + 0.5)
}

// DrawRate draws the frame rate in the top right corner, below a deathmatch's score.
func (m *Meter) DrawRate(c *canvas.Canvas) {
	if m.shown.frames > 0 {
		rate := float64(m.shown.frames) / m.shown.total.Seconds()
		c.Pen(c.Size.X-10*canvas.Cell, 32).Alt(true).Float(rate, 5, 0).Text(" fps")
	}
}

// DrawStats draws what a scene holds and what the last frame cost.
func (m *Meter) DrawStats(c *canvas.Canvas, scene *renderer.Scene) {
	const labelColumns, columns = 13, 23
	rows := 11
	if m.stats.GPU > 0 {
		rows++
	}
	for range m.stats.Timings.All() {
		rows++
	}
	at := image.Pt(c.Size.X-(columns+1)*canvas.Cell, 48)
	c.Fill(image.Rect(0, 0, columns*canvas.Cell, rows*canvas.Row).Add(at).Inset(-4), backdrop)
	row := func(label string) canvas.Pen {
		pen := c.Pen(at.X, at.Y).Alt(true).Text(label).Alt(false).Skip(labelColumns - len(label))
		at.Y += canvas.Row
		return pen
	}
	timing := func(label string, d time.Duration) { row(label).Float(milliseconds(d), 7, 2).Text(" ms") }

	row("path").Skip(10 - len(m.stats.Path)).Text(string(m.stats.Path))
	timing("frame", m.shown.total/time.Duration(max(m.shown.frames, 1)))
	timing("worst", m.shown.worst)
	timing("waiting", m.stats.Wait)
	timing("latency", m.stats.Latency)
	row("draws").Int(m.stats.Draws, 10)
	row("triangles").Int(m.stats.Triangles, 10)
	row("models").Int(len(scene.Entities), 10)
	row("brushes").Int(len(scene.Brushes), 10)
	row("lights").Int(len(scene.Lights), 10)
	row("particles").Int(len(scene.Particles), 10)
	if m.stats.GPU > 0 {
		timing("GPU", m.stats.GPU)
	}
	for pass, spent := range m.stats.Timings.All() {
		timing(pass, spent)
	}
}
