package main

import (
	"cmp"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/bench/suite"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

// checkSuite refuses whatever would change a suite's workloads, or skip its checks.
func (c *benchCmd) checkSuite(a *app) error {
	for _, conflict := range []struct {
		given bool
		what  string
	}{
		{c.Target != "", "map or demo"}, {c.Scene != "", "--scene"}, {c.Look != "", "--look"}, {c.Frames != 0, "--frames"},
		{c.Window, "--window"}, {c.NoPictures, "--no-pictures"}, {len(a.commands) > 0, "+command"},
	} {
		if conflict.given {
			return usagef("a suite's workloads are fixed, so --suite takes no %s", conflict.what)
		}
	}
	return nil
}

func (c *benchCmd) runSuite(a *app) error {
	if err := c.checkSuite(a); err != nil {
		return err
	}
	s, err := suite.Named(c.Suite, c.Size.point)
	if err != nil {
		return usageError{err}
	}
	layout, err := a.layout()
	if err != nil {
		return err
	}
	drawers := renderers{app: a, home: layout.Home, size: s.Size, demanded: c.renderer, timed: true}
	first, err := drawers.open(cmp.Or(c.renderer, renderpath.Vulkan), renderer.Settings{})
	if err != nil {
		return err
	}
	kind := kindOf(first)
	options := suite.Options{Paths: c.paths(kind), Blank: bench.NewReport(a.started, kind, first.Device(), ""), Runs: c.Runs, GPUTimes: !c.NoGPUTimes}
	options.Blank.Settings.Validation = a.Validate
	options.Open = func() (drawer suite.Device, err error) {
		if first == nil {
			return drawers.openExactly(kind, renderer.Settings{}) // one report is of one renderer
		}
		drawer, first = first, nil
		return drawer, nil
	}
	return c.measure(a, func(progress bench.Progress) (bench.Outcome, error) {
		options.Progress = progress
		return s.Run(a.ctx, options)
	})
}
