package page

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Plot is a chart of lines, with milliseconds upward.
type Plot struct {
	Across string // what the horizontal axis measures
	X, Y   Scale
	Dots   bool // mark each point
	Lines  []Line
}

// Line is a series of points, from left to right.
type Line struct {
	Label  string
	Color  Color
	Points []Point
}

// Point is in the units of a plot's axes.
type Point struct{ X, Y float64 }

// Scale is how an axis spreads its values.
type Scale uint8

// The scales.
const (
	Linear      Scale = iota // from zero
	Logarithmic              // from the least value
	Percentile               // 90, 99 and 99.9 are evenly spaced
)

// leastLogarithm keeps a zero on a logarithmic axis.
const leastLogarithm = -4

func (s Scale) position(value float64) float64 {
	switch s {
	case Logarithmic:
		return max(math.Log10(value), leastLogarithm)
	case Percentile:
		return -max(math.Log10(1-value/100), leastLogarithm)
	default:
		return value
	}
}

// axis is a scale fitted to some values.
type axis struct {
	scale    Scale
	from, to float64 // positions
	marks    []float64
}

func (s Scale) fit(values []float64) axis {
	a := axis{scale: s, to: s.position(slices.Max(values))}
	switch s {
	case Linear:
		step := roundStep(max(a.to, 0.001))
		for i := range int(math.Ceil(a.to/step)) + 1 {
			a.marks = append(a.marks, float64(i)*step)
		}
	case Logarithmic:
		a.marks = logarithmicMarks(s.position(slices.Min(values)), a.to)
	case Percentile:
		for _, mark := range []float64{0, 50, 90, 99, 99.9, 99.99} {
			a.marks = append(a.marks, mark)
			if s.position(mark) >= a.to {
				break
			}
		}
	}
	a.from, a.to = s.position(a.marks[0]), max(a.to, s.position(slices.Max(a.marks)))
	return a
}

// percent is how far along the axis a value lies.
func (a axis) percent(value float64) float64 {
	if a.to == a.from {
		return 0
	}
	return rounded(100 * (a.scale.position(value) - a.from) / (a.to - a.from))
}

// roundStep is 1, 2 or 5 times a power of ten that divides a range into a few parts.
func roundStep(extent float64) float64 {
	const mostParts = 6
	power := math.Pow(10, math.Floor(math.Log10(extent/mostParts)))
	for _, factor := range []float64{1, 2, 5} {
		if extent/(factor*power) <= mostParts {
			return factor * power
		}
	}
	return 10 * power
}

// logarithmicMarks returns round numbers that enclose a range of logarithms.
func logarithmicMarks(from, to float64) (marks []float64) {
	factors := []float64{1, 2, 5}
	if to-from > 2 {
		factors = factors[:1]
	}
	for exponent := int(math.Floor(from)); ; exponent++ {
		for _, factor := range factors {
			mark := factor * math.Pow10(exponent)
			if math.Log10(mark) <= from+1e-9 {
				marks = marks[:0]
			}
			marks = append(marks, mark)
			if math.Log10(mark) >= to-1e-9 {
				return marks
			}
		}
	}
}

// drawing is a plot in percentages of its area, from the top left.
type drawing struct {
	XTicks, YTicks []tick
	Lines          []Line
}

type tick struct {
	At    float64
	Label string
}

func (p *Plot) draw() (d drawing) {
	var across, up []float64
	for _, line := range p.Lines {
		for _, point := range line.Points {
			across, up = append(across, point.X), append(up, point.Y)
		}
	}
	if across == nil {
		return d
	}
	x, y := p.X.fit(across), p.Y.fit(up)
	for _, mark := range x.marks {
		label := Count(mark)
		if p.X == Percentile {
			label = fmt.Sprint(mark, "%")
		}
		d.XTicks = append(d.XTicks, tick{x.percent(mark), label})
	}
	for _, mark := range y.marks {
		d.YTicks = append(d.YTicks, tick{100 - y.percent(mark), strconv.FormatFloat(mark, 'g', 6, 64) + " ms"})
	}
	for _, line := range p.Lines {
		line.Points = peaks(line.Points, mostPoints)
		for i, point := range line.Points {
			line.Points[i] = Point{x.percent(point.X), rounded(100 - y.percent(point.Y))}
		}
		d.Lines = append(d.Lines, line)
	}
	return d
}

// mostPoints is about one for each pixel of a plot's width.
const mostPoints = 900

// peaks thins points, keeping the highest of each stretch so that a stutter still shows.
func peaks(points []Point, most int) []Point {
	thinned := make([]Point, min(len(points), most))
	for i := range thinned {
		stretch := points[i*len(points)/len(thinned) : (i+1)*len(points)/len(thinned)]
		thinned[i] = stretch[0]
		for _, point := range stretch {
			if point.Y > thinned[i].Y {
				thinned[i] = point
			}
		}
	}
	return thinned
}

func polyline(points []Point) string {
	var text strings.Builder
	for _, point := range points {
		fmt.Fprintf(&text, "%g,%g ", point.X, point.Y)
	}
	return text.String()
}

func rounded(percent float64) float64 { return math.Round(100*percent) / 100 }
