package target

import (
	"strings"
	"time"

	"github.com/q2vk/q2vk/game/internal/entity"
	"github.com/q2vk/q2vk/server"
)

// glyphs are what a character's texture shows on each frame.
const glyphs = "0123456789-: "

// character is a brush that shows one place of a display.
type character struct{ Place int } // from 1

func (*character) Kind() string { return "character" }

func spawnCharacter(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	if keys.Brush() {
		entity.Attach[character](w, e).Place = keys.Int("count", 0)
		e.Movement, e.State.Frame = entity.Pusher, uint16(len(glyphs)-1)
		w.Show(e, server.ShapeBrush)
	}
}

// display spells a text on the characters of its team.
type display struct{ Text string }

func (*display) Kind() string { return "display" }

func spawnDisplay(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	entity.Attach[display](w, e).Text = keys.Text("message")
}

func (d *display) Use(w *entity.World, e *entity.Entity, _ entity.Signal) {
	spell(w, e, []byte(d.Text))
}

func spell(w *entity.World, display *entity.Entity, text []byte) {
	for e := range w.Team(display) {
		if c, ok := e.Behaviour.(*character); ok && c.Place > 0 {
			e.State.Frame = uint16(len(glyphs) - 1)
			if c.Place <= len(text) && strings.IndexByte(glyphs, text[c.Place-1]) >= 0 {
				e.State.Frame = uint16(strings.IndexByte(glyphs, text[c.Place-1]))
			}
		}
	}
}

// clock counts seconds on a display, and fires its pathtarget when it gets to the end.
// One that counts neither up nor down shows the level's age, since the rules never
// read the time of day.
type clock struct {
	Display     string
	Alarm       entity.Targets
	Fields      int // seconds, then minutes, then hours
	First, Last int
	Step        int // 1, -1, or 0 for the level's age
	Seconds     int
	Repeats     bool
	Manual      bool // it waits to be used
	Activator   entity.Handle
}

func (*clock) Kind() string { return "clock" }

func spawnClock(w *entity.World, e *entity.Entity, keys *entity.Keys) {
	const up, down, startOff, repeats entity.SpawnFlags = 1, 2, 4, 8
	c := entity.Attach[clock](w, e)
	c.Alarm, c.Fields = keys.Targets(), min(max(keys.Int("style", 0), 0), 2)+1
	c.Display, c.Alarm.Target, c.Alarm.Message = c.Alarm.Target, c.Alarm.Path, ""
	c.Manual, c.Repeats = keys.Flags.Has(startOff), keys.Flags.Has(repeats)
	switch {
	case keys.Flags.Has(up):
		c.Step, c.Last = 1, keys.Int("count", 3600)
	case keys.Flags.Has(down):
		c.Step, c.First = -1, keys.Int("count", 0)
	default:
		c.Fields = 3
	}
	c.Seconds = c.First
	if c.Display == "" || c.Step < 0 && c.First <= 0 {
		keys.Reject("it needs a target, and a count to count down from")
	} else if !c.Manual {
		w.After(e, time.Second)
	}
}

func (c *clock) Use(w *entity.World, e *entity.Entity, signal entity.Signal) {
	if c.Manual && e.ThinkAt == 0 && c.Seconds == c.First {
		c.Activator = signal.Activator.Handle()
		c.Think(w, e)
	}
}

func (c *clock) Think(w *entity.World, e *entity.Entity) {
	if c.Step == 0 {
		c.Seconds = int(w.Now / time.Second)
	}
	var buffer [len("00:00:00")]byte
	for display := range w.Named(c.Display) {
		spell(w, display, c.face(buffer[:0]))
	}
	ended := c.Step != 0 && (c.Seconds-c.Last)*c.Step >= 0
	c.Seconds += c.Step
	if ended && c.Repeats {
		c.Seconds = c.First
	}
	if !ended || c.Repeats && !c.Manual {
		w.After(e, time.Second)
	}
	if ended && c.Alarm.Target != "" {
		c.Alarm.Fire(w, e, w.Get(c.Activator))
	}
}

// face writes the time with two places a field, and a blank for a leading zero.
func (c *clock) face(text []byte) []byte {
	units := [...]int{3600, 60, 1}
	for i, unit := range units[len(units)-min(max(c.Fields, 1), len(units)):] {
		value := max(c.Seconds, 0) / unit
		if i > 0 {
			text, value = append(text, ':'), value%60
		}
		text = append(text, byte('0'+value/10%10), byte('0'+value%10))
	}
	if text[0] == '0' {
		text[0] = ' '
	}
	return text
}
