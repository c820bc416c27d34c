package bench

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The area of a plot inside its axes, in the units of report.html's viewBox.
const (
	plotWidth  = 880
	plotHeight = 240
)

// plot has a line for each path, with milliseconds upward.
type plot struct {
	Title, Across string
	Lines         []line
	XTicks        []tick
	YTicks        []tick
}

type line struct{ Label, Points string }

type tick struct {
	At    float64
	Label string
}

func (r *Report) plots() []plot {
	alongWorkload := func(measure func(sample) float64) func(Result) []float64 {
		return func(result Result) []float64 { return medianByFrame(result, measure) }
	}
	const frameAxis = "frame of the workload (the median of its runs)"
	last := float64(max(1, r.Workload.Frames-1))
	return []plot{
		r.plot("Frame time", frameAxis, last, alongWorkload(sample.frameMS)),
		r.plot("Engine time, without waiting for the device", frameAxis, last, alongWorkload(sample.engineMS)),
		r.plot("Every timed frame, fastest first", "percentile", 100, func(result Result) []float64 {
			return slices.Sorted(slices.Values(column(result.samples, sample.frameMS)))
		}),
	}
}

func medianByFrame(result Result, measure func(sample) float64) []float64 {
	byFrame := make([][]float64, result.Frames)
	for _, f := range result.samples {
		byFrame[f.frame] = append(byFrame[f.frame], measure(f))
	}
	medians := make([]float64, len(byFrame))
	for i, values := range byFrame {
		medians[i] = Summarize(values).P50
	}
	return medians
}

// plot spreads each path's values evenly over an axis from zero to extent.
func (r *Report) plot(title, across string, extent float64, valuesOf func(Result) []float64) plot {
	p := plot{Title: title, Across: across}
	curves := make([][]float64, len(r.Results))
	top := 0.001
	for i, result := range r.Results {
		curves[i] = peaks(valuesOf(result), plotWidth)
		top = max(top, slices.Max(curves[i]))
	}
	step := roundStep(top)
	top = math.Ceil(top/step) * step
	for i := 0.0; i*step <= top*1.001; i++ {
		p.YTicks = append(p.YTicks, tick{math.Round(plotHeight * (1 - i*step/top)), strconv.FormatFloat(i*step, 'g', 6, 64) + " ms"})
	}
	for at := 0.0; at <= extent; at += max(1, roundStep(extent)) {
		p.XTicks = append(p.XTicks, tick{math.Round(plotWidth * at / extent), strconv.Itoa(int(at))})
	}
	for i, curve := range curves {
		var points strings.Builder
		for x, value := range curve {
			fmt.Fprintf(&points, "%.1f,%.1f ", plotWidth*float64(x)/float64(len(curve)-1), plotHeight*(1-value/top))
		}
		p.Lines = append(p.Lines, line{r.Results[i].label(), points.String()})
	}
	return p
}

// peaks thins values to between two and most, keeping the largest of each stretch so
// that a stutter still shows.
func peaks(values []float64, most int) []float64 {
	thinned := make([]float64, max(2, min(len(values), most)))
	for i := range thinned {
		start := i * len(values) / len(thinned)
		thinned[i] = slices.Max(values[start:max(start+1, (i+1)*len(values)/len(thinned))])
	}
	return thinned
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
