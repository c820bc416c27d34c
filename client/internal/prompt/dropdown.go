package prompt

import (
	"image"
	"image/color"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
)

const (
	maxCommandLength = 1024
	slideSpeed       = 3 // screens a second
)

// DropDown is the console that slides over the view.
type DropDown struct {
	console *console.Console
	log     *Log
	editor  Editor
	open    bool
	height  float32 // as a share of the screen
	now     time.Duration

	recalled int    // how many lines back in the history the editor is
	draft    string // what it held before that
	scrolled bool
	bottom   int // while scrolled, the line after the last one shown
	page     int // lines
	columns  int
}

// NewDropDown returns a closed console.
func NewDropDown(c *console.Console, log *Log) *DropDown {
	return &DropDown{console: c, log: log, editor: Editor{Limit: maxCommandLength}, page: 10, columns: 78}
}

// IsOpen reports whether the console takes the keyboard.
func (d *DropDown) IsOpen() bool { return d.open }

// Typed is the line before the cursor, while the console is open.
func (d *DropDown) Typed() string {
	if !d.open {
		return ""
	}
	return string(d.editor.text[:d.editor.cursor])
}

// Visible reports whether any of the console is on screen.
func (d *DropDown) Visible() bool { return d.height > 0 }

// Sliding reports whether the console has yet to reach where it is going.
func (d *DropDown) Sliding() bool { return d.open && d.height < 0.5 || !d.open && d.height > 0 }

// SetOpen starts the console on its way down or up.
func (d *DropDown) SetOpen(open bool) {
	if open != d.open {
		d.open, d.editor.ctrl = open, false
		d.log.Dismiss()
	}
}

// Advance slides the console. With nothing behind it, it fills the screen at once.
func (d *DropDown) Advance(elapsed time.Duration, alone bool) {
	d.now += elapsed
	step := slideSpeed * float32(elapsed.Seconds())
	switch {
	case d.open && alone:
		d.height = 1
	case d.open:
		d.height = min(d.height+step, 0.5)
	case d.height > 0.5:
		d.height = 0
	default:
		d.height = max(d.height-step, 0)
	}
}

// Handle takes input while the console is open.
func (d *DropDown) Handle(e event.Event) {
	if e.Kind != event.Button || !e.Down {
		d.editor.Handle(e)
		return
	}
	switch key, ctrl := e.Key, d.editor.ctrl; {
	case isEnter(key):
		d.console.Submit(d.editor.Text())
		d.editor.SetText("")
		d.recalled, d.scrolled = 0, false
	case key == event.KeyTab:
		d.complete()
	case key == event.KeyUp || ctrl && key == 'p':
		d.recall(1)
	case key == event.KeyDown || ctrl && key == 'n':
		d.recall(-1)
	case key == event.KeyPageUp:
		d.scroll(-d.page)
	case key == event.KeyPageDown:
		d.scroll(d.page)
	case key == event.WheelUp:
		d.scroll(-3)
	case key == event.WheelDown:
		d.scroll(3)
	case ctrl && key == event.KeyHome:
		d.scroll(-console.ScrollbackLines)
	case ctrl && key == event.KeyEnd:
		d.scrolled = false
	case ctrl && key == 'l':
		d.console.Append("clear")
	default:
		d.editor.Handle(e)
	}
}

func (d *DropDown) complete() {
	after := string(d.editor.text[d.editor.cursor:])
	before, choices := d.console.Complete(string(d.editor.text[:d.editor.cursor]))
	d.editor.SetText(before)
	cursor := d.editor.cursor
	d.editor.insert(after)
	d.editor.cursor, d.scrolled = cursor, false
	if len(choices) > 1 {
		d.console.Printf("]%s\n%s", before, inColumns(choices, d.columns))
	}
}

func inColumns(words []string, width int) string {
	widest := 0
	for _, word := range words {
		widest = max(widest, len(word)+2)
	}
	var text strings.Builder
	for i, word := range words {
		text.WriteString(word)
		if (i+1)%max(width/widest, 1) == 0 || i == len(words)-1 {
			text.WriteByte('\n')
		} else {
			text.WriteString(strings.Repeat(" ", widest-len(word)))
		}
	}
	return text.String()
}

func (d *DropDown) recall(step int) {
	history := d.console.History()
	if d.recalled == 0 {
		d.draft = d.editor.Text()
	}
	d.recalled = min(max(d.recalled+step, 0), len(history))
	if d.recalled == 0 {
		d.editor.SetText(d.draft)
	} else {
		d.editor.SetText(history[len(history)-d.recalled])
	}
}

func (d *DropDown) scroll(lines int) {
	first, end := d.console.Scrollback()
	if !d.scrolled {
		d.bottom = end
	}
	d.bottom = max(d.bottom+lines, first+d.page)
	d.scrolled = d.bottom < end
}

// Draw draws as much of the console as has slid into view.
func (d *DropDown) Draw(c *canvas.Canvas) {
	if !d.Visible() {
		return
	}
	box := c.Bounds()
	box = box.Sub(image.Pt(0, int(float32(box.Dy())*(1-d.height))))
	Backdrop(c, box)
	c.Fill(image.Rect(0, box.Max.Y-1, box.Max.X, box.Max.Y), color.NRGBA{200, 120, 40, 255})

	y := box.Max.Y - 2*canvas.Cell
	d.columns, d.page = columns(c), max(y/canvas.Row-2, 1)
	d.editor.Draw(c.Pen(canvas.Cell, y).Glyph(']'), d.columns-1, d.now)
	first, end := d.console.Scrollback()
	if d.scrolled {
		y, end = y-canvas.Row, min(d.bottom, end)
		for x := canvas.Cell; x < c.Size.X; x += 4 * canvas.Cell {
			c.Pen(x, y).Alt(true).Glyph('^')
		}
	}
	for number := end - 1; number >= first && y > 0; number-- {
		y -= canvas.Row * canvas.Rows(d.console.Line(number), d.columns)
		d.log.drawLine(c, number, y, lineStyle{columns: columns(c), limit: box.Max.Y})
	}
}

// Backdrop covers a box with the console's picture, dark enough to read text on.
func Backdrop(c *canvas.Canvas, box image.Rectangle) {
	if picture := c.Find("conback"); picture != nil {
		c.Stretch(box, picture, color.NRGBA{170, 170, 170, 255})
	} else {
		c.Fill(box, color.NRGBA{12, 12, 16, 255})
	}
}
