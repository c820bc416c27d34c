package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/internal/app/bench/page"
)

// Page implements [Outcome].
func (s *SuiteReport) Page() *page.Page {
	p := s.newPage("The " + s.Suite.Name + " suite")
	p.Facts = append([]page.Fact{factOf("Suite", fmt.Sprintf("%s; %d workloads in %.0f s", s.title(), len(s.Workloads), s.Seconds))}, p.Facts...)
	p.Headline, p.Advice = s.headline(), s.advice()
	paths := pathsOf(s.reports()...)
	details := page.Section{Title: "Each workload"}
	var names []string
	for _, w := range s.Workloads {
		if len(w.Results) > 0 {
			details.Details, names = append(details.Details, w.detail(paths)), append(names, w.Name)
		}
	}
	p.Sections = slices.Concat(s.scoreSections(), []page.Section{s.workloadSection()}, s.pathSections(), changesOf(s.reports(), names), []page.Section{details})
	return p
}

func (s *SuiteReport) headline() page.Headline {
	if s.Score != nil {
		return page.Headline{Figure: fmt.Sprintf("%.0f points", *s.Score), Caption: fmt.Sprintf("%s; all %d workloads verified", s.title(), len(s.Workloads))}
	}
	failed := 0
	for _, w := range s.Workloads {
		if !w.Verified {
			failed++
		}
	}
	return page.Headline{Figure: "No score", Caption: fmt.Sprintf("%d of %d workloads did not draw the right picture", failed, len(s.Workloads)), Failed: true}
}

func (s *SuiteReport) advice() []string {
	if !s.Verified {
		return []string{"The fault is in the driver or in q2vk. To report it, attach the page that --html writes, which shows each wrong picture beside its reference."}
	}
	if s.inSoftware() {
		return []string{"The software renderer runs fewer workloads than a Vulkan device, so compare the two by workload, and not by score."}
	}
	var bound []string
	for _, w := range s.Workloads {
		if len(w.Results) > 0 && w.fastest().Bound == CPUBound {
			bound = append(bound, w.Name)
		}
	}
	if bound == nil {
		return nil
	}
	advice := fmt.Sprintf("CPU-bound even on the fastest path, so a faster GPU would change little: %s.", strings.Join(bound, ", "))
	if s.Suite.Name == "quick" {
		advice += " To load this GPU, run --suite full."
	}
	return []string{advice}
}

func (s *SuiteReport) scoreSections() []page.Section {
	if len(s.SubScores) == 0 {
		return nil
	}
	section := page.Section{Title: "Sub-scores", Bars: new(page.Bars), Lead: fmt.Sprintf(
		"Each is %d times the geometric mean of its workloads' frame rates, on their fastest paths. The score is the geometric mean of all but %s.", pointsPerFPS, RayGroup)}
	for _, sub := range s.SubScores {
		section.Bars.Add(string(sub.Name), sub.Score, fmt.Sprintf("%.0f", sub.Score), 0)
	}
	return []page.Section{section}
}

func (s *SuiteReport) workloadSection() page.Section {
	section := page.Section{Title: "Workloads", Table: newTable("workload", "fps", "1% low", "engine ms", "GPU ms", "bound", "fastest path", "picture")}
	for _, w := range s.Workloads {
		if len(w.Results) == 0 {
			section.Table.Add(w.Name, "-", "-", "-", "-", "-", "-", "FAILED")
			continue
		}
		best := w.fastest()
		section.Table.Add(w.Name, page.Figure(best.FPS), page.Figure(best.LowFPS), page.Figure(best.EngineMS.Mean), figureOrDash(best.GPUMS.Mean),
			best.boundName(), best.label(), w.worst().pictureVerdict())
		if len(best.pictures) > 0 {
			section.Pictures = append(section.Pictures, page.Picture{Image: best.pictures[0].Image, Caption: w.Name})
		}
	}
	for _, skipped := range s.Skipped {
		section.Notes = append(section.Notes, fmt.Sprintf("%s was not run: %s", skipped.Name, skipped.Reason))
	}
	return section
}

// worst is a result that drew wrong or, failing that, the fastest.
func (w *SuiteResult) worst() *Result {
	for i := range w.Results {
		if w.Results[i].drewWrong() {
			return &w.Results[i]
		}
	}
	return w.fastest()
}

// pathSections compare the paths, on the workloads that ran on several.
func (s *SuiteReport) pathSections() []page.Section {
	paths := pathsOf(slices.DeleteFunc(s.reports(), func(r *Report) bool { return len(r.Results) == 1 })...)
	if paths == nil {
		return nil
	}
	table := newTable(slices.Concat([]string{"workload"}, paths.names())...)
	for _, w := range s.Workloads {
		if len(w.Results) > 1 {
			table.Add(slices.Concat([]string{w.Name}, paths.cells(&w.Report, func(r *Result) float64 { return r.FPS }))...)
		}
	}
	return []page.Section{{Title: "Frames a second on each path", Table: table, Terms: paths.explained()}}
}

func (w *SuiteResult) detail(paths pathList) page.Detail {
	detail, shown := w.Report.detail(w.Name, paths), w.worst()
	detail.Open = !w.Verified
	detail.Summary += ", " + shown.pictureVerdict()
	check := page.Section{Title: "Against the references", Table: newTable("path", "frame", "size", "dB", "worst patch", "detail error", "verdict")}
	for _, result := range w.Results {
		for _, c := range result.References {
			check.Table.Add(result.label(), fmt.Sprint(c.Frame), c.Size, page.Figure(c.PSNR), page.Figure(c.Patch), fmt.Sprintf("%.0f%%", 100*c.Detail), cmp.Or(string(c.Fault), "matches"))
		}
	}
	for i := range min(len(w.Expected), len(shown.pictures)) {
		check.Pictures = append(check.Pictures, shown.pictures[i], page.Picture{Image: w.Expected[i], Caption: "its reference"})
	}
	detail.Sections[0].Pictures = nil
	detail.Sections = slices.Insert(detail.Sections, 1, check)
	return detail
}
