package bench

import (
	"cmp"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/q2vk/q2vk/internal/app/bench/page"
	"github.com/q2vk/q2vk/internal/base/version"
	"github.com/q2vk/q2vk/internal/engine/renderpath"
	"github.com/q2vk/q2vk/renderer"
)

const (
	// noisySpread is the spread between runs, in percent, past which a report warns.
	noisySpread       = 10
	validationWarning = "validation is on, which slows every frame"
	megabyte          = 1 << 20
)

// Outcome is a [Report], a [SweepReport] or a [SuiteReport]. Scripts rely on their JSON keys.
type Outcome interface {
	// Head says what was measured on, and holds the warnings.
	Head() *Header
	// Page lays the outcome out for people.
	Page() *page.Page
	// reports has one for each workload that ran.
	reports() []*Report
}

// Header is what every kind of report begins with.
type Header struct {
	Version       string              `json:"version"`
	Started       time.Time           `json:"started"`
	Renderer      renderpath.Renderer `json:"renderer"` // empty in reports from before there was a choice
	Device        string              `json:"device"`
	DeviceKind    string              `json:"device_kind"`
	Driver        string              `json:"driver"`
	API           string              `json:"api"`
	VideoMemoryMB float64             `json:"video_memory_mb"`
	CPUs          int                 `json:"cpus"`
	System        System              `json:"system"`
	Size          string              `json:"size"`
	PresentMode   string              `json:"present_mode"` // "offscreen" without a window
	Warnings      []string            `json:"warnings"`
}

// Head implements [Outcome].
func (h *Header) Head() *Header { return h }

func (h *Header) inSoftware() bool { return h.Renderer == renderpath.Software }

// System is the computer that a device is in.
type System struct {
	CPU string `json:"cpu"`
	OS  string `json:"os"`
}

// Report is how the paths did on one workload.
type Report struct {
	Header
	AutoPath renderer.Path `json:"auto_path"`
	Workload WorkloadInfo  `json:"workload"`
	Settings SettingsInfo  `json:"settings"`
	Runs     int           `json:"runs"`

	LoadMS       float64 `json:"load_ms"`        // reading and preparing the workload
	FirstFrameMS float64 `json:"first_frame_ms"` // from Started
	PeakMemoryMB float64 `json:"peak_memory_mb"` // resident, before any picture is taken
	HeapMB       float64 `json:"heap_mb"`

	Results    []Result    `json:"results"`
	Skipped    []Skipped   `json:"skipped"`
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

	// These are empty in the classic and modern looks.
	Quality   string   `json:"quality"`
	Disabled  []string `json:"disabled_effects"`
	LightOnly bool     `json:"light_only"`
}

// Skipped is a path that the device cannot run.
type Skipped struct {
	Path   renderer.Path `json:"path"`
	Reason string        `json:"reason"`
}

// NewReport starts the report of a benchmark whose program began at a time. Present
// is the window's present mode, or empty when there is no window.
func NewReport(started time.Time, kind renderpath.Renderer, device renderer.Device, present string) *Report {
	r := &Report{Skipped: []Skipped{}, Header: Header{
		Version: version.Number(), Started: started, PresentMode: cmp.Or(present, "offscreen"),
		CPUs: runtime.NumCPU(), System: System{cmp.Or(cpuName(), runtime.GOARCH), cmp.Or(osName(), runtime.GOOS)},
		Renderer: kind, Device: device.Name, DeviceKind: device.Kind, Driver: device.Driver, API: device.API,
		VideoMemoryMB: float64(device.Memory) / megabyte, Warnings: []string{},
	}}
	if device.Software && kind == renderpath.Vulkan {
		r.warnf("%s is a software device: these figures measure the CPU, and say little about a GPU", device.Name)
	}
	return r
}

// Another starts a report of one workload among several, on the same device as a new report.
func (r *Report) Another() *Report {
	another := *r
	another.Warnings = []string{}
	return &another
}

func (r *Report) reports() []*Report { return []*Report{r} }

func (h *Header) warnf(format string, args ...any) {
	h.Warnings = append(h.Warnings, fmt.Sprintf(format, args...))
}

