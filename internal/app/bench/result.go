package bench

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/q2vk/q2vk/internal/app/bench/page"
	"github.com/q2vk/q2vk/renderer"
)

// Result is how one path did.
type Result struct {
	Path        renderer.Path `json:"path"`
	DrawnBy     renderer.Path `json:"drawn_by"` // differs from Path when that is auto
	Frames      int           `json:"frames"`   // of the workload
	FramesTimed int           `json:"frames_timed"`

	FPS           float64   `json:"fps"` // all timed frames over all their time
	LowFPS        float64   `json:"fps_1_percent_low"`
	LowestFPS     float64   `json:"fps_0_1_percent_low"`
	RunFPS        []float64 `json:"run_fps"`
	SpreadPercent float64   `json:"spread_percent"` // the standard deviation of RunFPS
	Bound         Bound     `json:"bound"`

	FrameMS     Summary            `json:"frame_ms"`
	Percentiles []Percentile       `json:"frame_percentiles"`
	EngineMS    Summary            `json:"engine_ms"`
	WaitMS      Summary            `json:"wait_ms"`
	GPUMS       Summary            `json:"gpu_ms"`
	PassMS      map[string]Summary `json:"pass_ms"` // the five stages that every look has
	Passes      []PassTime         `json:"passes"`  // the look's own, in order

	Draws          Summary   `json:"draws"`
	Triangles      Summary   `json:"triangles"`
	AllocsPerFrame float64   `json:"allocs_per_frame"`
	VideoMemoryMB  float64   `json:"video_memory_used_mb"`
	Pipeline       *Pipeline `json:"pipeline,omitempty"`

	Picture    *PictureCheck    `json:"picture,omitempty"`
	References []ReferenceCheck `json:"references,omitempty"` // in a suite

	series   *series // nil in a report that was read from a file
	pictures []page.Picture
}

// Bound is what limits a frame rate.
type Bound string

// The bounds.
const (
	CPUBound Bound = "cpu"
	GPUBound Bound = "gpu"
)

// PassTime is the device's time in one pass.
type PassTime struct {
	Name string  `json:"name"`
	MS   Summary `json:"ms"`
}

// Pipeline is what the device counted, as a mean of the pictures taken.
type Pipeline struct {
	Pictures   int     `json:"pictures"`
	Vertices   float64 `json:"vertex_invocations"`
	Primitives float64 `json:"input_primitives"`
	Clipped    float64 `json:"clipping_primitives"`
	Fragments  float64 `json:"fragment_invocations"`
	Compute    float64 `json:"compute_invocations"`
}

func (p *Pipeline) include(work renderer.Work) {
	p.Pictures++
	update := func(mean *float64, count uint64) { *mean += (float64(count) - *mean) / float64(p.Pictures) }
	update(&p.Vertices, work.Vertices)
	update(&p.Primitives, work.Primitives)
	update(&p.Clipped, work.Clipped)
	update(&p.Fragments, work.Fragments)
	update(&p.Compute, work.Compute)
}

func (s *series) result(frames, runs int) Result {
	summary := func(measure func(sample) float64) Summary { return Summarize(column(s.samples, measure)) }
	sorted := slices.Sorted(slices.Values(column(s.samples, sample.frameMS)))
	r := Result{
		Path: s.path, DrawnBy: s.drawnBy, Frames: frames, FramesTimed: len(s.samples), series: s,
		FrameMS: Summarize(sorted), Percentiles: percentiles(sorted), EngineMS: summary(sample.engineMS),
		WaitMS:         summary(func(f sample) float64 { return milliseconds(f.wait) }),
		GPUMS:          summary(func(f sample) float64 { return milliseconds(f.gpu) }),
		Draws:          summary(func(f sample) float64 { return float64(f.draws) }),
		Triangles:      summary(func(f sample) float64 { return float64(f.triangles) }),
		PassMS:         map[string]Summary{},
		Passes:         []PassTime{},
		AllocsPerFrame: ratio(float64(s.allocations), float64(len(s.samples))),
		VideoMemoryMB:  float64(s.videoMemory) / megabyte,
		LowFPS:         ratio(1000, meanOfWorst(sorted, 100)),
		LowestFPS:      ratio(1000, meanOfWorst(sorted, 1000)),
		Bound:          CPUBound,
	}
	for pass := range renderer.PassCount {
		r.PassMS[pass.String()] = summary(func(f sample) float64 { return milliseconds(f.passes[pass]) })
	}
	for _, t := range s.timings {
		r.Passes = append(r.Passes, PassTime{t.name, Summarize(column(t.lengths[:len(s.samples)], milliseconds))})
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
		r.Bound = GPUBound
	}
	return r
}

func (r *Result) label() string {
	if r.DrawnBy != r.Path && r.DrawnBy != "" {
		return fmt.Sprintf("%s (%s)", r.Path, r.DrawnBy)
	}
	return string(r.Path)
}

func (r *Result) boundName() string { return strings.ToUpper(string(r.Bound)) }

// drewWrong reports whether a check found fault with a picture.
func (r *Result) drewWrong() bool {
	return r.Picture != nil && (r.Picture.Blank || r.Picture.Differs) || r.fault() != nil
}

// fault is the first picture that does not match its reference, or nil.
func (r *Result) fault() *ReferenceCheck {
	i := slices.IndexFunc(r.References, func(check ReferenceCheck) bool { return check.Fault != "" })
	if i < 0 {
		return nil
	}
	return &r.References[i]
}

func (r *Result) pictureVerdict() string {
	switch check := r.Picture; {
	case r.fault() != nil:
		return strings.ToUpper(string(r.fault().Fault))
	case len(r.References) > 0:
		return "verified"
	case check == nil:
		return "-"
	case check.Blank:
		return "BLANK"
	case check.Baseline == r.Path:
		return "baseline"
	case check.Differs:
		return fmt.Sprintf("DIFFERS: %.0f dB", check.PSNR)
	case check.PSNR == Identical:
		return "identical"
	default:
		return fmt.Sprintf("%.0f dB", check.PSNR)
	}
}

// passTimes are the look's own passes or, in an old report, the stages.
func (r *Result) passTimes() []PassTime {
	if len(r.Passes) > 0 {
		return r.Passes
	}
	var stages []PassTime
	for pass := range renderer.PassCount {
		stages = append(stages, PassTime{pass.String(), r.PassMS[pass.String()]})
	}
	return stages
}

// curve is the percentiles of frame time, of which an old report has only three.
func (r *Result) curve() []Percentile {
	if len(r.Percentiles) > 0 {
		return r.Percentiles
	}
	return []Percentile{{50, r.FrameMS.P50}, {95, r.FrameMS.P95}, {99, r.FrameMS.P99}}
}
