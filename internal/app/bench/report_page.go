package bench

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/q2vk/q2vk/internal/app/bench/page"
)

// Page implements [Outcome].
func (r *Report) Page() *page.Page {
	p := r.newPage(r.Workload.Name)
	p.Headline, p.Advice = r.headline(), r.advice()
	p.Facts = slices.Concat(r.facts(), p.Facts, []page.Fact{
		factOf("Start-up", fmt.Sprintf("loaded in %.0f ms, first frame after %.0f ms", r.LoadMS, r.FirstFrameMS)),
		factOf("Memory", fmt.Sprintf("%.0f MB resident at most, %.0f MB of Go heap", r.PeakMemoryMB, r.HeapMB)),
	})
	paths := pathsOf(r)
	p.Sections = r.sections(paths)
	p.Sections[0].Terms = paths.explained()
	p.Sections = append(p.Sections, r.plotsByFrame(paths)...)
	var pictures []page.Picture
	for _, result := range r.Results {
		pictures = append(pictures, result.pictures...)
	}
	if pictures != nil {
		p.Sections = append(p.Sections, page.Section{Title: "Pictures", Pictures: pictures})
	}
	return p
}

func (h *Header) newPage(subject string) *page.Page {
	return &page.Page{
		Title: subject + " on " + h.Device, Subtitle: h.origin(), Warnings: h.Warnings,
		Facts: []page.Fact{factOf("Device", h.device()), factOf("Driver", h.driver()), factOf("Computer", h.computer())},
	}
}

func (h *Header) origin() string {
	return fmt.Sprintf("q2vk %s, %s", h.Version, h.Started.Format("2 January 2006, 15:04 MST"))
}

func (h *Header) device() string {
	if h.inSoftware() {
		return h.Device
	}
	if h.VideoMemoryMB == 0 {
		return fmt.Sprintf("%s, %s", h.Device, h.DeviceKind)
	}
	return fmt.Sprintf("%s, %s, with %.0f MB of video memory", h.Device, h.DeviceKind, h.VideoMemoryMB)
}

func (h *Header) driver() string {
	if h.inSoftware() {
		return h.Driver
	}
	return fmt.Sprintf("%s, Vulkan %s", h.Driver, h.API)
}

func (h *Header) computer() string {
	return fmt.Sprintf("%s, %d threads; %s", cmp.Or(h.System.CPU, "CPU not recorded"), h.CPUs, cmp.Or(h.System.OS, "OS not recorded"))
}

func (r *Report) facts() []page.Fact {
	w := &r.Workload
	return []page.Fact{
		factOf("Workload", fmt.Sprintf("%s %s, version %d; frames: %d, runs: %d; auto chooses %s", w.Kind, w.Name, w.Version, w.Frames, r.Runs, r.AutoPath)),
		factOf("Picture", r.picture()),
	}
}

func (r *Report) picture() string {
	return fmt.Sprintf("%s, %s, %s", r.Size, r.PresentMode, &r.Settings)
}

func (r *Report) headline() page.Headline {
	best := r.fastest()
	if best.drewWrong() {
		return page.Headline{Figure: "No result", Caption: "no path drew the right picture", Failed: true}
	}
	caption := fmt.Sprintf("%s, at %s in the %s look", best.label(), r.Size, r.Settings.Look)
	slowest := slices.MinFunc(r.Results, func(a, b Result) int { return cmp.Compare(a.FPS, b.FPS) })
	switch {
	case len(r.Results) == 1:
	case leads(best, &slowest):
		caption += fmt.Sprintf("; %.2f times the frame rate of %s", ratio(best.FPS, slowest.FPS), slowest.label())
	default:
		caption += "; the paths are within noise of each other"
	}
	return page.Headline{Figure: page.Figure(best.FPS) + " fps", Caption: caption}
}

func (r *Report) advice() []string {
	best := r.fastest()
	if best.Bound != CPUBound || best.drewWrong() || r.inSoftware() {
		return nil
	}
	return []string{fmt.Sprintf("The fastest path is CPU-bound: the engine takes %s ms of each %s ms frame, so a faster GPU would change little. "+
		"To load the GPU, raise --size, choose --look enhanced, or run --suite full.", page.Figure(best.EngineMS.Mean), page.Figure(best.FrameMS.Mean))}
}

// sections are the parts that a saved report has the figures for.
func (r *Report) sections(paths pathList) []page.Section {
	sections := []page.Section{r.speedSection(paths)}
	if r.Comparison != nil {
		sections = append(sections, r.Comparison.section())
	}
	sections = append(sections, r.workSection())
	if slices.ContainsFunc(r.Results, func(result Result) bool { return result.GPUMS.Max > 0 }) {
		sections = append(sections, r.passSection())
	}
	if slices.ContainsFunc(r.Results, func(result Result) bool { return result.Pipeline != nil }) {
		sections = append(sections, r.pipelineSection())
	}
	return append(sections, r.percentileSection(paths))
}

// detail is a report as one of several on a page.
func (r *Report) detail(title string, paths pathList) page.Detail {
	best, sections := r.fastest(), r.sections(paths)
	sections[0].Lead, sections[0].Pictures = r.Workload.Name+", "+r.picture(), best.pictures
	return page.Detail{Title: title, Summary: fmt.Sprintf("%s fps on %s", page.Figure(best.FPS), best.label()), Sections: sections}
}

