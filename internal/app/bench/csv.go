package bench

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/q2vk/q2vk/renderer"
)

// WriteCSV writes a row for every frame that was timed in this run of the program.
func WriteCSV(w io.Writer, outcome Outcome) error {
	header := []string{"path", "run", "frame", "frame_ms", "engine_ms", "wait_ms", "gpu_ms", "draws", "triangles"}
	for pass := range renderer.PassCount {
		header = append(header, pass.String()+"_ms")
	}
	header = append(header, "workload", "look")
	passes := passNames(outcome.reports()...)
	for _, name := range passes {
		header = append(header, "pass_"+name+"_ms")
	}
	rows := [][]string{header}
	for _, r := range outcome.reports() {
		for _, result := range r.Results {
			for i := range result.series.samples {
				rows = append(rows, result.series.row(i, r, passes))
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (s *series) row(index int, r *Report, passes []string) []string {
	ms := func(d time.Duration) string { return strconv.FormatFloat(milliseconds(d), 'f', 4, 64) }
	f := &s.samples[index]
	row := []string{string(s.path), strconv.Itoa(f.run + 1), strconv.Itoa(f.frame),
		ms(f.total), ms(max(0, f.total-f.wait)), ms(f.wait), ms(f.gpu), strconv.Itoa(f.draws), strconv.Itoa(f.triangles)}
	for _, stage := range f.passes {
		row = append(row, ms(stage))
	}
	named := make([]string, len(passes))
	for _, t := range s.timings {
		named[slices.Index(passes, t.name)] = ms(t.lengths[index])
	}
	return slices.Concat(row, []string{r.Workload.Name, r.Settings.Look}, named)
}

// passNames lists every pass that some result has.
func passNames(reports ...*Report) (names []string) {
	for _, r := range reports {
		for _, result := range r.Results {
			for _, pass := range result.passTimes() {
				if !slices.Contains(names, pass.Name) {
					names = append(names, pass.Name)
				}
			}
		}
	}
	return names
}
