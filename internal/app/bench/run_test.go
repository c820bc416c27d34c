package bench

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

// device is a renderer with its own clock. Each path costs a fixed time a frame.
type device struct {
	renderer.Renderer
	now       time.Time
	cost      map[renderer.Path]time.Duration
	lightCost map[renderer.Path]time.Duration
	look      renderer.Look
	path      renderer.Path
	litter    []byte
	visited   []renderer.Path
}

func newDevice() *device {
	return &device{now: time.Unix(0, 0), cost: map[renderer.Path]time.Duration{
		"slow": 20 * time.Millisecond, "fast": 4 * time.Millisecond, "wrong": 10 * time.Millisecond, "blank": time.Millisecond,
	}}
}

func (d *device) Configure(s renderer.Settings) error {
	if s.Path == renderer.AutoPath {
		s.Path = "fast"
	}
	if d.cost[s.Path] == 0 {
		return fmt.Errorf("%s is %w", s.Path, renderer.ErrUnsupported)
	}
	d.look = min(s.Look, renderer.Enhanced)
	d.path, d.visited = s.Path, append(d.visited, s.Path)
	return nil
}

func (d *device) Draw(scene *renderer.Scene) (renderer.Stats, error) {
	cost := d.cost[d.path] + time.Duration(len(scene.Lights))*d.lightCost[d.path]
	d.now = d.now.Add(cost)
	stats := renderer.Stats{Path: d.path, Look: d.look, Draws: 3, Triangles: 700, GPU: 3 * time.Millisecond, Wait: 3 * time.Millisecond}
	if d.path == "slow" {
		d.litter = make([]byte, 64)
	}
	stats.Passes[renderer.PassWorld] = 2 * time.Millisecond
	stats.Timings.Add("world", 2*time.Millisecond)
	if scene.Time >= 75 {
		stats.Timings.Add("ripple", time.Millisecond)
	}
	return stats, nil
}

func (d *device) Picture(scene *renderer.Scene) (*image.NRGBA, error) {
	picture := image.NewNRGBA(image.Rectangle{Max: d.Size()})
	if d.path != "blank" {
		picture.Pix[4] = 255
	}
	if d.path == "wrong" && scene.Time == 62 {
		picture.Pix[0] = 255
	}
	return picture, nil
}

func (d *device) Finish() error     { return nil }
func (d *device) Size() image.Point { return image.Pt(4, 3) }

func (d *device) benchmark(paths ...renderer.Path) *Benchmark {
	var scene renderer.Scene
	return &Benchmark{
		Renderer: d, Paths: paths, Baseline: "slow", Runs: 2, Now: func() time.Time { return d.now },
		Workload: Workload{"map", "test", 100, func(number int) (*renderer.Scene, error) {
			scene.Time = time.Duration(number)
			return &scene, nil
		}},
	}
}

func measure(t *testing.T, b *Benchmark) *Report {
	t.Helper()
	report := NewReport(time.Unix(0, 0), renderpath.Vulkan, renderer.Device{Name: "Test GPU"}, "")
	if err := b.Run(t.Context(), report); err != nil {
		t.Fatal(err)
	}
	return report
}

