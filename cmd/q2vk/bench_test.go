//go:build cgo

package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/bench/stress"
	"github.com/q2vk/q2vk/renderer"
)

func TestBenchWritesEveryOutput(t *testing.T) {
	u := newUser(t)
	quick := strings.Fields("bench --size 96x64 --frames 6 --runs 2")
	first := u.succeed(append(quick, "--json", "--csv", "frames.csv", "--html", "report.html")...)
	var report struct {
		Device, Size string
		Results      []map[string]json.RawMessage
		Skipped      []struct{ Path string }
	}
	if err := json.Unmarshal([]byte(first.stdout), &report); err != nil || report.Device == "" || report.Size != "96x64" || len(report.Results)+len(report.Skipped) != len(renderPaths()) {
		t.Fatalf("%v in:\n%s", err, first.stdout)
	}
	for _, skipped := range report.Skipped {
		if skipped.Path != "meshlet" { // which alone needs an optional feature
			t.Errorf("%s was skipped", skipped.Path)
		}
	}
	for _, result := range report.Results {
		for _, key := range []string{"frame_ms", "engine_ms", "gpu_ms", "draws", "triangles"} {
			var summary map[string]float64
			if err := json.Unmarshal(result[key], &summary); err != nil || summary["mean"] <= 0 || summary["max"] < summary["p50"] {
				t.Errorf("%s of %s is %s", key, result["path"], result[key])
			}
		}
		if string(result["frames"]) != "6" || result["fps"] == nil || result["allocs_per_frame"] == nil {
			t.Errorf("%s", result)
		}
	}
	frames, _ := os.ReadFile(u.path("frames.csv"))
	page, _ := os.ReadFile(u.path("report.html"))
	if strings.Count(string(frames), "\n") != 1+12*len(report.Results) || !strings.Contains(string(page), "<img") {
		t.Errorf("the page has %d bytes, and the frames are:\n%s", len(page), frames)
	}

	second := u.succeed(append(quick, "--paths", "sorted", "--look", "classic", "--compare", u.write("old.json", []byte(first.stdout)))...)
	if !strings.Contains(second.stdout, "look was modern, and is now classic") {
		t.Errorf("the comparison is:\n%s", second.stdout)
	}
}

func TestEveryPathDrawsEveryStressScene(t *testing.T) {
	u := newUser(t)
	for _, kind := range stress.Kinds() {
		var report bench.Report
		look := min(kind.Look, renderer.Enhanced) // which every device has
		u.readJSON(&report, "bench", "--scene", kind.Name+":40", "--look", look.String(), "--size", "96x64", "--frames", "2", "--runs", "1", "--validate")
		for _, result := range report.Results {
			if result.Triangles.Mean < 40 || result.Picture.Differs || result.Picture.Blank {
				t.Errorf("%s on %s: %v triangles, and %+v", kind.Name, result.Path, result.Triangles.Mean, *result.Picture)
			}
		}
	}
}

func TestBenchTimesALooksPassesAndCountsItsWork(t *testing.T) {
	var report bench.Report
	newUser(t).readJSON(&report, strings.Fields("bench --scene shadows:1k --paths batched --size 96x64 --frames 2 --runs 1 --validate +set r_bloom 0")...)
	result := report.Results[0]
	times := map[string]float64{}
	for _, pass := range result.Passes {
		times[pass.Name] = pass.MS.Mean
	}
	if _, hasBloom := times["bloom"]; hasBloom || times["lighting"] <= 0 || report.Settings.Look != "enhanced" || !slices.Equal(report.Settings.Disabled, []string{"bloom"}) {
		t.Errorf("%s: the passes took %v", &report.Settings, times)
	}
	if p := result.Pipeline; p == nil || p.Primitives < 1000 || p.Fragments < 96*64 || result.VideoMemoryMB < 1 || result.VideoMemoryMB > report.VideoMemoryMB {
		t.Errorf("counted %+v, in %v of %v MB", p, result.VideoMemoryMB, report.VideoMemoryMB)
	}
}

func TestSweepIsSavedAndReported(t *testing.T) {
	u := newUser(t)
	sweep := u.succeed(strings.Fields("bench --scene models:30,3 --paths classic,batched --size 96x64 --frames 2 --runs 2 --json --csv frames.csv")...)
	frames, _ := os.ReadFile(u.path("frames.csv"))
	if rows := strings.Count(string(frames), ",models:30,"); rows != 8 {
		t.Errorf("the larger size has %d rows in:\n%s", rows, frames)
	}
	shown := u.succeed("report", u.write("a.json", []byte(sweep.stdout)), u.write("b.json", []byte(sweep.stdout)), "--html", "both.html")
	page, _ := os.ReadFile(u.path("both.html"))
	if strings.Count(shown.stdout, "within noise") != 2 || !strings.Contains(string(page), "models:3, modern look") {
		t.Errorf("the page has %d bytes, and the text is:\n%s", len(page), shown.stdout)
	}
}

func TestSuiteAndReportRefuseWhatTheyCannotUse(t *testing.T) {
	u := newUser(t)
	u.refused(statusUsage, "bench --suite slow", "quick")
	u.refused(statusUsage, "bench --suite quick --look classic", "fixed", "--look")
	u.refused(statusUsage, "bench --suite quick +set r_scale 0.25", "fixed", "+command")
	u.refused(statusUsage, "bench --suite full --size 800x600", "16:9", "800x600")
	u.write("cut.json", []byte(`{"results": [`))
	u.refused(statusFailed, "report cut.json", "cut.json: damaged")
	u.refused(statusFailed, "report absent.json", "absent.json")
	u.refused(statusUsage, "report cut.json --html cut.json", "would replace")
}
