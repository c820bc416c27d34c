package main

import (
	"errors"
	"io"

	"github.com/schollz/progressbar/v3"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
)

// benchProgress shows a bar on a terminal, and otherwise a line for each step.
func benchProgress(a *app) (show bench.Progress, finish func() error) {
	if !a.interactive() {
		return func(step, steps int, doing string) { a.say("[%d/%d] %s", step+1, steps, doing) }, func() error { return nil }
	}
	bar := progressbar.NewOptions(1, progressbar.OptionSetWriter(a.stderr), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetPredictTime(false), progressbar.OptionShowDescriptionAtLineEnd())
	return func(step, steps int, doing string) {
		bar.ChangeMax(steps)
		bar.Describe(doing)
		_ = bar.Set(step) // progress that cannot be shown does not spoil the result
	}, bar.Finish
}

// publish writes every output that was asked for, even if another fails.
func (c *benchCmd) publish(a *app, outcome bench.Outcome) (err error) {
	if c.old != nil {
		bench.Compare(outcome, c.old, c.Compare)
	}
	if c.JSON {
		err = a.printJSON(outcome)
	} else {
		err = outcome.Page().WriteText(a.stdout)
	}
	for _, warning := range outcome.Head().Warnings {
		a.warn(warning)
	}
	if c.CSV != "" {
		err = errors.Join(err, atomicfile.Write(c.CSV, func(w io.Writer) error { return bench.WriteCSV(w, outcome) }))
	}
	if c.HTML != "" {
		err = errors.Join(err, atomicfile.Write(c.HTML, outcome.Page().WriteHTML))
	}
	return err
}
