package main

import (
	"errors"
	"os"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/base/atomicfile"
)

// maxReports keeps a page readable, and gives each report a colour of its own.
const maxReports = 12

type reportCmd struct {
	Files []string `arg:"" name:"report.json" help:"Runs, sweeps or suites. The others are judged against the first."`
	HTML  string   `placeholder:"OUT.html" help:"Write a page with charts."`
}

func (c *reportCmd) Run(a *app) error {
	if len(c.Files) > maxReports {
		return usagef("a page takes at most %d reports", maxReports)
	}
	var saved []bench.Saved
	for _, file := range c.Files {
		if isSameFile(file, c.HTML) {
			return usagef("--html %s would replace one of the reports", c.HTML)
		}
		outcome, err := bench.ReadReport(file)
		if err != nil {
			return err
		}
		saved = append(saved, bench.Saved{File: file, Outcome: outcome})
	}
	page := bench.Gather(saved)
	err := page.WriteText(a.stdout)
	for _, warning := range page.Warnings {
		a.warn(warning)
	}
	if c.HTML != "" {
		err = errors.Join(err, atomicfile.Write(c.HTML, page.WriteHTML))
	}
	return err
}

func isSameFile(a, b string) bool {
	first, _ := os.Stat(a) // one that is missing is the same as no other
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
