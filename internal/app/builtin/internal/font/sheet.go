package font

import "github.com/q2vk/q2vk/internal/app/builtin/internal/paint"

const cell = 8

// The characters that Quake 2's menus and console draw things with.
const (
	boxFirst, boxLast       = 1, 9 // three rows of three
	blockCursor             = 11
	arrowRight              = 13
	smallDot, largeDot      = 14, 15
	openBracket             = 16
	closeBracket            = 17
	fieldTop, fieldBottom   = 18, 24 // each a left end, a middle and a right end
	ruleFirst               = 29     // likewise
	arrowLeft               = 127
	sliderFirst, sliderKnob = 128, 131
	alternate               = 128 // added to a character for the second colour
)

// Sheet draws the console's 16 by 16 characters, the lower half of the sheet
// repeating the upper in the alternate colour.
func Sheet() paint.Canvas {
	sheet := paint.NewCanvas(16*cell, 16*cell, 4)
	for char := range 256 {
		canvas := sheet.Part(char%16*cell, char/16*cell, cell, cell)
		if drawFurniture(canvas, char) {
			continue
		}
		ink := paint.Fade(0, cell, paint.White, paint.Ivory.Times(0.9))
		if char >= alternate {
			ink = paint.Fade(0, cell, paint.Aqua, paint.Aqua.Mix(paint.Teal, 0.5))
		}
		if shape := symbol(byte(char % alternate)); shape != nil {
			canvas.Fill(shape.Moved(0.55, 0.5), paint.Wash(paint.Black, 0.85))
			canvas.Fill(shape, ink)
		}
	}
	return sheet
}

func symbol(char byte) paint.Shape {
	switch char {
	case blockCursor:
		return paint.Plate(1, 0, 6.5, 7, 0)
	case arrowRight:
		return paint.Convex(paint.Point{X: 1.5}, paint.Point{X: 7, Y: 3.5}, paint.Point{X: 1.5, Y: 7})
	case arrowLeft:
		return paint.Convex(paint.Point{X: 6.5}, paint.Point{X: 6.5, Y: 7}, paint.Point{X: 1, Y: 3.5})
	case smallDot:
		return paint.Disc(4, 3.5, 1.3)
	case largeDot:
		return paint.Plate(1, 0.5, 7, 6.5, 3)
	case openBracket:
		char = '['
	case closeBracket:
		char = ']'
	}
	if glyphs[char] == "" {
		return nil
	}
	// The stems fall on pixel centres, so that the font stays crisp unscaled.
	const pen = 0.58
	return paint.Stroke(pen, Style{Width: 5, Height: 6}.path(char, 1.5, 0.5)...)
}

// drawFurniture draws char if it is a piece of a box, a text field, a rule or a slider.
func drawFurniture(canvas paint.Canvas, char int) bool {
	piece := func(whole paint.Shape, column, row int) {
		shape := whole.Moved(float64(-column*cell), float64(-row*cell))
		canvas.Fill(shape, paint.Wash(paint.Night, 0.9))
		canvas.Fill(shape.Outline(1), paint.Solid(paint.Brass))
	}
	switch {
	case char >= boxFirst && char <= boxLast:
		piece(paint.Plate(3, 3, 21, 21, 3), (char-boxFirst)%3, (char-boxFirst)/3)
	case char >= fieldTop && char < fieldTop+3:
		piece(paint.Plate(4, 2, 20, 14, 2), char-fieldTop, 0)
	case char >= fieldBottom && char < fieldBottom+3:
		piece(paint.Plate(4, 2, 20, 14, 2), char-fieldBottom, 1)
	case char%alternate >= ruleFirst && char%alternate < ruleFirst+3:
		piece(paint.Plate(1, 3, 23, 5, 1), char%alternate-ruleFirst, 0)
	case char >= sliderFirst && char < sliderKnob:
		piece(paint.Plate(4, 2, 20, 6, 1), char-sliderFirst, 0)
	case char == sliderKnob:
		canvas.Fill(paint.Plate(1.5, 0, 6.5, 8, 1.5), paint.Fade(0, cell, paint.Aqua, paint.Teal))
	default:
		return false
	}
	return true
}
