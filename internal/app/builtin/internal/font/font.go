// Package font is a chamfered pen-stroke typeface, and the console's character
// sheet drawn with it.
package font

import (
	"math"
	"strings"

	"github.com/q2vk/q2vk/internal/app/builtin/internal/paint"
)

// Style says how large and heavy letters are, in logical pixels.
type Style struct {
	Width, Height float64 // of the pen's path through a capital
	Advance       float64 // from one letter to the next
	Pen           float64 // radius
}

// Text is the shape of a line of ASCII whose first capital starts at left and top.
func (s Style) Text(text string, left, top float64) paint.Shape {
	letters := make([]paint.Shape, len(text))
	for i := range letters {
		letters[i] = paint.Stroke(s.Pen, s.path(text[i], left+float64(i)*s.Advance, top)...)
	}
	gap := s.Advance - s.Width
	return func(x, y float64) float64 {
		cell := min(max(math.Floor((x-left+gap/2)/s.Advance), 0), float64(len(letters)-1))
		// The next letter may be nearer than this one, so promise no more than the way to it.
		toNext := max(left+(cell+1)*s.Advance-s.Pen-x, gap/2-s.Pen)
		return min(letters[int(cell)](x, y), toNext)
	}
}

// Centered is Text placed by its middle.
func (s Style) Centered(text string, x, y float64) paint.Shape {
	return s.Text(text, x-(float64(len(text)-1)*s.Advance+s.Width)/2, y-s.Height/2)
}

func (s Style) path(char byte, left, top float64) [][]paint.Point {
	var lines [][]paint.Point
	for digits := range strings.FieldsSeq(glyphs[char]) {
		var line []paint.Point
		for ; len(digits) >= 2; digits = digits[2:] {
			column, row := float64(digits[0]-'0'), float64(digits[1]-'0')
			line = append(line, paint.Point{X: left + column*s.Width/4, Y: top + row*s.Height/6})
		}
		lines = append(lines, line)
	}
	return lines
}
