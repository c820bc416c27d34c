package bench

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/internal/app/bench/page"
)

// Saved is an outcome, and the name of the file that it was read from.
type Saved struct {
	File string
	Outcome
}

// entrant is a saved outcome as a page of several shows it.
type entrant struct {
	Saved
	label string
	color page.Color
}

// entry is an entrant's report of one workload.
type entry struct {
	*entrant
	report *Report
}

// Gather puts saved outcomes on one page. It ranks them only on the workloads that they share.
func Gather(saved []Saved) *page.Page {
	if len(saved) == 1 {
		return saved[0].Page()
	}
	p := &page.Page{Title: fmt.Sprintf("%d reports compared", len(saved)), Subtitle: "q2vk report"}
	entrants := newEntrants(withoutFolders(saved))
	for _, e := range entrants {
		h := e.Head()
		p.Facts = append(p.Facts, factOf(e.File, fmt.Sprintf("%s; %s; %s; %s", h.device(), h.driver(), h.computer(), h.origin())))
		for _, warning := range h.Warnings {
			p.Warnings = append(p.Warnings, e.File+": "+warning)
		}
	}
	suites := groupBy(slices.DeleteFunc(slices.Clone(entrants), func(e *entrant) bool { return e.suite() == nil }),
		func(a, b *entrant) bool { return a.suite().sameScale(b.suite()) })
	for _, group := range suites {
		p.Sections = append(p.Sections, scoresOf(group))
	}
	var entries []entry
	for _, e := range entrants {
		for _, report := range e.reports() {
			entries = append(entries, entry{e, report})
		}
	}
	workloads := groupBy(entries, func(a, b entry) bool { return a.report.sameWork(b.report) })
	alone := page.Section{
		Title: "In one report only", Table: newTable("report", "workload", "look", "size", "fps", "fastest path", "picture"),
		Notes: []string{"These differ from every other in their scene, frames, size or settings, so no verdict is given."},
	}
	for _, group := range workloads {
		if r := group[0].report; len(group) == 1 {
			best := r.fastest()
			alone.Table.Add(group[0].label, r.Workload.Name, r.Settings.Look, r.Size, page.Figure(best.FPS), best.label(), best.pictureVerdict())
		} else {
			p.Sections = append(p.Sections, ranking(group))
		}
	}
	if alone.Table.Rows != nil {
		p.Sections = append(p.Sections, alone)
	}
	p.Headline = gatheredHeadline(suites, workloads)
	return p
}

// withoutFolders keeps the user's folders off a page that may be published, unless only they tell the files apart.
func withoutFolders(saved []Saved) []Saved {
	short := slices.Clone(saved)
	for i := range short {
		short[i].File = filepath.Base(short[i].File)
	}
	if len(groupBy(short, func(a, b Saved) bool { return a.File == b.File })) < len(saved) {
		return saved
	}
	return short
}

// newEntrants labels each by the first of its device, its driver and its file that tells all apart.
func newEntrants(saved []Saved) []*entrant {
	label := func(s Saved) string { return s.File }
	for _, candidate := range []func(Saved) string{
		func(s Saved) string { return s.Head().Driver },
		func(s Saved) string { return s.Head().Device },
	} {
		if len(groupBy(saved, func(a, b Saved) bool { return candidate(a) == candidate(b) })) == len(saved) {
			label = candidate
		}
	}
	entrants := make([]*entrant, len(saved))
	for i, s := range saved {
		entrants[i] = &entrant{s, label(s), page.Color(i)}
	}
	return entrants
}

// suite is nil unless the entrant is one.
func (e *entrant) suite() *SuiteReport {
	suite, _ := e.Outcome.(*SuiteReport)
	return suite
}

// groupBy keeps the order in which things first appear.
func groupBy[T any](all []T, alike func(a, b T) bool) (groups [][]T) {
	for _, one := range all {
		if i := slices.IndexFunc(groups, func(group []T) bool { return alike(group[0], one) }); i >= 0 {
			groups[i] = append(groups[i], one)
		} else {
			groups = append(groups, []T{one})
		}
	}
	return groups
}

