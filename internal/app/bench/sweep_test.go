package bench

import (
	"slices"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/app/bench/stress"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

func sweep(t *testing.T, d *device, scene string) *SweepReport {
	t.Helper()
	sizes, err := stress.ParseSweep(scene)
	if err != nil {
		t.Fatal(err)
	}
	report, err := d.benchmark("slow", "fast").Sweep(t.Context(), sizes, 4, NewReport(d.now, renderpath.Vulkan, renderer.Device{Name: "Test GPU"}, ""))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestSweepFindsWhereAPathOvertakes(t *testing.T) {
	d := newDevice()
	d.lightCost = map[renderer.Path]time.Duration{"fast": time.Millisecond / 4} // so both take 20 ms at 64 lights
	report := sweep(t, d, "lights:4,32,64,128,512")
	if want := []Crossover{{"slow", "fast", 32, 128, 64}}; !slices.Equal(report.Crossovers, want) {
		t.Errorf("got %+v, want %+v", report.Crossovers, want)
	}
	wantAll(t, textOf(t, saved(t, "sweep.json", report).Page()), "slow overtakes fast at about 64 dynamic lights", "slow: the fastest at 512")
}

func TestSweepTakesNoNoiseForACrossover(t *testing.T) {
	d := newDevice()
	d.cost["fast"], d.lightCost = 19500*time.Microsecond, map[renderer.Path]time.Duration{"fast": 10 * time.Microsecond}
	if report := sweep(t, d, "lights:1,100"); len(report.Crossovers) != 0 {
		t.Errorf("got %+v", report.Crossovers)
	}
}
