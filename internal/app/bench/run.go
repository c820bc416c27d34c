// Package bench times render paths on a workload and reports what it finds: as a
// table, JSON, CSV or a web page, alone or against an earlier report.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/renderer"
)

const (
	// A path warms up on this many frames from all over the workload, unless they
	// take longer than a run.
	warmUpFrames = 32
	// primingFrames fill the device's queue before timing starts. The queue is as full
	// when timing stops, so no frame is timed alone and none is left out.
	primingFrames = 3
)

// Pace is how long a benchmark takes, when it is not given a number of runs.
type Pace struct {
	// Rounds go on until there are Runs, or another would take the whole past Budget.
	Runs   int
	Budget time.Duration
	// ShortestRun is how long a repeatable workload is repeated for.
	ShortestRun time.Duration
}

// ErrStopped is the error of a benchmark whose context was done.
var ErrStopped = errors.New("stopped before the end")

var defaultPace = Pace{Runs: 5, Budget: 35 * time.Second, ShortestRun: time.Second}

// Progress hears of each step before it starts.
type Progress func(step, steps int, doing string)

// Benchmark is what to measure, and on what.
type Benchmark struct {
	Renderer renderer.Renderer
	Workload Workload
	Settings renderer.Settings
	Paths    []renderer.Path
	Baseline renderer.Path // whose pictures the others must match; empty compares none
	Runs     int           // zero fits the runs to the time they take
	Repeat   bool          // go through a short workload several times in each run
	Pace     Pace          // zero is the default
	// Poll, if not nil, is called every frame to keep a window responsive.
	Poll     func()
	Progress Progress // may be nil
	// Now is the clock. Nil is the real one.
	Now func() time.Time
}

// Run measures every path that the device can run, interleaving their runs so that
// a change in the computer's speed falls on all alike. It fills in the report.
func (b *Benchmark) Run(ctx context.Context, report *Report) error {
	if b.Now == nil {
		b.Now = clock.Now
	}
	b.Pace = cmp.Or(b.Pace, defaultPace)
	runs := cmp.Or(b.Runs, b.Pace.Runs)
	steps := len(b.Paths)*runs + 2
	b.progress(0, steps, "warming up")
	all, err := b.warmUp(ctx, report)
	if err != nil {
		return err
	}
	started := b.Now()
	for report.Runs < runs {
		for i := range all {
			s := all[(i+report.Runs)%len(all)]
			b.progress(1+report.Runs*len(all)+i, steps, fmt.Sprintf("run %d: %s", report.Runs+1, s.path))
			if err := b.run(ctx, s, report.Runs); err != nil {
				return fmt.Errorf("path %s: %w", s.path, err)
			}
		}
		report.Runs++
		if spent := b.Now().Sub(started); b.Runs == 0 && spent+spent/time.Duration(report.Runs) > b.Pace.Budget {
			break
		}
	}
	report.describe(b, all)
	if b.Baseline == "" {
		return nil
	}
	b.progress(steps-1, steps, "comparing pictures")
	return b.comparePictures(ctx, report)
}

// CheckLook fails if the device lacks the look. It needs no workload.
func (b *Benchmark) CheckLook(ctx context.Context) error {
	var empty renderer.Scene
	// This frees the last level, which new settings would otherwise load again.
	_, err := b.Renderer.Draw(&empty)
	if err == nil {
		err = b.use(renderer.AutoPath)
	}
	if err == nil {
		_, err = b.draw(ctx, &empty)
	}
	return err
}

func (b *Benchmark) progress(step, steps int, doing string) {
	if b.Progress != nil {
		b.Progress(step, steps, doing)
	}
}

func (b *Benchmark) use(path renderer.Path) error {
	settings := b.Settings
	settings.Path = path
	return b.Renderer.Configure(settings)
}