// scoresOf shows the scores of one suite.
func scoresOf(entrants []*entrant) page.Section {
	s := page.Section{Title: "Scores in the " + entrants[0].suite().title(), Bars: new(page.Bars), Table: newTable("report", "score")}
	const firstGroup = 2
	for _, e := range entrants {
		for _, sub := range e.suite().SubScores {
			if !slices.Contains(s.Table.Header[firstGroup:], string(sub.Name)) {
				s.Table.Header = append(s.Table.Header, string(sub.Name))
			}
		}
	}
	for _, e := range entrants {
		row := slices.Repeat([]string{"-"}, len(s.Table.Header))
		row[0], row[1] = e.label, "no score"
		if e.suite().Score != nil {
			row[1] = fmt.Sprintf("%.0f", e.score())
		}
		for _, sub := range e.suite().SubScores {
			row[firstGroup+slices.Index(s.Table.Header[firstGroup:], string(sub.Name))] = fmt.Sprintf("%.0f", sub.Score)
		}
		s.Bars.Add(e.label, e.score(), row[1], e.color)
		s.Table.Add(row...)
		var skipped []string
		for _, w := range e.suite().Skipped {
			skipped = append(skipped, w.Name)
		}
		if skipped != nil {
			s.Notes = append(s.Notes, fmt.Sprintf("%s did not run %s.", e.label, strings.Join(skipped, ", ")))
		}
	}
	return s
}

// score is zero for a suite that has none.
func (e *entrant) score() float64 { return *cmp.Or(e.suite().Score, new(0.0)) }

// ranking shows one workload, and judges each entry's fastest path against the first entry's.
func ranking(entries []entry) page.Section {
	var reports []*Report
	for _, e := range entries {
		reports = append(reports, e.report)
	}
	first, paths := reports[0], pathsOf(reports...)
	s := page.Section{
		Title: fmt.Sprintf("%s, %s look, %s", first.Workload.Name, first.Settings.Look, first.Size), Bars: new(page.Bars),
		Table: newTable(slices.Concat([]string{"fps"}, paths.names(), []string{"change in the best", "verdict"})...),
	}
	for i, e := range entries {
		best, judged := e.report.fastest(), []string{"-", "baseline"}
		if i > 0 {
			change := compareResults(*first.fastest(), *best)
			judged = []string{fmt.Sprintf("%+.1f%%", change.Percent), string(change.Verdict)}
		}
		s.Table.Add(slices.Concat([]string{e.label}, paths.cells(e.report, func(r *Result) float64 { return r.FPS }), judged)...)
		if best.drewWrong() {
			s.Bars.Add(e.label, 0, "wrong picture", e.color)
		} else {
			s.Bars.Add(e.label, best.FPS, page.Figure(best.FPS)+" fps", e.color)
		}
		for j, now := range e.report.circumstances() {
			if was := first.circumstances()[j]; was != now && (now.Label == "present mode" || now.Label == "validation") {
				s.Notes = append(s.Notes, fmt.Sprintf("%s: %s is %s, not %s", e.label, now.Label, now.Value, was.Value))
			}
		}
	}
	return s
}

// gatheredHeadline names a winner only among runs of the same suite, or of the same one workload.
func gatheredHeadline(suites [][]*entrant, workloads [][]entry) page.Headline {
	shared := slices.DeleteFunc(slices.Clone(workloads), func(group []entry) bool { return len(group) == 1 })
	if len(suites) == 1 && len(suites[0]) > 1 {
		best := slices.MaxFunc(suites[0], func(a, b *entrant) int { return cmp.Compare(a.score(), b.score()) })
		if best.score() > 0 {
			return page.Headline{Figure: fmt.Sprintf("%.0f points", best.score()), Caption: best.label + " has the highest score in the " + best.suite().title()}
		}
	}
	switch {
	case len(shared) == 0:
		return page.Headline{Figure: "No verdict", Caption: "these reports share no workload"}
	case len(workloads) == 1:
		drawn := slices.DeleteFunc(slices.Clone(shared[0]), func(e entry) bool { return e.report.fastest().drewWrong() })
		if len(drawn) > 0 {
			best := slices.MaxFunc(drawn, func(a, b entry) int { return cmp.Compare(a.report.fastest().FPS, b.report.fastest().FPS) })
			return page.Headline{Figure: page.Figure(best.report.fastest().FPS) + " fps", Caption: best.label + " has the highest frame rate on " + best.report.Workload.Name}
		}
	}
	return page.Headline{Figure: fmt.Sprintf("%d of %d", len(shared), len(workloads)), Caption: "workloads are in several reports, and are compared"}
}
