package main

import (
	"cmp"
	"context"
	"errors"
	"image"
	"os"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/bench/stress"
	"github.com/q2vk/q2vk/internal/app/folders"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

// These limits keep the record of every frame within memory.
const (
	maxBenchFrames = 1_000_000
	maxBenchRuns   = 100
)

type benchCmd struct {
	Target string          `arg:"" optional:"" name:"map|demo" help:"A name or a path; the built-in arena by default."`
	Scene  string          `placeholder:"NAME:SIZE,..." help:"A stress scene: geometry, models, lights, shadows, particles, overdraw or rays. Several sizes make a sweep."`
	Suite  string          `enum:",quick,full" default:"" placeholder:"quick|full" help:"Run a fixed set of workloads, check their pictures and give a score. It needs no game data."`
	Paths  []renderer.Path `default:"all" aliases:"path" placeholder:"NAME" help:"The render paths to time, or auto; all by default."`
	Size   sizeFlag        `placeholder:"WxH" help:"The size of the picture; by default 1280x720, or the suite's."`
	Frames int             `placeholder:"N" help:"Time exactly this many frames in each run."`
	Runs   int             `placeholder:"N" help:"Runs of each path; by default five, or as many as fit in 35 seconds."`
	Window bool            `help:"Present to a window, without vsync."`
	Look   string          `enum:",classic,modern,enhanced,traced" default:"" placeholder:"NAME" help:"classic, modern, enhanced or traced; by default modern, or the one that a scene is for."`
	rendererFlag

	JSON    bool   `help:"Print JSON."`
	CSV     string `placeholder:"OUT.csv" help:"Write a row for each frame."`
	HTML    string `placeholder:"OUT.html" help:"Write a page with plots and pictures."`
	Compare string `placeholder:"OLD.json" help:"Say what has changed since an earlier --json report."`

	NoPictures bool   `help:"Do not compare the paths' pictures."`
	NoGPUTimes bool   `name:"no-gpu-times" help:"Make no timestamp queries."`
	CPUProfile string `name:"cpuprofile" placeholder:"FILE" help:"Write a profile for go tool pprof."`

	renderer renderpath.Renderer // that the flags demand, if any
	scenes   []stress.Spec
	old      bench.Outcome
}

// check finds all the faults that it can before any time is spent.
func (c *benchCmd) check(a *app) (err error) {
	switch {
	case len(c.Paths) == 0:
		return usagef("--paths names no path")
	case c.Window && !hasDesktop:
		return leftOut("bench --window")
	case c.Scene != "" && c.Target != "":
		return usagef("give either %s or --scene, not both", c.Target)
	case c.Frames < 0 || c.Frames > maxBenchFrames || c.Runs < 0 || c.Runs > maxBenchRuns:
		return usagef("--frames must be from 1 to %d, and --runs from 1 to %d", maxBenchFrames, maxBenchRuns)
	}
	c.renderer, err = c.demanded(a, c.Paths...)
	if err != nil {
		return err
	}
	if c.Scene != "" {
		c.scenes, err = stress.ParseSweep(c.Scene)
		if err != nil {
			return usageError{err}
		}
		c.Look = cmp.Or(c.Look, c.scenes[0].Look.String())
	}
	for _, output := range []string{c.CSV, c.HTML} {
		if output != "" {
			if err := atomicfile.Check(output); err != nil {
				return err
			}
		}
	}
	if c.Compare != "" {
		c.old, err = bench.ReadReport(c.Compare)
	}
	return err
}

// paths replaces "all" with a renderer's paths, and drops repeats.
func (c *benchCmd) paths(kind renderpath.Renderer) (paths []renderer.Path) {
	for _, name := range c.Paths {
		named := []renderer.Path{name}
		if name == allPaths {
			named = pathsOf(kind)
		}
		paths = append(paths, slices.DeleteFunc(named, func(path renderer.Path) bool { return slices.Contains(paths, path) })...)
	}
	return paths
}

func (c *benchCmd) Run(a *app) error {
	if err := c.check(a); err != nil {
		return err
	}
	if c.Suite != "" {
		return c.runSuite(a)
	}
	c.Size.point = cmp.Or(c.Size.point, image.Pt(1280, 720))
	v, err := a.newViewer(c.Target, cmp.Or(c.Look, renderer.Modern.String()), c.renderer, c.Size.point)
	if err != nil {
		return err
	}
	if err := a.runCommands(v.Host); err != nil {
		return err
	}
	v.mute() // or a demo's messages would be printed in every run
	b := bench.Benchmark{Settings: v.Client.Settings(), Runs: c.Runs, Repeat: c.Frames == 0}
	b.Settings.Present, b.Settings.TimePasses = renderer.Immediate, !c.NoGPUTimes
	wanted := renderpath.Wanted(v.Console)
	ctx, stop := context.WithCancel(a.ctx)
	defer stop()

	// The device starts up while the workload loads, so that the first frame comes sooner.
	var loadTime time.Duration
	loaded := make(chan error)
	go func() {
		var err error
		started := clock.Now()
		b.Workload, err = c.workload(v)
		loadTime = clock.Since(started)
		loaded <- err
	}()
	drawer, err := c.openGraphics(a, v, wanted, &b, stop)
	if loadErr := <-loaded; loadErr != nil {
		return loadErr
	} else if err != nil {
		return err
	}
	v.Resize(drawer.Size())
	b.Paths = c.paths(kindOf(drawer))
	if !c.NoPictures {
		b.Baseline = pathsOf(kindOf(drawer))[0]
	}

	report := bench.NewReport(a.started, kindOf(drawer), drawer.Device(), drawer.PresentMode())
	report.LoadMS, report.Settings.Validation = loadTime.Seconds()*1000, a.Validate
	return c.measure(a, func(progress bench.Progress) (bench.Outcome, error) {
		b.Progress = progress
		if len(c.scenes) > 1 {
			return b.Sweep(ctx, c.scenes, c.Frames, report)
		}
		return report, b.Run(ctx, report)
	})
}

func (c *benchCmd) workload(v *viewer) (bench.Workload, error) {
	switch {
	case len(c.scenes) > 1:
		return bench.Workload{}, nil // a sweep makes each as it comes to it
	case len(c.scenes) == 1:
		return bench.StressWorkload(c.scenes[0], c.Frames), nil
	case v.target.Kind == folders.Demo:
		return bench.DemoWorkload(v.Client, v.space.Files, v.target.Path(), c.Frames)
	}
	if err := v.load(); err != nil {
		return bench.Workload{}, err
	}
	return bench.MapWorkload(v.Client, v.target.Name, c.Frames), nil
}

// openGraphics gives the benchmark a renderer and, if asked, a window. Closing that,
// or pressing Escape in it, calls stop.
func (c *benchCmd) openGraphics(a *app, v *viewer, wanted renderpath.Renderer, b *bench.Benchmark, stop func()) (graphics, error) {
	var shown window
	if c.Window {
		var err error
		shown, err = openWindow(c.Size.point, false, v.Queue())
		if err != nil {
			return nil, err
		}
		a.closeAtEnd(shown)
		b.Poll = func() {
			shown.Poll(0)
			for _, e := range v.Queue().Drain() {
				if e.Kind == event.Quit || e.Kind == event.Button && e.Key == event.KeyEscape {
					stop()
				}
			}
		}
	}
	drawers := renderers{app: a, home: v.space.Home, window: shown, size: c.Size.point, demanded: c.renderer, timed: true}
	drawer, err := drawers.open(wanted, b.Settings)
	if err != nil {
		return nil, err
	}
	a.closeAtEnd(drawer)
	b.Renderer = drawer
	return drawer, nil
}

// measure runs a benchmark, showing its progress and profiling it if asked, and publishes the outcome.
func (c *benchCmd) measure(a *app, run func(bench.Progress) (bench.Outcome, error)) error {
	if c.CPUProfile != "" {
		file, err := os.Create(c.CPUProfile)
		if err != nil {
			return err
		}
		a.closeAtEnd(file)
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	progress, finish := benchProgress(a)
	outcome, err := run(progress)
	if err := errors.Join(err, finish()); err != nil {
		return err
	}
	return c.publish(a, outcome)
}
