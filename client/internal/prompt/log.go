package prompt

import (
	"image"
	"image/color"
	"time"
	"unicode/utf8"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/protocol"
)

const recentLines = 4

// Log shows what a console has printed.
type Log struct {
	console *console.Console
	seconds *console.Var
	// highlighted holds, for each line in the second colour, its number plus one.
	highlighted [console.ScrollbackLines]int
	unseen      [console.ScrollbackLines]int // likewise, for each that stays off the view
	seen        int                          // lines before this one have a time
	hidden      int                          // lines before this one are not recent, whatever their time
	times       [recentLines]time.Duration
}

// NewLog adds the log's variable to a console.
func NewLog(c *console.Console) *Log {
	return &Log{console: c, seconds: c.Var(cvar.ConNotifyTime, "3", console.Archive, "Seconds that messages stay at the top of the view.")}
}

// Print prints a server's text, which may hold any byte, as plain ASCII that cannot
// steer a terminal.
func (l *Log) Print(text string, highlight bool) {
	if text != "" && (text[0] == 1 || text[0] == 2) {
		text, highlight = text[1:], true
	}
	_, start := l.console.Scrollback()
	l.console.Printf("%s", protocol.PlainText(text))
	for _, end := l.console.Scrollback(); highlight && start < end; start++ {
		l.highlighted[start%len(l.highlighted)] = start + 1
	}
}

// PrintUnseen is Print for text that belongs in the console but not over the view.
func (l *Log) PrintUnseen(text string) {
	_, start := l.console.Scrollback()
	l.Print(text, false)
	for _, end := l.console.Scrollback(); start < end; start++ {
		l.unseen[start%len(l.unseen)] = start + 1
	}
}

// Update notes when new lines appeared.
func (l *Log) Update(now time.Duration) {
	_, end := l.console.Scrollback()
	for l.seen = max(l.seen, end-recentLines); l.seen < end; l.seen++ {
		l.times[l.seen%recentLines] = now
	}
}

// Dismiss takes all that has been printed off the view.
func (l *Log) Dismiss() { _, l.hidden = l.console.Scrollback() }

// DrawRecent draws the latest lines from the top down, and returns where they end. Beside
// the match HUD they keep clear of its corner, and have a ground as its own words do.
func (l *Log) DrawRecent(c *canvas.Canvas, now time.Duration, besideHUD bool) (bottom int) {
	bottom = canvas.Row - canvas.Cell
	style := lineStyle{columns: columns(c), limit: c.Size.Y / 3}
	if besideHUD {
		style.columns, style.ground = style.columns*2/3, color.NRGBA{14, 15, 18, 200}
	}
	for number := max(l.seen-recentLines, l.hidden); number < l.seen; number++ {
		if l.unseen[number%len(l.unseen)] != number+1 && float32((now-l.times[number%recentLines]).Seconds()) < l.seconds.Float() {
			bottom += canvas.Row * l.drawLine(c, number, bottom, style)
		}
	}
	return bottom
}

func columns(c *canvas.Canvas) int { return c.Size.X/canvas.Cell - 2 }

type lineStyle struct {
	columns int
	limit   int // below which no row begins
	ground  color.NRGBA
}

// drawLine draws a line's rows from y down, and counts them all.
func (l *Log) drawLine(c *canvas.Canvas, number, y int, style lineStyle) (rows int) {
	alt := l.highlighted[number%len(l.highlighted)] == number+1
	for rest := l.console.Line(number); rest != "" || rows == 0; rows++ {
		var row string
		row, rest = canvas.Wrap(rest, style.columns)
		if pen := c.Pen(canvas.Cell, y+rows*canvas.Row).Alt(alt); pen.At.Y < style.limit {
			if style.ground.A != 0 && row != "" {
				c.Fill(image.Rect(-3, -1, utf8.RuneCountInString(row)*canvas.Cell+3, canvas.Row-1).Add(pen.At), style.ground)
			}
			for _, r := range row {
				pen = pen.Glyph(glyph(r))
			}
		}
	}
	return rows
}
