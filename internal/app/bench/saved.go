package bench

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/q2vk/q2vk/internal/base/text"
)

const (
	maxReportSize = 16 << 20
	maxListed     = 128 // workloads, sub-scores, results, or passes, in one list
	// No measurement is larger than this, and a chart could not show one that was.
	largestFigure = 1e12
)

// ReadReport reads the JSON of an earlier run, sweep or suite.
func ReadReport(path string) (Outcome, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	content, err := io.ReadAll(io.LimitReader(file, maxReportSize+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxReportSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB for a report", path, maxReportSize>>20)
	}
	// PowerShell redirects output as UTF-16.
	outcome, err := decode([]byte(text.FromFile(string(content))))
	if err != nil {
		return nil, fmt.Errorf("%s: damaged, or not a report from q2vk bench --json: %w", path, err)
	}
	return outcome, nil
}

func decode(content []byte) (Outcome, error) {
	var kind struct{ Suite, Sweep json.RawMessage }
	if err := json.Unmarshal(content, &kind); err != nil {
		return nil, err
	}
	var outcome interface {
		Outcome
		validate() error
	}
	switch {
	case kind.Suite != nil:
		outcome = new(SuiteReport)
	case kind.Sweep != nil:
		outcome = new(SweepReport)
	default:
		outcome = new(Report)
	}
	if err := json.Unmarshal(content, outcome); err != nil {
		return nil, err
	}
	return outcome, outcome.validate()
}

func outOfRange(figure float64) bool { return figure < 0 || figure > largestFigure }

func checkLength(what string, length int) error {
	if length > maxListed {
		return fmt.Errorf("its %d %s are over the limit of %d", length, what, maxListed)
	}
	return nil
}

func (r *Report) validate() error {
	passes := 0
	for i := range r.Results {
		passes = max(passes, len(r.Results[i].Passes))
	}
	if err := cmp.Or(checkLength("results", len(r.Results)), checkLength("passes", passes)); err != nil {
		return err
	}
	if len(r.Results) == 0 {
		return errors.New("it has no results")
	}
	if r.Device == "" || r.Size == "" || r.Workload.Name == "" {
		return errors.New("it does not name its device, size and workload")
	}
	for i, result := range r.Results {
		if result.Path == "" || r.indexOf(result.Path) != i {
			return fmt.Errorf("result %d has no path of its own", i+1)
		}
		if result.FPS < 1/largestFigure || slices.ContainsFunc(result.figures(), outOfRange) {
			return fmt.Errorf("the figures of %s are out of range", result.Path)
		}
	}
	return nil
}

// figures are those that are calculated with or plotted.
func (r *Result) figures() []float64 {
	figures := slices.Concat(r.RunFPS, []float64{r.FPS, r.FrameMS.Mean, r.EngineMS.Mean})
	for _, at := range r.curve() {
		figures = append(figures, at.MS, at.Percent, 100-at.Percent)
	}
	for _, pass := range r.passTimes() {
		figures = append(figures, pass.MS.Mean)
	}
	return figures
}

func (s *SweepReport) validate() error {
	if len(s.Workloads) == 0 {
		return errors.New("it has no workloads")
	}
	if err := checkLength("workloads", len(s.Workloads)); err != nil {
		return err
	}
	for _, w := range s.Workloads {
		if w.SceneSize < 1 {
			return fmt.Errorf("%s has no size", w.Name)
		}
		if err := w.validate(); err != nil {
			return fmt.Errorf("%s: %w", w.Name, err)
		}
	}
	return nil
}

func (s *SuiteReport) validate() error {
	if len(s.Workloads) == 0 {
		return errors.New("it has no workloads")
	}
	if err := cmp.Or(checkLength("workloads", len(s.Workloads)), checkLength("sub-scores", len(s.SubScores))); err != nil {
		return err
	}
	for _, w := range s.Workloads {
		if s.Score != nil && !w.Verified {
			return fmt.Errorf("it has a score, but %s is not verified", w.Name)
		}
		if err := w.validate(); err != nil && (w.Error == "" || len(w.Results) > 0) {
			return fmt.Errorf("%s: %w", w.Name, err)
		}
	}
	if s.Score != nil && outOfRange(*s.Score) || slices.ContainsFunc(s.SubScores, func(sub SubScore) bool { return outOfRange(sub.Score) }) {
		return errors.New("a score is out of range")
	}
	return nil
}
