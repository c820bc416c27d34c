package main

import (
	"cmp"
	"context"
	"errors"
	"path"
	"path/filepath"
	"strings"

	"github.com/q2vk/q2vk/client"
	"github.com/q2vk/q2vk/console"
	"github.com/q2vk/q2vk/event"
	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/host"
	"github.com/q2vk/q2vk/internal/app/session"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
	"github.com/q2vk/q2vk/internal/base/clock"
	"github.com/q2vk/q2vk/internal/engine/cvar"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

// followBenchmark runs a benchmark that has been asked for, and shows how it went.
func (d *desktop) followBenchmark(a *app, s *session.Session) {
	request := s.TakeBenchmark()
	if request == nil {
		return
	}
	var report *bench.Report
	err := d.screen.Lend(func(drawer renderer.Renderer) (err error) {
		report, err = d.benchmark(a, s, *request, drawer.(graphics))
		return err
	})
	if errors.Is(err, context.Canceled) {
		s.Console.Printf("The benchmark was stopped.\n")
		s.Client.ShowBenchmark("Stopped", "", nil)
		return
	} else if err != nil {
		s.Console.Printf("benchmark: %v\n", err)
		s.Client.ShowBenchmark("It failed", err.Error(), nil)
		return
	}
	var timings []client.PathTiming
	for _, result := range report.Results {
		timings = append(timings, client.PathTiming{Path: string(result.DrawnBy), FPS: result.FPS, LowFPS: result.LowFPS})
	}
	page := filepath.Join(s.Space.Home.Data, "benchmarks", report.Started.Format("2006-01-02-150405")+".html")
	note := "The console has more."
	page, err = atomicfile.WriteNew(atomicfile.Numbered(page), report.Page().WriteHTML)
	if err := errors.Join(report.Page().WriteText(s.Console), err); err != nil {
		note = err.Error()
	} else {
		s.Console.Printf("Wrote %s\n", page)
	}
	s.Client.ShowBenchmark(path.Base(request.Target.Name)+", "+report.Size, report.Device+"\n"+note, timings)
}

// benchmark has a client of its own, with the player's settings, draw the workload.
func (d *desktop) benchmark(a *app, s *session.Session, request session.BenchRequest, drawer graphics) (*bench.Report, error) {
	started := clock.Now()
	engine := host.New(host.Config{Console: console.New(nil), Files: s.Space.Files, Client: true, Warn: a.warn})
	engine.Resize(drawer.Size())
	for _, v := range engine.Console.Vars() {
		if strings.HasPrefix(v.Name(), "r_") && v.Flags()&console.Archive != 0 {
			v.Set(s.Console.Lookup(v.Name()).String())
		}
	}
	if kindOf(drawer) == renderpath.Software && bench.IsDeferred(engine.Client.Settings().Look) {
		engine.Console.Lookup(cvar.RLook).Set(renderer.Modern.String()) // as the player sees it
	}
	b := bench.Benchmark{Renderer: drawer, Settings: engine.Client.Settings(), Paths: pathsOf(kindOf(drawer)), Runs: 3, Repeat: true}
	b.Settings.Present, b.Settings.TimePasses = renderer.Immediate, true
	if !request.AllPaths && kindOf(drawer) == renderpath.Vulkan {
		b.Paths = []renderer.Path{cmp.Or(b.Settings.Path, renderer.AutoPath)}
	}
	var err error
	b.Workload, err = new(benchCmd).workload(&viewer{Host: engine, space: s.Space, target: request.Target})
	if err != nil {
		return nil, err
	}
	report := bench.NewReport(started, kindOf(drawer), drawer.Device(), drawer.PresentMode())
	report.LoadMS, report.Settings.Validation = clock.Since(started).Seconds()*1000, a.Validate

	ctx, stop := context.WithCancel(a.ctx)
	defer stop()
	b.Poll = func() {
		d.window.Poll(0)
		for _, e := range d.queue.Drain() {
			pressed := e.Kind == event.Button && e.Down
			if e.Kind == event.Quit || pressed && (e.Key == event.KeyEscape || e.Key == event.Mouse2 || e.Key == event.PadEast) {
				stop()
			}
			// The engine must still hear of the window, and of keys that are let go.
			if e.Kind == event.Quit || e.Kind == event.Resize || e.Kind == event.Focus || e.Kind == event.Button && !pressed {
				s.Handle(e)
			}
		}
	}
	err = b.Run(ctx, report)
	report.PresentMode = drawer.PresentMode() // which the run has changed
	return report, cmp.Or(ctx.Err(), err)
}
