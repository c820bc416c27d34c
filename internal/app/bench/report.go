package bench

import (
	"fmt"
	"image"
	"math"
	"runtime"
	"time"

	"github.com/q2vk/q2vk/internal/base/version"
	"github.com/q2vk/q2vk/renderer"
)

// noisySpread is the spread between runs, in percent, past which a report warns.
const noisySpread = 10

// Report is the outcome of a benchmark. Scripts rely on its JSON keys.
type Report struct {
	Version     string        `json:"version"`
	Started     time.Time     `json:"started"`
	Device      string        `json:"device"`
	DeviceKind  string        `json:"device_kind"`
	Driver      string        `json:"driver"`
	API         string        `json:"api"`
	CPUs        int           `json:"cpus"`
	Size        string        `json:"size"`
	PresentMode string        `json:"present_mode"` // "offscreen" without a window
	AutoPath    renderer.Path `json:"auto_path"`
	Workload    WorkloadInfo  `json:"workload"`
	Settings    SettingsInfo  `json:"settings"`
	Runs        int           `json:"runs"`

	LoadMS       float64 `json:"load_ms"`        // reading and preparing the workload
	FirstFrameMS float64 `json:"first_frame_ms"` // from Started
	PeakMemoryMB float64 `json:"peak_memory_mb"` // resident, before any picture is taken
	HeapMB       float64 `json:"heap_mb"`

	Results    []Result    `json:"results"`
	Skipped    []Skipped   `json:"skipped"`
	Warnings   []string    `json:"warnings"`
	Comparison *Comparison `json:"comparison,omitempty"`
}

// WorkloadInfo identifies the work that was timed.
type WorkloadInfo struct {
	Kind    string `json:"kind"`
	Name    string `json:"name"`
	Version int    `json:"version"`
	Frames  int    `json:"frames"`
}

// SettingsInfo is the quality that it was drawn at.
type SettingsInfo struct {
	Look       string  `json:"look"`
	Filter     string  `json:"filter"`
	Anisotropy int     `json:"anisotropy"`
	MSAA       int     `json:"msaa"`
	Scale      float32 `json:"scale"`
	Gamma      float32 `json:"gamma"`
	Shadows    bool    `json:"shadows"`
	GPUTimes   bool    `json:"gpu_times"`
	Validation bool    `json:"validation"`
}

// Skipped is a path that the device cannot run.
type Skipped struct {
	Path   renderer.Path `json:"path"`
	Reason string        `json:"reason"`
}

// Result is how one path did.
type Result struct {
	Path        renderer.Path `json:"path"`
	DrawnBy     renderer.Path `json:"drawn_by"` // differs from Path when that is auto
	Frames      int           `json:"frames"`   // of the workload
	FramesTimed int           `json:"frames_timed"`

	FPS           float64   `json:"fps"` // all timed frames over all their time
	LowFPS        float64   `json:"fps_1_percent_low"`
	RunFPS        []float64 `json:"run_fps"`
	SpreadPercent float64   `json:"spread_percent"` // the standard deviation of RunFPS
	Bound         string    `json:"bound"`          // "cpu" or "gpu"

	FrameMS  Summary            `json:"frame_ms"`
	EngineMS Summary            `json:"engine_ms"`
	WaitMS   Summary            `json:"wait_ms"`
	GPUMS    Summary            `json:"gpu_ms"`
	PassMS   map[string]Summary `json:"pass_ms"`

	Draws          Summary `json:"draws"`
	Triangles      Summary `json:"triangles"`
	AllocsPerFrame float64 `json:"allocs_per_frame"`

	Picture *PictureCheck `json:"picture,omitempty"`

	samples  []sample
	pictures []*image.NRGBA // scaled down
}

// NewReport starts the report of a benchmark whose program began at a time. Present
// is the window's present mode, or empty when there is no window.
func NewReport(started time.Time, device renderer.Device, present string) *Report {
	r := &Report{
		Version: version.Number(), Started: started, CPUs: runtime.NumCPU(), PresentMode: present,
		Device: device.Name, DeviceKind: device.Kind, Driver: device.Driver, API: device.API,
		Skipped: []Skipped{}, Warnings: []string{},
	}
	if present == "" {
		r.PresentMode = "offscreen"
	}
	if device.Software {
		r.warnf("%s is a software device: these figures measure the CPU, and say little about a GPU", device.Name)
	}
	return r
}

