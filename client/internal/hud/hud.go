// Package hud draws what lies over the view in play: the status bar, scoreboards and
// the help computer, the inventory, the crosshair, centre prints and the readouts.
package hud

import (
	"image"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/asset"
	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/protocol"
	"github.com/q2vk/q2vk/sim"
)

// Level is what layouts refer to.
type Level interface {
	Server() *protocol.ServerData
	Config(protocol.ConfigIndex) string
	StatusBar() string
	Player(number int) (name string, icon *asset.Texture)
	Time() time.Duration
}

// Keys finds the key that runs a command.
type Keys interface {
	KeyFor(command, argument string) event.Key
}

// HUD remembers the text that a server has sent for display.
type HUD struct {
	level Level
	keys  Keys

	layout     string
	inventory  [protocol.MaxItems]int16
	notice     string
	noticeTime time.Duration

	omittedStats uint32
	omitsLayout  bool

	crosshair     crosshair
	noticeSeconds *console.Var
}

// New adds the HUD's variables to a console.
func New(c *console.Console, level Level, keys Keys) *HUD {
	return &HUD{
		level: level, keys: keys,
		crosshair:     declareCrosshair(c),
		noticeSeconds: c.Var("scr_centertime", "2.5", console.Archive, "Seconds that a message stays in the middle of the screen."),
	}
}

// Message takes in what a server says, and ignores what is not for the HUD.
func (h *HUD) Message(message protocol.Message) {
	switch m := message.(type) {
	case *protocol.ServerData:
		h.layout, h.inventory, h.notice = "", [protocol.MaxItems]int16{}, ""
	case *protocol.Layout:
		h.layout = m.Text
	case *protocol.Inventory:
		h.inventory = m.Counts
	case *protocol.CenterPrint:
		h.notice, h.noticeTime = m.Text, h.level.Time()
	}
}

// Pictures names those that the HUD draws without the server naming them.
func Pictures() []string {
	return slices.Concat(digitPictures[false][:], digitPictures[true][:], crosshairs[1:],
		[]string{"field_3", "inventory", "conchars", "conback", "net", "pause", "help", "tag1", "tag2"})
}

// Omit leaves out what is shown in another way: a bit for each stat, and the layout.
func (h *HUD) Omit(stats uint32, layout bool) { h.omittedStats, h.omitsLayout = stats, layout }

// Draw draws the HUD of a player.
func (h *HUD) Draw(c *canvas.Canvas, player *sim.PlayerState) {
	h.crosshair.draw(c, float32(player.Stats[protocol.StatHealth]))
	open := player.Stats[protocol.StatLayouts]
	l := layout{canvas: c, level: h.level, stats: &player.Stats, more: &player.MoreStats}
	l.omitted = h.omittedStats
	l.run(h.level.StatusBar())
	l.omitted = 0
	if open&protocol.ShowLayout != 0 && !h.omitsLayout {
		l.run(h.layout)
	}
	if open&protocol.ShowInventory != 0 {
		h.drawInventory(c, int(player.Stats[protocol.StatSelectedItem]))
	}
	if float32((h.level.Time() - h.noticeTime).Seconds()) < h.noticeSeconds.Float() {
		h.drawNotice(c)
	}
}

// DrawLayout draws the latest layout alone, whether or not the player has it open.
func (h *HUD) DrawLayout(c *canvas.Canvas, player *sim.PlayerState) {
	l := layout{canvas: c, level: h.level, stats: &player.Stats, more: &player.MoreStats}
	l.run(h.layout)
}

func (h *HUD) drawNotice(c *canvas.Canvas) {
	y := c.Size.Y * 35 / 100
	if strings.Count(h.notice, "\n") >= 4 {
		y = 48
	}
	for rest := h.notice; rest != ""; y += canvas.Cell {
		var line string
		line, rest = canvas.Wrap(rest, c.Size.X/canvas.Cell)
		c.Pen((c.Size.X-len(line)*canvas.Cell)/2, y).Text(line)
	}
}

func (h *HUD) drawInventory(c *canvas.Canvas, selected int) {
	const rows = 17
	var list [protocol.MaxItems]int
	held, place := list[:0], 0
	for item, count := range &h.inventory {
		if item == selected {
			place = len(held)
		}
		if count != 0 {
			held = append(held, item)
		}
	}
	held = held[max(min(place-rows/2, len(held)-rows), 0):]

	corner := c.Size.Sub(image.Pt(256, virtualHeight)).Div(2)
	c.Picture(corner.Add(image.Pt(0, 8)), c.Find("inventory"))
	row := func(n int) canvas.Pen { return c.Pen(corner.X+24, corner.Y+24+n*canvas.Cell) }
	row(0).Text("hotkey ### item")
	row(1).Text("------ --- ----")
	for n, item := range held[:min(len(held), rows)] {
		name, hotkey := h.level.Config(protocol.ItemConfig(item)), ""
		if key := h.keys.KeyFor("use", name); key != event.KeyNone {
			hotkey = key.String()
			hotkey = hotkey[:min(len(hotkey), 6)]
		}
		row(n+2).Alt(item != selected).Skip(6-len(hotkey)).Text(hotkey).Skip(1).Int(int(h.inventory[item]), 3).Skip(1).Text(name)
		if item == selected {
			row(n + 2).Skip(-1).Glyph(canvas.GlyphDot)
		}
	}
}
