package bench

import (
	"slices"
	"time"

	"github.com/q2vk/q2vk/renderer"
)

// sample is one timed frame.
type sample struct {
	run, frame       int
	total, wait, gpu time.Duration
	passes           [renderer.PassCount]time.Duration
	draws, triangles int
}

// series is everything measured of one path.
type series struct {
	path, drawnBy renderer.Path
	samples       []sample
	timings       []timing
	allocations   uint64
	videoMemory   uint64
}

// timing is the device's time in one named pass, by sample.
type timing struct {
	name    string
	lengths []time.Duration
}

// timingOf finds or adds a pass. Frames that lack a pass spent no time in it.
func (s *series) timingOf(name string) *timing {
	i := slices.IndexFunc(s.timings, func(t timing) bool { return t.name == name })
	if i < 0 {
		i = len(s.timings)
		s.timings = append(s.timings, timing{name, make([]time.Duration, cap(s.samples))})
	}
	return &s.timings[i]
}

func (s *series) add(run, frame int, total time.Duration, stats *renderer.Stats) {
	for name, length := range stats.Timings.All() {
		s.timingOf(name).lengths[len(s.samples)] = length
	}
	s.samples = append(s.samples, sample{run, frame, total, stats.Wait, stats.GPU, stats.Passes, stats.Draws, stats.Triangles})
}

// reserve makes room for more samples, so that keeping them is not counted as allocation.
func (s *series) reserve(frames int) {
	s.samples = slices.Grow(s.samples, frames)
	for i := range s.timings {
		t := &s.timings[i]
		t.lengths = append(t.lengths, make([]time.Duration, cap(s.samples)-len(t.lengths))...)
	}
}

func (f sample) frameMS() float64  { return milliseconds(f.total) }
func (f sample) engineMS() float64 { return milliseconds(max(0, f.total-f.wait)) }

func column[T any](rows []T, measure func(T) float64) []float64 {
	values := make([]float64, len(rows))
	for i, row := range rows {
		values[i] = measure(row)
	}
	return values
}