// SizeName is a size as reports give it.
func SizeName(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }

// describe fills in all that follows from the timed runs.
func (r *Report) describe(b *Benchmark, all []*series) {
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	r.PeakMemoryMB, r.HeapMB = float64(peakMemory())/megabyte, float64(memory.HeapAlloc)/megabyte

	r.Size = SizeName(b.Renderer.Size())
	r.Workload = WorkloadInfo{b.Workload.Kind, b.Workload.Name, workloadVersion, b.Workload.Frames}
	r.Settings = describeSettings(b.Settings, r.Settings.Validation)
	if r.Settings.Validation {
		r.warnf(validationWarning)
	}
	for _, s := range all {
		result := s.result(b.Workload.Frames, r.Runs)
		if result.SpreadPercent > noisySpread {
			r.warnf("%s: the runs differ by %.0f%%, so something else may be using the computer", s.path, result.SpreadPercent)
		}
		r.Results = append(r.Results, result)
	}
}

// warnOfAll says once what the reports of several workloads would each say of their timing.
func (h *Header) warnOfAll(reports []*Report) {
	if slices.ContainsFunc(reports, func(r *Report) bool { return r.Settings.Validation }) {
		h.warnf(validationWarning)
	}
	noisy := 0
	for _, r := range reports {
		if r.fastest().SpreadPercent > noisySpread {
			noisy++
		}
	}
	if noisy > 0 {
		h.warnf("in %d of %d workloads the runs differ by over %d%%, so something else may be using the computer", noisy, len(reports), noisySpread)
	}
}

// fastest is the result with the highest frame rate, preferring those whose pictures are right.
func (r *Report) fastest() *Result {
	best := &r.Results[0]
	for i := range r.Results {
		result := &r.Results[i]
		if result.drewWrong() == best.drewWrong() && result.FPS > best.FPS || best.drewWrong() && !result.drewWrong() {
			best = result
		}
	}
	return best
}

var effectNames = map[renderer.Effects]string{
	renderer.EffectShadows: "shadows", renderer.EffectMaterials: "materials", renderer.EffectOcclusion: "occlusion",
	renderer.EffectBloom: "bloom", renderer.EffectReflections: "reflections", renderer.EffectFog: "fog",
	renderer.EffectAntialiasing: "antialiasing",
}

func describeSettings(s renderer.Settings, validation bool) SettingsInfo {
	info := SettingsInfo{
		Look:       s.Look.String(),
		Filter:     map[renderer.Filter]string{renderer.Trilinear: "trilinear", renderer.Bilinear: "bilinear", renderer.Nearest: "nearest"}[s.Filter],
		Anisotropy: max(1, s.Anisotropy), MSAA: max(1, s.Samples), Scale: cmp.Or(s.Scale, 1), Gamma: cmp.Or(s.Gamma, 1),
		Shadows: s.Shadows, GPUTimes: s.TimePasses, Validation: validation, Disabled: []string{},
	}
	if !IsDeferred(s.Look) {
		return info
	}
	info.MSAA, info.Shadows, info.Quality, info.LightOnly = 1, false, s.Quality.String(), s.LightOnly
	for effect := renderer.Effects(1); effect != 0; effect <<= 1 {
		if name := effectNames[effect]; name != "" && s.Disabled&effect != 0 {
			info.Disabled = append(info.Disabled, name)
		}
	}
	return info
}

// IsDeferred reports whether a look shades from a G-buffer. Such looks have a quality and
// effects, and carry history from frame to frame.
func IsDeferred(look renderer.Look) bool { return look >= renderer.Enhanced }

func (s *SettingsInfo) String() string {
	text := s.Look + " look"
	if s.Quality != "" {
		text += ", " + s.Quality + " quality"
	}
	if s.LightOnly {
		text += ", light only"
	}
	if len(s.Disabled) > 0 {
		text += ", without " + strings.Join(s.Disabled, " or ")
	}
	return fmt.Sprintf("%s, %s, anisotropy %d, MSAA %d, scale %g", text, s.Filter, s.Anisotropy, s.MSAA, s.Scale)
}
