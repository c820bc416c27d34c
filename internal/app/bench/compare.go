package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/internal/base/text"
	"github.com/q2vk/q2vk/renderer"
)

const (
	maxReportSize = 16 << 20
	// leastNoise is the smallest change, in percent, that counts. Runs in one process
	// agree more closely than two processes do.
	leastNoise = 2
)

// Comparison is what has changed since an earlier report.
type Comparison struct {
	With              string   `json:"with"`
	DifferingSettings []string `json:"differing_settings"`
	Changes           []Change `json:"changes"`
}

// Change is how one path's speed has changed.
type Change struct {
	Path         renderer.Path `json:"path"`
	OldFPS       float64       `json:"old_fps"`
	NewFPS       float64       `json:"new_fps"`
	Percent      float64       `json:"percent"`
	NoisePercent float64       `json:"noise_percent"`
	Verdict      Verdict       `json:"verdict"`
	Counts       []string      `json:"counts"` // draws, triangles and allocations that changed
}

// Verdict says whether a change is beyond noise.
type Verdict string

// The verdicts.
const (
	Faster      Verdict = "faster"
	Slower      Verdict = "slower"
	WithinNoise Verdict = "within noise"
	TooFewRuns  Verdict = "too few runs to tell"
	OnlyOld     Verdict = "only in the old report"
	OnlyNew     Verdict = "only in the new report"
)

// ReadReport reads the JSON of an earlier report.
func ReadReport(path string) (*Report, error) {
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
	var report Report
	// PowerShell redirects output as UTF-16.
	if err := json.NewDecoder(strings.NewReader(text.FromFile(string(content)))).Decode(&report); err != nil {
		return nil, fmt.Errorf("%s: not a report from q2vk bench --json: %w", path, err)
	}
	if len(report.Results) == 0 {
		return nil, fmt.Errorf("%s: not a report from q2vk bench --json: it has no results", path)
	}
	return &report, nil
}

// Compare adds to the report what has changed since an old one, which has a name.
func (r *Report) Compare(name string, old *Report) {
	c := &Comparison{With: name, DifferingSettings: []string{}}
	oldConditions := old.conditions()
	for i, now := range r.conditions() {
		if was := oldConditions[i]; was != now {
			c.DifferingSettings = append(c.DifferingSettings, fmt.Sprintf("%s was %s, and is now %s", now.Label, was.Value, now.Value))
		}
	}
	for _, now := range r.Results {
		change := Change{Path: now.Path, NewFPS: now.FPS, Verdict: OnlyNew, Counts: []string{}}
		if i := old.indexOf(now.Path); i >= 0 {
			change = compareResults(old.Results[i], now)
		}
		c.Changes = append(c.Changes, change)
	}
	for _, was := range old.Results {
		if r.indexOf(was.Path) < 0 {
			c.Changes = append(c.Changes, Change{Path: was.Path, OldFPS: was.FPS, Verdict: OnlyOld, Counts: []string{}})
		}
	}
	r.Comparison = c
}

func (r *Report) indexOf(path renderer.Path) int {
	return slices.IndexFunc(r.Results, func(result Result) bool { return result.Path == path })
}

// conditions are what must be equal for two reports to measure the same thing.
func (r *Report) conditions() []fact {
	s := r.Settings
	return []fact{
		factOf("device", r.Device), factOf("driver", r.Driver), factOf("CPUs", r.CPUs), factOf("size", r.Size),
		factOf("present mode", r.PresentMode), factOf("workload", r.Workload.Kind+" "+r.Workload.Name),
		factOf("workload version", r.Workload.Version), factOf("frames", r.Workload.Frames),
		factOf("look", s.Look), factOf("filter", s.Filter), factOf("anisotropy", s.Anisotropy), factOf("MSAA", s.MSAA),
		factOf("scale", s.Scale), factOf("gamma", s.Gamma), factOf("shadows", s.Shadows),
		factOf("GPU timing", s.GPUTimes), factOf("validation", s.Validation),
	}
}

func compareResults(was, now Result) Change {
	c := Change{Path: now.Path, OldFPS: was.FPS, NewFPS: now.FPS, Percent: 100 * ratio(now.FPS-was.FPS, was.FPS), Counts: []string{}}
	count := func(name string, was, now float64) {
		if math.Abs(now-was) > max(0.5, was/100) {
			c.Counts = append(c.Counts, fmt.Sprintf("%s a frame from %.1f to %.1f", name, was, now))
		}
	}
	count("draws", was.Draws.Mean, now.Draws.Mean)
	count("triangles", was.Triangles.Mean, now.Triangles.Mean)
	count("allocations", was.AllocsPerFrame, now.AllocsPerFrame)
	if len(was.RunFPS) < 2 || len(now.RunFPS) < 2 {
		c.Verdict = TooFewRuns
		return c
	}
	c.NoisePercent = max(leastNoise, 100*ratio(margin(was.RunFPS, now.RunFPS), was.FPS))
	switch {
	case c.Percent > c.NoisePercent:
		c.Verdict = Faster
	case c.Percent < -c.NoisePercent:
		c.Verdict = Slower
	default:
		c.Verdict = WithinNoise
	}
	return c
}
