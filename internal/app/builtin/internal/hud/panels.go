package hud

import (
	"math"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/font"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

var panels = map[string]func() paint.Canvas{
	"inventory": func() paint.Canvas { return panel(256, 192) },
	"help":      helpComputer,
	"tag1":      func() paint.Canvas { return tag(paint.Teal) },
	"tag2":      func() paint.Canvas { return tag(paint.Crimson) },
	"field_3":   fieldFlash,
	"conback":   func() paint.Canvas { return backdrop(0.1, 4.0/3) },
	"victory":   victory,
	"backtile": func() paint.Canvas {
		canvas := paint.NewCanvas(64, 64, 1)
		canvas.Cover(func(x, y float64) (paint.RGB, float64) { return paint.Night.Times(1.3 + 0.3*paint.Noise(2*x, 2*y)), 1 })
		return canvas
	},
}

func panel(width, height int) paint.Canvas {
	canvas := paint.NewCanvas(width, height, min(fine, 768/width))
	plate := paint.Plate(0.5, 0.5, float64(width)-0.5, float64(height)-0.5, min(10, float64(height)/4))
	canvas.Fill(plate, func(_, y float64) (paint.RGB, float64) {
		return paint.Night.Mix(paint.Teal, 0.14*y/float64(height)), 0.9
	})
	canvas.Fill(plate.Outline(1), paint.Solid(paint.Brass))
	canvas.Fill(plate.Grow(-2.5).Outline(0.4), paint.Wash(paint.Brass, 0.45))
	return canvas
}

// helpComputer has a well for each block of text in the game's layout: the level and
// skill, two objectives, and the tallies.
func helpComputer() paint.Canvas {
	canvas := panel(256, 192)
	for _, well := range [][2]float64{{10, 30}, {38, 88}, {94, 144}, {150, 180}} {
		plate := paint.Plate(10, well[0], 246, well[1], 3)
		canvas.Fill(plate, paint.Wash(paint.Teal, 0.12))
		canvas.Fill(plate.Outline(0.4), paint.Wash(paint.Teal, 0.7))
	}
	return canvas
}

// tag marks a row of the scoreboard: the viewer's own, or their killer's.
func tag(color paint.RGB) paint.Canvas {
	canvas := paint.NewCanvas(128, 32, 2)
	canvas.Fill(paint.Plate(0, 0, 128, 32, 3), func(x, _ float64) (paint.RGB, float64) {
		return color.Times(0.6), 0.85 - x/220
	})
	return canvas
}

// fieldFlash lights up behind a number that has just changed.
func fieldFlash() paint.Canvas {
	canvas := paint.NewCanvas(48, 24, 2)
	plate := paint.Plate(0, 0, 48, 24, 4)
	canvas.Fill(plate, paint.Wash(paint.Amber, 0.3))
	canvas.Fill(plate.Outline(1), paint.Solid(paint.Amber))
	return canvas
}

// backdrop is a dark screen with the citadel's emblem at some strength, narrowed to
// make up for how the picture will be stretched.
func backdrop(strength, stretch float64) paint.Canvas {
	canvas := paint.NewCanvas(320, 240, 2)
	canvas.Cover(func(x, y float64) (paint.RGB, float64) {
		return paint.Night.Mix(paint.Teal, 0.2*y*y/(240*240)+0.025*paint.Noise(x/3, y/3)+0.01*paint.Hash(int(2*x), int(2*y))), 1
	})
	emblem := func(x, y float64) float64 {
		x, y = (x-160)*stretch, y-176
		return 0.75 * min(paint.Emblem(x, y, 32), math.Abs(paint.Length(x, y)-48)-0.3)
	}
	canvas.Fill(emblem, paint.Wash(paint.Brass, strength))
	canvas.Fill(paint.Plate(-1, 239, 321, 241, 0), paint.Solid(paint.Brass))
	return canvas
}

func victory() paint.Canvas {
	canvas := backdrop(0.9, 1)
	style := font.Style{Width: 14, Height: 24, Advance: 25, Pen: 1.8}
	canvas.Fill(style.Centered("VICTORY", 160, 80), paint.Fade(66, 98, paint.White, paint.Brass))
	return canvas
}
