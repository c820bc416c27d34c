package hud

import (
	"fmt"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/font"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/models"
	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

// addTeams files the pictures of team play, under the names of id's CTF.
func addTeams(add func(name string, draw func() paint.Canvas)) {
	mark := func(text string) paint.Shape {
		return font.Style{Width: 5.5, Height: 9, Advance: 8, Pen: 1.1}.Centered(text, 17.5, 16.5)
	}
	for team, name := range [...]string{"RED", "BLUE"} {
		color, number := models.TeamColors[team], team+1
		add(fmt.Sprint("i_ctf", number), func() paint.Canvas { return flagIcon(color, nil) })
		add(fmt.Sprint("i_ctf", number, "t"), func() paint.Canvas { return flagIcon(color, mark("!")) })
		add(fmt.Sprint("i_ctf", number, "d"), func() paint.Canvas { return flagIcon(color, mark("?")) })
		add(fmt.Sprint("sbfctf", number), func() paint.Canvas {
			return outlined(8, 8, func(x, y float64) float64 { return pennant(3*x, 3*y)/3 - 0.2 }, 0.5, paint.Solid(color.Mix(paint.White, 0.2)))
		})
		add(fmt.Sprint("ctfsb", number), func() paint.Canvas { return teamHeader(name, color) })
	}
	for name, subject := range models.TechIcons() {
		add(name, func() paint.Canvas { return itemIcon(subject()) })
	}
	add("i_ctfj", func() paint.Canvas {
		const size = iconSize + 4
		return outlined(size, size, paint.Plate(0.7, 0.7, size-0.7, size-0.7, 5).Outline(1.3), 0.4, paint.Solid(paint.Ivory))
	})
}

// pennant is a flag on its pole, in an icon's square.
func pennant(x, y float64) float64 { return min(pennantPole(x, y), pennantCloth(x, y)) }

var (
	pennantPole  = paint.Stroke(0.8, line(6, 4, 6, 20))
	pennantCloth = paint.Convex(paint.Point{X: 6.5, Y: 4}, paint.Point{X: 20, Y: 6.5}, paint.Point{X: 20, Y: 12}, paint.Point{X: 6.5, Y: 14.5})
)

// flagIcon is a flag at home or, with a mark, its outline.
func flagIcon(color paint.RGB, mark paint.Shape) paint.Canvas {
	canvas, cloth := badge(iconSize), pennantCloth
	if mark != nil {
		canvas.Fill(cloth, paint.Wash(color, 0.3))
		cloth = cloth.Outline(1.2)
	}
	canvas.Fill(cloth, paint.Fade(2, 18, color.Mix(paint.White, 0.35), color, color.Times(0.75)))
	canvas.Fill(pennantPole, paint.Solid(paint.Ivory))
	if mark != nil {
		canvas.Fill(mark.Grow(1.1), paint.Solid(paint.Night))
		canvas.Fill(mark, paint.Solid(paint.Amber))
	}
	return canvas
}

// teamHeader tops a column of the scoreboard. The game writes the points under the name, and the score at the right.
func teamHeader(name string, color paint.RGB) paint.Canvas {
	const width, height = 144, 32
	canvas, plate := paint.NewCanvas(width, height, fine), paint.Plate(0.5, 0.5, width-0.5, height-0.5, 5)
	canvas.Fill(plate, func(x, _ float64) (paint.RGB, float64) { return color.Times(0.6).Mix(paint.Night, x/170), 0.92 })
	canvas.Fill(plate.Outline(0.9), paint.Solid(color.Mix(paint.White, 0.3)))
	canvas.Fill(paint.Shape(pennant).Moved(5, 4), paint.Solid(paint.Ivory))
	canvas.Fill(font.Style{Width: 7, Height: 10, Advance: 11, Pen: 1.05}.Text(name, 37, 5), paint.Solid(paint.White))
	return canvas
}