func newTable(header ...string) *page.Table { return &page.Table{Header: header} }

// figureOrDash shows a measurement that is zero when it was not made.
func figureOrDash(value float64) string {
	if value == 0 {
		return "-"
	}
	return page.Figure(value)
}

func (r *Report) speedSection(paths pathList) page.Section {
	s := page.Section{
		Title: "Speed", Bars: new(page.Bars),
		Table: newTable("path", "fps", "spread", "1% low", "0.1% low", "p50 ms", "p95 ms", "p99 ms", "max ms", "bound", "picture"),
	}
	for _, result := range r.Results {
		frame, spread := result.FrameMS, "-"
		if len(result.RunFPS) > 1 {
			spread = fmt.Sprintf("±%.1f%%", result.SpreadPercent)
		}
		s.Bars.Add(result.label(), result.FPS, page.Figure(result.FPS)+" fps", paths.color(result.Path))
		s.Table.Add(result.label(), page.Figure(result.FPS), spread, page.Figure(result.LowFPS), figureOrDash(result.LowestFPS),
			page.Figure(frame.P50), page.Figure(frame.P95), page.Figure(frame.P99), page.Figure(frame.Max),
			result.boundName(), result.pictureVerdict())
	}
	for _, skipped := range r.Skipped {
		s.Notes = append(s.Notes, fmt.Sprintf("%s was not run: %s", skipped.Path, skipped.Reason))
	}
	return s
}

func (r *Report) workSection() page.Section {
	t := newTable("path", "engine ms", "wait ms", "GPU ms", "draws", "triangles", "allocations", "video MB")
	for _, result := range r.Results {
		t.Add(result.label(), page.Figure(result.EngineMS.Mean), page.Figure(result.WaitMS.Mean), figureOrDash(result.GPUMS.Mean),
			page.Figure(result.Draws.Mean), page.Figure(result.Triangles.Mean), page.Figure(result.AllocsPerFrame), figureOrDash(result.VideoMemoryMB))
	}
	return page.Section{Title: "Work in a mean frame", Table: t}
}

func (r *Report) passSection() page.Section {
	s := page.Section{Title: "GPU milliseconds in each pass", Bars: new(page.Bars), Table: newTable("pass")}
	names := passNames(r)
	for _, name := range names {
		s.Table.Add(name)
	}
	for _, result := range r.Results {
		var parts []page.Part
		times := map[string]float64{}
		for _, pass := range result.passTimes() {
			parts, times[pass.Name] = append(parts, page.Part{Label: pass.Name, Value: pass.MS.Mean}), pass.MS.Mean
		}
		s.Bars.Stack(result.label(), page.Figure(result.GPUMS.Mean)+" ms", parts)
		s.Table.Header = append(s.Table.Header, result.label())
		for i, name := range names {
			s.Table.Rows[i] = append(s.Table.Rows[i], figureOrDash(times[name]))
		}
	}
	return s
}

func (r *Report) pipelineSection() page.Section {
	t := newTable("path", "vertices shaded", "triangles in", "after clipping", "fragments shaded", "compute threads")
	for _, result := range r.Results {
		if p := result.Pipeline; p != nil {
			t.Add(result.label(), page.Count(p.Vertices), page.Count(p.Primitives), page.Count(p.Clipped), page.Count(p.Fragments), page.Count(p.Compute))
		}
	}
	return page.Section{Title: "Pipeline statistics", Lead: "As the device counts them, in a mean frame of the pictures taken.", Table: t}
}

func (r *Report) percentileSection(paths pathList) page.Section {
	plot := &page.Plot{Across: "share of frames that are at least this fast", X: page.Percentile, Y: page.Logarithmic}
	for _, result := range r.Results {
		line := page.Line{Label: result.label(), Color: paths.color(result.Path)}
		for _, at := range result.curve() {
			line.Points = append(line.Points, page.Point{X: at.Percent, Y: at.MS})
		}
		plot.Lines = append(plot.Lines, line)
	}
	return page.Section{Title: "Frame time by percentile", Lead: "A flat line is smooth play; a rise at the right is stutter.", Plot: plot}
}

// plotsByFrame need every frame's time, which a saved report does not have.
func (r *Report) plotsByFrame(paths pathList) []page.Section {
	if r.Results[0].series == nil {
		return nil
	}
	section := func(title string, measure func(sample) float64) page.Section {
		plot := &page.Plot{Across: "frame (the median of its runs)"}
		for _, result := range r.Results {
			plot.Lines = append(plot.Lines, page.Line{Label: result.label(), Color: paths.color(result.Path), Points: result.medianByFrame(measure)})
		}
		return page.Section{Title: title, Plot: plot}
	}
	return []page.Section{section("Frame time along the workload", sample.frameMS), section("Engine time, without waiting for the device", sample.engineMS)}
}

func (r *Result) medianByFrame(measure func(sample) float64) []page.Point {
	byFrame := make([][]float64, r.Frames)
	for _, f := range r.series.samples {
		byFrame[f.frame] = append(byFrame[f.frame], measure(f))
	}
	medians := make([]page.Point, len(byFrame))
	for i, values := range byFrame {
		medians[i] = page.Point{X: float64(i), Y: Summarize(values).P50}
	}
	return medians
}
