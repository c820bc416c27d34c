package page

import "slices"

// Bars is a chart of horizontal bars on one scale.
type Bars struct {
	Bars []Bar
	// Legend names the colours of bars that have several parts.
	Legend []Part
}

// Bar is one or more parts, end to end.
type Bar struct {
	Label, Text string
	Parts       []Part
}

// Part is a stretch of a bar.
type Part struct {
	Label string
	Value float64
	Color Color
}

// Add appends a bar of one part.
func (b *Bars) Add(label string, value float64, text string, color Color) {
	b.Bars = append(b.Bars, Bar{label, text, []Part{{label, value, color}}})
}

// Stack appends a bar of several parts, and colours them by their labels.
func (b *Bars) Stack(label, text string, parts []Part) {
	for i := range parts {
		known := slices.IndexFunc(b.Legend, func(p Part) bool { return p.Label == parts[i].Label })
		if known < 0 {
			known = len(b.Legend)
			b.Legend = append(b.Legend, Part{Label: parts[i].Label, Color: Color(known)})
		}
		parts[i].Color = Color(known)
	}
	b.Bars = append(b.Bars, Bar{label, text, parts})
}

// Percent is a part's length as a share of the longest bar's.
func (b *Bars) Percent(part Part) float64 {
	longest := 0.0
	for _, bar := range b.Bars {
		length := 0.0
		for _, p := range bar.Parts {
			length += p.Value
		}
		longest = max(longest, length)
	}
	if longest == 0 {
		return 0
	}
	return rounded(100 * part.Value / longest)
}