func (r *Report) warnf(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

// describe fills in all that follows from the timed runs.
func (r *Report) describe(b *Benchmark, all []*series) {
	const megabyte = 1 << 20
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	r.PeakMemoryMB, r.HeapMB = float64(peakMemory())/megabyte, float64(memory.HeapAlloc)/megabyte

	size := b.Renderer.Size()
	r.Size = fmt.Sprintf("%dx%d", size.X, size.Y)
	r.Workload = WorkloadInfo{b.Workload.Kind, b.Workload.Name, workloadVersion, b.Workload.Frames}
	r.Settings = describeSettings(b.Settings, r.Settings.Validation)
	if r.Settings.Validation {
		r.warnf("validation is on, which slows every frame")
	}
	for _, s := range all {
		result := s.result(b.Workload.Frames, r.Runs)
		if result.SpreadPercent > noisySpread {
			r.warnf("%s: the runs differ by %.0f%%, so something else may be using the computer", s.path, result.SpreadPercent)
		}
		r.Results = append(r.Results, result)
	}
}

func describeSettings(s renderer.Settings, validation bool) SettingsInfo {
	orOne := func(value float32) float32 {
		if value == 0 {
			return 1
		}
		return value
	}
	return SettingsInfo{
		Look:       map[renderer.Look]string{renderer.Modern: "modern", renderer.Classic: "classic"}[s.Look],
		Filter:     map[renderer.Filter]string{renderer.Trilinear: "trilinear", renderer.Bilinear: "bilinear", renderer.Nearest: "nearest"}[s.Filter],
		Anisotropy: max(1, s.Anisotropy), MSAA: max(1, s.Samples), Scale: orOne(s.Scale), Gamma: orOne(s.Gamma),
		Shadows: s.Shadows, GPUTimes: s.TimePasses, Validation: validation,
	}
}

func (s *series) result(frames, runs int) Result {
	summary := func(measure func(sample) float64) Summary { return Summarize(column(s.samples, measure)) }
	r := Result{
		Path: s.path, DrawnBy: s.drawnBy, Frames: frames, FramesTimed: len(s.samples), samples: s.samples,
		FrameMS: summary(sample.frameMS), EngineMS: summary(sample.engineMS),
		WaitMS:         summary(func(f sample) float64 { return milliseconds(f.wait) }),
		GPUMS:          summary(func(f sample) float64 { return milliseconds(f.gpu) }),
		Draws:          summary(func(f sample) float64 { return float64(f.draws) }),
		Triangles:      summary(func(f sample) float64 { return float64(f.triangles) }),
		PassMS:         map[string]Summary{},
		AllocsPerFrame: ratio(float64(s.allocations), float64(len(s.samples))),
		LowFPS:         ratio(1000, worstPercent(column(s.samples, sample.frameMS))),
		Bound:          "cpu",
	}
	for pass := range renderer.PassCount {
		r.PassMS[pass.String()] = summary(func(f sample) float64 { return milliseconds(f.passes[pass]) })
	}
	counts, times := make([]float64, runs), make([]float64, runs)
	for _, f := range s.samples {
		counts[f.run]++
		times[f.run] += f.frameMS()
	}
	for run := range runs {
		r.RunFPS = append(r.RunFPS, ratio(1000*counts[run], times[run]))
	}
	r.FPS = ratio(1000, r.FrameMS.Mean)
	r.SpreadPercent = 100 * ratio(math.Sqrt(variance(r.RunFPS)), mean(r.RunFPS))
	if max(r.GPUMS.Mean, r.WaitMS.Mean) > r.EngineMS.Mean {
		r.Bound = "gpu"
	}
	return r
}

func (f sample) frameMS() float64  { return milliseconds(f.total) }
func (f sample) engineMS() float64 { return milliseconds(max(0, f.total-f.wait)) }

func column(samples []sample, measure func(sample) float64) []float64 {
	values := make([]float64, len(samples))
	for i, f := range samples {
		values[i] = measure(f)
	}
	return values
}
