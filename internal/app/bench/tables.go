package bench

import (
	"fmt"
	"strings"

	"github.com/q2vk/q2vk/renderer"
)

// fact and table are what the text and the web page both show.
type fact struct{ Label, Value string }

func factOf(label string, value any) fact { return fact{label, fmt.Sprint(value)} }

type table struct {
	Title  string
	Header []string
	Rows   [][]string
	Notes  []string
}

func (r *Report) facts() []fact {
	s := r.Settings
	return []fact{
		{"Workload", fmt.Sprintf("%s %s, version %d; frames: %d, runs: %d", r.Workload.Kind, r.Workload.Name, r.Workload.Version, r.Workload.Frames, r.Runs)},
		{"Device", fmt.Sprintf("%s (%s); auto chooses %s", r.Device, r.DeviceKind, r.AutoPath)},
		{"Driver", fmt.Sprintf("%s, Vulkan %s", r.Driver, r.API)},
		{"Picture", fmt.Sprintf("%s, %s, %s look, %s, anisotropy %d, MSAA %d, scale %g", r.Size, r.PresentMode, s.Look, s.Filter, s.Anisotropy, s.MSAA, s.Scale)},
		{"Start-up", fmt.Sprintf("loaded in %.0f ms, first frame after %.0f ms", r.LoadMS, r.FirstFrameMS)},
		{"Memory", fmt.Sprintf("%.0f MB resident at most, %.0f MB of Go heap", r.PeakMemoryMB, r.HeapMB)},
	}
}

func (r *Report) tables() []table {
	speed := table{Title: "Speed", Header: []string{"path", "fps", "spread", "1% low", "p50 ms", "p95 ms", "p99 ms", "max ms", "bound", "picture"}}
	work := table{Title: "Work in a mean frame", Header: []string{"path", "engine ms", "wait ms", "GPU ms", "draws", "triangles", "allocations"}}
	passes := table{Title: "GPU milliseconds in each pass", Header: []string{"path"}}
	for pass := range renderer.PassCount {
		passes.Header = append(passes.Header, pass.String())
	}
	timed := false
	for _, result := range r.Results {
		name, frame, spread := result.label(), result.FrameMS, "-"
		if len(result.RunFPS) > 1 {
			spread = fmt.Sprintf("±%.1f%%", result.SpreadPercent)
		}
		speed.Rows = append(speed.Rows, []string{name, figure(result.FPS), spread, figure(result.LowFPS),
			figure(frame.P50), figure(frame.P95), figure(frame.P99), figure(frame.Max), strings.ToUpper(result.Bound), result.pictureVerdict()})
		work.Rows = append(work.Rows, []string{name, figure(result.EngineMS.Mean), figure(result.WaitMS.Mean), figure(result.GPUMS.Mean),
			figure(result.Draws.Mean), figure(result.Triangles.Mean), figure(result.AllocsPerFrame)})
		row := []string{name}
		for _, pass := range passes.Header[1:] {
			row = append(row, figure(result.PassMS[pass].Mean))
		}
		passes.Rows, timed = append(passes.Rows, row), timed || result.GPUMS.Max > 0
	}
	for _, skipped := range r.Skipped {
		speed.Notes = append(speed.Notes, fmt.Sprintf("%s was not run: %s", skipped.Path, skipped.Reason))
	}
	tables := []table{speed, work}
	if timed {
		tables = append(tables, passes)
	}
	if r.Comparison != nil {
		tables = append(tables, r.Comparison.table())
	}
	return tables
}

func (c *Comparison) table() table {
	t := table{Title: "Against " + c.With, Header: []string{"path", "old fps", "new fps", "change", "noise", "verdict"}}
	for _, change := range c.Changes {
		percent, noise := "-", "-"
		if change.OldFPS > 0 && change.NewFPS > 0 {
			percent = fmt.Sprintf("%+.1f%%", change.Percent)
		}
		if change.NoisePercent > 0 {
			noise = fmt.Sprintf("±%.1f%%", change.NoisePercent)
		}
		t.Rows = append(t.Rows, []string{string(change.Path), figure(change.OldFPS), figure(change.NewFPS), percent, noise, string(change.Verdict)})
		for _, count := range change.Counts {
			t.Notes = append(t.Notes, fmt.Sprintf("%s: %s", change.Path, count))
		}
	}
	for _, setting := range c.DifferingSettings {
		t.Notes = append(t.Notes, "The settings differ: "+setting)
	}
	return t
}

func (r Result) label() string {
	if r.DrawnBy != r.Path {
		return fmt.Sprintf("%s (%s)", r.Path, r.DrawnBy)
	}
	return string(r.Path)
}

func (r Result) pictureVerdict() string {
	switch check := r.Picture; {
	case check == nil:
		return "-"
	case check.Baseline == r.Path:
		return "baseline"
	case check.Differs:
		return fmt.Sprintf("DIFFERS: %.0f dB", check.PSNR)
	case check.PSNR == Identical:
		return "identical"
	default:
		return fmt.Sprintf("%.0f dB", check.PSNR)
	}
}

// figure shows about three significant digits.
func figure(value float64) string {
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