func TestFiguresAreThoseOfTheDevice(t *testing.T) {
	report := measure(t, newDevice().benchmark("slow", "exotic", renderer.AutoPath))
	if len(report.Results) != 2 || len(report.Skipped) != 1 || report.Skipped[0].Path != "exotic" || report.AutoPath != "fast" {
		t.Fatalf("%d results, skipped %v, auto chose %s", len(report.Results), report.Skipped, report.AutoPath)
	}
	for i, want := range []string{
		"slow: 50 fps, low 50, engine 17, gpu 3, world 2, 3 draws, 200 frames, cpu-bound, 1 allocations",
		"auto (fast): 250 fps, low 250, engine 1, gpu 3, world 2, 3 draws, 200 frames, gpu-bound, 0 allocations",
	} {
		r := report.Results[i]
		got := fmt.Sprintf("%s: %g fps, low %g, engine %g, gpu %g, world %g, %g draws, %d frames, %s-bound, %g allocations",
			r.label(), r.FPS, r.LowFPS, r.EngineMS.P50, r.GPUMS.Mean, r.PassMS["world"].Mean, r.Draws.Max, r.FramesTimed, r.Bound, math.Round(r.AllocsPerFrame))
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	if report.FirstFrameMS != 20 || len(report.Warnings) != 0 {
		t.Errorf("first frame after %v ms, with warnings %q", report.FirstFrameMS, report.Warnings)
	}
}

func TestRunsAreInterleaved(t *testing.T) {
	d := newDevice()
	b := d.benchmark("slow", "fast", "wrong")
	b.Baseline = ""
	measure(t, b)
	if timed := d.visited[len(d.visited)-6:]; !slices.Equal(timed, []renderer.Path{"slow", "fast", "wrong", "fast", "wrong", "slow"}) {
		t.Errorf("ran %v", timed)
	}
}

func TestShortWorkloadIsRepeatedAndLongOneIsNot(t *testing.T) {
	d := newDevice()
	d.cost["slow"] = 140 * time.Millisecond
	b := d.benchmark("fast", "slow")
	b.Repeat, b.Runs = true, 0
	report := measure(t, b)
	if fast, slow := report.Results[0].FramesTimed, report.Results[1].FramesTimed; report.Runs != 2 || fast != 600 || slow != 200 {
		t.Errorf("%d runs timed %d fast frames and %d slow", report.Runs, fast, slow)
	}
}

func TestWrongPictureIsFlagged(t *testing.T) {
	report := measure(t, newDevice().benchmark("fast", "wrong"))
	same, wrong := *report.Results[0].Picture, *report.Results[1].Picture
	if same.Differs || same.PSNR != Identical {
		t.Errorf("equal pictures: %+v", same)
	}
	// One of 36 values is off by the whole range.
	if !wrong.Differs || wrong.Frame != 62 || math.Abs(wrong.PSNR-10*math.Log10(36)) > 1e-9 || len(report.Warnings) != 1 {
		t.Errorf("unequal pictures: %+v, with warnings %q", wrong, report.Warnings)
	}
}

func TestBlankPictureIsFlaggedAndCannotWin(t *testing.T) {
	b := newDevice().benchmark("blank", "fast")
	b.Baseline = "blank"
	report := measure(t, b)
	if !report.Results[0].Picture.Blank || report.Results[1].Picture.Blank || !strings.Contains(report.Warnings[1], "blank: a frame is blank") {
		t.Errorf("%+v, with warnings %q", report.Results[0].Picture, report.Warnings)
	}
	if headline := measure(t, newDevice().benchmark("blank", "slow")).Page().Headline; headline.Figure != "50.0 fps" {
		t.Errorf("the headline is %+v", headline)
	}
}

func TestEveryPassIsTimedByName(t *testing.T) {
	passes := measure(t, newDevice().benchmark("fast")).Results[0].Passes
	if want := []PassTime{{"world", Summary{2, 2, 2, 2, 2}}, {"ripple", Summary{0.25, 0, 1, 1, 1}}}; !slices.Equal(passes, want) {
		t.Errorf("got %v, want %v", passes, want)
	}
}

func TestLookIsDescribedAndNeverReplaced(t *testing.T) {
	b := newDevice().benchmark("slow", "fast")
	b.Settings = renderer.Settings{Look: renderer.Enhanced, Quality: renderer.HighQuality, Disabled: renderer.EffectFog | renderer.EffectBloom, Samples: 4}
	if got := measure(t, b).Settings.String(); got != "enhanced look, high quality, without bloom or fog, trilinear, anisotropy 1, MSAA 1, scale 1" {
		t.Errorf("the settings are %s", got)
	}
	b.Settings.Look = renderer.Traced
	if err := b.Run(t.Context(), new(Report)); err == nil || err.Error() != "the traced look is not supported by this device" {
		t.Errorf("on a device that takes another look: %v", err)
	}
}

func TestAdviceIsForCPUBoundRuns(t *testing.T) {
	slow, both := measure(t, newDevice().benchmark("slow")).Page(), measure(t, newDevice().benchmark("slow", "fast")).Page()
	if len(slow.Advice) != 1 || !strings.Contains(slow.Advice[0], "17.0 ms of each 20.0 ms") || len(both.Advice) != 0 {
		t.Errorf("the advice is %q and %q", slow.Advice, both.Advice)
	}
}

func TestRunFails(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := newDevice().benchmark("fast").Run(stopped, new(Report)); err == nil {
		t.Error("an interrupt was ignored")
	}
	if err := newDevice().benchmark("exotic").Run(t.Context(), new(Report)); err == nil || !strings.Contains(err.Error(), "exotic is not supported") {
		t.Errorf("with no path to run: %v", err)
	}
}
