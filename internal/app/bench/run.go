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
	// Without a number of runs, rounds go on until there are defaultRuns, or another
	// would take the whole past runBudget.
	defaultRuns = 5
	runBudget   = 35 * time.Second
	// shortestRun is how long a repeatable workload is repeated for.
	shortestRun = time.Second
	// A path warms up on this many frames from all over the workload, unless they
	// take longer than warmUpTime.
	warmUpFrames = 32
	warmUpTime   = time.Second
	// primingFrames fill the device's queue before timing starts. The queue is as full
	// when timing stops, so no frame is timed alone and none is left out.
	primingFrames = 3
)

// Benchmark is what to measure, and on what.
type Benchmark struct {
	Renderer renderer.Renderer
	Workload Workload
	Settings renderer.Settings
	Paths    []renderer.Path
	Baseline renderer.Path // whose pictures the others must match; empty compares none
	Runs     int           // zero fits the runs to the time they take
	Repeat   bool          // go through a short workload several times in each run
	// Poll, if not nil, is called every frame to keep a window responsive.
	Poll func()
	// Progress, if not nil, hears of each step before it starts.
	Progress func(step, steps int, doing string)
	// Now is the clock. Nil is the real one.
	Now func() time.Time
}

// sample is one timed frame.
type sample struct {
	run, frame       int
	total, wait, gpu time.Duration
	passes           [renderer.PassCount]time.Duration
	draws, triangles int
}

// series is everything measured of one path.
type series struct {
	path, drawnBy renderer.Path
	samples       []sample
	allocations   uint64
}

// Run measures every path that the device can run, interleaving their runs so that
// a change in the computer's speed falls on all alike. It fills in the report.
func (b *Benchmark) Run(ctx context.Context, report *Report) error {
	if b.Now == nil {
		b.Now = clock.Now
	}
	runs := cmp.Or(b.Runs, defaultRuns)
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
		if spent := b.Now().Sub(started); b.Runs == 0 && spent+spent/time.Duration(report.Runs) > runBudget {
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
			report.Skipped, refusals = append(report.Skipped, Skipped{path, err.Error()}), append(refusals, err)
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
	for number := 0; number < frames && (number == 0 || b.Now().Sub(started) < warmUpTime); number++ {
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
		return renderer.Stats{}, errors.New("stopped before the end")
	}
	stats, err := b.Renderer.Draw(scene)
	if err == nil && stats.Skipped {
		err = errors.New("the window was hidden, so frames were not drawn")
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
		if !b.Repeat || b.Now().Sub(started) >= shortestRun {
			return b.Renderer.Finish()
		}
	}
}

// lap goes through the workload once. A frame's time is that of drawing it and of
// preparing the next.
func (b *Benchmark) lap(ctx context.Context, s *series, run int) error {
	s.samples = slices.Grow(s.samples, b.Workload.Frames)
	scene, err := b.Workload.Frame(0)
	if err != nil {
		return err
	}
	var before, after runtime.MemStats
	for range primingFrames {
		if _, err := b.draw(ctx, scene); err != nil {
			return err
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
		s.samples = append(s.samples, sample{run, number, now.Sub(last), stats.Wait, stats.GPU, stats.Passes, stats.Draws, stats.Triangles})
		last = now
	}
	runtime.ReadMemStats(&after)
	s.allocations += after.Mallocs - before.Mallocs
	return nil
}