// warmUp has pipelines built and data uploaded, and sets aside the paths that cannot run.
func (b *Benchmark) warmUp(ctx context.Context, report *Report) ([]*series, error) {
	var all []*series
	var refusals []error
	for _, path := range b.Paths {
		drawnBy, err := b.warmUpPath(ctx, path, b.Workload.Frames, report)
		switch {
		case errors.Is(err, renderer.ErrUnsupported):
			report.Skipped = append(report.Skipped, Skipped{path, err.Error()})
			if !slices.ContainsFunc(refusals, func(other error) bool { return other.Error() == err.Error() }) {
				refusals = append(refusals, err)
			}
		case err != nil:
			return nil, fmt.Errorf("path %s: %w", path, err)
		default:
			all = append(all, &series{path: path, drawnBy: drawnBy})
		}
	}
	if len(all) == 0 {
		return nil, errors.Join(refusals...)
	}
	var err error
	report.AutoPath, err = b.warmUpPath(ctx, renderer.AutoPath, 1, report)
	return all, err
}

func (b *Benchmark) warmUpPath(ctx context.Context, path renderer.Path, frames int, report *Report) (renderer.Path, error) {
	if err := b.use(path); err != nil {
		return "", err
	}
	var stats renderer.Stats
	started, stride := b.Now(), (frames+warmUpFrames-1)/warmUpFrames
	for number := 0; number < frames && (number == 0 || b.Now().Sub(started) < b.Pace.ShortestRun); number++ {
		scene, err := b.Workload.Frame(number)
		if err != nil {
			return "", err
		}
		if number%stride != 0 {
			continue
		}
		stats, err = b.draw(ctx, scene)
		if err != nil {
			return "", err
		}
		if err := b.Renderer.Finish(); err != nil {
			return "", err
		}
		if report.FirstFrameMS == 0 {
			report.FirstFrameMS = milliseconds(b.Now().Sub(report.Started))
		}
	}
	return stats.Path, nil
}

func (b *Benchmark) draw(ctx context.Context, scene *renderer.Scene) (renderer.Stats, error) {
	if b.Poll != nil {
		b.Poll()
	}
	if ctx.Err() != nil {
		return renderer.Stats{}, ErrStopped
	}
	stats, err := b.Renderer.Draw(scene)
	switch look := b.Settings.Look; {
	case err != nil:
	case stats.Skipped:
		err = errors.New("the window was hidden, so frames were not drawn")
	case IsDeferred(look) && stats.Look != look:
		err = fmt.Errorf("the %s look is %w", look, renderer.ErrUnsupported)
	}
	return stats, err
}

func (b *Benchmark) run(ctx context.Context, s *series, run int) error {
	if err := b.use(s.path); err != nil {
		return err
	}
	runtime.GC() // so that no collection of older garbage falls within the run
	for started := b.Now(); ; {
		if err := b.lap(ctx, s, run); err != nil {
			return err
		}
		if !b.Repeat || b.Now().Sub(started) >= b.Pace.ShortestRun {
			s.videoMemory = usageOf(b.Renderer).MemoryUsed
			return b.Renderer.Finish()
		}
	}
}

// lap goes through the workload once. A frame's time is that of drawing it and of
// preparing the next.
func (b *Benchmark) lap(ctx context.Context, s *series, run int) error {
	s.reserve(b.Workload.Frames)
	scene, err := b.Workload.Frame(0)
	if err != nil {
		return err
	}
	var before, after runtime.MemStats
	for range primingFrames {
		stats, err := b.draw(ctx, scene)
		if err != nil {
			return err
		}
		for name := range stats.Timings.All() {
			s.timingOf(name)
		}
	}
	runtime.ReadMemStats(&before)
	last := b.Now()
	for number := range b.Workload.Frames {
		stats, err := b.draw(ctx, scene)
		if err == nil && number+1 < b.Workload.Frames {
			scene, err = b.Workload.Frame(number + 1)
		}
		if err != nil {
			return err
		}
		now := b.Now()
		s.add(run, number, now.Sub(last), &stats)
		last = now
	}
	runtime.ReadMemStats(&after)
	s.allocations += after.Mallocs - before.Mallocs
	return nil
}

// Part returns a copy of the benchmark for one of several workloads, whose progress counts toward the whole.
func (b *Benchmark) Part(index, count int, name string) *Benchmark {
	part := *b
	if part.Now == nil {
		part.Now = clock.Now
	}
	part.Progress = func(step, _ int, _ string) {
		if step == 0 {
			b.progress(index, count, name)
		}
	}
	return &part
}
