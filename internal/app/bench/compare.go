package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/internal/app/bench/page"
	"github.com/q2vk/q2vk/renderer"
)

// leastNoise is the smallest change, in percent, that counts. Runs in one process
// agree more closely than two processes do.
const leastNoise = 2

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

	DifferentWork Verdict = "none: different workloads"
	WrongPicture  Verdict = "none: a picture is wrong"
)

// Compare adds to each workload of an outcome what has changed since an old one, which has a name.
func Compare(now, old Outcome, name string) {
	earlier := old.reports()
	for _, r := range now.reports() {
		i := slices.IndexFunc(earlier, r.sameWork)
		if i < 0 {
			i = slices.IndexFunc(earlier, func(was *Report) bool { return was.Workload == r.Workload && was.Settings.Look == r.Settings.Look })
		}
		if i < 0 && len(earlier) == 1 {
			i = 0 // the comparison will say how they differ
		}
		r.Comparison = &Comparison{With: name, DifferingSettings: []string{}, Changes: []Change{}}
		if i >= 0 {
			r.Comparison.fill(earlier[i], r)
		}
	}
}

func (c *Comparison) fill(old, r *Report) {
	oldConditions := slices.Concat(old.circumstances(), old.work())
	for i, now := range slices.Concat(r.circumstances(), r.work()) {
		if was := oldConditions[i]; was != now {
			c.DifferingSettings = append(c.DifferingSettings, fmt.Sprintf("%s was %s, and is now %s", now.Label, was.Value, now.Value))
		}
	}
	for _, now := range r.Results {
		change := Change{Path: now.Path, NewFPS: now.FPS, Verdict: OnlyNew, Counts: []string{}}
		if i := old.indexOf(now.Path); i >= 0 {
			change = compareResults(old.Results[i], now)
			if !r.sameWork(old) {
				change.Verdict = DifferentWork
			}
		}
		c.Changes = append(c.Changes, change)
	}
	for _, was := range old.Results {
		if r.indexOf(was.Path) < 0 {
			c.Changes = append(c.Changes, Change{Path: was.Path, OldFPS: was.FPS, Verdict: OnlyOld, Counts: []string{}})
		}
	}
}

func (r *Report) indexOf(path renderer.Path) int {
	return slices.IndexFunc(r.Results, func(result Result) bool { return result.Path == path })
}

func factOf[T any](label string, value T) page.Fact {
	return page.Fact{Label: label, Value: fmt.Sprint(value)}
}

// work is what decides the pictures drawn. Reports that differ in it get no verdict.
func (r *Report) work() []page.Fact {
	s := &r.Settings
	return []page.Fact{
		factOf("workload", r.Workload.Kind+" "+r.Workload.Name), factOf("workload version", r.Workload.Version),
		factOf("frames", r.Workload.Frames), factOf("size", r.Size),
		factOf("look", s.Look), factOf("quality", cmp.Or(s.Quality, "none")),
		factOf("disabled effects", cmp.Or(strings.Join(s.Disabled, " and "), "none")), factOf("light only", s.LightOnly),
		factOf("filter", s.Filter), factOf("anisotropy", s.Anisotropy), factOf("MSAA", s.MSAA),
		factOf("scale", s.Scale), factOf("gamma", s.Gamma), factOf("shadows", s.Shadows),
	}
}

func (r *Report) sameWork(other *Report) bool { return slices.Equal(r.work(), other.work()) }

// circumstances are what else a change in speed may come from.
func (r *Report) circumstances() []page.Fact {
	return []page.Fact{
		factOf("device", r.Device), factOf("driver", r.Driver), factOf("CPUs", r.CPUs), factOf("present mode", r.PresentMode),
		factOf("GPU timing", r.Settings.GPUTimes), factOf("validation", r.Settings.Validation),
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
	if was.drewWrong() || now.drewWrong() {
		c.Verdict = WrongPicture
		return c
	}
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
