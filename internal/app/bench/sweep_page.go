package bench

import (
	"fmt"
	"slices"

	"github.com/q2vk/q2vk/internal/app/bench/page"
)

// Page implements [Outcome].
func (s *SweepReport) Page() *page.Page {
	reports := s.reports()
	paths, first, last := pathsOf(reports...), &s.Workloads[0], &s.Workloads[len(reports)-1]
	p := s.newPage(fmt.Sprintf("%s from %s to %s", s.Sweep.Scene, count(first.SceneSize), s.amount(last.SceneSize)))
	p.Facts = append([]page.Fact{factOf("Picture", first.picture())}, p.Facts...)
	p.Headline, p.Advice = s.headline(), last.advice()

	frame := s.costSection("Milliseconds a frame", paths, func(r *Result) float64 { return r.FrameMS.Mean })
	frame.Terms, frame.Notes = paths.explained(), s.crossoverNotes()
	for _, skipped := range last.Skipped {
		frame.Notes = append(frame.Notes, fmt.Sprintf("%s was not run at %s: %s", skipped.Path, count(last.SceneSize), skipped.Reason))
	}
	frame.Table.Header = append(frame.Table.Header, "fastest", "bound")
	sizes := page.Section{Title: "Each size"}
	var names []string
	for i, w := range s.Workloads {
		best := w.fastest()
		frame.Table.Rows[i] = append(frame.Table.Rows[i], best.label(), best.boundName())
		sizes.Details, names = append(sizes.Details, w.detail(s.amount(w.SceneSize), paths)), append(names, w.Name)
	}
	engine := s.costSection("Engine milliseconds, without waiting for the device", paths, func(r *Result) float64 { return r.EngineMS.Mean })
	p.Sections = slices.Concat([]page.Section{frame, engine}, changesOf(reports, names), []page.Section{sizes})
	return p
}

func count(size int) string { return page.Count(float64(size)) }

func (s *SweepReport) amount(size int) string { return count(size) + " " + s.Sweep.Unit }

func (s *SweepReport) headline() page.Headline {
	last := &s.Workloads[len(s.Workloads)-1]
	best := last.fastest()
	if best.drewWrong() {
		return last.headline()
	}
	caption := fmt.Sprintf("the fastest at %s, with %s fps", s.amount(last.SceneSize), page.Figure(best.FPS))
	for _, other := range last.Results {
		if other.Path != best.Path && !other.drewWrong() && !leads(best, &other) {
			caption += ", though within noise of " + other.label()
			break
		}
	}
	for _, c := range slices.Backward(s.Crossovers) {
		if c.Path == best.Path {
			caption += fmt.Sprintf("; it overtakes %s at about %s", c.Overtakes, count(c.At))
			break
		}
	}
	return page.Headline{Figure: best.label(), Caption: caption}
}

func (s *SweepReport) crossoverNotes() (notes []string) {
	for _, c := range s.Crossovers {
		notes = append(notes, fmt.Sprintf("%s overtakes %s at about %s (measured at %s and %s).", c.Path, c.Overtakes, s.amount(c.At), count(c.After), count(c.Before)))
	}
	if notes == nil {
		return []string{"No path overtakes another by more than noise at these sizes."}
	}
	return notes
}

func (s *SweepReport) costSection(title string, paths pathList, cost func(*Result) float64) page.Section {
	plot := &page.Plot{Across: s.Sweep.Unit, X: page.Logarithmic, Y: page.Logarithmic, Dots: true}
	for _, path := range paths {
		plot.Lines = append(plot.Lines, page.Line{Label: string(path), Color: paths.color(path)})
	}
	table := newTable(slices.Concat([]string{s.Sweep.Unit}, paths.names())...)
	for _, w := range s.Workloads {
		table.Add(slices.Concat([]string{count(w.SceneSize)}, paths.cells(&w.Report, cost))...)
		for _, result := range w.Results {
			line := &plot.Lines[slices.Index(paths, result.Path)]
			line.Points = append(line.Points, page.Point{X: float64(w.SceneSize), Y: cost(&result)})
		}
	}
	return page.Section{Title: title, Plot: plot, Table: table}
}
