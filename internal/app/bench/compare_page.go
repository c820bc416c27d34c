package bench

import (
	"fmt"
	"slices"

	"github.com/q2vk/q2vk/internal/app/bench/page"
)

func (c *Comparison) section() page.Section {
	s := page.Section{Title: "Against " + c.With, Table: newTable("path", "old fps", "new fps", "change", "noise", "verdict")}
	for _, change := range c.Changes {
		s.Table.Add(slices.Concat([]string{string(change.Path)}, change.cells())...)
		for _, count := range change.Counts {
			s.Notes = append(s.Notes, fmt.Sprintf("%s: %s", change.Path, count))
		}
	}
	for _, setting := range c.DifferingSettings {
		s.Notes = append(s.Notes, "The settings differ: "+setting)
	}
	if len(c.Changes) == 0 {
		s.Table, s.Notes = nil, []string{"It does not have this workload."}
	}
	return s
}

// cells are the old and new frame rates, the change, the noise and the verdict.
func (c *Change) cells() []string {
	percent, noise := "-", "-"
	if c.OldFPS > 0 && c.NewFPS > 0 {
		percent = fmt.Sprintf("%+.1f%%", c.Percent)
	}
	if c.NoisePercent > 0 {
		noise = fmt.Sprintf("±%.1f%%", c.NoisePercent)
	}
	return []string{figureOrDash(c.OldFPS), figureOrDash(c.NewFPS), percent, noise, string(c.Verdict)}
}

// changesOf gathers the comparisons of several workloads into one table, if they were compared.
func changesOf(reports []*Report, names []string) []page.Section {
	if len(reports) == 0 || reports[0].Comparison == nil {
		return nil
	}
	t := newTable("workload", "path", "old fps", "new fps", "change", "noise", "verdict")
	for i, r := range reports {
		if r.Comparison == nil { // in a file that was edited
			continue
		}
		best := r.fastest()
		change := Change{NewFPS: best.FPS, Verdict: OnlyNew}
		if found := slices.IndexFunc(r.Comparison.Changes, func(c Change) bool { return c.Path == best.Path }); found >= 0 {
			change = r.Comparison.Changes[found]
		}
		t.Add(slices.Concat([]string{names[i], best.label()}, change.cells())...)
	}
	return []page.Section{{Title: "Against " + reports[0].Comparison.With, Table: t}}
}
