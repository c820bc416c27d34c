// Package hud draws the status bar's numbers and icons, the crosshairs, and the
// panels behind the inventory, help, scores and console, at the sizes that
// Quake 2's layouts expect.
package hud

import (
	"fmt"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/catalog"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/font"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/models"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/picture"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/solid"
)

// fine is how many real pixels a side each logical pixel has.
const fine = 4

const iconSize = 24

// Add files the pictures under pics.
func Add(files catalog.Files) {
	add := func(name string, draw func() paint.Canvas) { picture.AddPic(files, "pics/"+name, draw) }
	add("conchars", font.Sheet)
	for _, digit := range "0123456789-" {
		name := string(digit)
		if digit == '-' {
			name = "minus"
		}
		add("num_"+name, func() paint.Canvas { return numeral(digit, paint.White, paint.Ivory, paint.Brass) })
		add("anum_"+name, func() paint.Canvas { return numeral(digit, paint.Amber, paint.Ember, paint.Crimson) })
	}
	for name, subject := range models.Icons() {
		add(name, func() paint.Canvas { return itemIcon(subject()) })
	}
	for i, shape := range crosshairs {
		add(fmt.Sprint("ch", i+1), func() paint.Canvas { return outlined(8, 8, shape, 0.4, paint.Solid(paint.White)) })
	}
	addTeams(add)
	for name, draw := range signs {
		add(name, draw)
	}
	for name, draw := range panels {
		add(name, draw)
	}
}

// outlined draws a shape with a dark rim, which keeps it readable over anything.
func outlined(width, height int, shape paint.Shape, rim float64, ink paint.Ink) paint.Canvas {
	canvas := paint.NewCanvas(width, height, fine)
	canvas.Fill(shape.Grow(rim), paint.Wash(paint.Night, 0.8))
	canvas.Fill(shape, ink)
	return canvas
}

func numeral(digit rune, colors ...paint.RGB) paint.Canvas {
	style := font.Style{Width: 9.5, Height: 17, Advance: 16, Pen: 1.55}
	return outlined(16, 24, style.Centered(string(digit), 8, 12), 1, paint.Fade(3, 26, colors...))
}

func badge(size int) paint.Canvas {
	canvas := paint.NewCanvas(size, size, fine)
	plate := paint.Plate(0.5, 0.5, float64(size)-0.5, float64(size)-0.5, 4)
	canvas.Fill(plate, func(_, y float64) (paint.RGB, float64) { return paint.Night.Mix(paint.Slate, y/60), 0.72 })
	canvas.Fill(plate.Outline(0.6), paint.Wash(paint.Brass, 0.85))
	return canvas
}

func itemIcon(subject solid.Solid) paint.Canvas {
	const margin, oversampling = 2, 3
	icon := picture.Shrink(subject.Icon(&solid.House, (iconSize-2*margin)*fine*oversampling), oversampling)
	canvas := badge(iconSize)
	canvas.Cover(func(x, y float64) (paint.RGB, float64) {
		return paint.Split(icon.NRGBAAt(int(x*fine)-margin*fine, int(y*fine)-margin*fine))
	})
	return canvas
}

func line(x0, y0, x1, y1 float64) []paint.Point { return []paint.Point{{X: x0, Y: y0}, {X: x1, Y: y1}} }

var crosshairs = []paint.Shape{
	paint.Stroke(0.3, line(0.8, 4, 2.4, 4), line(5.6, 4, 7.2, 4), line(4, 0.8, 4, 2.4), line(4, 5.6, 4, 7.2)),
	paint.Disc(4, 4, 0.75),
	paint.Stroke(0.35, line(4, 4, 1.5, 6.8), line(4, 4, 6.5, 6.8)),
}

// signs are the icons and captions that show no item.
var signs = map[string]func() paint.Canvas{
	"i_health": sign(iconSize, paint.Aqua, func(x, y float64) float64 {
		return min(paint.Plate(5, 9.5, 19, 14.5, 0.8)(x, y), paint.Plate(9.5, 5, 14.5, 19, 0.8)(x, y))
	}),
	"i_help":  sign(iconSize, paint.Amber, font.Style{Width: 8, Height: 12, Advance: 12, Pen: 1.3}.Centered("?", 12, 12)),
	"net":     sign(32, paint.Ember, paint.Stroke(1.6, line(6, 16, 11, 16), line(12, 10, 12, 22), line(20, 10, 20, 22), line(21, 16, 26, 16))),
	"turtle":  sign(32, paint.Amber, paint.Stroke(1.3, line(9, 7, 23, 7), line(23, 7, 9, 25), line(9, 25, 23, 25), line(23, 25, 9, 7))),
	"pause":   caption("PAUSED", 101),
	"loading": caption("LOADING", 111),
}

func sign(size int, color paint.RGB, shape paint.Shape) func() paint.Canvas {
	return func() paint.Canvas {
		canvas := badge(size)
		canvas.Fill(shape, paint.Fade(0, float64(size), color.Mix(paint.White, 0.6), color, color.Times(0.7)))
		return canvas
	}
}

func caption(text string, width int) func() paint.Canvas {
	return func() paint.Canvas {
		const height = 25
		canvas := panel(width, height)
		style := font.Style{Width: 7.5, Height: 11, Advance: 13, Pen: 1}
		canvas.Fill(style.Centered(text, float64(width)/2, height/2.0), paint.Fade(6, 22, paint.White, paint.Brass))
		return canvas
	}
}
