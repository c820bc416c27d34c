package suite

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/renderer"
)

// Device is an offscreen renderer.
type Device interface {
	renderer.Renderer
	Resize(size image.Point) error
}

// Options are what a suite is run with.
type Options struct {
	// Open is called again after a workload fails, since its device may be lost. The suite closes each.
	Open  func() (Device, error)
	Paths []renderer.Path
	// Blank says what the device is. It is read after the first call of Open.
	Blank    *bench.Report
	Runs     int // zero fits them to the time that they take
	GPUTimes bool
	Progress bench.Progress
}

// Run times and verifies every workload that the device can run. One that fails is
// reported, and the rest still run.
func (s *Suite) Run(ctx context.Context, options Options) (*bench.SuiteReport, error) {
	device, err := options.Open()
	if err != nil {
		return nil, err
	}
	report := &bench.SuiteReport{
		Header: options.Blank.Header, Suite: bench.SuiteInfo{Name: s.Name, Version: version},
		Workloads: []bench.SuiteResult{}, Skipped: []bench.SkippedWorkload{},
	}
	all := s.workloads()
	for i, w := range all {
		options.Progress(i, len(all), w.name)
		result, err := s.run(ctx, &w, device, &options)
		switch {
		case ctx.Err() != nil:
			return nil, errors.Join(bench.ErrStopped, device.Close())
		case errors.Is(err, renderer.ErrUnsupported):
			report.Skipped = append(report.Skipped, bench.SkippedWorkload{Name: w.name, Reason: err.Error()})
			continue
		case err != nil:
			result.Results, result.Error = []bench.Result{}, errors.Join(err, device.Close()).Error()
			device, err = options.Open()
		}
		report.Workloads = append(report.Workloads, result)
		if err != nil { // what ran so far is still worth a report
			for _, rest := range all[i+1:] {
				result = newResult(&rest, &options)
				result.Results, result.Error = []bench.Result{}, "the device did not open again: "+err.Error()
				report.Workloads = append(report.Workloads, result)
			}
			return s.conclude(report), nil
		}
	}
	return s.conclude(report), device.Close()
}

func (s *Suite) conclude(report *bench.SuiteReport) *bench.SuiteReport {
	report.Size, report.Seconds = bench.SizeName(s.Size), clock.Since(report.Started).Seconds()
	report.Conclude()
	return report
}

func newResult(w *workload, options *Options) bench.SuiteResult {
	return bench.SuiteResult{Name: w.name, Group: w.group, Report: *options.Blank.Another()}
}

func (s *Suite) run(ctx context.Context, w *workload, device Device, options *Options) (bench.SuiteResult, error) {
	result := newResult(w, options)
	b := bench.Benchmark{Renderer: device, Settings: w.settings, Paths: options.Paths, Runs: options.Runs, Repeat: true, Pace: s.pace}
	b.Settings.TimePasses = options.GPUTimes
	if s.autoIfDeferred && bench.IsDeferred(w.settings.Look) && len(b.Paths) > 1 {
		b.Paths = []renderer.Path{renderer.AutoPath}
	}
	if err := b.CheckLook(ctx); err != nil {
		return result, err
	}
	result.Started = clock.Now()
	content, err := w.load()
	if err == nil {
		err = content.resize(device, s.Size)
	}
	if err != nil {
		return result, err
	}
	b.Workload = content.Workload
	result.LoadMS = clock.Since(result.Started).Seconds() * 1000
	if err := b.Run(ctx, &result.Report); err != nil {
		return result, err
	}
	result.Workload.Version = version
	err = s.verify(&result, func(path renderer.Path, size image.Point) ([]bench.Still, error) {
		if err := content.resize(device, size); err != nil {
			return nil, err
		}
		return b.Stills(ctx, path, checkedFrames(content.Frames))
	})
	return result, err
}

// verify checks the pictures at the size that was timed and, more strictly, at that of the references.
func (s *Suite) verify(outcome *bench.SuiteResult, draw func(renderer.Path, image.Point) ([]bench.Still, error)) error {
	expected, err := readReferences(s.Name, outcome.Name)
	if err != nil {
		return err
	}
	for _, reference := range expected {
		outcome.Expected = append(outcome.Expected, reference.colors)
	}
	for i := range outcome.Results {
		result := &outcome.Results[i]
		for _, size := range slices.Compact([]image.Point{s.Size, checkSize}) {
			stills, err := draw(result.Path, size)
			if err != nil {
				return err
			}
			for frame, still := range stills {
				result.References = append(result.References, expected[frame].check(still))
				if size == s.Size {
					result.Keep(still)
				}
			}
		}
	}
	return nil
}
