// Package page lays out a report of tables, charts and pictures, as text for a terminal or
// as one web page.
package page

import (
	"fmt"
	"image"
	"math"
	"strconv"
)

// Page is a report. Its text is plain, and each form of output escapes it.
type Page struct {
	Title, Subtitle string
	Headline        Headline
	Warnings        []string // only on the web page, as a terminal has them on standard error
	Advice          []string
	Facts           []Fact
	Sections        []Section
}

// Headline is the result in a few words.
type Headline struct {
	Figure, Caption string
	Failed          bool
}

// Fact is a labelled value.
type Fact struct{ Label, Value string }

// Section has a title and any of the other parts, which are shown in this order. A terminal
// shows only the sections that have a table, bars or notes.
type Section struct {
	Title, Lead string
	Bars        *Bars
	Plot        *Plot
	Table       *Table
	Notes       []string
	Terms       []Fact
	Pictures    []Picture
	Details     []Detail
}

// Detail is a part of a web page that is folded away until it is asked for.
type Detail struct {
	Title, Summary string
	Open           bool
	Sections       []Section
}

// Table has names in its first column, and figures in the others.
type Table struct {
	Header []string
	Rows   [][]string
}

// Add appends a row, which has a cell for each column.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Picture is a small image with a caption.
type Picture struct {
	Image   *image.NRGBA
	Caption string
}

// Color is a place in the palette of charts, which repeats.
type Color int

const paletteSize = 16

// Class names the colour in the style sheet.
func (c Color) Class() string { return fmt.Sprint("c", c%paletteSize) }

// Figure shows about three significant digits.
func Figure(value float64) string {
	switch {
	case value == 0 || value >= 100:
		return fmt.Sprintf("%.0f", value)
	case value >= 10:
		return fmt.Sprintf("%.1f", value)
	case value >= 1:
		return fmt.Sprintf("%.2f", value)
	}
	return fmt.Sprintf("%.3f", value)
}

// Count shows three significant digits, with k, m or g for thousands, millions or billions.
func Count(value float64) string {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64) // it was a number
	for i, suffix := range []string{"g", "m", "k"} {
		if unit := math.Pow10(9 - 3*i); value >= unit {
			return strconv.FormatFloat(value/unit, 'g', 4, 64) + suffix
		}
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
