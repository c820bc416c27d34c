package bench

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/q2vk/q2vk/internal/app/bench/stress"
	"github.com/q2vk/q2vk/renderer"
)

// clearLead is the least lead, in percent, that makes one path the faster of two.
// With single runs, which say nothing of noise, it is singleRunLead.
const clearLead, singleRunLead = 5, 15

var sweepPace = Pace{Runs: 3, Budget: 12 * time.Second, ShortestRun: 300 * time.Millisecond}

// SweepReport is how the paths did on one scene at several sizes.
type SweepReport struct {
	Header
	Sweep      SweepInfo     `json:"sweep"`
	Crossovers []Crossover   `json:"crossovers"`
	Workloads  []SweepResult `json:"workloads"` // smallest first
}

// SweepInfo names a scene, and what its size counts.
type SweepInfo struct {
	Scene string `json:"scene"`
	Unit  string `json:"unit"`
}

// SweepResult is the report of one size.
type SweepResult struct {
	Name      string `json:"name"`
	SceneSize int    `json:"scene_size"`
	Report
}

// Crossover is where a path overtakes another as the scene grows.
type Crossover struct {
	Path      renderer.Path `json:"path"`
	Overtakes renderer.Path `json:"overtakes"`
	// It is clearly the slower at After, and clearly the faster at Before. At is interpolated.
	After  int `json:"after"`
	Before int `json:"before"`
	At     int `json:"at"`
}

// Sweep runs the benchmark on each size of a scene, in place of its own workload. The
// report that it is given says what the device is.
func (b *Benchmark) Sweep(ctx context.Context, sizes []stress.Spec, frames int, blank *Report) (*SweepReport, error) {
	sweep := &SweepReport{Header: blank.Header, Sweep: SweepInfo{sizes[0].Name, sizes[0].Unit}}
	for i, spec := range sizes {
		one, report := b.Part(i, len(sizes), spec.String()), blank.Another()
		one.Pace = sweepPace
		started := one.Now()
		one.Workload = StressWorkload(spec, frames)
		report.LoadMS = milliseconds(one.Now().Sub(started))
		if err := one.Run(ctx, report); err != nil {
			return nil, fmt.Errorf("%s: %w", spec, err)
		}
		for _, warning := range report.pictureWarnings() {
			sweep.warnf("%s: %s", spec, warning)
		}
		sweep.Size, sweep.Workloads = report.Size, append(sweep.Workloads, SweepResult{spec.String(), spec.Size, *report})
	}
	sweep.warnOfAll(sweep.reports())
	sweep.Crossovers = sweep.findCrossovers()
	return sweep, nil
}

func (s *SweepReport) reports() (reports []*Report) {
	for i := range s.Workloads {
		reports = append(reports, &s.Workloads[i].Report)
	}
	return reports
}

// leads reports whether one result is faster than another by more than noise.
func leads(a, b *Result) bool {
	least := b.FPS * singleRunLead / 100
	if len(a.RunFPS) > 1 && len(b.RunFPS) > 1 {
		least = max(b.FPS*clearLead/100, margin(a.RunFPS, b.RunFPS))
	}
	return a.FPS-b.FPS > least
}

func (s *SweepReport) findCrossovers() []Crossover {
	found, paths := []Crossover{}, pathsOf(s.reports()...)
	for _, path := range paths {
		for _, other := range paths {
			found = append(found, s.crossovers(path, other)...)
		}
	}
	slices.SortStableFunc(found, func(a, b Crossover) int { return cmp.Compare(a.At, b.At) })
	return found
}

// crossovers finds where a path goes from clearly behind another to clearly ahead.
func (s *SweepReport) crossovers(path, other renderer.Path) (found []Crossover) {
	var behindAt int // zero unless its last clear standing was behind
	var lastSize, lastLead, level float64
	for _, w := range s.Workloads {
		i, j := w.indexOf(path), w.indexOf(other)
		if i < 0 || j < 0 || w.Results[i].drewWrong() || w.Results[j].drewWrong() {
			continue
		}
		ours, theirs := &w.Results[i], &w.Results[j]
		size, lead := float64(w.SceneSize), math.Log(ours.FPS/theirs.FPS)
		if lastLead < 0 && lead >= 0 {
			// This is where the lines cross on the plot, whose axes are logarithmic.
			level = lastSize * math.Pow(size/lastSize, lastLead/(lastLead-lead))
		}
		lastSize, lastLead = size, lead
		switch {
		case leads(theirs, ours):
			behindAt = w.SceneSize
		case leads(ours, theirs) && behindAt > 0:
			found = append(found, Crossover{path, other, behindAt, w.SceneSize, int(math.Round(level))})
			behindAt = 0
		}
	}
	return found
}
