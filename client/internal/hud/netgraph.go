package hud

import (
	"image"
	"image/color"
	"time"

	"github.com/q2vk/q2vk/client/internal/canvas"
)

// Outcome is what became of a snapshot.
type Outcome uint8

// The fates.
const (
	Arrived    Outcome = iota + 1
	Missed             // it arrived, and prediction had been wrong
	Suppressed         // by the rate limit
	Lost
)

var fateColors = [...]color.NRGBA{
	Arrived: {60, 220, 60, 255}, Missed: {80, 160, 255, 255}, Suppressed: {240, 220, 40, 255}, Lost: {255, 50, 40, 255},
}

const (
	graphWidth  = 192
	graphHeight = 40
	graphPing   = 300 * time.Millisecond // at the top
)

// NetGraph has a bar for each recent snapshot, as tall as its ping.
type NetGraph struct {
	bars [graphWidth]struct {
		outcome Outcome
		ping    time.Duration
	}
	next int
}

// Add records the next snapshot.
func (g *NetGraph) Add(outcome Outcome, ping time.Duration) {
	g.bars[g.next].outcome, g.bars[g.next].ping = outcome, ping
	g.next = (g.next + 1) % graphWidth
}

// Summary returns the mean ping, and the share of snapshots that were lost.
func (g *NetGraph) Summary() (ping time.Duration, loss float64) {
	var counts [Lost + 1]int
	for _, bar := range &g.bars {
		counts[bar.outcome]++
		ping += bar.ping
	}
	arrived := counts[Arrived] + counts[Missed]
	return ping / time.Duration(max(arrived, 1)), float64(counts[Lost]) / float64(max(arrived+counts[Lost], 1))
}

// Draw draws the graph at the left, above the status bar.
func (g *NetGraph) Draw(c *canvas.Canvas, misses int) {
	box := image.Rect(0, -graphHeight, graphWidth, 0).Add(image.Pt(8, c.Size.Y-64))
	c.Fill(box.Inset(-2), backdrop)
	for x := range graphWidth {
		bar := g.bars[(g.next+x)%graphWidth]
		height := min(1+int(bar.ping*graphHeight/graphPing), graphHeight)
		if bar.outcome >= Suppressed {
			height = graphHeight
		}
		if bar.outcome != 0 {
			c.Fill(image.Rect(box.Min.X+x, box.Max.Y-height, box.Min.X+x+1, box.Max.Y), fateColors[bar.outcome])
		}
	}
	ping, loss := g.Summary()
	c.Pen(box.Min.X, box.Min.Y-canvas.Cell-4).
		Float(milliseconds(ping), 0, 0).Text(" ms ").Float(100*loss, 0, 0).Text("% lost ").Int(misses, 0).Text(" missed")
}
