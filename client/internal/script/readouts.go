package script

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/client/internal/colour"
	"github.com/q2vk/q2vk/console"
)

const refreshInterval = 50 * time.Millisecond

type readout struct {
	name string
	at   image.Point // negative is from the right or the bottom
	tint color.NRGBA
	alt  bool
	text string
}

// Readouts are the macros and variables that a player has put on the HUD.
type Readouts struct {
	console *console.Console
	list    []readout
	due     time.Duration
}

// NewReadouts adds their commands to a console.
func NewReadouts(c *console.Console) *Readouts {
	r := &Readouts{console: c}
	c.Command("draw", "[NAME X Y [COLOUR]]: Show a macro or a variable on the HUD; -1 -1 is the bottom right corner.", r.add).Yield()
	c.Command("undraw", "all|NAME: Undo draw.", func(args []string) error {
		return remove(&r.list, args, func(old readout) bool { return strings.EqualFold(old.name, strings.Join(args, " ")) })
	}).Yield()
	return r
}

func (r *Readouts) add(args []string) error {
	if len(args) == 0 {
		for _, shown := range r.list {
			r.console.Printf("draw %s %d %d\n", shown.name, shown.at.X, shown.at.Y)
		}
		return nil
	}
	args = slices.Concat(args, []string{"none", "none"})
	x, xErr := strconv.ParseInt(args[1], 10, 16)
	y, err := strconv.ParseInt(args[2], 10, 16)
	if xErr != nil || err != nil {
		return errors.New("usage: draw NAME X Y [COLOUR]")
	}
	added := readout{name: strings.ToLower(args[0]), at: image.Pt(int(x), int(y)), tint: canvas.White, alt: args[3] == "alt"}
	if !added.alt && args[3] != "none" {
		added.tint, err = colour.Parse(args[3])
	}
	if err != nil {
		return fmt.Errorf("draw: %w", err)
	}
	added.text, _ = r.console.Value(added.name)
	r.list = slices.DeleteFunc(r.list, func(old readout) bool { return old.name == added.name })
	return add(&r.list, added)
}

// Update reads the texts anew, often enough to follow and not in every frame.
func (r *Readouts) Update(now time.Duration) {
	if now < r.due {
		return
	}
	r.due = now + refreshInterval
	for i := range r.list {
		r.list[i].text, _ = r.console.Value(r.list[i].name)
	}
}

// Draw draws them all.
func (r *Readouts) Draw(c *canvas.Canvas) {
	for _, shown := range r.list {
		at := shown.at
		if at.X < 0 {
			at.X += c.Size.X + 1 - len(shown.text)*canvas.Cell
		}
		if at.Y < 0 {
			at.Y += c.Size.Y + 1 - canvas.Cell
		}
		c.Pen(at.X, at.Y).Tint(shown.tint).Alt(shown.alt).Text(shown.text)
	}
}
