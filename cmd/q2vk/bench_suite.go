package main

import (
	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/bench/suite"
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
	options := suite.Options{Paths: c.Paths, Blank: new(bench.Report), Runs: c.Runs, GPUTimes: !c.NoGPUTimes}
	options.Open = func() (suite.Device, error) {
		drawer, err := a.newGraphics(layout.Home, nil, s.Size, renderer.Settings{})
		if err != nil {
			return nil, err
		}
		*options.Blank = *bench.NewReport(a.started, drawer.Device(), "")
		options.Blank.Settings.Validation = a.Validate
		return drawer, nil
	}
	return c.measure(a, func(progress bench.Progress) (bench.Outcome, error) {
		options.Progress = progress
		return s.Run(a.ctx, options)
	})
}
