package hud

import (
	"image"
	"image/color"
	"strconv"

	"github.com/q2vk/q2vk/client/internal/canvas"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/internal/engine/cvar"
)

var crosshairs = [...]string{"", "ch1", "ch2", "ch3"}

type crosshair struct {
	number, scale, x, y, byHealth *console.Var
	red, green, blue, alpha       *console.Var

	named   int // the number that picture was last made for
	picture string
}

func declareCrosshair(c *console.Console) crosshair {
	kept := func(name, initial, help string) *console.Var { return c.Var(name, initial, console.Archive, help) }
	return crosshair{
		number:   kept(cvar.Crosshair, "1", "The crosshair: 1 to 3, any other N that has a picture pics/chN, or 0 for none."),
		scale:    kept("ch_scale", "1", "Multiplies the crosshair's size, from 0.1 to 9.").Within(0.1, 9),
		x:        kept("ch_x", "0", "Moves the crosshair to the right."),
		y:        kept("ch_y", "0", "Moves the crosshair down."),
		byHealth: kept("ch_health", "0", "1 colours the crosshair by your health, from white through yellow to red."),
		red:      kept("ch_red", "1", "The red in the crosshair, from 0 to 1."),
		green:    kept("ch_green", "1", "The green in the crosshair, from 0 to 1."),
		blue:     kept("ch_blue", "1", "The blue in the crosshair, from 0 to 1."),
		alpha:    kept("ch_alpha", "1", "The crosshair's opacity, from 0 to 1."),
	}
}

func (x *crosshair) draw(c *canvas.Canvas, health float32) {
	number := x.number.Int()
	if number <= 0 {
		return
	}
	if number != x.named {
		x.named, x.picture = number, "ch"+strconv.Itoa(number)
	}
	picture := c.Find(x.picture)
	if picture == nil {
		picture = c.Find(crosshairs[len(crosshairs)-1])
	}
	level := func(share float32) uint8 { return uint8(min(max(share, 0), 1) * 255) }
	tint := color.NRGBA{level(x.red.Float()), level(x.green.Float()), level(x.blue.Float()), level(x.alpha.Float())}
	if x.byHealth.Bool() {
		tint.R, tint.G, tint.B = level(health), level(health/33-1), level(health/33-2)
	}
	c.Scaled(c.Size.Div(2).Add(image.Pt(x.x.Int(), x.y.Int())), picture, x.scale.Float(), tint)
}
