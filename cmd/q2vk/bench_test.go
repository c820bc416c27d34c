//go:build cgo

package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/q2vk/q2vk/internal/app/bench"
	"github.com/q2vk/q2vk/internal/app/bench/stress"
)

func TestBenchWritesEveryOutput(t *testing.T) {
	u := newUser(t)
	quick := strings.Fields("bench --size 96x64 --frames 6 --runs 2")
	first := u.succeed(append(quick, "--json", "--csv", "frames.csv", "--html", "report.html")...)
	var report struct {
		Device, Size string
		Results      []map[string]json.RawMessage
	}
	if err := json.Unmarshal([]byte(first.stdout), &report); err != nil || report.Device == "" || report.Size != "96x64" || len(report.Results) != len(renderPaths()) {
		t.Fatalf("%v in:\n%s", err, first.stdout)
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
	if strings.Count(string(frames), "\n") != 1+12*len(renderPaths()) || !strings.Contains(string(page), "<img") {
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
		u.readJSON(&report, "bench", "--scene", kind.Name+":40", "--size", "96x64", "--frames", "2", "--runs", "1", "--validate")
		for _, result := range report.Results {
			if result.Triangles.Mean < 40 || result.Picture.Differs {
				t.Errorf("%s on %s: %v triangles, and %+v", kind.Name, result.Path, result.Triangles.Mean, *result.Picture)
			}
		}
	}
}
